package explore

import (
	"slices"

	"github.com/flipbook/flipbook/tui"
)

// A selection or a history that has gone wrong seldom shows until the next edit uses it, and by chance
// some other key would nearly always clear it first. So these moves plan that edit.

var (
	backwardKeys   = singly(parseKeys(`shift+left shift+up shift+home ctrl+shift+left`))
	selectingKeys  = append(singly(parseKeys(`shift+right shift+down shift+end ctrl+shift+right`)), backwardKeys...)
	erasingKeys    = singly(parseKeys(`backspace delete ctrl+w ctrl+k ctrl+u alt+d`))
	replacingKeys  = singly(parseKeys(`backspace delete enter ctrl+x`))
	retreatingKeys = singly(parseKeys(`left up home ctrl+left ctrl+home`))
	undoKeys       = singly(parseKeys(`ctrl+z`))
	redoKeys       = singly(parseKeys(`ctrl+y ctrl+shift+z`))
)

var phrases = []string{" ab cd", "ab cd ef"}

// among returns those of the keys that the app may have: the bound ones, or else all. One that has often
// been tried in vain is mostly left out.
func (w *walker) among(keys [][]tui.Key) [][]tui.Key {
	if !w.state.bound {
		return slices.DeleteFunc(slices.Clone(keys), func(key []tui.Key) bool {
			return w.Float64() > max(8*w.tally.recordOf(pressing(key), &w.state).promise(), 0.3)
		})
	}
	return slices.DeleteFunc(w.ownKeys(), func(chord []tui.Key) bool {
		return !slices.ContainsFunc(keys, func(key []tui.Key) bool { return slices.Equal(key, chord) })
	})
}

// pressingAny returns a move for the keys, until they have often done nothing.
func pressingAny(keys [][]tui.Key) move {
	return func(w *walker) (Step, bool) { return w.pressOneOf(w.among(keys), true) }
}

// edit changes the text at the cursor, or acts on what is selected.
func (w *walker) edit() (Step, bool) {
	if step, ok := oneOf(w.dice, []move{(*walker).text, (*walker).text, (*walker).paste, pressingAny(replacingKeys)})(w); ok {
		return step, true
	}
	return w.anyKey()
}

// replace selects and then edits, and may go on to do so with what that has put in, or to undo it.
func (w *walker) replace() (Step, bool) {
	keys := w.among(oneOf(w.dice, [][][]tui.Key{selectingKeys, backwardKeys})) // over what was just typed
	step, ok := w.pressOneOf(w.leastTried(keys, ofLastInput), true)
	if !ok {
		return Step{}, false
	}
	if w.state.cursor.shows != w.oneIn(3) { // two times in three at a cursor, and once elsewhere
		w.then(oneOf(w.dice, []move{(*walker).replace, (*walker).replace, (*walker).replace, (*walker).undo}))
	}
	w.then((*walker).edit)
	if w.oneIn(4) {
		w.then(pressingAny(selectingKeys))
	}
	return step, true
}

// retype selects what was just entered and edits it, once with each key for each sort of text.
func (w *walker) retype() (Step, bool) {
	keys := slices.DeleteFunc(w.among(backwardKeys), func(key []tui.Key) bool { return w.triesOf(pressing(key), ofLastInput) > 0 })
	step, ok := w.pressOneOf(keys, true)
	if ok {
		w.then((*walker).edit)
	}
	return step, ok
}

// revise goes back into the text, where typing never leaves the cursor, and erases there. It most often
// types some words first: the shortest ways to places leave too little for keys that act on words.
func (w *walker) revise() (Step, bool) {
	if !w.state.cursor.shows {
		return Step{}, false
	}
	step, ok := w.text()
	if !ok {
		return Step{}, false
	}
	if w.entered != "" && !w.oneIn(4) { // one of the Words must stay whole, to be hidden in a report
		step.text += oneOf(w.dice, phrases)
	}
	w.then((*walker).retreat, (*walker).erase)
	return step, true
}

var overflowing = action{kind: typeText, name: "overflow"}

// overflow types short words until one goes to a new row, erases that until it comes back, and edits. An
// editor must then drop the row that its cursor was in.
func (w *walker) overflow() (Step, bool) {
	const (
		maxWords = 8  // which fill a small box, or a narrow screen
		maxTries = 16 // on one screen, since most fields never wrap
	)
	if !w.state.cursor.shows || w.triesOf(overflowing, ofScreen) >= maxTries {
		return Step{}, false
	}
	w.choose([]choice{{overflowing, 1}}, false)
	row := w.state.row
	word := func(w *walker) (Step, bool) {
		return Type(oneOf(w.dice, []string{" c", " ab", " def"})), w.effect && w.state.row == row
	}
	below := func(key string) move {
		return func(w *walker) (Step, bool) { return Press(key), w.state.row > row }
	}
	w.then(below("home"), below("delete"), below("delete"), below("backspace"), (*walker).replace)
	w.repeat(word, maxWords)
	return Type("ab cd"), true
}

func (w *walker) retreat() (Step, bool) {
	step, ok := pressingAny(retreatingKeys)(w)
	if ok {
		w.hold(step, oneOf(w.dice, []int{0, 0, 1, 2}))
	}
	return step, ok
}

// erase does so in several ways in a row, for as long as there is text after the cursor. Editors join
// such edits, for undoing or putting back, so one may leave what the next does not expect.
func (w *walker) erase() (Step, bool) {
	if !w.state.cursor.at && !w.state.cursor.next {
		return Step{}, false
	}
	step, ok := w.pressOneOf(w.leastTried(w.among(erasingKeys), ofLastInput), false)
	if ok && w.oneIn(8) {
		w.then((*walker).replace)
	} else if ok {
		w.then((*walker).erase)
	}
	return step, ok
}

// undo goes some way back through the history and perhaps forwards again, and edits there.
func (w *walker) undo() (Step, bool) {
	step, ok := pressingAny(undoKeys)(w)
	if !ok {
		return Step{}, false
	}
	w.then(oneOf(w.dice, []move{(*walker).edit, (*walker).replace}))
	w.repeat(pressingAny(redoKeys), w.IntN(3))
	w.hold(step, oneOf(w.dice, []int{0, 1, 8}))
	return step, true
}
