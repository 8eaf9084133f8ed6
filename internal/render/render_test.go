package render

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

var trueColor = Terminal{Colors: tui.TrueColor}

// screenOf draws rows, which may hold styles and links.
func screenOf(table *grid.Table, width int, rows ...string) *grid.Screen {
	s := &grid.Screen{Width: width, Height: len(rows), Rows: grid.NewRows(width, len(rows))}
	for y, row := range rows {
		col := 0
		ansi.Runs(row, table.Link, func(text string, pen grid.Pen) bool {
			col = table.Print(s.Rows[y], 0, width, 0, col, text, pen)
			return true
		})
	}
	s.Refs = table.Refs
	return s
}

func unsynced(b []byte) string {
	return strings.TrimSuffix(strings.TrimPrefix(string(b), beginSync), endSync)
}

func TestBytesOfAChange(t *testing.T) {
	a, b, c, d, e := strings.Repeat("a", 20), strings.Repeat("b", 20), strings.Repeat("c", 20), strings.Repeat("d", 20), strings.Repeat("e", 20)
	type rows = []string
	for _, tt := range []struct {
		name     string
		from, to rows
		want     string
	}{
		{"nothing", rows{"same"}, rows{"same"}, ""},
		{"one cell", rows{"count 1", "x"}, rows{"count 2", "x"}, "\x1b[;7H2"},
		{"short gap is rewritten", rows{"a b"}, rows{"x y"}, "\rx y"},
		{"long gap is skipped", rows{"a      b"}, rows{"x      y"}, "\rx\x1b[8Gy"},
		{"gap in another style is rewritten", rows{""}, rows{"\x1b[2ma\x1b[m \x1b[32mb"}, "\x1b[2ma\x1b[m \x1b[32mb"},
		{"gap in another style is skipped", rows{""}, rows{"\x1b[31ma\x1b[m \x1b[32mb"}, "\x1b[31ma\x1b[C\x1b[32mb"},
		{"gradient", rows{""}, rows{"\x1b[38;2;1;2;3;48;2;4;5;6m▀\x1b[38;2;10;200;0;48;2;255;0;7m▀\x1b[48;2;1;1;1m▀"},
			"\x1b[38;2;1;2;3;48;2;4;5;6m▀\x1b[38;2;10;200;0;48;2;255;0;7m▀\x1b[48;2;1;1;1m▀"},
		{"style alone", rows{"ab"}, rows{"a\x1b[1mb"}, "\b\x1b[1mb"},
		{"end of row erased", rows{"abcdefgh"}, rows{"ab"}, "\x1b[3G\x1b[K"},
		{"middle erased", rows{a + "z"}, rows{strings.Repeat(" ", 20) + "z"}, "\r\x1b[20X"},
		{"background erased", rows{""}, rows{"\x1b[44m" + strings.Repeat(" ", 30)}, "\x1b[44m\x1b[K"},
		{"underlined blanks are written", rows{""}, rows{"\x1b[4m     "}, "\x1b[4m     "},
		{"scroll up", rows{a, b, c}, rows{b, c, d}, "\r\n" + d},
		{"scroll down", rows{b, c, d}, rows{a, b, c}, "\x1b[H\x1b[L" + a},
		{"scroll in a region", rows{"top", a, b, c, d, "end"}, rows{"top", c, d, e, a, "end"}, "\x1b[2H\x1b[2M\x1b[4H\x1b[2L" + e + "\r\n" + a},
		{"scroll that does not pay", rows{">", "", ""}, rows{"", ">", ""}, "\r \r\n>"},
		{"link is closed", rows{""}, rows{"\x1b]8;;u\ax"}, "\x1b]8;;u\x1b\\x\x1b]8;;\x1b\\"},
		{"disputed width", rows{""}, rows{"❤️x"}, "  \r❤️\x1b[3Gx"},
		{"cells that a cluster may cover", rows{"..abcd"}, rows{"👩‍🚀abcd"}, "\r  \r👩‍🚀\x1b[3Gab"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			table, r := grid.NewTable(), New(trueColor, 30, len(tt.from))
			r.Frame(nil, screenOf(table, 30, tt.from...), tui.Modes{})
			if got := unsynced(r.Frame(nil, screenOf(table, 30, tt.to...), tui.Modes{})); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestIDsOfAnotherTableAreNotTrusted(t *testing.T) {
	r := New(trueColor, 10, 1)
	r.Frame(nil, screenOf(grid.NewTable(), 10, "e\u0301 same"), tui.Modes{})
	got := unsynced(r.Frame(nil, screenOf(grid.NewTable(), 10, "o\u0301 same"), tui.Modes{}))
	if want := "\ro\u0301"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlainEraseWritesColouredBlanks(t *testing.T) {
	r := New(Terminal{Colors: tui.Colors16, PlainErase: true}, 12, 1)
	blue := "\x1b[44m" + strings.Repeat(" ", 12)
	if got := string(r.Frame(nil, screenOf(grid.NewTable(), 12, blue), tui.Modes{})); !strings.Contains(got, blue) {
		t.Errorf("got %q, want it to hold %q", got, blue)
	}
}

func TestTextCannotEndItsSequence(t *testing.T) {
	const hostile = "a\x1b]52;c;x\a\u009c\x1b\\b"
	r, s := New(trueColor, 1, 1), screenOf(grid.NewTable(), 1, "")
	r.Frame(nil, s, tui.Modes{})
	for _, tt := range []struct{ got, want string }{
		{unsynced(r.Frame(nil, s, tui.Modes{Title: hostile})), "\x1b[22;2t\x1b]2;a]52;c;x\\b\x1b\\"},
		{string(Xterm.AppendNotify(nil, hostile)), "\x1b]9;ab\x1b\\"},
		{string(Xterm.AppendNotify(nil, "\a7;run\nme")), "\x1b]9; 7;run me\x1b\\"},
		{string(Xterm.AppendClipboard(nil, "\a\x1b")), "\x1b]52;c;Bxs=\x1b\\"},
	} {
		if tt.got != tt.want {
			t.Errorf("got %q, want %q", tt.got, tt.want)
		}
	}
}

func TestReduce(t *testing.T) {
	for _, tt := range []struct{ in, want256, want16 cell.Color }{
		{cell.Default, cell.Default, cell.Default},
		{cell.Red, cell.Red, cell.Red},
		{cell.Palette(21), cell.Palette(21), cell.BrightBlue},
		{cell.Hex(0xff0000), cell.Palette(196), cell.BrightRed},
		{cell.Hex(0x808080), cell.Palette(244), cell.BrightBlack},
		{cell.Hex(0x1e1e2e), cell.Palette(235), cell.Black},
		{cell.Hex(0xa6e3a1), cell.Palette(151), cell.Green},
		{cell.Hex(0xffffff), cell.Palette(231), cell.BrightWhite},
	} {
		bold := grid.Pen{}.WithAttrs(grid.Bold)
		in := func(c cell.Color) grid.Pen { return bold.WithFg(grid.Color(c)).WithBg(grid.Color(c)) }
		for depth, want := range []cell.Color{cell.Default, tt.want16, tt.want256, tt.in} {
			if got := Reduce(in(tt.in), tui.ColorDepth(depth)); got != in(want) {
				t.Errorf("%v at depth %d: got %v, want %v", tt.in, depth, cell.Color(got.Fg()), want)
			}
		}
	}
	for i := 16; i < 256; i++ {
		if got := cell.Color(Reduce(grid.Pen{}.WithFg(grid.RGB(cell.Palette(uint8(i)).RGB())), tui.Colors256).Fg()); got != cell.Palette(uint8(i)) {
			t.Errorf("the value of palette entry %d became %v", i, got)
		}
	}
}

// workloads are cycles of 200×60 screens.
func workloads() map[string][]*grid.Screen {
	table := grid.NewTable()
	cycle := func(frames int, row func(frame, y int) string) (screens []*grid.Screen) {
		for frame := range frames {
			rows := make([]string, 60)
			for y := range rows {
				rows[y] = row(frame, y)
			}
			screens = append(screens, screenOf(table, 200, rows...))
		}
		return screens
	}
	return map[string][]*grid.Screen{
		"cell": cycle(2, func(frame, y int) string {
			return fmt.Sprintf("│%-100d%-98d│", y, frame*(1-min(y^30, 1)))
		}),
		"scroll": cycle(61, func(frame, y int) string {
			n := (frame + y) % 61
			return fmt.Sprintf("\x1b[2m12:00:%02d\x1b[0;32m INFO\x1b[m 👩‍🚀 \x1b]8;;u\arequest\x1b]8;;\a %s", n, strings.Repeat("served ", 5+n%9))
		}),
		"colours": cycle(2, func(frame, y int) string {
			var b strings.Builder
			for x := range 200 {
				fmt.Fprintf(&b, "\x1b[38;2;%d;%d;%d;48;2;%d;%d;9m%c", x, y+frame, 255-x, y*4, x+frame, 'a'+x%26)
			}
			return b.String()
		}),
	}
}

// player returns a function that renders the next of screens and returns its size.
func player(screens []*grid.Screen, term Terminal, m tui.Modes) func() int {
	r, next := New(term, 200, 60), 0
	var buf []byte
	return func() int {
		buf = r.Frame(buf[:0], screens[next%len(screens)], m)
		next++
		return len(buf)
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	for name, screens := range workloads() {
		for _, m := range []tui.Modes{{Title: "t"}, {Inline: true}} {
			frame := player(screens, Terminal{Colors: tui.Colors256}, m)
			frame()
			frame()
			if n := testing.AllocsPerRun(10, func() { frame() }); n > 0 {
				t.Errorf("%s, %+v: %v allocations a frame", name, m, n)
			}
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for name, screens := range workloads() {
		b.Run(name, func(b *testing.B) {
			frame, size := player(screens, trueColor, tui.Modes{}), 0
			for b.Loop() {
				size = frame()
			}
			b.ReportMetric(float64(size), "bytes/frame")
		})
	}
}
