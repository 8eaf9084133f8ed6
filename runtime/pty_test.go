//go:build unix

package runtime_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

func assertEnds(t *testing.T, p *ptytest.Program, status int, texts ...string) {
	t.Helper()
	p.AssertExit(status)
	p.AssertRestored()
	for _, text := range texts {
		if got := p.Terminal().Transcript(); !strings.Contains(got, text) {
			t.Errorf("want %q in\n%s", text, got)
		}
	}
}

func TestEveryExitRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"full", "inline"} {
		t.Run(mode, func(t *testing.T) {
			for _, key := range []tui.Key{'q', keysim.Ctrl('c')} {
				p := start(t, mode)
				p.Send(key)
				assertEnds(t, p, 0)
			}
			p := start(t, mode)
			p.Send(keysim.Char('C'))
			assertEnds(t, p, 1, "error: context canceled")

			for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
				p := start(t, mode)
				p.Signal(sig)
				assertEnds(t, p, 1, "ended by a signal: "+sig.String())
			}
			assertEnds(t, startScript(t, `exec "$0"`, mode, "PANIC=Init"), 1, "panic: in Init", "(*demo).Init")
			for _, place := range []string{"Update", "View", "Task", "Listen"} {
				p := start(t, mode, "PANIC="+place)
				p.Send(keysim.Char('P'))
				assertEnds(t, p, 1, "panic: in "+place, "program_test.go")
			}
		})
	}
}

func TestAClosedTerminalIsAnError(t *testing.T) {
	t.Parallel()
	for _, script := range []string{`exec "$0"`, `trap '' HUP; exec "$0"`} {
		cmd, out := shell(t, script, "PROGRAM=full"), new(bytes.Buffer)
		cmd.Stdout = out
		p := ptytest.Start(t, cmd, 40, 5)
		p.WaitForText("demo [")
		p.Hangup()
		if p.AssertExit(1); !strings.HasPrefix(out.String(), "error: flipbook: ") {
			t.Errorf("%s: got %q", script, out)
		}
	}
}

func TestManyRunsLeaveNothing(t *testing.T) {
	t.Parallel()
	p := startScript(t, `"$0" && echo ready && read -r line && echo "then [$line]"`, "many")
	p.WaitForText("ready")
	p.SendBytes([]byte("typed\r"))
	assertEnds(t, p, 0, "then [typed]")
}

func TestASecondRunOnTheTerminalIsRefused(t *testing.T) {
	t.Parallel()
	p := start(t, "full")
	p.Send(keysim.Char('R'))
	p.WaitForText("another Run is using the controlling terminal")
}

func TestPipes(t *testing.T) {
	t.Parallel()
	p := startScript(t, `x=$(echo piped | "$0"); echo "got [$x]"`, "filter", `CHILD=echo child?; read -r line; echo "child [$line]"`)
	p.WaitForText("demo [] piped")
	p.Send(keysim.Type("abe"))
	p.WaitForText("child?")
	p.SendBytes([]byte("hello\r"))
	p.WaitForText("1 children done")
	p.Send(keysim.Char('q'))
	assertEnds(t, p, 0, "child [hello]\ngot [a,b,]")
}

func TestWithoutATerminal(t *testing.T) {
	t.Parallel()
	assertEnds(t, startScript(t, `TERM=dumb exec "$0"`, "full"), 1, "needs an interactive terminal, but TERM is dumb")

	cmd := shell(t, `exec "$0"`, "PROGRAM=full", "TERM=xterm")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), "needs an interactive terminal: open /dev/tty") {
		t.Errorf("got %v and %q", err, out)
	}
}

func TestATerminalWithNoSize(t *testing.T) {
	t.Parallel()
	p := startScript(t, `stty rows 0 cols 0; COLUMNS=6 exec "$0"`, "full")
	p.WaitFor(testkit.HasRows("demo ["))
}

func TestInline(t *testing.T) {
	t.Parallel()
	p := startScript(t, `seq 8; printf 'no newline'; "$0"; echo prompt`, "inline")
	history := strings.Fields("1 2 3 4 5 6 7 8")
	history = append(history, "no newline")
	rows := func(n int) (rows []string) {
		for row := 1; row < n; row++ {
			rows = append(rows, fmt.Sprint("row ", row))
		}
		return rows
	}
	typed, printed := "", 0
	step := func(keys string, height int) {
		t.Helper()
		for range strings.Count(keys, "p") {
			printed++
			history = append(history, fmt.Sprint("printed ", printed))
		}
		typed += "x,"
		p.Send(keysim.Type(keys + "x"))
		want := strings.Join(slices.Concat(history, []string{"demo [" + typed + "]"}, rows(height)), "\n")
		p.WaitFor(testkit.That("the lines\n"+want, func(tui.Frame) bool {
			// The line with no end was filled with spaces, so that it wraps.
			return strings.Join(strings.Fields(p.Terminal().Transcript()), " ") == strings.Join(strings.Fields(want), " ")
		}))
	}
	p.WaitForText("demo [")
	step("p+p+p", 3)
	step("++++++++++++p", 10) // taller than the screen
	step("------------", 3)
	p.Resize(60, 6)
	step("p", 3)
	p.Send(keysim.Char('f'))
	p.WaitFor(testkit.That("the full screen", func(tui.Frame) bool { return p.Terminal().Modes().AltScreen }))
	step("ppf", 3)

	p.ClickText("row 2")
	p.WaitForText("release left at col 0, row 2")
	p.Send(mousesim.ClickPair(0, 0), keysim.Char('q')) // above the app
	assertEnds(t, p, 0, "printed 7\ndemo [x,x,x,x,x,] release left at col 0, row 2\nrow 1\nrow 2\nprompt")
}

func TestAnInlineImageKeepsItsPlace(t *testing.T) {
	t.Parallel()
	p := startScript(t, `seq 12; exec "$0"`, "inline")
	settled(p)
	for _, step := range [][2]string{{"I", "caption"}, {"p", "printed 1"}, {"++", "row 2"}, {"-a", "[a,]"}, {"pq", "printed 2"}} {
		p.Send(keysim.Type(step[0]))
		p.WaitFor(testkit.That(step[1]+" and one image, just above its caption", func(f tui.Frame) bool {
			caption, _ := f.Find("caption")
			var cells []int
			for i := range f.Width() * f.Height() {
				if f.Cell(i%f.Width(), i/f.Width()).Image {
					cells = append(cells, i-(caption.Row-2)*f.Width())
				}
			}
			return f.Contains(step[1]) && slices.Equal(cells, []int{0, 1, 2, 3, 100, 101, 102, 103})
		}))
	}
	assertEnds(t, p, 0, "12\nprinted 1\nprinted 2\ndemo [a,]\nrow 1\n")
}

func TestKeysOnALegacyTerminal(t *testing.T) {
	t.Parallel()
	p := ptytest.Start(t, shell(t, `exec "$0"`, "PROGRAM=full"), 100, 5, ptytest.Terminal(vt.LegacyKeyboard()))
	p.WaitForText("demo [")
	typed := ""
	for _, tt := range [][2]string{
		{"\x1b", "esc"}, {"\x1b[", "alt+["}, {"\x1b]", "alt+]"}, {"\x1bP", "alt+shift+p"}, {"\x1bé", "alt+é"},
		{"\x1b\x1b", "esc,esc"}, {"\r\n", "enter,ctrl+j"},
	} {
		typed += tt[1] + ","
		p.SendBytes([]byte(tt[0]))
		p.WaitForText("[" + typed + "]")
	}
}

func TestPaste(t *testing.T) {
	t.Parallel()
	p := start(t, "full")
	const lines = 10 << 20 / 16
	p.SendBytes([]byte("\x1b[200~" + strings.Repeat("q\x03\x1b[A\r\nq\rqqqqq\n", lines) + "\x1b[201~a"))
	p.WaitForText(fmt.Sprintf("demo [a,] paste of %d bytes, %d lines", 14*lines, 3*lines))
	p.SendBytes([]byte("\x1b[200~" + strings.Repeat("q", input.MaxPaste+1) + "\x1b[201~b"))
	p.WaitForText("demo [a,b,] paste refused")
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	const clean, url = "ab", "a]52;c;aGk=[2J2J[?1003hcb"
	p := start(t, "inline")
	p.Send(keysim.Char('H'))
	frame := p.WaitForText("link")
	testkit.AssertRows(t, frame, clean, "demo []", clean, clean, "link")
	terminal := p.Terminal()
	equal(t, []string{frame.Title(), frame.Cell(0, 4).Style.Link, terminal.Clipboard()}, clean, url, "")
	equal(t, terminal.Notifications(), clean+": "+clean)
	if terminal.Bells() != 0 || terminal.Modes().Mouse != vt.TrackDrags {
		t.Errorf("got %d bells and the modes %+v", terminal.Bells(), terminal.Modes())
	}
}
