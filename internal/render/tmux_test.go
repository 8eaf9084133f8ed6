//go:build unix

package render_test

import (
	"bufio"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A pane is the one pane of a private tmux server. The test writes to its terminal.
type pane struct {
	t      *testing.T
	socket string
	tty    *os.File
}

func newPane(t *testing.T, width, height int) *pane {
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	dir, err := os.MkdirTemp("", "tmux") // t.TempDir can be too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	p := &pane{t: t, socket: filepath.Join(dir, "s")}
	path := p.tmux("new-session", "-dP", "-F", "#{pane_tty}", "-x", width, "-y", height, "sleep", 600, ";", "set", "status", "off")
	t.Cleanup(func() { p.tmux("kill-server") })
	if p.tty, err = os.OpenFile(strings.TrimSpace(path), os.O_RDWR|syscall.O_NOCTTY, 0); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.tty.Close() })
	p.tmux("run-shell", "stty raw -echo <"+p.tty.Name())
	p.resize(width, height)
	return p
}

func (p *pane) tmux(args ...any) string {
	p.t.Helper()
	cmd := exec.Command("tmux", "-u", "-f", os.DevNull, "-S", p.socket)
	for _, arg := range args {
		cmd.Args = append(cmd.Args, fmt.Sprint(arg))
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.t.Fatalf("%v: %v: %s", cmd, err, out)
	}
	return string(out)
}

func (p *pane) resize(width, height int) { p.tmux("resize-window", "-x", width, "-y", height) }

func (p *pane) write(output []byte) { p.exchange(output) }

// exchange returns when tmux has acted on output, as its answer to a status query shows.
func (p *pane) exchange(output []byte) (replies []byte) {
	p.t.Helper()
	_ = p.tty.SetDeadline(time.Now().Add(time.Minute))
	_, err := p.tty.Write(append(output, "\x1b[5n"...))
	if err == nil {
		replies, err = bufio.NewReader(p.tty).ReadBytes('n')
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return replies
}

var trailingSpaces = regexp.MustCompile(`(?m) +$`)

// capture returns the text of the pane, with options of capture-pane.
func (p *pane) capture(options ...any) string {
	text := p.tmux(append([]any{"capture-pane", "-p"}, options...)...)
	return strings.TrimRight(trailingSpaces.ReplaceAllString(text, ""), "\n")
}

func (p *pane) transcript() string { return p.capture("-J", "-S", "-") }

// unlisted fills the cells after the last that was written in a row, which tmux does not list.
const unlisted = "~"

func (p *pane) frame(width, height int) cell.Frame {
	terminal := vt.New(width, height)
	_, _ = terminal.WriteString(strings.Repeat(unlisted, width*height) + "\x1b[H")
	dump := strings.TrimSuffix(p.tmux("capture-pane", "-peN"), "\n")
	_, _ = terminal.WriteString(strings.ReplaceAll(dump, "\n", "\r\n"))
	return terminal.Frame()
}

func TestTmuxShowsEveryFrame(t *testing.T) {
	a := &artist{pick: rand.New(rand.NewPCG(1, 2)).IntN, texts: plainTexts}
	a.resize(40, 12)
	p, r := newPane(t, a.Width, a.Height), render.New(render.Terminal{Colors: tui.TrueColor}, a.Width, a.Height)
	for round := range 40 {
		if round%8 == 7 {
			a.resize(10+a.pick(50), 3+a.pick(15))
			p.resize(a.Width, a.Height)
			r.Resize(a.Width, a.Height)
		}
		var output []byte
		for range 5 {
			a.change()
			output = r.Frame(output, &a.Screen, tui.Modes{})
		}
		p.write(output)
		erased := func(got, want cell.Cell) bool {
			return got.Text == unlisted && want.Text == " " && want.Style == cell.Style{Bg: want.Style.Bg}
		}
		if err := difference(p.frame(a.Width, a.Height), 0, &a.Screen, tui.TrueColor, erased); err != nil {
			t.Fatalf("round %d, after %q: %v", round, output, err)
		}
	}
}

// Unlike xterm, tmux rewraps its lines when it is resized.
func TestTmuxKeepsTheScrollbackOfAnInlineApp(t *testing.T) {
	const width, height = 30, 8
	a := &artist{pick: rand.New(rand.NewPCG(3, 4)).IntN}
	p, r := newPane(t, width, height), render.New(render.Terminal{Colors: tui.TrueColor}, width, height)
	p.write([]byte("$ app\r\n"))
	history, size := []string{"$ app"}, tui.Resize{Width: width, Height: height}
	draw := func(rows ...string) *grid.Screen {
		a.Rows = nil
		a.resize(size.Width, len(rows))
		for y, row := range rows {
			a.table.Print(a.Rows[y], 0, a.Width, 0, 0, row, grid.Pen{})
		}
		return &a.Screen
	}
	for round := range 24 {
		if round%3 == 2 {
			size = tui.Resize{Width: 12 + a.pick(30), Height: 4 + a.pick(8)}
			p.resize(size.Width, size.Height)
			r.Resize(size.Width, size.Height)
		}
		if round%5 == 4 {
			p.write(r.Frame(nil, draw(slices.Repeat([]string{"full screen"}, size.Height)...), tui.Modes{}))
		}
		history = append(history, fmt.Sprint("line ", round))
		r.Println(draw(history[len(history)-1]))
		live := slices.Repeat([]string{strings.Repeat("=", 1+a.pick(size.Width))}, 1+a.pick(3))
		p.write(r.Frame(nil, draw(live...), tui.Modes{Inline: true}))

		got := strings.Split(strings.TrimRight(p.tmux("capture-pane", "-p", "-S", "-"), "\n"), "\n")
		// Rewrapping can push live rows off the top of the screen, where no program can erase them.
		above := len(got) - len(live)
		got = slices.Concat(slices.DeleteFunc(slices.Clone(got[:above-1]), func(line string) bool { return strings.HasPrefix(line, "=") }), got[above-1:])
		if want := slices.Concat(history, live); !slices.Equal(got, want) {
			t.Fatalf("round %d at %v:\ngot  %q\nwant %q", round, size, got, want)
		}
	}
}

func TestTmuxKeepsOneCopyAfterResizes(t *testing.T) {
	for seed := range uint64(3) {
		resizeOften(t, localPane{newPane(t, 40, 24)}, realTmux, seed, 25)
	}
}

func TestTmuxSendsTheKeypadsEnterAsEnter(t *testing.T) {
	p, r := newPane(t, 20, 4), render.New(render.Terminal{Tmux: true}, 20, 4)
	p.write(r.Frame(nil, textScreen(20, grid.Pen{}, "live"), tui.Modes{Inline: true}))
	p.tmux("send-keys", "KPEnter", "KP7")
	if got := input.Decode(p.exchange(r.Leave(nil))); len(got) < 2 || got[0] != tui.KeyEnter || got[1] != tui.Key('7') {
		t.Errorf("got %v", got)
	}
	if on := p.tmux("display-message", "-p", "#{keypad_flag}"); on != "0\n" {
		t.Errorf("the keypad's mode is left at %q", on)
	}
}

const realTmux = render.LikeTmux | render.LosesCursor

// A localPane is one that the app can reach with tmux's command, as it cannot through SSH.
type localPane struct{ *pane }

func (p localPane) look() (rows []string, cursorRow int, size image.Point) {
	text := p.tmux("display-message", "-p", "#{cursor_y} #{pane_width} #{pane_height}", ";", "capture-pane", "-p", "-S", "-")
	_, _ = fmt.Sscan(text, &cursorRow, &size.X, &size.Y)
	return slices.Collect(strings.Lines(text))[1:], cursorRow, size
}

func (p localPane) pull(move []byte, _ image.Point) bool {
	p.write(move)
	return p.tmux("resize-pane", "-T") == ""
}

// A screen that is shorter for a moment drops the end of the view, unknown to the app.
func TestTmuxKeepsOneCopyOfATallView(t *testing.T) {
	pick := rand.New(rand.NewPCG(2, 9)).IntN
	width, height := 60, 12
	p, r := localPane{newPane(t, width, height)}, render.New(render.Terminal{Reflow: realTmux}, width, height)
	history := strings.Repeat("$\n", 20)
	p.write([]byte(strings.ReplaceAll(history, "\n", "\r\n")))
	for round := range 10 {
		live := make([]string, height-pick(3))
		for y := range live {
			live[y] = strings.Repeat(string(rune('a'+y)), width)
		}
		s := textScreen(width, grid.Pen{}, live...)
		s.Cursor = grid.Cursor{Row: pick(len(live)), Visible: pick(3) > 0}
		showInline(p, r, s)
		if got := p.transcript(); got != history+strings.Join(live, "\n") {
			t.Fatalf("round %d at %dx%d: the terminal holds\n%s", round, width, height, got)
		}
		if round%3 == 0 {
			width = max(width*2/3, 8)
			p.resize(width, height)
			p.write([]byte("\x1b7\x1b[99H*\x1b8")) // as a frame does that the resize has overtaken
		} else {
			p.resize(width, height-pick(2)*4)
			width, height = 10+pick(60), 8+pick(8)
			p.resize(width, height)
		}
		r.Resize(width, height)
		survey(p, r)
	}
}

// Through SSH only a survey finds the view, and tmux drops rows below the cursor at steps that are never announced.
func TestTmuxIsSurveyedAfterADiagonalDrag(t *testing.T) {
	p, r := newPane(t, 80, 24), render.New(render.Terminal{Reflow: realTmux}, 80, 24)
	p.write([]byte("$\r\n"))
	drag := func(sizes ...image.Point) {
		for _, size := range sizes {
			p.resize(size.X, size.Y)
		}
		r.Resize(sizes[len(sizes)-1].X, sizes[len(sizes)-1].Y)
		survey(p, r)
	}
	showInline(p, r, boxAt(80))
	drag(image.Pt(82, 24), image.Pt(90, 12))
	showInline(p, r, boxAt(90))
	if got := p.transcript(); got != "$"+strings.Repeat("\n"+strings.Repeat("=", 90), 5) {
		t.Errorf("the terminal holds\n%s", got)
	}
	if drag(image.Pt(90, 5), image.Pt(95, 24)); !r.Unsettled() {
		t.Error("a view whose end was dropped is taken to be found")
	}
}

// writeWideLines writes long lines of wide glyphs, and returns them without their line ends.
func (p *pane) writeWideLines(count int, pick func(int) int) (text string) {
	for i := range count {
		line := fmt.Sprint(i, strings.Repeat("界", 30+pick(40)), ".")
		text += line
		p.write([]byte(line + "\r\n"))
	}
	return text
}

// tmux breaks some of these lines in two, and then puts the cursor too high.
func TestTmuxKeepsLongLinesOfWideGlyphs(t *testing.T) {
	for seed := range uint64(4) {
		pick, local := rand.New(rand.NewPCG(seed, 7)).IntN, seed%2 == 0
		width, height := 41, 24
		p, r := newPane(t, width, height), render.New(render.Terminal{Reflow: realTmux}, width, height)
		d, history := device(p), p.writeWideLines([]int{3, 30}[seed/2%2], pick)
		if local {
			d = localPane{p}
		}
		for round := range 16 {
			s := boxAt(width)
			s.Cursor.Visible = pick(3) > 0
			showInline(d, r, s)
			views, kept := strings.CutPrefix(strings.ReplaceAll(p.transcript(), "\n", ""), history)
			if !kept || local && views != strings.Repeat("=", 5*width) {
				t.Fatalf("seed %d, round %d at %dx%d: the terminal holds\n%s", seed, round, width, height, p.transcript())
			}
			width = max(width*2/3, 12) + pick(20)
			height = []int{height, 20 + pick(8)}[pick(4)/3]
			p.resize(width, height)
			r.Resize(width, height)
			survey(d, r)
		}
	}
}

// The main screen reflows when the full screen is left, and the cursor is lost in the same way.
func TestTmuxKeepsLongLinesAfterAResizeInFullScreen(t *testing.T) {
	pick := rand.New(rand.NewPCG(1, 7)).IntN
	width, height := 41, 24
	p, r := newPane(t, width, height), render.New(render.Terminal{Reflow: realTmux}, width, height)
	history := p.writeWideLines(30, pick)
	for round := range 8 {
		p.write(r.Frame(nil, textScreen(width, grid.Pen{}, make([]string, height)...), tui.Modes{}))
		width = 20 + pick(40)
		p.resize(width, height)
		r.Resize(width, height)
		showInline(p, r, boxAt(width))
		if strings.ReplaceAll(p.transcript(), "\n", "") != history+strings.Repeat("=", 5*width) {
			t.Fatalf("round %d at %d columns: the terminal holds\n%s", round, width, p.transcript())
		}
	}
}

// There are no wide glyphs, at which tmux 3.3 can split a line for good and misplace the cursor.
func TestTheHeadlessTerminalReflowsAsTmuxDoes(t *testing.T) {
	pick := rand.New(rand.NewPCG(5, 6)).IntN
	p, h := newPane(t, 30, 8), headless{vt.New(30, 8, vt.Reflow())}
	for round := range 40 {
		text := fmt.Sprint("\r\n", round, strings.Repeat([]string{"ab", "c d", "é─"}[pick(3)], pick(20)))
		output := []byte(text + []string{"", "\r", "\r\n\n\x1b[2A"}[pick(3)])
		width := 8 + pick(30)
		var cursors []string
		for _, d := range []device{p, h} {
			d.exchange(output)
			d.resize(width, 8)
			position, _, _ := strings.Cut(string(d.exchange([]byte(render.AskCursor))), ";")
			cursors = append(cursors, position)
		}
		if got, want := h.Frame().Text(), p.capture(); got != want || cursors[0] != cursors[1] {
			t.Fatalf("round %d at %d columns, with the cursors on rows %q: the screen is\n%s\nand in tmux\n%s", round, width, cursors, got, want)
		}
		for _, d := range []device{p, h} {
			d.exchange([]byte("\x1b[8H"))
		}
	}
	if got, want := h.transcript(), p.transcript(); got != want {
		t.Errorf("the terminal holds\n%s\nand tmux\n%s", got, want)
	}
}
