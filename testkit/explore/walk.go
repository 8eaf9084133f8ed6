package explore

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/tui"
)

// What a walk draws from, the likeliest first.
var (
	commonKeys = strings.Fields(`enter tab down up space backspace esc right left shift+tab end home pgdown pgup delete`)
	rareKeys   = strings.Fields(`shift+left shift+right shift+up shift+down shift+home shift+end ctrl+left ctrl+right ctrl+home
		ctrl+end ctrl+a ctrl+b ctrl+d ctrl+e ctrl+f ctrl+k ctrl+n ctrl+o ctrl+p ctrl+r ctrl+s ctrl+t ctrl+u ctrl+v ctrl+w ctrl+x ctrl+y
		ctrl+z ctrl+c alt+b alt+d alt+f alt+backspace alt+enter insert f1 f2 f5 f10`)
	oddTexts = []string{
		"0", "-1", "42", "a b", " ", "é", "e\u0301", "日本語", "👩‍👩‍👧", "❤️", "🇳🇿", "\u0301", "שלום", "%s", "../", "99999999999999999999",
	}
	oddPastes = []string{"one\ntwo", "\n", "a\tb", "", "\x1b[31mred", strings.Repeat("long ", 60), strings.Repeat("line\n", 40)}
	anyText   = rapid.StringOfN(rapid.Rune().Filter(unicode.IsGraphic), 1, 6, -1)
	durations = []time.Duration{time.Second, 100 * time.Millisecond, 10 * time.Millisecond, 500 * time.Millisecond, 5 * time.Second, time.Minute}
	stalls    = []time.Duration{time.Minute, 10 * time.Second, time.Hour, 25 * time.Hour}
)

const (
	maxTicksInWait = 12
	maxRetreats    = 5 // from steps that quit the app, in one walk
	maxPathRuns    = 4 // how many runs long the way to a screen may be
)

// A walker draws the steps of one walk.
type walker struct {
	*session
	t *rapid.T
}

// A move draws one sort of step, if there is one to take.
type move func() (Step, bool)

// walk starts an app and takes random steps. It returns nil if none fails.
func (e *explorer) walk(t *rapid.T) *failure {
	w := &walker{e.play(e.screens.drawPath(t), 1), t}
	moves := w.drawMoves()
	var quits []string
	for range e.steps {
		if w.failure != nil || w.target.Exited() {
			break
		}
		step := w.drawStep(moves)
		if step.id = len(w.taken) + 1; w.failure != nil || slices.Contains(quits, step.String()) {
			continue
		}
		w.take(step)
		if w.failure == nil && !w.target.Exited() && len(w.taken) <= maxPathRuns*e.steps {
			e.screens.note(w.layout(), w.taken)
		}
		// An app with a key for quitting would otherwise never be seen for long.
		if w.failure == nil && w.target.Exited() && len(quits) < maxRetreats {
			quits = append(quits, step.String())
			if found := w.end(); found != nil {
				return found
			}
			w.session = e.play(w.taken[:len(w.taken)-1], 0)
			w.redraws = 1
		}
	}
	return w.end()
}

// drawMoves returns each move as often as it is to be chosen. Every walk has its own mix, which may
// lack some: a bug that needs many steps of one sort, or none of another, is then within reach.
func (w *walker) drawMoves() []move {
	moves := []move{w.boundKey, w.commonKey}
	for _, m := range []struct {
		move   move
		weight int
	}{
		{w.boundKey, 7}, {w.commonKey, 3}, {w.endWork, 3}, {w.text, 3}, {w.click, 3}, {w.passTime, 2}, {w.again, 2},
		{w.fill, 2},
		{w.resize, 1}, {w.otherMouse, 2}, {w.rareKey, 1}, {w.paste, 1}, {w.message, 1},
	} {
		moves = append(moves, slices.Repeat([]move{m.move}, m.weight*oneOf(w.t, []int{1, 1, 0, 3}))...)
	}
	return moves
}

func (w *walker) drawStep(moves []move) Step {
	if w.handedOver() {
		step, _ := w.endWork()
		return step
	}
	for {
		if step, ok := moves[evenly(w.t, len(moves))](); ok {
			return step
		}
	}
}

// oneOf draws an item. rapid prefers the first ones, and the last.
func oneOf[T any](t *rapid.T, items []T) T { return items[between(t, 0, len(items)-1)] }

func between(t *rapid.T, low, high int) int { return rapid.IntRange(low, high).Draw(t, "") }

func oneIn(t *rapid.T, n int) bool { return between(t, 1, n) == n }

// A keyAt is the last key of a chord, with the zone that has the focus.
type keyAt struct {
	focus string
	key   tui.Key
}

func (w *walker) boundKey() (Step, bool) {
	layout, chords := w.layout(), slices.Clone(w.keys)
	for _, binding := range layout.Bindings() {
		chords = append(chords, binding.Keys()...)
	}
	if len(chords) == 0 {
		return Step{}, false
	}
	focus, choices := kindOfZone(layout.Focus()), make([]keyAt, len(chords))
	for i, chord := range chords {
		choices[i] = keyAt{focus, chord[len(chord)-1]}
	}
	var names []string
	for _, key := range chords[w.pressed.draw(w.t, choices)] {
		names = append(names, key.String())
	}
	return newStep(press, strings.Join(names, " ")), true
}

func (w *walker) commonKey() (Step, bool) { return newStep(press, oneOf(w.t, commonKeys)), true }
func (w *walker) rareKey() (Step, bool)   { return newStep(press, oneOf(w.t, rareKeys)), true }
func (w *walker) text() (Step, bool)      { return Type(w.word()), true }

// fill types into the field that has the focus and goes on, as a form needs several times in a row.
func (w *walker) fill() (Step, bool) {
	layout := w.layout()
	if zone, _ := layout.Zone(layout.Focus()); !zone.TextInput {
		return Step{}, false
	}
	return Type(w.word() + oneOf(w.t, []string{"\t", "\n"})), true
}

func (w *walker) paste() (Step, bool) {
	if oneIn(w.t, 2) {
		return Paste(oneOf(w.t, oddPastes)), true
	}
	return Paste(w.word()), true
}

func (w *walker) word() string {
	if len(w.words) > 0 && oneIn(w.t, 2) {
		return oneOf(w.t, w.words)
	}
	switch between(w.t, 0, 7) {
	case 0, 1:
		return string(rune(between(w.t, 'a', 'z')))
	case 2, 3: // what the screen shows is what a filter matches, and often names a key
		words := strings.FieldsFunc(w.target.Frame().Text(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if len(words) > 0 {
			word := []rune(oneOf(w.t, words))
			return string(word[:between(w.t, 1, min(len(word), 8))])
		}
	case 4:
		return oneOf(w.t, oddTexts)
	case 5:
		return anyText.Draw(w.t, "")
	}
	return string(rune(between(w.t, '!', '~')))
}

// A pointing is one use of the mouse in a zone.
type pointing struct {
	zone string
	kind kind
}

// pointAt draws a step with a position, most often in a zone.
func (w *walker) pointAt(k kind) (Step, bool) {
	frame := w.target.Frame()
	if w.mouseMode() == tui.MouseOff || frame.Bounds().Empty() {
		return Step{}, false
	}
	targets := slices.DeleteFunc(w.layout().Zones(), func(z tui.ZoneInfo) bool { return z.Blocked || z.Visible.Empty() })
	targets = append(targets, tui.ZoneInfo{Visible: frame.Bounds()})
	choices := make([]pointing, len(targets))
	for i, target := range targets {
		choices[i] = pointing{kindOfZone(target.ID), k}
	}
	target := targets[w.pointed.draw(w.t, choices)]
	area := target.Visible
	col, row := between(w.t, 0, area.Width-1), between(w.t, 0, area.Height-1)
	if evenly(w.t, 3) > 0 {
		col = w.drawMarkedCol(frame, area, row)
	}
	return newStep(k, target.ID, col, row), true
}

// drawMarkedCol draws a column of a row in area, if it can one with a line or an arrow: those are
// the handles of dividers, scroll bars and trees, and too small to hit by chance.
func (w *walker) drawMarkedCol(frame tui.Frame, area tui.Rect, row int) int {
	var marked []int
	for col := range area.Width {
		if r, _ := utf8.DecodeRuneInString(frame.Cell(area.Col+col, area.Row+row).Text); r > unicode.MaxASCII && r != utf8.RuneError && unicode.IsSymbol(r) {
			marked = append(marked, col)
		}
	}
	if len(marked) == 0 {
		return evenly(w.t, area.Width)
	}
	return marked[evenly(w.t, len(marked))]
}

func (w *walker) click() (Step, bool) { return w.pointAt(click) }

func (w *walker) otherMouse() (Step, bool) {
	step, ok := w.pointAt(oneOf(w.t, []kind{drag, scroll, drag, scroll, rightClick, hover}))
	switch step.kind {
	case drag:
		step.args[2], step.args[3] = between(w.t, -w.size.Width, w.size.Width), between(w.t, -w.size.Height, w.size.Height)
	case scroll:
		step.args[2] = oneOf(w.t, []int{1, -1, 5, -5})
	}
	return step, ok
}

func (w *walker) resize() (Step, bool) {
	if (w.size.Width < w.width || w.size.Height < w.height) && oneIn(w.t, 2) {
		return Resize(w.width, w.height), true
	}
	width, height := between(w.t, 1, w.width*3/2), between(w.t, 1, w.height*3/2)
	return oneOf(w.t, []Step{Resize(width, height), Resize(width, w.height), Resize(w.width, height), Resize(1, 1)}), true
}

func (w *walker) passTime() (Step, bool) {
	_, ok := w.target.(timed)
	next, scheduled := w.nextTimer()
	switch {
	case !ok:
		return Step{}, false
	case w.driver != nil && oneIn(w.t, 6):
		return newStep(stall, oneOf(w.t, stalls).String()), true
	case !scheduled:
		return newStep(wait, oneOf(w.t, durations).String()), true
	case oneIn(w.t, 2):
		return newStep(wait, next.String()), true
	}
	d := oneOf(w.t, durations)
	for _, sub := range w.driver.Subs() {
		if sub.Period > 0 && sub.Period < d/maxTicksInWait {
			d = sub.Period * maxTicksInWait
		}
	}
	return newStep(wait, min(d, max(next, time.Millisecond)*10*maxTicksInWait).String()), true
}

func (w *walker) endWork() (Step, bool) {
	var all []work
	w.guard(func() { all = w.pending() })
	all = slices.DeleteFunc(all, func(job work) bool { return len(job.outcomes) == 0 && job.fail == nil })
	if len(all) == 0 {
		return Step{}, false
	}
	switch job := oneOf(w.t, all); {
	case job.fail != nil && oneIn(w.t, 5), len(job.outcomes) == 0 && job.execute == nil:
		return Fail(job.key, job.nth), true
	case job.execute != nil && (len(job.outcomes) == 0 || oneIn(w.t, 2)):
		return Execute(job.key, job.nth), true
	default:
		return Resolve(job.key, job.nth, between(w.t, 0, len(job.outcomes)-1)), true
	}
}

// again repeats the last step, as in a double click or a key that is held.
func (w *walker) again() (Step, bool) {
	if len(w.taken) == 0 {
		return Step{}, false
	}
	return w.taken[len(w.taken)-1], true
}

func (w *walker) message() (Step, bool) {
	if len(w.messages) == 0 {
		return Step{}, false
	}
	return Send(between(w.t, 0, len(w.messages)-1)), true
}
