package keyboard_test

import (
	"testing"

	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func TestOnUS(t *testing.T) {
	for key, want := range map[string]string{
		"alt+и": "alt+b", "ctrl+shift+я": "ctrl+shift+z", "alt+shift+ю": "alt+>", "ctrl+ў": "ctrl+o", "alt+μ": "alt+m",
		"ctrl+ב": "ctrl+c", "ctrl+ץ": "ctrl+.", "ctrl+ؤ": "ctrl+c", "ctrl+ظ": "ctrl+/",
		"ctrl+shift+1": "ctrl+!", "ctrl+shift+!": "ctrl+!",
		"й": "й", "Й": "Й", "alt+é": "alt+é", "ctrl+shift+space": "ctrl+shift+space", "ctrl+shift+up": "ctrl+shift+up",
	} {
		if got := keyboard.OnUS(keysim.Parse(key)); got.String() != want {
			t.Errorf("%s: got %v, want %s", key, got, want)
		}
	}
}
