//go:build linux || darwin

package ptytest_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

func sh(script string) *exec.Cmd { return exec.Command("sh", "-c", script) }

// showInput is a script that sets modes and then shows what it reads, as cat -v does.
func showInput(modes string) *exec.Cmd {
	return sh(`stty raw -echo; printf '` + modes + `ready '; exec cat -uv`)
}

func TestGreeting(t *testing.T) {
	cmd := exec.Command("sh", "-c", `printf 'Name? '; read name; echo "Hello, $name"`)
	program := ptytest.Start(t, cmd, 80, 24)

	program.WaitForText("Name?")
	program.Send(keysim.Type("Ada\n"))
	frame := program.WaitForText("Hello, Ada")
	testkit.AssertRows(t, frame, "Name? Ada", "Hello, Ada")

	program.AssertExit(0)
	program.AssertRestored()
}

func TestInputFollowsTheModes(t *testing.T) {
	for modes, want := range map[string]string{
		`\033[?1000h`:                       "^[[A^Mp^[[M \"#",
		`\033[?1;1000;1006;2004h\033[>4;2m`: "^[OA^[[27;2;13~^[[200~p^[[201~^[[<0;2;3M",
		`\033[?1000;1006h\033[>1u`:          "^[[A^[[13;2up^[[<0;2;3M",
	} {
		p := ptytest.Start(t, showInput(modes), 80, 3)
		p.WaitForText("ready")
		p.Send(keysim.Up, []tui.Msg{keysim.Shift(keysim.Enter), keysim.Paste("p")}, mousesim.Click(1, 2))
		p.WaitFor(testkit.HasRows("ready " + want))
	}
}

func TestClickWaitsForTheMouseMode(t *testing.T) {
	p := ptytest.Start(t, sh(`stty raw -echo; printf 'a OK '; head -c 1; printf '\033[?1000;1006h'; exec cat -uv`), 40, 2)
	p.WaitForText("OK")
	p.Send(keysim.Char('k'), mousesim.Press(0, 0))
	p.ClickText("OK")
	p.WaitForText("k^[[<0;1;1M^[[<0;3;1M^[[<0;3;1m")
}

func TestClickFollowsSoftWraps(t *testing.T) {
	p := ptytest.Start(t, showInput(`\033[?1000;1006hat /srv/long/path.txt\r\n`), 12, 6)
	p.ClickText("/long/path")
	p.WaitForText("^[[<0;8;1M")
}

func TestEscapeIsReadAlone(t *testing.T) {
	p := ptytest.Start(t, sh(`stty raw -echo; printf ready; for i in 1 2; do dd bs=9 count=1 2>/dev/null | cat -v; printf /; done`), 40, 2)
	p.WaitForText("ready")
	p.Send(keysim.Escape, keysim.Char('j'))
	p.WaitForText("ready^[/j/")
}

func TestQueriesAreAnswered(t *testing.T) {
	p := ptytest.Start(t, showInput(`\033[16t`), 40, 2, ptytest.Terminal(vt.CellSize(8, 6)))
	p.WaitForText("^[[6;6;8t")
}

func TestUnreadRepliesDoNotStopOutput(t *testing.T) {
	p := ptytest.Start(t, sh(`stty raw -echo; yes "$(printf '\033[c')" | head -n 50000; printf done`), 40, 2)
	p.WaitForText("done")
}

func TestResizeAndSignal(t *testing.T) {
	p := ptytest.Start(t, sh(`trap 'stty size' WINCH; stty size; while :; do sleep 0.02; done`), 40, 10)
	p.WaitForText("10 40")
	p.Resize(30, 8)
	if frame := p.WaitForText("8 30"); frame.Width() != 30 || frame.Height() != 8 {
		t.Errorf("the frame is %v", frame.Bounds())
	}
	p.Send(tui.Resize{Width: 20, Height: 7})
	p.WaitForText("7 20")
	p.Signal(syscall.SIGTERM)
	p.AssertExit(128 + int(syscall.SIGTERM))
}

func TestHangup(t *testing.T) {
	p := ptytest.Start(t, sh(`echo ready; exec sleep 100`), 40, 2)
	p.WaitForText("ready")
	p.Hangup()
	p.AssertExit(128 + int(syscall.SIGHUP))
}

func TestAProgramGetsAHangupThatTheTestIgnores(t *testing.T) {
	signal.Ignore(syscall.SIGHUP) // as nohup does
	defer signal.Reset(syscall.SIGHUP)
	TestHangup(t)
	if !signal.Ignored(syscall.SIGHUP) {
		t.Error("the test no longer ignores SIGHUP")
	}
}

func TestAllOutputArrivesBeforeTheExit(t *testing.T) {
	for range 30 {
		p := ptytest.Start(t, sh(`seq 3000; exit 3`), 10, 3)
		p.AssertExit(3)
		testkit.AssertRows(t, p.Frame(), "2999", "3000")
	}
}

func TestHalfOfASynchronizedFrameIsNeverSeen(t *testing.T) {
	p := ptytest.Start(t, sh(`stty -echo; printf 'old\033[?2026h\rhalf\033]52;c;aGk=\a'; read x; printf '\rwhole\033[?2026l'`), 10, 2)
	frame := p.WaitFor(testkit.That("the clipboard", func(tui.Frame) bool { return p.Terminal().Clipboard() == "hi" }))
	if frame.Contains("half") {
		t.Errorf("a wait saw\n%v", frame)
	}
	testkit.AssertRows(t, p.Frame(), "old")
	p.Send(keysim.Enter)
	testkit.AssertRows(t, p.WaitForNoText("old"), "whole")
}

func TestSixels(t *testing.T) {
	p := ptytest.Start(t, sh(`printf '\033[10;10H\033Pq"1;1;100;50#0~\033\\'`), 80, 24)
	p.AssertExit(0)
	if _, ok := p.Sixels().At(9, 9); !ok || p.Sixels().Count() != 1 {
		t.Errorf("got %v, want one image at col 9, row 9", p.Sixels())
	}
}

func TestRedirectedStreamsKeepTheControllingTerminal(t *testing.T) {
	var out bytes.Buffer
	cmd := sh(`read piped; echo ready >/dev/tty; read typed </dev/tty; echo $piped $typed`)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("one\n"), &out, io.Discard
	p := ptytest.Start(t, cmd, 20, 4)
	p.WaitForText("ready")
	p.SendBytes([]byte("two\r"))
	if p.AssertExit(0); out.String() != "one two\n" {
		t.Errorf("got %q", &out)
	}
}

func TestEnvironmentDescribesTheHeadlessTerminal(t *testing.T) {
	t.Setenv("TERM", "dumb")
	t.Setenv("NO_COLOR", "1")
	t.Setenv("OTHER", "kept")
	for want, env := range map[string][]string{
		"xterm-256color,,kept":  nil,
		"xterm-256color,,added": append(os.Environ(), "OTHER=added"),
		"dumb,,kept":            append(os.Environ(), "TERM=dumb"),
		"xterm-256color,1,":     {"NO_COLOR=1"},
	} {
		cmd := sh(`echo "$TERM,$NO_COLOR,$OTHER"`)
		cmd.Env = env
		ptytest.Start(t, cmd, 40, 2).WaitFor(testkit.HasRows(want))
	}
}

func TestNothingOutlivesTheTest(t *testing.T) {
	for name, end := range map[string]string{"running": "wait", "exited": "exit"} {
		// Every process inherits the pipe, so its end shows that none is left.
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		t.Run(name, func(t *testing.T) {
			cmd := sh(`trap '' HUP; set -m; sleep 100 & (sleep 100 &); echo ready; ` + end)
			cmd.ExtraFiles = []*os.File{w}
			ptytest.Start(t, cmd, 60, 9).WaitForText("ready")
		})
		w.Close()
		_ = r.SetReadDeadline(time.Now().Add(10 * time.Second))
		if _, err := io.ReadAll(r); err != nil {
			t.Errorf("%s: a process is left: %v", name, err)
		}
		r.Close()
	}
	stacks := make([]byte, 1<<20)
	if stacks = stacks[:runtime.Stack(stacks, true)]; bytes.Contains(stacks, []byte("headless.(*Session)")) {
		t.Errorf("a goroutine is left:\n%s", stacks)
	}
}

// fatalTB turns Fatalf into a panic with the message.
type fatalTB struct{ testing.TB }

func (fatalTB) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func TestFailuresSayWhatHappened(t *testing.T) {
	const stays, short, long = `stty raw; echo shown; exec sleep 100`, time.Millisecond, time.Hour
	for _, c := range []struct {
		script  string
		timeout time.Duration
		act     func(*ptytest.Program)
		want    []string
	}{
		{stays, short, func(p *ptytest.Program) { p.WaitForText("other") }, []string{`waited 1ms for the text "other"`, "still running", "|       |"}},
		{stays, short, func(p *ptytest.Program) { p.WaitForExit() }, []string{"waited 1ms for the program to exit"}},
		{stays, short, func(p *ptytest.Program) { p.Send(mousesim.Click(0, 0)) }, []string{"mouse reporting is off"}},
		{stays, long, func(p *ptytest.Program) { p.Send("text") }, []string{"cannot send string"}},
		{stays, long, func(p *ptytest.Program) { p.Resize(0, 5) }, []string{"the size 0x5 is not between"}},
		{stays, short, func(p *ptytest.Program) { p.SendBytes(bytes.Repeat([]byte("\n"), 1<<20)) }, []string{"to read its input"}},
		{`echo oops; exit 3`, long, func(p *ptytest.Program) { p.WaitForText("fine") }, []string{`"fine"`, "exit status 3", "|oops   |"}},
		{`exit 3`, long, func(p *ptytest.Program) { p.AssertExit(0) }, []string{"the exit status is 3, not 0"}},
		{`exit`, long, func(p *ptytest.Program) { p.WaitForExit(); p.Send(keysim.Enter) }, []string{"after the exit"}},
		{`stty -echo; printf '\033[?25l'`, long, func(p *ptytest.Program) { p.WaitForExit(); p.AssertRestored() }, []string{"echo is off", "cursor"}},
		{`stty -ixon`, long, func(p *ptytest.Program) { p.WaitForExit(); p.AssertRestored() }, []string{"stty settings"}},
	} {
		t.Run(c.want[0], func(t *testing.T) {
			defer func() {
				got := fmt.Sprint(recover())
				for _, want := range c.want {
					if !strings.Contains(got, want) {
						t.Errorf("the failure lacks %q:\n%s", want, got)
					}
				}
			}()
			c.act(ptytest.Start(fatalTB{t}, sh(c.script), 7, 3, ptytest.Timeout(c.timeout)))
		})
	}
}
