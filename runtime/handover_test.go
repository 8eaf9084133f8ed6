//go:build unix

package runtime_test

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// settled waits until the demo has the answers to its questions, as it has long before a person types.
func settled(p *ptytest.Program) {
	p.WaitFor(testkit.That("a bar for a cursor", func(f tui.Frame) bool { return f.Cursor().Shape == cell.CursorBar }))
}

func TestExecGivesAndTakesEveryMode(t *testing.T) {
	t.Parallel()
	const crash = `printf '\033[?1049h\033[?1003h\033[2;3r\033[4h\033(0\033[41m\033[?1h\033]0;'; stty -echo -icanon; exit 3`
	for _, mode := range []string{"full", "inline", "own"} {
		p := start(t, mode, `CHILD=echo child?; read -r line; `+crash)
		before := awaitKittyKeyboard(p)
		p.Send(keysim.Type("+e"))
		p.WaitForText("child?")
		p.AssertRestored()
		p.Resize(50, 8)
		p.Send(keysim.Enter)
		frame := p.WaitForText("demo [] child: exit status 3\nrow 1")
		if after := p.Terminal().Modes(); after != before || frame.Title() != "demo" {
			t.Errorf("%s: got the title %q and %+v, want %+v", mode, frame.Title(), after, before)
		}
		p.Send(keysim.Char('q'))
		assertEnds(t, p, 0, "child?")
	}
}

func TestNoKeystrokeIsStolen(t *testing.T) {
	t.Parallel()
	p := startScript(t, `exec "$0"`, "full", `CHILD=stty raw; echo "child [$(dd bs=1 count=5 2>/dev/null)]"`)
	settled(p)
	p.SendBytes([]byte("aehellob"))
	p.WaitForText("demo [a,b,] 1 children done")
	p.Send(keysim.Char('q'))
	assertEnds(t, p, 0, "child [hello]")
}

func TestWhatFollowsAQuitIsLeftForTheShell(t *testing.T) {
	t.Parallel()
	p := startScript(t, `"$0"; read -r line; echo "then [$line]"`, "full")
	settled(p)
	p.SendBytes([]byte("qls\n"))
	assertEnds(t, p, 0, "then [ls]")
}

func TestTwoHundredChildren(t *testing.T) {
	t.Parallel()
	p := start(t, "inline", "CHILD=:")
	p.SendBytes([]byte(strings.Repeat("e", 200) + "a"))
	p.WaitForText("demo [a,] 200 children done")
	p.Send(keysim.Char('q'))
	assertEnds(t, p, 0)
}

func TestCtrlCIsForTheChild(t *testing.T) {
	t.Parallel()
	p := start(t, "full", "CHILD=echo child?; exec cat")
	p.Send(keysim.Char('e'))
	p.WaitForText("child?")
	p.Send(keysim.Ctrl('c'))
	p.WaitForText("child: signal: interrupt")
	p.Signal(syscall.SIGINT)
	assertEnds(t, p, 1, "ended by a signal: interrupt")
}

func TestASignalEndsTheChildToo(t *testing.T) {
	t.Parallel()
	p := start(t, "full", `CHILD=trap '' TERM; stty raw; printf '\033[?1049hchild?'; exec cat`)
	p.Send(keysim.Char('e'))
	p.WaitForText("child?")
	p.Signal(syscall.SIGTERM)
	assertEnds(t, p, 1, "ended by a signal: terminated")
}

func TestSuspend(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not installed")
	}
	const script = `exec bash -mc '"$0"; echo stopped; read -r line; fg; echo "again $?"; read -r line; fg' "$0"`
	for _, mode := range []string{"full", "inline"} {
		p := startScript(t, script, mode)
		p.WaitForText("demo [")
		before := awaitKittyKeyboard(p)
		p.Send(keysim.Char('z'))
		p.WaitForText("stopped")
		p.AssertRestored()
		p.Send(keysim.Enter)
		p.WaitForText("demo [] resumed")
		if after := p.Terminal().Modes(); after != before {
			t.Errorf("%s: got %+v, want %+v", mode, after, before)
		}
		p.Send(keysim.Char('q'))
		p.WaitForText("again 0")
		p.AssertRestored()
	}
}

func TestAShellCanKillASuspendedApp(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not installed")
	}
	const script = `exec bash -mc '"$0"; read -r _; eval "$FIRST"; kill %1; read -r _' "$0"`
	for mode, first := range map[string]string{"full": "bg; wait %1", "inline": ":"} {
		p := startScript(t, script, mode, "FIRST="+first)
		p.WaitForText("demo [")
		p.Send(keysim.Char('z'))
		p.WaitForText("Stopped")
		p.Send(keysim.Enter)
		testkit.Assert(t, p.WaitForText("ended by a signal: terminated"), testkit.Lacks("demo ["))
		p.AssertRestored()
	}
}

func TestSuspendWithNoShellGoesOn(t *testing.T) {
	t.Parallel()
	p := start(t, "full")
	p.Send(keysim.Char('z'))
	p.WaitForText("demo [] resumed")
}

func TestAStopFromOutsideIsRepaired(t *testing.T) {
	t.Parallel()
	p := start(t, "full")
	p.Signal(syscall.SIGSTOP)
	_, _ = p.Terminal().WriteString("\x1b[2J\x1b[?2004la shell's output")
	p.Signal(syscall.SIGCONT)
	p.WaitFor(testkit.HasRows("demo []"))
	if !p.Terminal().Modes().BracketedPaste {
		t.Error("bracketed paste is off")
	}
}
