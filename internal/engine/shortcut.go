package engine

import (
	"slices"

	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/tui"
)

// asBound returns a shortcut as the active bindings spell it, and other messages as they are.
func (e *Engine) asBound(msg tui.Msg) tui.Msg {
	if key, _ := msg.(tui.Key); key.Mod()&^tui.Shift != 0 {
		if bound, ok := e.findBound(key); ok {
			return bound
		}
	}
	return msg
}

// meant returns the key that the user's layout has, unless only the US key in its place is bound.
func (e *Engine) meant(moved keyboard.Moved) tui.Key {
	if _, ok := e.findBound(moved.Key); !ok {
		if bound, ok := e.findBound(moved.US); ok {
			return bound
		}
	}
	return moved.Key
}

// findBound looks for a shortcut among the active bindings. If none has the key itself, one for the
// same press on another layout will do: "alt+b" for Alt+И, or "ctrl+shift+1" for Ctrl+!.
func (e *Engine) findBound(key tui.Key) (found tui.Key, ok bool) {
	typed, press := e.stage.Typed, keyboard.OnUS(key)
	for _, b := range e.activeBindings() {
		for _, alternative := range b.Chords {
			chord, next := alternative.Keys, 0
			if len(chord) > len(typed) && slices.Equal(chord[:len(typed)], typed) {
				next = len(typed)
			}
			switch bound := tui.Key(chord[next]); {
			case bound == key:
				return key, true
			case !ok && keyboard.OnUS(bound) == press:
				found, ok = bound, true
			}
		}
		if b.EveryKey { // no later binding would get it
			break
		}
	}
	return found, ok
}
