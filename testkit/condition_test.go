package testkit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

func TestMatches(t *testing.T) {
	text := tui.Text("ab")
	matches := testkit.Matches(testkit.Render(text, 4, 1))
	for want, frame := range map[string]tui.Frame{
		"<nil>":               testkit.Render(tui.Row(tui.Text("a"), tui.Text("b")), 4, 1),
		"the size is 5x1":     testkit.Render(text, 5, 1),
		`col 1, row 0 is "c"`: testkit.Render(tui.Text("ac"), 4, 1),
		"bold":                testkit.Render(text.Bold(), 4, 1),
		"the cursor is":       testkit.Render(tui.Cursor(0, 0, cell.CursorBar, text), 4, 1),
	} {
		if got := fmt.Sprint(matches.Check(frame)); !strings.Contains(got, want) {
			t.Errorf("got %q, want it to say %q", got, want)
		}
	}
}

func TestMatchesSeesTheStyleOfABlank(t *testing.T) {
	plain := testkit.Render(tui.Text("a b"), 3, 1)
	for _, sgr := range []string{"31", "1", "41", "7", "4", "9"} {
		styled := testkit.Render(tui.ANSI("a\x1b["+sgr+"m \x1b[mb"), 3, 1)
		if testkit.Matches(plain).Check(styled) == nil {
			t.Errorf("a blank with SGR %s matches a plain one", sgr)
		}
	}
}
