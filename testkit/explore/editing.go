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

// pressingAny returns a move for those of the keys that the app may have: the bound ones, or else all,
// until they have often done nothing.
func pressingAny(keys [][]tui.Key) move {
	return func(w *walker) (Step, bool) {
		if !w.state.bound {
			return w.pressOneOf(keys, true)
		}
		return w.pressOneOf(slices.DeleteFunc(w.ownKeys(), func(chord []tui.Key) bool {
			return !slices.ContainsFunc(keys, func(key []tui.Key) bool { return slices.Equal(key, chord) })
		}), true)
	}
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
	step, ok := pressingAny(oneOf(w.dice, [][][]tui.Key{selectingKeys, backwardKeys}))(w) // over what was just typed
	if !ok {
		return Step{}, false
	}
	if !w.oneIn(4) {
		w.then(oneOf(w.dice, []move{(*walker).replace, (*walker).replace, (*walker).replace, (*walker).undo}))
	}
	w.then((*walker).edit)
	if w.oneIn(4) {
		w.then(pressingAny(selectingKeys))
	}
	return step, true
}

// revise goes back into the text, where typing never leaves the cursor, and erases in several ways.
func (w *walker) revise() (Step, bool) {
	if !w.state.cursor {
		return Step{}, false
	}
	step, ok := w.text()
	if ok {
		w.repeat(pressingAny(erasingKeys), 2+w.IntN(3))
		w.then(pressingAny(retreatingKeys))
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
