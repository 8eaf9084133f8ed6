package explore

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A move draws one sort of step, if there is one to take. It may plan those that follow.
type move func(*walker) (Step, bool)

var moves = []struct {
	draw   move
	weight float64
}{
	{(*walker).ownKey, 12},
	{(*walker).navigationKey, 8},
	{(*walker).editingKey, 8},
	{(*walker).text, 4},
	{(*walker).character, 1.5},
	{(*walker).fill, 2},
	{(*walker).command, 3},
	{(*walker).paste, 1},
	{(*walker).replace, 5},
	{(*walker).revise, 7},
	{(*walker).overflow, 2},
	{(*walker).erase, 5},
	{(*walker).undo, 2},
	{(*walker).click, 3},
	{(*walker).otherClick, 1.5},
	{(*walker).drag, 2},
	{(*walker).scroll, 1},
	{(*walker).hover, 0.3},
	{(*walker).resize, 4.5},
	{(*walker).leaveWindow, 1},
	{(*walker).passTime, 3},
	{(*walker).overtake, 3},
	{(*walker).endSomeWork, 10},
	{(*walker).message, 6},
	{(*walker).again, 1.5},
}

var (
	navigationKeys = singly(parseKeys(`enter tab down up space backspace esc right left shift+tab end home pgdown pgup delete`))
	// Those of readline and of common editors, and so of the text fields in most libraries.
	// There is no ctrl+v, on which some of those read the real clipboard.
	editingKeys = append(singly(parseKeys(`ctrl+left ctrl+right ctrl+up ctrl+down
		ctrl+home ctrl+end alt+left alt+right alt+up alt+down ctrl+backspace ctrl+delete
		alt+backspace alt+delete alt+enter shift+enter ctrl+space alt+< alt+> alt+b alt+c alt+d alt+f alt+l alt+t alt+u
		ctrl+a ctrl+b ctrl+c ctrl+d ctrl+e ctrl+f ctrl+g ctrl+h ctrl+j ctrl+k ctrl+l ctrl+n ctrl+o ctrl+p ctrl+q ctrl+r ctrl+s
		ctrl+t ctrl+u ctrl+w ctrl+x ctrl+y ctrl+z insert f1 f2 f5 f10`)), selectingKeys...)
)

func pressing(chord []tui.Key) action { return action{kind: press, key: chord[len(chord)-1]} }

// pressOneOf draws a step that presses one of the chords, as [walker.choose] does.
func (w *walker) pressOneOf(chords [][]tui.Key, optional bool) (Step, bool) {
	choices := make([]choice, len(chords))
	for i, chord := range chords {
		choices[i] = choice{pressing(chord), 1}
	}
	i, ok := w.choose(choices, optional)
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

// ownKeys returns those that the test gives, that are bound, that the screen names, or that were found.
func (w *walker) ownKeys() [][]tui.Key {
	chords := slices.Concat(w.keys, singly(w.state.hints), singly(w.commands[w.state.traits[ofScreen]]))
	for _, binding := range w.layout().Bindings() {
		chords = append(chords, binding.Keys()...)
	}
	return chords
}

func (w *walker) ownKey() (Step, bool) {
	if len(w.keys) > 0 && w.oneIn(4) {
		return w.pressOneOf(w.keys, false)
	}
	chords := w.ownKeys()
	sure := w.state.bound || len(w.keys) > 0
	if !sure && w.IntN(12) >= len(chords)+3*len(w.commands[w.state.traits[ofScreen]]) { // a few lone letters are no help text
		return Step{}, false
	}
	return w.pressOneOf(chords, false)
}

// guessKey presses one of the chords. An app that has bindings needs few guesses.
func (w *walker) guessKey(chords [][]tui.Key, oneIn int) (Step, bool) {
	if w.state.bound && !w.oneIn(oneIn) {
		return Step{}, false
	}
	return w.pressOneOf(chords, false)
}

func (w *walker) navigationKey() (Step, bool) { return w.guessKey(navigationKeys, 3) }
func (w *walker) editingKey() (Step, bool)    { return w.guessKey(editingKeys, 10) }

func (w *walker) anyKey() (Step, bool) {
	if w.state.bound {
		return w.ownKey()
	}
	return w.navigationKey()
}

// resize most often stays at a size for a step or two, and then leaves it and edits. What was scrolled or
// wrapped to fit must then be undone.
func (w *walker) resize() (Step, bool) {
	if w.cramped() && w.oneIn(3) {
		return w.restoreSize()
	}
	if !w.state.cursor.shows && !w.oneIn(3) { // most depends on the size where text is edited
		return Step{}, false
	}
	if !w.oneIn(3) {
		w.then(oneOf(w.dice, []move{(*walker).restoreSize, (*walker).restoreSize, (*walker).otherSize}), (*walker).replace)
		for range w.IntN(3) {
			w.then(oneOf(w.dice, []move{(*walker).anyKey, (*walker).edit, (*walker).paste, (*walker).scroll}))
		}
	}
	return w.otherSize()
}

// otherSize likes those at which borders and prompts leave little room or none.
func (w *walker) otherSize() (Step, bool) {
	narrow, low := w.between(1, min(w.width, 12)), w.between(1, min(w.height, 6))
	sizes := []struct {
		name string
		step Step
	}{
		{"one cell", Resize(1, 1)},
		{"narrow", Resize(narrow, w.height)},
		{"low", Resize(w.width, low)},
		{"small", Resize(narrow, low)},
		{"round", Resize(10*w.between(2, 7), oneOf(w.dice, []int{w.height, 10, 15, 20}))}, // the least that an app may accept
		{"any", Resize(1+w.IntN(w.width*3/2), 1+w.IntN(w.height*3/2))},
	}
	choices := make([]choice, len(sizes))
	for i, size := range sizes {
		choices[i] = choice{action{kind: resize, name: size.name}, 1}
	}
	i, _ := w.choose(choices, false)
	return sizes[i].step, true
}

var squeezing = action{kind: resize, name: "last"}

// squeeze ends a trip on a tiny screen. Whatever has opened or grown on the way is then drawn without
// room, at the cost of one step.
func (w *walker) squeeze() (Step, bool) {
	w.choose([]choice{{squeezing, 1}}, false)
	return Resize(w.between(1, min(w.width, 3)), oneOf(w.dice, []int{1, w.height, w.height})), true
}

// unsqueezed reports whether a squeeze is still worth its step, with this amount of text.
func (w *walker) unsqueezed() bool {
	return !w.cramped() && !w.handedOver() && w.triesOf(squeezing, ofText) < 2
}

func (w *walker) restoreSize() (Step, bool) { return Resize(w.width, w.height), true }

// leaveWindow takes the focus away, and most often gives it back, perhaps after something has happened
// meanwhile. A terminal may also report that it has the focus with no loss before.
func (w *walker) leaveWindow() (Step, bool) {
	if !w.reportsFocus() {
		return Step{}, false
	}
	if _, ok := w.choose([]choice{{action{kind: windowFocus}, 1}}, true); !ok {
		return Step{}, false
	}
	if w.oneIn(5) {
		return WindowFocus(true), true
	}
	if !w.oneIn(4) {
		w.then(func(*walker) (Step, bool) { return WindowFocus(true), true })
	}
	if w.oneIn(2) {
		w.then(oneOf(w.dice, []move{(*walker).passTime, (*walker).endWork, (*walker).anyKey}))
	}
	return WindowFocus(false), true
}

// endSomeWork may go on until none is left, which is when most invariants have something to say.
func (w *walker) endSomeWork() (Step, bool) {
	step, ok := w.endWork()
	if ok && w.oneIn(3) {
		w.repeat((*walker).endWork, 12)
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
	case job.fail != nil && w.failing && w.oneIn(2), len(job.outcomes) == 0 && job.execute == nil:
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
	last := w.taken[len(w.taken)-1]
	if last.kind == press {
		w.hold(last, oneOf(w.dice, []int{0, 0, 2, 12}))
	}
	return last, true
}

// hold plans to repeat a step for as long as it has an effect, which a cramped screen may not show.
func (w *walker) hold(step Step, times int) {
	w.repeat(func(w *walker) (Step, bool) { return step, w.effect || w.cramped() }, times)
}

// holdingOn returns a move that holds one of the screen's keys for longer, if it still has an effect, to
// pass or empty a list of a usual length. It is one step, since a run has too few.
func holdingOn(step Step) move {
	return func(w *walker) (Step, bool) {
		own := slices.ContainsFunc(w.ownKeys(), func(chord []tui.Key) bool { return slices.Equal(chord, parseKeys(step.text)) })
		return Press(strings.Repeat(step.text+" ", 49) + step.text), w.effect && own && !w.state.bound
	}
}

var opposites = map[string]string{
	"up": "down", "down": "up", "left": "right", "right": "left", "pgup": "pgdown", "pgdown": "pgup",
}

// turnBack plans to hold the opposite of a key that has been held, until it is past where that began.
func (w *walker) turnBack(step Step) {
	if opposite, ok := opposites[step.text]; ok {
		w.hold(Press(opposite), maxHeld+1)
		w.then(func(*walker) (Step, bool) { return Press(opposite), true })
	}
}

func sending(message int) action { return action{kind: send, name: strconv.Itoa(message)} }

// hasNewMessage reports whether one of the test's Messages has never been sent. Where there are many,
// their usual share of the steps would leave some out.
func (w *walker) hasNewMessage() bool {
	for i := range w.messages {
		if w.tally.recordOf(sending(i), &w.state).tries == 0 {
			return true
		}
	}
	return false
}

// message draws one of the test's Messages. It may go on with a key, since what a message has changed
// behind the user's back often shows only then.
func (w *walker) message() (Step, bool) {
	choices := make([]choice, len(w.messages))
	for i := range choices {
		choices[i] = choice{sending(i), 1}
	}
	i, ok := w.choose(choices, false)
	if ok && w.oneIn(2) {
		w.then((*walker).anyKey)
	}
	return Send(i), ok
}
