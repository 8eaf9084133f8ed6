package render_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A device is the headless terminal or tmux.
type device interface {
	exchange(output []byte) (replies []byte)
	resize(width, height int)
	transcript() string
}

type headless struct{ *vt.Terminal }

func (h headless) resize(width, height int) { h.Resize(width, height) }
func (h headless) transcript() string       { return h.Transcript() }

func (h headless) exchange(output []byte) []byte {
	_, _ = h.Write(output)
	return h.TakeReplies()
}

// converse gives the renderer the answers to its output, and reports whether they call for a frame.
func converse(d device, r *render.Renderer, output []byte) (paint bool) {
	var decoder input.Decoder
	for range r.Unanswered() {
		decoder.ExpectCursorPosition()
	}
	for _, reply := range decoder.Feed(nil, d.exchange(output)) {
		if position, ok := reply.(input.CursorPosition); ok && r.CursorReported(position.Col, position.Row) {
			paint = true
		}
	}
	return paint
}

// showInline paints a frame as the runtime does, and another if an answer calls for it.
func showInline(d device, r *render.Renderer, s *grid.Screen) {
	for again := true; again; {
		again = converse(d, r, r.Frame(nil, s, tui.Modes{Inline: true}))
	}
}

// survey is what the runtime does before a frame, during resizes.
func survey(d device, r *render.Renderer) {
	if r.NeedsSurvey() {
		converse(d, r, r.Survey(nil))
	}
	if local, ok := d.(interface {
		look() ([]string, int, image.Point)
		pull([]byte, image.Point) bool
	}); ok && r.Doubts() {
		r.SawText(local.look())
		r.PullBack(local.pull)
	}
}

// textScreen has a row for each line, which is longer than width if the line is.
func textScreen(width int, pen grid.Pen, lines ...string) *grid.Screen {
	table, s := grid.NewTable(), &grid.Screen{Width: width, Height: len(lines)}
	for _, line := range lines {
		row := make([]grid.Cell, max(width, cell.Width(line)))
		table.Print(row, 0, len(row), 0, 0, line, pen)
		s.Rows = append(s.Rows, row)
	}
	s.Refs = table.Refs
	return s
}

// resizeOften changes the size, the view and the cursor at random. Nothing but what was printed and
// one copy of the view may ever be in the terminal.
func resizeOften(t *testing.T, d device, reflow render.Reflow, seed uint64, rounds int) {
	t.Helper()
	pick := rand.New(rand.NewPCG(seed, 1)).IntN
	width, height := 40, 24
	r := render.New(render.Terminal{Colors: tui.TrueColor, Reflow: reflow}, width, height)
	var history []string
	for i := range pick(3) * 15 {
		history = append(history, fmt.Sprint("$ ", i))
		d.exchange([]byte(history[i] + "\r\n"))
	}
	for round := range rounds {
		if round > 0 && pick(3) > 0 {
			width, height = max(width*2/3, 12)+pick(16), 22+pick(5)
			d.resize(width, height)
			r.Resize(width, height)
			survey(d, r)
		}
		if pick(4) == 0 {
			line := fmt.Sprint("line ", round)
			if reflow != 0 {
				line += strings.Repeat("-=", pick(40))
			}
			history = append(history, line)
			r.Println(textScreen(width, grid.Pen{}, line))
		}
		live := make([]string, 1+pick(5))
		for y := range live {
			live[y] = cell.Truncate("="+strings.Repeat([]string{"=", "界"}[pick(2)], pick(2*width)), width, "")
		}
		s := textScreen(width, grid.Pen{}, live...)
		s.Cursor = grid.Cursor{Col: pick(width), Row: pick(len(live)), Visible: pick(4) > 0}
		showInline(d, r, s)
		if got, want := d.transcript(), strings.Join(append(history[:len(history):len(history)], live...), "\n"); got != want {
			t.Fatalf("seed %d, round %d at %dx%d: the terminal holds\n%s\nwant\n%s", seed, round, width, height, got, want)
		}
	}
}

func TestOneCopyStaysAfterResizes(t *testing.T) {
	for seed := range uint64(100) {
		resizeOften(t, headless{vt.New(40, 24)}, 0, seed, 40)
		resizeOften(t, headless{vt.New(40, 24, vt.Reflow())}, render.LikeTmux, seed, 40)
	}
}

// tmux tells of a resize late, so a frame can be made for a width that the terminal no longer has.
func TestAFrameForAnOldWidthErasesNothingAbove(t *testing.T) {
	d, r := headless{vt.New(30, 12, vt.Reflow())}, render.New(render.Terminal{Reflow: render.LikeTmux}, 30, 12)
	d.exchange([]byte("1\r\n2\r\n3\r\n"))
	for _, size := range [][2]int{{30, 30}, {25, 20}, {20, 20}} {
		told, row := size[0], strings.Repeat("=", size[0])
		d.resize(size[1], 12)
		r.Resize(told, 12)
		s := textScreen(told, grid.Pen{}, row, row, ">")
		s.Cursor = grid.Cursor{Col: 1, Row: 2, Visible: true}
		showInline(d, r, s)
	}
	if got, want := d.transcript(), "1\n2\n3\n====================\n====================\n>"; got != want {
		t.Errorf("the terminal holds\n%s\nwant\n%s", got, want)
	}
}

// boxAt returns a view of five full rows with the cursor in the middle one.
func boxAt(width int) *grid.Screen {
	s := textScreen(width, grid.Pen{}, slices.Repeat([]string{strings.Repeat("=", width)}, 5)...)
	s.Cursor = grid.Cursor{Col: 3, Row: 2, Visible: true}
	return s
}

// A clipper is urxvt with no scrollback, whose shorter screen loses its last rows.
type clipper struct{ headless }

func (c clipper) resize(width, height int) {
	c.exchange(fmt.Appendf(nil, "\x1b[%dd", min(c.Frame().Cursor().Row+1, height)))
	c.Resize(width, height)
}

// A sinker is urxvt with a scrollback, whose shorter screen loses its first rows.
type sinker struct{ headless }

func (s sinker) resize(width, height int) {
	cursor := s.Frame().Cursor()
	_, old := s.Size()
	s.exchange(fmt.Appendf(nil, "\x1b[%dd", old))
	s.Resize(width, height)
	s.exchange(fmt.Appendf(nil, "\x1b[%dd", cursor.Row+1+height-old))
}

// Nothing but a resize tells whether an unfamiliar terminal rewraps, or whether urxvt keeps a scrollback.
func TestWhetherATerminalRewrapsIsSeen(t *testing.T) {
	urxvt := render.Terminal{Colors: tui.Colors16, Reflow: render.Rewraps | render.CountsBlanks | render.PushesUp | render.OnceScrolled}
	unfamiliar := render.Terminal{Colors: tui.Colors16, Answers: true, Unfamiliar: true}
	questionAt := func(width int) *grid.Screen { // only the rows above the cursor are long
		s := textScreen(width, grid.Pen{}, strings.Repeat("=", width), strings.Repeat("=", width), ">")
		s.Cursor = grid.Cursor{Col: 1, Row: 2, Visible: true}
		return s
	}
	for _, view := range []func(int) *grid.Screen{boxAt, questionAt} {
		for name, tt := range map[string]struct {
			term              render.Terminal
			d                 device
			narrower, shorter int // at each step
		}{
			"one that cuts":            {unfamiliar, headless{vt.New(60, 40)}, 1, 0},
			"a shorter one that cuts":  {unfamiliar, headless{vt.New(60, 40)}, 1, 1},
			"one that rewraps":         {unfamiliar, headless{vt.New(60, 40, vt.Reflow())}, 1, 0},
			"urxvt":                    {urxvt, headless{vt.New(60, 40, vt.Reflow())}, 1, 0},
			"a shorter urxvt":          {urxvt, sinker{headless{vt.New(60, 40, vt.Reflow())}}, 0, 1},
			"urxvt with no scrollback": {urxvt, clipper{headless{vt.New(60, 40)}}, 1, 0},
			"the same, a row shorter":  {urxvt, clipper{headless{vt.New(60, 40)}}, 1, 1},
			"the same, a view shorter": {urxvt, clipper{headless{vt.New(60, 40)}}, 1, 3},
		} {
			d, r, width := tt.d, render.New(tt.term, 60, 40), 60
			d.exchange([]byte(strings.Repeat("$\r\n", 50)))
			for step := range 5 {
				width = 60 - step*tt.narrower
				d.resize(width, 40-step*tt.shorter)
				r.Resize(width, 40-step*tt.shorter)
				survey(d, r)
				showInline(d, r, view(width))
			}
			d.exchange(r.Leave(r.LastFrame(nil, view(width), tui.Modes{Inline: true})))
			fresh := headless{vt.New(width, 40)}
			showInline(fresh, render.New(render.Terminal{}, width, 40), view(width))
			if got, want := strings.TrimLeft(d.transcript(), "$\n"), fresh.transcript(); got != want || strings.Count(d.transcript(), "$") != 50 {
				t.Errorf("%s holds\n%s", name, d.transcript())
			}
		}
	}
}

func TestAScreenThatWasShorterInBetweenProvesNothing(t *testing.T) {
	d, r := clipper{headless{vt.New(60, 24, vt.Scrollback(0))}}, render.New(render.Terminal{Reflow: render.Rewraps | render.OnceScrolled}, 60, 24)
	d.exchange([]byte(strings.Repeat("$\r\n", 18)))
	showInline(d, r, boxAt(60))
	for _, height := range []int{19, 24} {
		d.resize(50, height)
		r.Resize(50, height)
	}
	survey(d, r)
	showInline(d, r, boxAt(50))
	if got := d.transcript(); strings.Count(got, "$") != 18 || strings.Count(got, "=") != 5*50 {
		t.Errorf("the terminal holds\n%s", got)
	}
}

func TestALineIsPrintedBeforeTheNewsOfAResize(t *testing.T) {
	d, r := headless{vt.New(60, 24, vt.Reflow())}, render.New(render.Terminal{Reflow: render.LikeTmux}, 60, 24)
	want := strings.Repeat("$\n", 30)
	d.exchange([]byte(strings.ReplaceAll(want, "\n", "\r\n")))
	showInline(d, r, boxAt(60))
	for _, width := range []int{50, 25, 45, 40} {
		d.resize(width, 24)
		r.Println(textScreen(60, grid.Pen{}, "line"))
		survey(d, r)
		showInline(d, r, boxAt(60))
		if want += "line\n"; d.transcript()+"\n" != want+strings.Repeat(strings.Repeat("=", width)+"\n", 5) {
			t.Fatalf("at %d columns the terminal holds\n%s", width, d.transcript())
		}
	}
}

// The end of each row then lands in the last column, and so the next resize wraps it.
func TestRowsThatAResizeOvertookAreErased(t *testing.T) {
	d, r := headless{vt.New(30, 12, vt.Reflow())}, render.New(render.Terminal{Reflow: render.LikeTmux}, 30, 12)
	d.exchange([]byte("$\r\n"))
	for _, size := range [][2]int{{30, 29}, {25, 25}} {
		told, row := size[0], "|"+strings.Repeat(" ", size[0]-2)+"|"
		d.resize(size[1], 12)
		r.Resize(told, 12)
		s := textScreen(told, grid.Pen{}, row, row, ">")
		s.Cursor = grid.Cursor{Col: 1, Row: 2, Visible: true}
		showInline(d, r, s)
	}
	if got := d.transcript(); !strings.HasPrefix(got, "$\n") || strings.Count(got, "|") != 4 {
		t.Errorf("the terminal holds\n%s", got)
	}
}

func TestKittyGetsLinesWithoutGapsAndIsUnscrolled(t *testing.T) {
	d := headless{vt.New(40, 3, vt.Reflow())}
	r := render.New(render.Terminal{Reflow: render.Rewraps | render.CursorLags | render.Unscrolls}, 40, 3)
	for _, inside := range []string{" ", "x", " "} {
		row := "|" + strings.Repeat(inside, 38) + "|"
		output := r.Frame(nil, textScreen(40, grid.Pen{}, row, row), tui.Modes{Inline: true})
		if converse(d, r, output); !strings.Contains(string(output), row[1:39]) {
			t.Errorf("%q is painted by %q", row, output)
		}
	}
	d.resize(10, 3)
	r.Resize(10, 3)
	survey(d, r)
	if output := string(r.Pause(nil)); !strings.Contains(output, "\x1b[3+T\x1b[2+T") {
		t.Errorf("eight rows on a screen of three are erased by %q", output)
	}
}

func TestAPrintedLineStaysOneLine(t *testing.T) {
	lines := []string{"0123456789", "", "01234567890123456789", "012345678世界 and more", "a   b                 c", "e\u0301 👩‍🚀 0123456789", "end"}
	blue := grid.Pen{}.WithBg(grid.Color(tui.Blue))
	for _, pen := range []grid.Pen{{}, blue} {
		for _, held := range []bool{false, true} {
			d, r := headless{vt.New(10, 3)}, render.New(render.Terminal{Colors: tui.TrueColor}, 10, 3)
			if held {
				d.exchange(r.Frame(nil, textScreen(10, pen, "full", "", ""), tui.Modes{}))
			}
			r.Println(textScreen(10, pen, lines...))
			showInline(d, r, textScreen(10, grid.Pen{}, "live"))
			if got, want := d.transcript(), strings.Join(lines, "\n")+"\nlive"; got != want {
				t.Errorf("the terminal holds\n%s\nwant\n%s", got, want)
			}
			if after := d.Frame().Cell(9, 0); after.Style != (cell.Style{}) {
				t.Errorf("the row of a line that wrapped ends in %v", after.Style)
			}
		}
	}
}

func TestWrappedLinesMoveTheTop(t *testing.T) {
	d, r := headless{vt.New(10, 12)}, render.New(render.Terminal{}, 10, 12)
	live, modes := textScreen(10, grid.Pen{}, "live"), tui.Modes{Inline: true, Mouse: tui.MouseClicks}
	d.exchange(r.Frame(nil, live, modes))
	r.CursorReported(9, 0)
	r.Println(textScreen(10, grid.Pen{}, "0123456789", "012345678世界0123456"))
	d.exchange(r.Frame(nil, live, modes))
	if top := r.Top(); top != 4 || d.Frame().Row(top) != "live" {
		t.Errorf("Top is %d in\n%v", top, d.Frame())
	}
}

func TestAViewStaysOnTheScreenOfATerminalThatPushesUp(t *testing.T) {
	d := headless{vt.New(60, 24, vt.Reflow())}
	r := render.New(render.Terminal{Reflow: render.LikeTmux &^ render.FoldsSlack}, 60, 24)
	d.exchange([]byte(strings.Repeat("$\r\n", 30)))
	for width := 60; width >= 40; width-- {
		d.resize(width, 24)
		r.Resize(width, 24)
		showInline(d, r, boxAt(width))
	}
	if got := d.transcript(); strings.Count(got, "$") != 30 || strings.Count(got, "=") != 5*40 {
		t.Errorf("the terminal holds\n%s", got)
	}
}

func TestACursorThatLagsIsFollowed(t *testing.T) {
	d := headless{vt.New(20, 8, vt.Reflow())}
	r := render.New(render.Terminal{Reflow: render.Rewraps | render.KeepsCell | render.CursorLags}, 20, 8)
	history := strings.Repeat("$\n", 9)
	d.exchange([]byte(strings.ReplaceAll(history, "\n", "\r\n")))
	showInline(d, r, textScreen(20, grid.Pen{}, ">", strings.Repeat("=", 20), strings.Repeat("=", 20)))
	d.resize(15, 8)
	d.exchange([]byte("\x1b[2B")) // as kitty leaves it, on its old row of the screen
	r.Resize(15, 8)
	showInline(d, r, textScreen(15, grid.Pen{}, "new"))
	if got := d.transcript(); got != history+"new" {
		t.Errorf("the terminal holds\n%s", got)
	}
}
