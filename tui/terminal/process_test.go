//go:build linux || darwin

package terminal_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/terminal"
)

// TestMain makes the test binary an app with a pane, which runs the arguments.
func TestMain(m *testing.M) {
	if os.Getenv("PANE_HOST") == "" {
		os.Exit(m.Run())
	}
	if _, err := runtime.Run(context.Background(), newHost(os.Args[1:]...), runtime.Trace(os.Getenv("PANE_TRACE"))); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

// A host has a pane above a row that tells how its program ended.
type host struct {
	pane   terminal.Pane
	status string
}

func newHost(command ...string) host { return host{pane: terminal.Pane{ID: "pane", Command: command}} }

func (h host) Init(tui.Ctx) (host, tui.Cmd) { return h, nil }

func (h host) Update(ctx tui.Ctx, msg tui.Msg) (host, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &h.pane)
	switch msg := msg.(type) {
	case terminal.Exited:
		h.status = fmt.Sprint("exit ", msg.Code)
	case string:
		switch h.status = msg; msg {
		case "stop":
			h.pane.Stop()
		case "start":
			cmd = h.pane.Start()
		case "panic":
			panic("asked to")
		}
	}
	return h, cmd
}

func (h host) View() tui.Node {
	return tui.Bind(tui.Column(tui.Fill(h.pane), tui.Fixed(1, tui.Text(h.status))), tui.On(tui.Quit(), "f1").Override(),
		tui.On("stop", "f2").Override(), tui.On("start", "f3").Override(), tui.On("panic", "f4").Override(), tui.On("ping", "f5").Override())
}

func hosting(t *testing.T, command ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(self, command...)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "PANE_HOST=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

func TestARealProgram(t *testing.T) {
	t.Parallel()
	cmd := hosting(t, "sh", "-c", `stty size; echo "$TERM_PROGRAM [$KITTY_WINDOW_ID] $KEPT"; read -r line; echo "got $line"; stty size; exec cat`)
	cmd.Env = append(cmd.Env, "KITTY_WINDOW_ID=1", "KEPT=kept")
	p := ptytest.Start(t, cmd, 40, 8)
	p.WaitFor(testkit.HasRows("7 40", "flipbook [] kept"))
	p.Resize(30, 9)
	p.Send(keysim.Type("héllo\n"))
	p.WaitForText("8 30")
	p.Send(keysim.Ctrl('c'))
	testkit.AssertContains(t, p.WaitForText("exit 130"), "got héllo")
	p.Send(keysim.F(3))
	p.WaitFor(testkit.HasRows("8 30", "flipbook [] kept", "", "", "", "", "", "", "start"))
	p.Send(keysim.F(1))
	p.AssertExit(0)
	p.AssertRestored()
}

func TestARealProgramThatCannotStart(t *testing.T) {
	t.Parallel()
	p := ptytest.Start(t, hosting(t, "./absent"), 80, 4)
	testkit.AssertContains(t, p.WaitForText("exit 127"), "cannot start ./absent")
}

func TestAnAbandonedUpdateShows(t *testing.T) {
	t.Parallel()
	ptytest.Start(t, hosting(t, "sh", "-c", `printf '\033[?2026hlate'; exec cat`), 40, 4).WaitForText("late")
}

func TestKeysAreAnsweredInAFlood(t *testing.T) {
	t.Parallel()
	p := ptytest.Start(t, hosting(t, "yes", "flood\x1b[6n\a"), 40, 6) // it asks, and never reads an answer
	p.WaitForText("flood")
	p.Send(keysim.F(5))
	p.WaitForText("ping")
	p.Send(keysim.Ctrl('c'))
	p.WaitForText("exit 130")
}

func TestCtrlCGetsPastInputThatIsNotRead(t *testing.T) {
	t.Parallel()
	p := ptytest.Start(t, hosting(t, "sh", "-c", "echo ready; exec sleep 60"), 40, 6)
	p.WaitForText("ready")
	p.Send(keysim.Paste(strings.Repeat("a line of a long paste\n", 20_000)), keysim.F(5))
	p.WaitForText("ping")
	p.Send(keysim.Ctrl('c'))
	p.WaitForText("exit 130")
}

func TestALongPasteArrivesWhole(t *testing.T) {
	t.Parallel()
	p := ptytest.Start(t, hosting(t, "sh", "-c", "stty -echo; echo ready; wc -l"), 40, 6)
	p.WaitForText("ready")
	p.Send(keysim.Paste(strings.Repeat("a line of a long paste\n", 20_000)), keysim.Ctrl('d'))
	p.WaitForText("20000")
}

func TestStubbornProcessesEndWithThePane(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*ptytest.Program){
		"the pane stops":    func(p *ptytest.Program) { p.Send(keysim.F(2)) },
		"the program exits": func(p *ptytest.Program) { p.Send(keysim.Enter) },
		"the app quits":     func(p *ptytest.Program) { p.Send(keysim.F(1)); p.AssertExit(0) },
		"the app panics":    func(p *ptytest.Program) { p.Send(keysim.F(4)); p.AssertExit(1) },
		"the app is killed": func(p *ptytest.Program) { p.Signal(os.Kill) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// Both processes hold the pipe, so it ends when they have. Job control gives each its own group.
			cmd := hosting(t, "sh", "-c", `trap '' HUP TERM; exec 3>held; [ -d /proc ] && set -m; sleep 60 & echo ready; read -r _`)
			path := filepath.Join(cmd.Dir, "held")
			if err := syscall.Mkfifo(path, 0o600); err != nil {
				t.Fatal(err)
			}
			p := ptytest.Start(t, cmd, 80, 6)
			held, err := os.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			defer held.Close()
			p.WaitForText("ready")
			end(p)
			ended := make(chan struct{})
			go func() {
				defer close(ended)
				_, _ = io.Copy(io.Discard, held)
			}()
			select {
			case <-ended:
			case <-time.After(20 * time.Second):
				t.Error("a process is still running")
			}
		})
	}
}

func TestATraceHoldsNoPasswordAndReplays(t *testing.T) {
	t.Parallel()
	command := []string{"sh", "-c", `stty -echo; printf 'Password:\033[?1000h'; read -r word; exit ${#word}`}
	cmd := hosting(t, command...)
	path := filepath.Join(cmd.Dir, "trace")
	cmd.Env = append(cmd.Env, "PANE_TRACE="+path)
	p := ptytest.Start(t, cmd, 40, 4)
	p.WaitForText("Password:")
	p.Send(keysim.Char('%'), keysim.Paste("hunter2"), keysim.Enter)
	p.WaitForText("exit 8")
	p.Send(keysim.F(1))
	p.AssertExit(0)
	if trace, err := os.ReadFile(path); err != nil || strings.Contains(string(trace), "%") || strings.Contains(string(trace), "hunter2") {
		t.Errorf("got the error %v, and the trace:\n%s", err, trace)
	}
	driver, err := testkit.Replay(newHost(command...), path, testkit.Script{Outcomes: map[string][]tui.Msg{"pane": {terminal.Exited{ID: "pane", Code: 8}}}})
	if err != nil {
		t.Fatal(err)
	}
	testkit.AssertContains(t, driver.Frame(), "exit 8")
}
