package render_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

var (
	plainTexts    = []string{"a", "word", " ", "      ", "─│┌", "é", "e\u0301", "世界", "한", "0123456789abcdefghij"}
	disputedTexts = []string{"👩‍🚀", "❤️", "👍🏽", "🇯🇵", "🇯", "1️⃣", "😀", "👨‍👩‍👧‍👦", "कि", "น้ำ", "🏽"}
)

func isDisputed(c cell.Cell) bool {
	return len(c.Text) > 1 && !strings.Contains(strings.Join(plainTexts, ""), c.Text)
}

// An artist makes a sequence of screens, each a small or large change to the one before.
type artist struct {
	pick  func(n int) int // from 0 to n-1
	texts []string
	links bool
	table *grid.Table
	grid.Screen
}

func oneOf[T any](a *artist, choices ...T) T { return choices[a.pick(len(choices))] }

func (a *artist) color() grid.Color {
	return oneOf(a, 0, 0, grid.Palette(1), grid.Palette(12), grid.Palette(200), grid.RGB(0, 128, 255), grid.RGB(10, 2, 30))
}

func (a *artist) pen() (pen grid.Pen) {
	switch a.pick(5) {
	case 1:
		pen = pen.WithFg(a.color()).WithBg(oneOf(a, 0, grid.RGB(9, 99, 199), grid.RGB(255, 0, 1)))
	case 2:
		pen = pen.WithBg(a.color())
	case 3:
		pen = pen.WithFg(a.color()).WithBg(a.color()).WithAttrs(grid.Attrs(a.pick(128))).WithUnderline(grid.Underline(a.pick(6)))
	case 4:
		if a.links {
			pen = pen.WithUnderlineColor(a.color()).WithLink(a.table.Link(oneOf(a, "", "https://a.test", "https://b.test")))
		}
	}
	return pen
}

// resize keeps what fits, in a new table.
func (a *artist) resize(width, height int) {
	old, refs := a.Rows, a.Refs
	a.table, a.Width, a.Height, a.Rows = grid.NewTable(), width, height, grid.NewRows(width, height)
	for y, row := range old[:min(len(old), height)] {
		grid.Split(row, width)
		for x, c := range row[:min(len(row), width)] {
			a.Rows[y][x] = a.table.Import(c, &refs)
		}
	}
	a.Refs, a.Cursor = a.table.Refs, grid.Cursor{}
}

func (a *artist) print(y, x int, text string) {
	a.table.Print(a.Rows[y], 0, a.Width, 0, x, text, a.pen())
	a.Refs = a.table.Refs
}

func (a *artist) change() {
	if a.Height == 0 {
		return
	}
	x, y := a.pick(a.Width), a.pick(a.Height)
	switch a.pick(8) {
	case 0:
		a.print(y, x, strings.Repeat(" ", 1+a.pick(a.Width)))
	case 1:
		a.Cursor = grid.Cursor{Col: x, Row: y, Visible: a.pick(2) == 1, Shape: uint8(a.pick(7))}
	case 2:
		for ; y < a.Height; y++ {
			a.print(y, 0, strings.Repeat(fmt.Sprint(y, oneOf(a, a.texts...)), a.Width))
		}
	case 3, 4: // scroll
		region := oneOf(a, a.Rows, a.Rows[y:], a.Rows[y:y+1+a.pick(a.Height-y)])
		cut := oneOf(a, 1, len(region)-1, a.pick(len(region)))
		copy(region, slices.Concat(region[cut:], region[:cut]))
		clear(oneOf(a, region[0], region[len(region)-1]))
	default:
		a.print(y, x, oneOf(a, a.texts...)+oneOf(a, a.texts...))
	}
}

// markBlankRows marks most of the blank rows as untouched.
func (a *artist) markBlankRows() {
	a.Untouched = nil
	for _, row := range a.Rows {
		a.Untouched = append(a.Untouched, grid.RowsEqual(row, make([]grid.Cell, a.Width)) && a.pick(4) > 0)
	}
}

// difference compares rows of got, from top on, with a screen as a terminal of the given depth
// shows it. It passes over the cells for which skip is true.
func difference(got cell.Frame, top int, screen *grid.Screen, depth tui.ColorDepth, skip func(got, want cell.Cell) bool) error {
	reduced := *screen
	reduced.Rows = grid.NewRows(screen.Width, screen.Height)
	for y, row := range screen.Rows {
		for x, c := range row {
			reduced.Rows[y][x] = c.WithPen(render.Reduce(c.Pen(), depth))
		}
	}
	want := cell.Frame(grid.Freeze(&reduced))
	for y := range screen.Height {
		for x := 0; x < screen.Width; x++ {
			if g, w := got.Cell(x, top+y), want.Cell(x, y); skip(g, w) {
				x += screen.Rows[y][x].Width() - 1
			} else if g != w {
				return fmt.Errorf("col %d, row %d: got %+v, want %+v\ngot\n%v\nwant\n%v", x, y, g, w, got, want)
			}
		}
	}
	return nil
}

// A trial is a renderer and the terminal that it writes to.
type trial struct {
	*rapid.T
	artist
	renderer   *render.Renderer
	terminal   *vt.Terminal
	depth      tui.ColorDepth
	codePoints bool

	modes         tui.Modes
	width, height int
	history       []string // the lines of the main screen above the app, scrollback included
	held          []string // printed lines that have yet to join them
}

func (t *trial) write(p []byte) {
	t.Logf("write %q", p)
	_, _ = t.terminal.Write(p)
	var decoder input.Decoder
	decoder.ExpectCursorPosition()
	for _, reply := range decoder.Feed(nil, t.terminal.TakeReplies()) {
		position := reply.(input.CursorPosition)
		t.renderer.CursorReported(position.Col, position.Row)
	}
}

func (t *trial) step() {
	switch t.pick(12) {
	case 0:
		t.width, t.height = 2+t.pick(30), 1+t.pick(10)
		t.resizeTerminal()
	case 1:
		t.modes = tui.Modes{Inline: t.pick(2) == 1, Mouse: tui.MouseMode(t.pick(3)), Title: oneOf(&t.artist, "", "one", "two")}
	case 2:
		lines := artist{table: grid.NewTable()}
		lines.resize(t.width, 1+t.pick(3))
		for _, row := range lines.Rows {
			line := strings.Repeat(fmt.Sprint(len(t.history)+len(t.held)), t.width)[:t.pick(t.width+1)]
			lines.table.Print(row, 0, t.width, 0, 0, line, grid.Pen{})
			t.held = append(t.held, line)
		}
		t.renderer.Println(&lines.Screen)
	case 3:
		t.write(t.renderer.Pause(nil))
		t.history, t.held = append(t.history, t.held...), nil
		t.checkLeft()
		t.write(render.Xterm.AppendReset(nil))
	}
	if height := t.height; t.pick(4) == 0 || t.Width != t.width || t.Height > height || t.Height < height && !t.modes.Inline {
		if t.modes.Inline {
			height = t.pick(height + 1)
		}
		t.resize(t.width, height)
	}
	for range t.pick(4) {
		t.change()
	}
	t.markBlankRows()
	t.write(t.renderer.Frame(nil, &t.Screen, t.modes))
	t.check()
}

func (t *trial) resizeTerminal() {
	if len(t.held) > 0 { // they were laid out for the old width
		t.write(t.renderer.Pause(nil))
		t.history, t.held = append(t.history, t.held...), nil
	}
	t.Logf("resize to %d×%d", t.width, t.height)
	t.terminal.Resize(t.width, t.height)
	t.renderer.Resize(t.width, t.height)
	for i, line := range t.history {
		if len(line) > t.width {
			t.history[i] = line[:t.width]
		}
	}
	// No program can reach the rows of its own that a shorter terminal has scrolled away.
	if lost := t.terminal.Scrollback().Rows(); len(lost) > len(t.history) {
		t.history = append(t.history, slices.Repeat([]string{anyLine}, len(lost)-len(t.history))...)
	}
}

const anyLine = "*"

// checkHistory returns the row of the screen that follows the history.
func (t *trial) checkHistory() (top int) {
	scrollback := t.terminal.Scrollback().Rows()
	lines := slices.Concat(scrollback, t.terminal.Frame().Rows())
	if top = len(t.history) - len(scrollback); top < 0 || top >= t.height {
		t.Fatalf("the history would end on row %d:\ngot  %q\nwant %q", top, lines, t.history)
	}
	for i, want := range t.history {
		if lines[i] != want && want != anyLine {
			t.Fatalf("line %d:\ngot  %q\nwant %q", i, lines, t.history)
		}
	}
	return top
}

func (t *trial) checkBlankFrom(row int) {
	if frame := t.terminal.Frame(); strings.Join(frame.Rows()[row:], "") != "" {
		t.Fatalf("something is left from row %d on:\n%v", row, frame)
	}
}

func (t *trial) checkLeft() {
	if err := t.terminal.CheckRestored(); err != nil {
		t.Fatal(err)
	}
	top := t.checkHistory()
	if cursor := t.terminal.Frame().Cursor(); cursor.Col != 0 || cursor.Row != top {
		t.Fatalf("the prompt would be at %+v, want row %d", cursor, top)
	}
	t.checkBlankFrom(top)
}

func (t *trial) check() {
	got, top := t.terminal.Frame(), 0
	if t.modes.Inline {
		t.history, t.held = append(t.history, t.held...), nil
		top = t.checkHistory()
		t.checkBlankFrom(top + t.Height)
	}
	if t.modes.Mouse != tui.MouseOff && t.renderer.Top() != top {
		t.Fatalf("Top is %d, want %d", t.renderer.Top(), top)
	}
	disputed := func(_, want cell.Cell) bool { return t.codePoints && isDisputed(want) }
	if err := difference(got, top, &t.Screen, t.depth, disputed); err != nil {
		t.Fatal(err)
	}
	cursor, want := got.Cursor(), t.Cursor
	if cursor.Visible != want.Visible || want.Visible && (cursor.Col != want.Col || cursor.Row != top+want.Row || uint8(cursor.Shape) != want.Shape) {
		t.Fatalf("the cursor is %+v, want %+v from row %d", cursor, want, top)
	}
	modes := t.terminal.Modes()
	if got.Title() != t.modes.Title || modes.AltScreen == t.modes.Inline || modes.Synchronized || !modes.BracketedPaste || modes.Kitty != 5 ||
		modes.Mouse != []vt.Tracking{vt.TrackNothing, vt.TrackDrags, vt.TrackMotion}[t.modes.Mouse] {
		t.Fatalf("the terminal has the title %q and %+v, want %+v", got.Title(), modes, t.modes)
	}
	if again := t.renderer.Frame(nil, &t.Screen, t.modes); len(again) > 0 {
		t.Fatalf("the same frame again gave %q", again)
	}
}

func TestTerminalShowsEveryFrame(t *testing.T) {
	for name, options := range map[string][]vt.Option{"clusters": nil, "code points": {vt.CodePointWidths()}} {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(rt *rapid.T) {
				pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(rt, "") }
				t := &trial{T: rt, codePoints: options != nil, width: 2 + pick(30), height: 1 + pick(10)}
				t.artist = artist{pick: pick, texts: slices.Concat(plainTexts, disputedTexts), links: true}
				t.depth, t.modes.Inline = tui.TrueColor-tui.ColorDepth(pick(4)), pick(2) == 1
				t.terminal = vt.New(t.width, t.height, options...)
				t.renderer = render.New(render.Terminal{Colors: t.depth, PlainErase: pick(4) == 3, KittyKeyboard: true}, t.width, t.height)
				for range pick(12) {
					t.history = append(t.history, "$")
					t.write([]byte("$\r\n"))
				}
				for range 1 + pick(40) {
					t.step()
				}
				t.write(t.renderer.Leave(nil))
				if t.history = append(t.history, t.held...); t.modes.Inline {
					t.history = append(t.history, slices.Repeat([]string{anyLine}, t.Height)...)
				}
				t.checkLeft()
			})
		})
	}
}
