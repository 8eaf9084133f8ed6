package testkit_test

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

func TestWireAgreesWithTheFrame(t *testing.T) {
	page := tui.Cursor(1, 1, cell.CursorBar, tui.Box(tui.Column(
		tui.Text("世界 👩‍🚀 e\u0301").Fg(cell.Hex(0x336699)).Bg(cell.Palette(100)),
		tui.Text("link").Link("https://a.example"),
	)))
	for depth := range tui.TrueColor + 1 {
		d := testkit.New(echo{}, 20, 6, testkit.Wire(t), testkit.Capabilities(tui.Capabilities{Colors: depth}))
		inline := tui.Root(page).Inline().Mouse(tui.MouseClicks)
		for _, view := range []tui.Node{page, tui.Root(page).Title("title"), inline, tui.Root(nil).Inline(), inline} {
			d.Send(show{view}, run{tui.Println("above")})
			for _, size := range []tui.Resize{{Width: 5, Height: 2}, {}, {Width: 20, Height: 6}} {
				d.Send(size)
			}
		}
		d.Send(testkit.DefaultCapabilities())
	}
}

func TestWireCatchesADifference(t *testing.T) {
	for bytes, want := range map[string]string{
		"\x1b7\x1b[1;3Hx\x1b8":       `col 2, row 0 is "x" (plain), not " " (plain)`,
		"\x1b7\x1b[H\x1b[31ma\x1b8":  `col 0, row 0 is "a" (fg=red), not "a" (plain)`,
		"\x1b[?25h":                  "the cursor is",
		"\x1b]2;stray\a":             `the title is "stray"`,
		"\x1b7\x1b[HX\x1b[2;1H\x1b8": "|X    |",
	} {
		s := &spy{TB: t}
		d := testkit.New(echo{view: tui.Text("a")}, 5, 2, testkit.Wire(s))
		testkit.Disturb(d, bytes)
		d.Send("first", "second")
		s.wantOne(want)
	}
}

func TestWireCatchesInputThatCannotBeSent(t *testing.T) {
	s := &spy{TB: t}
	d := testkit.New(echo{}, 30, 2, testkit.Wire(s))
	d.Send(keysim.Ctrl('i'))
	s.wantOne("ctrl+i", "tab")
	d.Send(keysim.Shift(keysim.Enter))
	s.wantOne("shift+enter")
	d.Send(mousesim.Click(0, 0))
	s.wantOne("mouse")
	testkit.AssertRows(t, d.Frame(), "tab enter")

	d = testkit.New(echo{}, 30, 2, testkit.Wire(t), testkit.Capabilities(tui.Capabilities{KittyKeyboard: true}))
	d.Send(keysim.Ctrl('i'), keysim.Shift(keysim.Enter))
	testkit.AssertRows(t, d.Frame(), "ctrl+i shift+enter")
}
