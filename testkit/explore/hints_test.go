package explore

import (
	"slices"
	"testing"
)

func TestKeysNamedIn(t *testing.T) {
	for text, keys := range map[string]string{
		"↑/k move • ctrl+s save • / filter • ? more": "up k ctrl+s / ?",
		"^X Exit  M-U Undo  <C-w> close  [q]uit":     "ctrl+x alt+u ctrl+w q",
		"│Ctrl-Shift-Left: word│F5Copy F10 Quit":     "ctrl+shift+left f5 f10",
		"←↓↑→ move, ⌥⏎ send (Esc) PgDn g/G":          "left down up right alt+enter esc pgdown g G",
		"well-known words, c- é 界 F99 ctrl+ ^^^ +":   "ctrl+^ +",
	} {
		want := slices.Sorted(slices.Values(parseKeys(keys)))
		if got := keysNamedIn(text); !slices.Equal(got, want) {
			t.Errorf("%q names %v, want %v", text, got, want)
		}
	}
}
