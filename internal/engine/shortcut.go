package engine

import (
	"slices"

	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/tui"
)

// asBound returns a shortcut as the active bindings spell it. If none has the key itself, one
// for the same press on another layout will do: "alt+b" for Alt+И, or "ctrl+shift+1" for Ctrl+!.
func (e *Engine) asBound(key tui.Key, focus int) tui.Key {
	typed, press, found := e.gesture.typed, keyboard.OnUS(key), key
	for _, b := range e.drawing.Tree.ActiveBindings(focus) {
		for _, chord := range b.Chords {
			next := 0
			if len(chord) > len(typed) && slices.Equal(chord[:len(typed)], typed) {
				next = len(typed)
			}
			switch bound := tui.Key(chord[next]); {
			case bound == key:
				return key
			case found == key && keyboard.OnUS(bound) == press:
				found = bound
			}
		}
	}
	return found
}
