package explore

import (
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/tui"
)

// An app without bindings often has commands that its screen does not name, such as d to delete.

var characters = func() (all [][]tui.Key) {
	for r := '!'; r <= '~'; r++ {
		all = append(all, parseKeys(string(r)))
	}
	return all
}()

// character types one that is new to the screen, and more while they do nothing.
func (w *walker) character() (Step, bool) {
	step, _ := w.pressOneOf(w.leastTried(characters, ofScreen), false)
	if !w.state.bound && w.chosen.tries == 0 && !w.oneIn(6) {
		w.then(func(w *walker) (Step, bool) {
			if w.effect {
				return Step{}, false
			}
			return w.character()
		})
	}
	return Type(step.text), true
}

// noteCommand makes a character one of the screen's own keys, for as long as it does something other
// than appear there.
func (w *walker) noteCommand(step Step, before state) {
	isCharacter := (step.kind == typeText || step.kind == press) && len(step.text) == 1 && step.text > " "
	if !isCharacter || !w.effect || before.bound || w.cramped() {
		return
	}
	key, screen := parseKeys(step.text)[0], before.traits[ofScreen]
	appears := strings.Count(w.state.frame.Text(), step.text) > strings.Count(before.frame.Text(), step.text)
	w.commands[screen] = slices.DeleteFunc(w.commands[screen], func(k tui.Key) bool { return k == key })
	if !appears && !secret.Masked(key, before.frame, w.state.frame) {
		w.commands[screen] = append(w.commands[screen], key)
	}
}
