package explore

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui"
)

// moves has each sort of step that a walk draws, if there is one to take.
var moves = []struct {
	draw   func(*walker) (Step, bool)
	weight float64
}{
	{(*walker).ownKey, 9},
	{(*walker).navigationKey, 8},
	{(*walker).editingKey, 8},
	{(*walker).text, 4},
	{(*walker).character, 1},
	{(*walker).fill, 2},
	{(*walker).paste, 1},
	{(*walker).click, 3},
	{(*walker).otherMouse, 2},
	{(*walker).resize, 1.5},
	{(*walker).passTime, 2},
	{(*walker).endSomeWork, 4},
	{(*walker).message, 1.5},
	{(*walker).again, 1.5},
}

var (
	navigationKeys = singly(parseKeys(`enter tab down up space backspace esc right left shift+tab end home pgdown pgup delete`))
	// Those of readline and of common editors, and so of the text fields in most libraries.
	// There is no ctrl+v, on which some of those read the real clipboard.
	editingKeys = singly(parseKeys(`shift+left shift+right shift+up shift+down shift+home shift+end ctrl+left ctrl+right ctrl+up ctrl+down
		ctrl+home ctrl+end ctrl+shift+left ctrl+shift+right alt+left alt+right alt+up alt+down ctrl+backspace ctrl+delete
		alt+backspace alt+delete alt+enter shift+enter ctrl+space alt+< alt+> alt+b alt+c alt+d alt+f alt+l alt+t alt+u
		ctrl+a ctrl+b ctrl+c ctrl+d ctrl+e ctrl+f ctrl+g ctrl+h ctrl+j ctrl+k ctrl+l ctrl+n ctrl+o ctrl+p ctrl+q ctrl+r ctrl+s
		ctrl+t ctrl+u ctrl+w ctrl+x ctrl+y ctrl+z insert f1 f2 f5 f10`))

	durations = []time.Duration{10 * time.Millisecond, 100 * time.Millisecond, 500 * time.Millisecond, time.Second, 5 * time.Second, time.Minute}
	stalls    = []time.Duration{10 * time.Second, time.Minute, time.Hour, 25 * time.Hour}
)

const maxTicksInWait = 12

func pressing(chord []tui.Key) action { return action{kind: press, key: chord[len(chord)-1]} }

// pressOneOf draws a step that presses one of the chords.
func (w *walker) pressOneOf(chords [][]tui.Key) (Step, bool) {
	choices := make([]choice, len(chords))
	for i, chord := range chords {
		choices[i] = choice{pressing(chord), 1}
	}
	i, ok := w.choose(choices, false)
	if !ok {
		return Step{}, false
	}
	names := make([]string, len(chords[i]))
	for n, key := range chords[i] {
		names[n] = key.String()
	}
	return newStep(press, strings.Join(names, " ")), true
}

func singly(keys []tui.Key) [][]tui.Key { return slices.Collect(slices.Chunk(keys, 1)) }

// ownKeys returns those that the test gives, that are bound, or that the screen names.
func (w *walker) ownKeys() [][]tui.Key {
	chords := slices.Concat(w.keys, singly(w.state.hints))
	for _, binding := range w.layout().Bindings() {
		chords = append(chords, binding.Keys()...)
	}
	return chords
}

func (w *walker) ownKey() (Step, bool) {
	if len(w.keys) > 0 && w.oneIn(4) {
		return w.pressOneOf(w.keys)
	}
	chords := w.ownKeys()
	if !w.state.bound && len(w.keys) == 0 && w.IntN(12) >= len(chords) { // a few lone letters are no help text
		return Step{}, false
	}
	return w.pressOneOf(chords)
}

// guessKey presses one of the chords. An app that has bindings needs few guesses.
func (w *walker) guessKey(chords [][]tui.Key, oneIn int) (Step, bool) {
	if w.state.bound && !w.oneIn(oneIn) {
		return Step{}, false
	}
	return w.pressOneOf(chords)
}

func (w *walker) navigationKey() (Step, bool) { return w.guessKey(navigationKeys, 3) }
func (w *walker) editingKey() (Step, bool)    { return w.guessKey(editingKeys, 10) }

// A pointing is how much one use of the mouse is favoured.
type pointing struct {
	kind   kind
	weight float64
}

// pointAt draws a step with a position, most often in a zone.
func (w *walker) pointAt(uses ...pointing) (Step, bool) {
	frame := w.state.frame
	if w.mouseMode() == tui.MouseOff || frame.Bounds().Empty() {
		return Step{}, false
	}
	var (
		zones   []tui.ZoneInfo
		choices []choice
	)
	for _, zone := range append(w.layout().Zones(), tui.ZoneInfo{Visible: frame.Bounds()}) {
		for _, use := range uses {
			if !zone.Blocked && !zone.Visible.Empty() && (use.kind != hover || w.mouseMode() == tui.MouseMotion) {
				zones, choices = append(zones, zone), append(choices, choice{action{kind: use.kind, name: kindOf(zone.ID)}, use.weight})
			}
		}
	}
	i, ok := w.choose(choices, true)
	if !ok {
		return Step{}, false
	}
	col, row := w.drawCell(zones[i].Visible)
	return newStep(choices[i].kind, zones[i].ID, col, row), true
}

// drawCell draws a position in area. It likes text, and lines and arrows, which are the handles of
// dividers, scroll bars and trees and too small to hit by chance.
func (w *walker) drawCell(area tui.Rect) (col, row int) {
	col, row = w.between(0, area.Width-1), w.between(0, area.Height-1)
	wanted := oneOf(w.dice, []func(rune) bool{
		nil, unicode.IsLetter, func(r rune) bool { return r > unicode.MaxASCII && r != utf8.RuneError && unicode.IsSymbol(r) },
	})
	for tries := 0; wanted != nil && tries < 4; tries++ {
		var cols []int
		for col := range area.Width {
			if r, _ := utf8.DecodeRuneInString(w.state.frame.Cell(area.Col+col, area.Row+row).Text); wanted(r) {
				cols = append(cols, col)
			}
		}
		if len(cols) > 0 {
			return oneOf(w.dice, cols), row
		}
		row = w.between(0, area.Height-1)
	}
	return col, row
}

func (w *walker) click() (Step, bool) { return w.pointAt(pointing{click, 1}) }

func (w *walker) otherMouse() (Step, bool) {
	step, ok := w.pointAt(pointing{drag, 3}, pointing{scroll, 3}, pointing{rightClick, 1}, pointing{hover, 1})
	switch step.kind {
	case drag:
		step.args[2], step.args[3] = w.signed(w.size.Width), w.signed(w.size.Height)
	case scroll:
		step.args[2] = oneOf(w.dice, []int{1, -1, 5, -5})
	}
	return step, ok
}

// resize likes sizes at which borders and prompts leave little room or none.
func (w *walker) resize() (Step, bool) {
	if w.cramped() && w.oneIn(3) {
		return Resize(w.width, w.height), true
	}
	narrow, low := w.between(1, min(w.width, 12)), w.between(1, min(w.height, 6))
	sizes := []struct {
		name string
		step Step
	}{
		{"one cell", Resize(1, 1)},
		{"narrow", Resize(narrow, w.height)},
		{"low", Resize(w.width, low)},
		{"small", Resize(narrow, low)},
		{"any", Resize(1+w.IntN(w.width*3/2), 1+w.IntN(w.height*3/2))},
	}
	choices := make([]choice, len(sizes))
	for i, size := range sizes {
		choices[i] = choice{action{kind: resize, name: size.name}, 1}
	}
	i, _ := w.choose(choices, false)
	return sizes[i].step, true
}

func (w *walker) passTime() (Step, bool) {
	if _, ok := w.target.(timed); !ok {
		return Step{}, false
	}
	next, scheduled := w.nextTimer()
	if _, ok := w.choose([]choice{{action{kind: wait}, 1}}, !scheduled); !ok {
		return Step{}, false
	}
	d := oneOf(w.dice, durations)
	switch {
	case w.driver == nil: // whose timers are unknown, and may tick many times a second
		d = min(d, oneOf(w.dice, durations))
	case w.oneIn(6):
		return newStep(stall, oneOf(w.dice, stalls).String()), true
	case scheduled && w.oneIn(2):
		d = next
	case scheduled:
		for _, sub := range w.driver.Subs() {
			if sub.Period > 0 && sub.Period < d/maxTicksInWait {
				d = sub.Period * maxTicksInWait
			}
		}
		d = min(d, max(next, time.Millisecond)*10*maxTicksInWait)
	}
	return newStep(wait, d.String()), true
}

// endSomeWork may go on until none is left, which is when most invariants have something to say.
func (w *walker) endSomeWork() (Step, bool) {
	step, ok := w.endWork()
	if ok && w.oneIn(3) {
		w.held = 4
	}
	return step, ok
}

func (w *walker) endWork() (Step, bool) {
	var all []work
	for _, job := range w.pending() {
		if len(job.outcomes) > 0 || job.fail != nil {
			all = append(all, job)
		}
	}
	if len(all) == 0 {
		return Step{}, false
	}
	switch job := oneOf(w.dice, all); {
	case job.fail != nil && w.oneIn(5), len(job.outcomes) == 0 && job.execute == nil:
		return Fail(job.key, job.nth), true
	case job.execute != nil && (len(job.outcomes) == 0 || w.oneIn(2)):
		return Execute(job.key, job.nth), true
	default:
		return Resolve(job.key, job.nth, w.IntN(len(job.outcomes))), true
	}
}

// again repeats the last step, as in a double click, or a key that is held until it meets an end.
func (w *walker) again() (Step, bool) {
	if len(w.taken) == 0 {
		return Step{}, false
	}
	w.last = w.taken[len(w.taken)-1]
	if w.last.kind == press {
		w.held = oneOf(w.dice, []int{0, 0, 2, 12})
	}
	return w.last, true
}

func (w *walker) message() (Step, bool) {
	if len(w.messages) == 0 {
		return Step{}, false
	}
	return Send(w.IntN(len(w.messages))), true
}
