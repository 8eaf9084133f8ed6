package runtime

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/tui"
)

const (
	// maxBacklog is how many bytes may wait for a slow terminal before messages wait too.
	maxBacklog = 2 * render.MaxHeldBytes
	// outputPatience is how long a terminal may take nothing while its output is waited for.
	outputPatience = 2 * time.Second
	// printLull is how long after the last print the terminal is asked where the view is. A crash often
	// follows a print at once, and the answer would then be typed into the shell.
	printLull = 200 * time.Millisecond
)

var errStalled = fmt.Errorf("the terminal has taken no output for %v: %w", outputPatience, os.ErrDeadlineExceeded)

// A writer is the state of a session's output.
type writer struct {
	renderer  *render.Renderer
	buf       []byte // holds pending
	pending   []byte // what the terminal has not yet taken; no frame is made until it has
	broken    bool
	dismissed bool // the terminal is the shell's for good

	dirty     bool // a frame is needed even if the model has not changed
	urgent    bool // and it answers the user, so it does not wait for frameGap
	paintedAt time.Time
	height    int       // of the last frame
	locateAt  time.Time // see printLull; zero if nothing has been printed

	resizedAt time.Time
	surveyDue bool // there has been none since
	held      bool // frames wait until resizeLag has passed without a resize
}

func (w *writer) congested() bool { return len(w.pending)+w.renderer.Backlog() > maxBacklog }

// extend adds to the pending output, and returns what was added.
func (w *writer) extend(appendTo func([]byte) []byte) []byte {
	had := len(w.pending)
	if had == 0 {
		w.buf = appendTo(w.buf[:0])
		w.pending = w.buf
	} else {
		w.pending = appendTo(w.pending)
	}
	return w.pending[had:]
}

// emit adds to the pending output something that changes what the terminal shows.
func (s *session) emit(appendTo func([]byte) []byte) {
	s.recorder.record(s.out.extend(appendTo))
}

// write gives the terminal as much of the pending output as it takes without waiting.
func (s *session) write() {
	w := &s.out
	if len(w.pending) > 0 && !w.broken {
		s.prepareRescue()
		n, err := s.port.write(w.pending)
		w.pending, w.broken = w.pending[n:], err != nil
		if err != nil {
			s.fail(fmt.Errorf("flipbook: writing to the terminal: %w", err))
		}
		s.reportWritten()
	}
	if w.broken {
		w.pending = nil
	}
}

// flush waits until the terminal has taken the pending output, however slowly. It fails if the
// terminal stops taking any, and the rest is then still pending.
func (s *session) flush() error {
	const checkEvery = outputPatience / 8 // a terminal can take a little without ending a wait
	for left, progressAt := len(s.out.pending), time.Now(); ; {
		s.write()
		switch now := len(s.out.pending); {
		case now == 0:
			return nil
		case now < left:
			left, progressAt = now, time.Now()
		case time.Since(progressAt) >= outputPatience:
			return errStalled
		}
		if err := s.port.wait(time.Now().Add(checkEvery), false, true); err != nil {
			return err
		}
	}
}

// atOnce is a deadline that has passed, and is not the zero time.
var atOnce = time.Unix(0, 0)

// paintAt returns when the next frame is due: the zero time if none is needed, or if the
// terminal is still busy with the last.
func (s *session) paintAt() time.Time {
	switch w := &s.out; {
	case len(w.pending) > 0 || !w.dirty && !s.engine.Stale():
		return time.Time{}
	case w.held:
		return w.resizedAt.Add(resizeLag)
	case w.urgent:
		return atOnce
	default:
		return w.paintedAt.Add(frameGap)
	}
}

// paint makes a frame if one is due, and writes what it can.
func (s *session) paint() {
	w := &s.out
	if s.write(); !s.attentive() {
		return
	}
	if !w.locateAt.IsZero() && !time.Now().Before(w.locateAt) {
		moved := !w.resizing() && w.renderer.Relocate() // a resize asks anyway
		w.locateAt, w.dirty = time.Time{}, w.dirty || moved
	}
	if due := s.paintAt(); due.IsZero() || !due.Equal(atOnce) && time.Now().Before(due) {
		s.askIfDue()
		s.write()
		return
	}
	screen, modes := s.draw()
	if !s.attentive() { // a Layout message can end the app
		w.dirty = true
		return
	}
	s.survey()
	// A view that has overflowed or cannot be found would leave rows again at each step of a drag.
	if r := w.renderer; w.resizing() && (r.Outdated() || r.Overflows() || r.Unsettled() || r.CostsLines()) {
		w.dirty, w.held = true, true
		return
	}
	s.pullBack()
	if modes.Inline && w.renderer.Backlog() > 0 {
		w.locateAt = time.Now().Add(printLull)
	}
	s.expectAnswers(func() { s.emit(func(dst []byte) []byte { return w.renderer.Frame(dst, screen, modes) }) })
	// If input has changed nothing yet, its answer may be on its way, as from a program in a pane.
	awaitsAnswer := w.urgent && len(w.pending) == 0
	w.dirty, w.urgent, w.held, w.height = false, false, false, screen.Height
	s.askIfDue()
	s.write()
	if !awaitsAnswer {
		w.paintedAt = time.Now()
	}
}

func (s *session) draw() (screen *grid.Screen, modes tui.Modes) {
	s.inApp(func() { screen, modes = s.engine.Draw() })
	return screen, modes
}

// paintLast makes the frame of the final model, however busy the terminal is.
func (s *session) paintLast() {
	if s.out.dismissed {
		return
	}
	var screen *grid.Screen
	var modes tui.Modes
	s.inApp(func() { screen, modes = s.engine.DrawLast() })
	s.takeStrays(true) // to go above the frame
	if modes.Inline {  // the frame stays, so its pictures are worth waiting for
		s.out.renderer.StopEncoding()
	}
	s.survey()
	s.pullBack()
	s.emit(func(dst []byte) []byte { return s.out.renderer.LastFrame(dst, screen, modes) })
}

// checkSize tells the app if the terminal's size has changed. After a signal the screen is
// painted afresh even if it has not, since it may have been smaller in between.
func (s *session) checkSize(signaled bool) {
	size := s.measure()
	if size == s.size && !signaled {
		return
	}
	savedLines := s.out.renderer.CostsLines()
	s.out.renderer.Resize(size.Width, size.Height)
	// Frames that are held for another reason stay so until the drag ends, since the next resize could overtake them.
	if savedLines && !s.out.renderer.CostsLines() {
		s.out.held = false
	}
	s.out.dirty, s.out.resizedAt, s.out.surveyDue = true, time.Now(), true
	s.probe.resized()
	if size != s.size {
		s.size = size
		s.recordSize()
		s.send(size)
	}
}

// measure returns the terminal's size, and notes that of its cells.
func (s *session) measure() tui.Resize {
	ws, err := s.port.size()
	if err != nil && s.size.Width > 0 {
		return s.size // a terminal that has gone is reported by the next read
	}
	s.probe.measured(ws)
	// A serial line or a container's terminal often has no size.
	return tui.Resize{Width: s.dimension(ws.Width, "COLUMNS", 80), Height: s.dimension(ws.Height, "LINES", 24)}
}

func (s *session) dimension(cells int, variable string, otherwise int) int {
	if cells <= 0 {
		cells, _ = strconv.Atoi(getenv(s.env, variable))
	}
	if cells <= 0 {
		cells = otherwise
	}
	return min(cells, grid.MaxSize)
}
