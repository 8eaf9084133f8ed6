package engine

import (
	"slices"

	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/tui"
)

// asBound returns a shortcut as the active bindings spell it. If none has the key itself, one
// for the same press on another layout will do: "alt+b" for Alt+И, or "ctrl+shift+1" for Ctrl+!.
// It returns other messages as they are.
func (e *Engine) asBound(msg tui.Msg) tui.Msg {
	key, _ := msg.(tui.Key)
	if key.Mod()&^tui.Shift == 0 {
		return msg
	}
	typed, press, found := e.stage.Typed, keyboard.OnUS(key), key
	for _, b := range e.activeBindings() {
		for _, alternative := range b.Chords {
			chord, next := alternative.Keys, 0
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
		if b.EveryKey { // no later binding would get it
			break
		}
	}
	return found
}
