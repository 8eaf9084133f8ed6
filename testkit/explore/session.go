package explore

import (
	"cmp"

	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

// A session is one app, from its start, with the steps that it has taken.
type session struct {
	*explorer
	target  Target // nil if the app failed to start
	driver  driver // the target, if it is one
	wired   bool
	pulse   *pulse
	test    runTest
	size    tui.Resize
	held    fault.Held
	redraws int  // after each step
	lengthy bool // its steps take too long to be retraced

	taken     []Step
	failure   *failure
	problem   *failure  // the first that the driver went on after
	shown     tui.Frame // the last that was drawn
	unchecked int       // frames since the last check

	current origin        // the step being taken, and how much work it has begun
	known   map[int]known // by serial
}

// play starts an app and takes steps until one fails.
func (e *explorer) play(p *pulse, steps []Step, redraws int) *session {
	s := &session{explorer: e, pulse: p, size: tui.Resize{Width: e.width, Height: e.height}, redraws: redraws, known: map[int]known{}}
	s.test.TB = e.t
	s.held = fault.Held{TB: &s.test, OnProblem: s.noteProblem, OnTurn: p.tick}
	s.beat()
	s.guard(func() {
		s.target = e.start(s)
		s.driver, _ = s.target.(driver)
		s.check()
		e.ran = e.ran || !s.target.Exited()
	})
	for _, step := range steps {
		if s.failure == nil {
			s.take(step)
		}
	}
	return s
}

// take takes a step if it can be taken.
func (s *session) take(step Step) {
	s.guard(func() {
		var act func()
		if !s.target.Exited() {
			act = s.prepare(&step)
		}
		if act == nil {
			return
		}
		s.taken, s.current = append(s.taken, step), origin{step: step.id}
		s.beat()
		act()
	})
}

// prepare returns what takes a step, or nil if it cannot be taken now.
func (s *session) prepare(step *Step) func() {
	if step.endsWork() {
		return s.prepareWork(step)
	}
	if s.handedOver() {
		return nil
	}
	switch target, ok := s.target.(timed); {
	case step.kind == wait && ok:
		return func() { s.wait(target, step) }
	case step.kind == stall && s.driver != nil:
		return func() {
			s.driver.Stall(parseDuration(step.text))
			s.check()
		}
	}
	msgs := s.messagesOf(step)
	if len(msgs) == 0 {
		return nil
	}
	return func() {
		for _, msg := range msgs {
			if s.target.Exited() || s.handedOver() {
				return
			}
			if s.driver != nil && probe.Open(s.driver).Watch().Hides(msg) {
				s.taken[len(s.taken)-1].secret = true
				s.beat() // the watchdog may read the step
			}
			if size, ok := msg.(tui.Resize); ok {
				s.size = size
				s.target.Resize(size.Width, size.Height)
			} else {
				s.send(msg)
			}
			s.check()
		}
	}
}

// send watches for a masked field in a target that has no layout to tell of one.
func (s *session) send(msg tui.Msg) {
	s.target.Send(msg)
	if s.driver == nil && !s.masked && secret.Masked(msg, s.shown, s.target.Frame()) {
		s.beat() // the explorer may no longer be this goroutine's
		s.masked = true
	}
}

func (s *session) running() bool { return s.failure == nil && !s.target.Exited() }

// cramped reports whether the screen is smaller than the app was written for.
func (s *session) cramped() bool { return s.size.Width < s.width || s.size.Height < s.height }

// handedOver reports whether a child program has the terminal. The app stands still meanwhile.
func (s *session) handedOver() bool {
	return s.driver != nil && len(s.driver.Execs()) > 0 || s.kitsChild() != nil
}

// end closes the target, and returns the session's failure if it has one.
func (s *session) end() *failure {
	found := s.failure
	s.guard(s.test.end)
	return cmp.Or(found, s.failure)
}

func (s *session) messagesOf(step *Step) []tui.Msg {
	switch step.kind {
	case press:
		var msgs []tui.Msg
		for _, key := range parseKeys(step.text) {
			msgs = append(msgs, key)
		}
		return msgs
	case typeText:
		return keysim.Type(step.text)
	case paste:
		return []tui.Msg{keysim.Paste(step.text)}
	case typeWord:
		return keysim.Type(s.wordOf(step) + step.text)
	case pasteWord:
		return []tui.Msg{keysim.Paste(s.wordOf(step))}
	case wait, stall:
		return nil
	case resize:
		return []tui.Msg{tui.Resize{Width: step.args[0], Height: step.args[1]}}
	case windowFocus:
		if !s.reportsFocus() {
			return nil
		}
		return []tui.Msg{tui.WindowFocus{Focused: step.focused}}
	case send:
		i := step.args[0]
		if i < 0 || i >= len(s.messages) {
			return nil
		}
		step.msg = s.messages[i]
		return s.messages[i : i+1]
	}
	return s.mouseEvents(step)
}

// areaOf returns the visible part of a zone, or the screen for "".
func (s *session) areaOf(id string) tui.Rect {
	if id == "" {
		return s.target.Frame().Bounds()
	}
	zone, _ := s.layout().Zone(id)
	return zone.Visible
}

// mouseEvents returns those of a step, if the terminal would report them.
func (s *session) mouseEvents(step *Step) []tui.Msg {
	screen, area := s.areaOf(""), s.areaOf(step.text)
	mode, col, row := s.mouseMode(), area.Col+step.args[0], area.Row+step.args[1]
	if !area.Contains(col, row) || mode == tui.MouseOff || step.kind == hover && mode != tui.MouseMotion {
		return nil
	}
	switch step.kind {
	case click:
		return mousesim.ClickPair(col, row)
	case rightClick:
		return mousesim.ClickPair(col, row, mousesim.RightButton)
	case shiftClick:
		return mousesim.ClickPair(col, row, mousesim.Shift)
	case ctrlClick:
		return mousesim.ClickPair(col, row, mousesim.Ctrl)
	case hover:
		return []tui.Msg{mousesim.Move(col, row)}
	case scroll:
		if ticks := step.args[2]; ticks < 0 {
			return mousesim.Scroll(col, row, mousesim.Up, -ticks)
		}
		return mousesim.Scroll(col, row, mousesim.Down, step.args[2])
	}
	// A pointer that moves fast is reported in few cells.
	toCol, toRow := min(max(col+step.args[2], 0), screen.Width-1), min(max(row+step.args[3], 0), screen.Height-1)
	return []tui.Msg{
		mousesim.Press(col, row), mousesim.Drag((col+toCol)/2, (row+toRow)/2), mousesim.Drag(toCol, toRow), mousesim.Release(toCol, toRow),
	}
}
