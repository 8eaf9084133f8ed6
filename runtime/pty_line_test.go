//go:build linux || darwin

package runtime_test

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A line is a real PTY whose terminal, unlike ptytest's, reads and answers only when the test says.
type line struct {
	t        *testing.T
	process  *child.Process
	terminal *vt.Terminal
	output   []byte
}

func dial(t *testing.T, cmd *exec.Cmd) *line {
	const width, height = 200, 60
	cmd.Env = append(cmd.Env, "TERM=xterm-256color", "COLORTERM=truecolor", "NO_COLOR=")
	process, err := child.Start(cmd, child.Options{Size: child.Size{Width: width, Height: height}, KillLeftovers: true})
	if err != nil {
		t.Fatal(err)
	}
	watchdog := time.AfterFunc(time.Minute, func() { _ = process.Close() })
	t.Cleanup(func() {
		watchdog.Stop()
		_ = process.Close()
	})
	return &line{t: t, process: process, terminal: vt.New(width, height)}
}

func (l *line) send(data string) {
	l.t.Helper()
	if _, err := l.process.Write([]byte(data)); err != nil {
		l.t.Fatal(err)
	}
}

func (l *line) readUntil(condition testkit.Condition) {
	l.t.Helper()
	for buf := make([]byte, 64<<10); condition.Check(l.terminal.Frame()) != nil; {
		n, err := l.process.Read(buf)
		if err != nil {
			l.t.Fatalf("waiting for %s: %v\n%v", condition.Want, err, l.terminal.Frame())
		}
		l.output = append(l.output, buf[:n]...)
		_, _ = l.terminal.Write(buf[:n])
	}
}

func TestATerminalThatNeverAnswers(t *testing.T) {
	t.Parallel()
	l := dial(t, shell(t, `"$0"; echo "status $?"`, "PROGRAM=full", "CHILD=true"))
	l.readUntil(testkit.Shows("demo []"))
	l.send("ae")
	l.readUntil(testkit.Shows("demo [a,] 1 children done"))
	l.send("q")
	l.readUntil(testkit.Shows("status 0"))
	if err := l.terminal.CheckRestored(); err != nil {
		t.Error(err)
	}
	if rounds := bytes.Count(l.output, []byte("\x1b[c")); rounds != 1 {
		t.Errorf("the terminal was asked %d times", rounds)
	}
}

func TestAnAnswerAfterTheQuitDoesNotReachThePrompt(t *testing.T) {
	t.Parallel()
	l := dial(t, shell(t, `"$0"; echo prompt; read -r line; echo "read [$line]"`, "PROGRAM=full", "SSH_CONNECTION=far"))
	l.readUntil(testkit.Shows("demo []"))
	l.send("q")
	l.readUntil(testkit.Lacks("demo []"))
	replies := l.terminal.TakeReplies()
	if len(replies) == 0 {
		t.Fatal("the terminal was asked nothing")
	}
	l.send(string(replies))
	l.readUntil(testkit.Shows("prompt"))
	l.send("typed\r")
	l.readUntil(testkit.Shows("]"))
	testkit.AssertRows(t, l.terminal.Frame(), "prompt", "typed", "read [typed]")
}

func TestAMouseReportSplitAfterItsEscape(t *testing.T) {
	t.Parallel()
	for {
		l := dial(t, shell(t, `exec "$0"`, "PROGRAM=full"))
		l.readUntil(testkit.Shows("demo []"))
		start := time.Now()
		l.send("\x1b")
		time.Sleep(20 * time.Millisecond) // the gap is what is tested
		if l.send("[<0;3;2Ma"); time.Since(start) > input.EscapeWait*3/4 {
			continue // a busy machine made it a lone Esc
		}
		l.readUntil(testkit.Shows("a,]"))
		testkit.AssertRows(t, l.terminal.Frame(), "demo [a,] press left at col 2, row 1")
		return
	}
}

func TestATerminalThatTakesNoOutputLosesFramesButNoMessages(t *testing.T) {
	t.Parallel()
	said, stdout, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd := shell(t, `exec "$0"`, "PROGRAM=flood")
	cmd.Stdout = stdout
	l := dial(t, cmd)
	_ = stdout.Close()
	defer func() { _ = said.Close() }()
	if got, err := bufio.NewReader(said).ReadString('\n'); got != "all have come\n" {
		t.Fatalf("got %q and %v", got, err)
	}
	l.readUntil(testkit.Shows(fmt.Sprintf("[%d]", floodSize)))
	if frames := bytes.Count(l.output, []byte("\x1b[?2026h")); frames != 2 {
		t.Errorf("%d frames were sent, want the first and the last", frames)
	}
}

func TestATerminalThatStopsReadingHoldsNoExitUpAndIsRestoredLater(t *testing.T) {
	t.Parallel()
	said, stdout, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = said.Close() }()
	cmd := shell(t, `"$0"; exec sleep 600`, "PROGRAM=flood")
	cmd.Stdout = stdout
	l := dial(t, cmd)
	_ = stdout.Close()
	lines := bufio.NewScanner(said)
	lines.Scan() // by now the first frame has filled the PTY
	l.send("\x03")
	if lines.Scan(); !strings.Contains(lines.Text(), "has taken no output") {
		t.Fatalf("got %q", lines.Text())
	}
	l.readUntil(testkit.That("the frame, and then a restored terminal", func(tui.Frame) bool {
		return bytes.Contains(l.output, []byte("#")) && l.terminal.CheckRestored() == nil
	}))
}

func TestOneProcessServesManyRealTerminals(t *testing.T) {
	t.Parallel()
	var programs []*ptytest.Program
	envs := []string{"COLORTERM=truecolor", "TERM=xterm-256color", "NO_COLOR=1"}
	ended := make(chan error, len(envs))
	for i, env := range envs {
		p := ptytest.Start(t, exec.Command("sh", "-c", "tty; echo ready; exec sleep 600"), 30+i, 4)
		tty, err := tcell.NewDevTtyFromDev(p.WaitForText("ready").Row(0))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = tty.Close() })
		go func() {
			_, err := runtime.Run(t.Context(), sized{}, runtime.Tty(tty), runtime.Env([]string{"TERM=xterm", env}))
			ended <- err
		}()
		programs = append(programs, p)
	}
	for i, color := range []cell.Color{cell.RGB(255, 0, 0), cell.Palette(196), cell.Default} {
		programs[i].WaitFor(testkit.HasStyle(fmt.Sprintf("%dx4", 30+i), tui.Style{Fg: color}))
	}
	for i, p := range programs {
		p.Send(keysim.Type(fmt.Sprint("to", i)))
		p.WaitFor(testkit.HasRows(fmt.Sprintf("%dx4 to%d", 30+i, i)))
		p.Send(keysim.Ctrl('c'))
		if err := <-ended; err != nil {
			t.Error(err)
		}
		p.WaitForText("ready")
		p.AssertRestored()
	}
}

// sized shows its size, in red, and what has been typed.
type sized struct{ typed string }

func (s sized) Init(tui.Ctx) (sized, tui.Cmd) { return s, nil }

func (s sized) Update(_ tui.Ctx, msg tui.Msg) (sized, tui.Cmd) {
	if key, ok := msg.(tui.Key); ok {
		s.typed += key.Text()
	}
	return s, nil
}

func (s sized) View() tui.Node {
	return tui.Sized(func(width, height int) tui.Node {
		return tui.Textf("%dx%d %s", width, height, s.typed).Fg(cell.RGB(255, 0, 0))
	})
}

func TestTheLogOfARealRunHasErrorsAndNoInput(t *testing.T) {
	t.Parallel()
	cmd, log := shell(t, `exec "$0"`, "PROGRAM=logged", "CHILD=exit 3"), new(bytes.Buffer)
	cmd.Stdout = log
	p := ptytest.Start(t, cmd, 60, 5)
	p.WaitForText("demo [")
	p.Send(keysim.Type("hush"), keysim.Paste("hush"), keysim.Char('e'))
	p.WaitForText("child: exit status 3")
	p.Send(keysim.Char('q'))
	p.AssertExit(0)
	_, got, _ := strings.Cut(log.String(), " ")
	if want := `level=ERROR msg="the app received an error" key=child error="exit status 3"` + "\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
