//go:build unix

package runtime_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

func countUp(format string, from, to int) string {
	var text strings.Builder
	for i := from; i <= to; i++ {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func TestEveryExitLeavesAllOfATallView(t *testing.T) {
	t.Parallel()
	press := func(key tui.Key) func(*ptytest.Program) { return func(p *ptytest.Program) { p.Send(key) } }
	for name, end := range map[string]func(*ptytest.Program){
		"quit": press('q'), "ctrl+c": press(keysim.Ctrl('c')), "cancel": press('C'),
		"Update": press('P'), "View": press('P'), "Task": press('P'),
		"stuck":  func(p *ptytest.Program) { p.Send(keysim.Char('U'), keysim.Ctrl('c')) },
		"signal": func(p *ptytest.Program) { p.Signal(syscall.SIGTERM) },
	} {
		t.Run(name, func(t *testing.T) {
			p := startScript(t, `seq 3; exec "$0"`, "inline", "PANIC="+name)
			p.WaitForText("demo [")
			p.Send(keysim.Type(strings.Repeat("+", 25) + "a"))
			testkit.AssertContains(t, p.WaitForText("demo [a,]"), "row 9")
			end(p)
			p.WaitForExit()
			p.AssertRestored()
			if got, want := p.Terminal().Transcript()+"\n", "1\n2\n3\ndemo [a,]\n"+countUp("row %d", 1, 25); !strings.HasPrefix(got, want) {
				t.Errorf("the terminal holds\n%s\nwant it to start with\n%s", got, want)
			}
		})
	}
}

func TestAViewTallerThanAnyScreenIsLeftWhole(t *testing.T) {
	t.Parallel()
	p := startIn(t, `exec "$0"`, "inline", nil, vt.Scrollback(10_000))
	p.WaitForText("demo [")
	p.Send(keysim.Type("T"))
	p.WaitForText("row 4999")
	p.Send(mousesim.Click(0, 2))
	p.Send(keysim.Type("q"))
	p.AssertExit(0)
	first, rest, _ := strings.Cut(p.Terminal().Transcript()+"\n", "\n")
	if !strings.HasPrefix(first, "demo [") || !strings.Contains(first, "row 2") || rest != countUp("row %d", 1, 4999) {
		t.Errorf("the terminal holds %q and %d more lines, want a click on row 2 and 4999", first, strings.Count(rest, "\n"))
	}
}

// newTmux returns the socket for a server of the test's own, and a way to give it commands.
func newTmux(t *testing.T) (socket string, tmux func(args ...string) string) {
	t.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	dir, err := os.MkdirTemp("", "tmux") // t.TempDir can be too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	socket = dir + "/s"
	tmux = func(args ...string) string {
		out, _ := exec.Command("tmux", append([]string{"-S", socket}, args...)...).Output()
		return string(out)
	}
	t.Cleanup(func() { tmux("kill-server") })
	return socket, tmux
}

// tmux loses the cursor when it rewraps these lines.
func TestResizesInTmuxEraseNothingAbove(t *testing.T) {
	t.Parallel()
	socket, tmux := newTmux(t)
	var history strings.Builder
	for i := range 30 {
		history.WriteString(strings.Repeat("界", 70+i) + "\n")
	}
	p := startScript(t, `exec tmux -u -f /dev/null -S "$SOCKET" set -g status off \; new "printf %s \"\$HISTORY\"; $0"`, "inline",
		"SOCKET="+socket, "HISTORY="+history.String(), "TMUX=")
	p.WaitForText("demo [")
	p.Send(keysim.Type("B+"))
	typed := ""
	resize := func(width string) {
		// Two keys, so that what the first frame asked has been answered and acted on.
		for range 2 {
			typed += "a,"
			p.Send(keysim.Type("a"))
			p.WaitForText(typed + "]")
		}
		tmux("resize-window", "-x", width)
	}
	for _, width := range []string{"40", "81", "30", "61"} { // two rows of glyphs fill all but a column
		resize(width)
	}
	p.Send(keysim.Type("++++"))
	resize("50") // the view no longer fits, and its first rows go to the scrollback
	p.WaitForText("╭" + strings.Repeat("─", 48) + "╮")
	got := tmux("capture-pane", "-pJ", "-S", "-")
	if oneLine := strings.NewReplacer("\n", "").Replace; !strings.HasPrefix(oneLine(got), oneLine(history.String())+"╭") || strings.Count(got, "╭") != 1 {
		t.Errorf("tmux holds\n%s", got)
	}
}

// GNU screen forgets a line of its scrollback for each row that wraps.
func TestADragInGNUScreenIsDrawnOnlyWhenItMustBe(t *testing.T) {
	for _, tt := range []struct {
		name, env     string
		width, frames int // at the end of a drag from 100 columns, and during it
	}{
		{"screen", "TERM=screen", 50, 0},
		{"screen, before the view is pushed off", "TERM=screen", 30, 1},
		{"another terminal", "TERM=alacritty", 50, 10},
	} {
		bubble(t, tt.name, func(t *testing.T) {
			tty := newFakeTty(100, 16, vt.Reflow())
			tty.edit = strings.NewReplacer("\x1bP>|flipbook(reflow)\x1b\\", "")
			before := countUp("%d", 1, 30)
			_, _ = tty.WriteString(strings.ReplaceAll(before, "\n", "\r\n"))
			r := launch(t, tty, spy{inline: true, boxed: true}, runtime.Env([]string{tt.env}))
			pass(time.Second)
			first := len(tty.writes())
			for width := 95; width >= tt.width; width -= 5 {
				tty.Resize(width, 16)
				tty.signalResize()
				pass(50 * time.Millisecond)
			}
			equal(t, []int{strings.Count(strings.Join(tty.writes()[first:], ""), "╭")}, tt.frames)
			pass(time.Second)
			text := strings.Join(strings.Fields(tty.Transcript()), "\n") // without the blank lines that guard the view
			if !strings.HasPrefix(text, before+"╭"+strings.Repeat("─", tt.width-2)+"╮") || strings.Count(text, "╭") != 1 {
				t.Errorf("the terminal holds\n%s", text)
			}
			r.quit()
		})
	}
}

func TestRepaintFindsAnInlineViewThatTheCursorHasLeft(t *testing.T) {
	for _, prints := range []int{0, 1, 5} {
		for name, damage := range map[string]string{"down": "\x1b[2Bone\r\n", "up": "\x1b[H"} {
			for terminal, options := range map[string][]vt.Option{"cuts": nil, "reflows": {vt.Reflow()}} {
				bubble(t, fmt.Sprint(prints, " ", name, " ", terminal), func(t *testing.T) {
					tty := newFakeTty(40, 20, options...)
					_, _ = tty.WriteString("earlier\r\n")
					r := launch(t, tty, spy{inline: true, boxed: true})
					pass(time.Second)
					first := len(tty.writes())
					for range prints {
						r.send(tui.Println("own"))
						pass(50 * time.Millisecond)
					}
					if sent := strings.Join(tty.writes()[first:], ""); strings.Contains(sent, "\x1b[6n") {
						t.Errorf("a crash would leave the shell the answer to %q", sent)
					}
					pass(time.Second)
					_, _ = tty.WriteString(damage)
					r.send(tui.Repaint())
					pass(time.Second)
					text := tty.Transcript()
					if !strings.HasPrefix(text, "earlier\n"+strings.Repeat("own\n", prints)+"╭") || strings.Count(text, "╭") != 1 || !strings.HasSuffix(text, "╯") {
						t.Errorf("the terminal holds\n%s", text)
					}
					r.quit()
				})
			}
		}
	}
}

func TestOneCopyStaysAfterResizes(t *testing.T) {
	t.Parallel()
	for name, terminal := range map[string][]vt.Option{"cuts": nil, "reflows": {vt.Reflow()}} {
		for _, before := range []int{0, 30} {
			t.Run(fmt.Sprint(name, before), func(t *testing.T) {
				p := startIn(t, fmt.Sprintf(`seq %d; exec "$0"`, before), "inline", nil, terminal...)
				settled(p)
				p.Resize(160, 24)
				p.Send(keysim.Type("B++"))
				for step := range 20 {
					// Two keys, so that what the first frame asked has been answered and acted on.
					for _, typed := range []string{"a", "b"} {
						p.Send(keysim.Type(typed))
						p.WaitForText(strings.Repeat("a,b,", step) + map[string]string{"a": "a,]", "b": "a,b,]"}[typed])
					}
					p.Resize(150-step*3+step%2*4, 24)
				}
				p.Send(keysim.Type("q"))
				p.AssertExit(0)
				view, kept := strings.CutPrefix(p.Terminal().Transcript(), countUp("%d", 1, before)+"╭")
				if !kept || strings.Count(view, "\n") != 4 {
					t.Errorf("the terminal holds\n%s", p.Terminal().Transcript())
				}
			})
		}
	}
}
