package tui_test

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

func TestTextIsFoundAcrossTheWrapsOfAScreenInTheView(t *testing.T) {
	screen := func(text string) tui.Node {
		terminal := vt.New(4, 2)
		_, _ = terminal.WriteString(text)
		return tui.Screen(terminal.Frame())
	}
	left, right := screen("abcdef"), screen("uvwxyz")
	both := tui.Row(tui.Box(left), tui.Box(right))
	memo := tui.Memo(0, func() tui.Node { return both })
	for name, tt := range map[string]struct {
		view        tui.Node
		shows, lack string
	}{
		"side by side":   {both, "abcdef", "abcdyz"},
		"the second":     {both, "uvwxyz", "uvwxef"},
		"touching":       {tui.Row(left, right), "cdef", "wxef"},
		"in a Memo":      {tui.Pad(memo, 1), "uvwxyz", "uvwxef"},
		"of a frame":     {tui.Pad(tui.Screen(testkit.Render(both, 12, 4)), 1), "uvwxyz", "uvwxef"},
		"cropped":        {tui.Screen(testkit.Render(both, 12, 4).Crop(tui.Rect{Col: 6, Row: 1, Width: 6, Height: 2})), "uvwxyz", "abcdef"},
		"cut":            {tui.Row(tui.Fixed(3, left), tui.Text("d")), "abcd", "abcdef"},
		"covered":        {tui.Layers(left, tui.Layer(tui.Text("X")).At(3, 0)), "abcX", "Xef"},
		"behind a modal": {tui.Layers(left, tui.Modal(tui.Text("X"))), "abcdef", "dX"},
		"a tall view":    {tui.Root(tui.Column(tui.Fixed(20, tui.Text("")), left)).Inline(), "abcdef", "abcde f"},
		"a line end":     {screen("abcd\r\nef"), "abcd", "abcdef"},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Assert(t, testkit.Render(tt.view, 14, 6), testkit.Shows(tt.shows), testkit.Lacks(tt.lack))
		})
	}
}
