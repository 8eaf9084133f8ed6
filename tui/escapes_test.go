package tui_test

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

func TestPlainTextDropsWholeSequences(t *testing.T) {
	for text, plain := range map[string]string{
		"\x1b[1;31mred\x1b[0m and green":              "red and green",
		"a\x1b]8;;http://x/a b-c\x1b\\link\x1b]8;;\a": "alink",
		"a\x1bPq#0\n~~\x1b\\b\nc":                     "ab\nc",
		"a\x1b_Gi=1\x1b\\b\x1b(B\x1b7c":               "abc",
		"\u009b31mred\u009d0;t\u009c \u0090q\u009cx":  "red x",
		"e\x1b[m\u0301 ° x":                           "e\u0301 ° x",
		"cut\x1b[38;5":                                "cut",
		"cut\x1b[3\nnext":                             "cut\nnext",
		"cut\x1b]0;title\nnext":                       "cut\nnext",
		"cut\x1b\nnext":                               "cut\nnext",
		"â\u0080\u009d or â\u0080\u009cb":             "â or âb",
	} {
		if got := tui.StripANSI(text); got != plain {
			t.Errorf("StripANSI(%q) = %q, want %q", text, got, plain)
		}
		if got, want := cell.Width(text), cell.Width(plain); got != want {
			t.Errorf("Width(%q) = %d, want %d", text, got, want)
		}
		for name, node := range map[string]func(string) tui.Node{
			"Text":     func(s string) tui.Node { return tui.Text(s) },
			"ANSI":     func(s string) tui.Node { return tui.ANSI(s) },
			"wrapped":  func(s string) tui.Node { return tui.Text(s).Wrap().Align(tui.AlignEnd) },
			"ellipsis": func(s string) tui.Node { return tui.Text(s).Ellipsis() },
			"Spans":    func(s string) tui.Node { return tui.Spans(tui.Text(s), tui.Text("end").Bold()).Wrap() },
			"title":    func(s string) tui.Node { return tui.Box(nil).Title(s) },
			"Canvas":   func(s string) tui.Node { return tui.Draw(func(c tui.Canvas) { c.Text(0, 0, s, tui.Style{}) }) },
			"Truncate": func(s string) tui.Node { return tui.Text(cell.Truncate(s, 4, "…")) },
			"BreakLine": func(s string) tui.Node {
				first, rest := cell.BreakLine(s, 4)
				return tui.Column(tui.Text(first), tui.Text(rest))
			},
		} {
			for _, width := range []int{5, 30} {
				got, want := testkit.Render(tui.Center(node(text)), width, 6), testkit.Render(tui.Center(node(plain)), width, 6)
				if got.Text() != want.Text() {
					t.Errorf("%s of %q:\n%v\nwant\n%v", name, text, got, want)
				}
			}
		}
	}
}
