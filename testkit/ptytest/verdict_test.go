//go:build linux || darwin

package ptytest_test

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/tui"
)

// A trial is a test whose failures are collected. Its Fatalf panics.
type trial struct {
	fatalTB
	failures string
	cleanUp  func()
}

func (t *trial) Errorf(format string, args ...any) { t.failures += fmt.Sprintf(format, args...) }
func (t *trial) Cleanup(f func())                  { t.cleanUp = f }
func (t *trial) Failed() bool                      { return t.failures != "" }

func failuresOf(t *testing.T, cmd *exec.Cmd, act func(*ptytest.Program), options ...ptytest.Option) (failures string) {
	test := &trial{fatalTB: fatalTB{t}}
	program := ptytest.Start(test, cmd, 60, 6, options...)
	defer func() {
		if fatal := recover(); fatal != nil {
			test.Errorf("%v", fatal)
		}
		test.cleanUp()
		failures = test.failures
	}()
	act(program)
	return ""
}

func TestVerdicts(t *testing.T) {
	up := func(p *ptytest.Program) { p.WaitForText("up") }
	for _, c := range []struct {
		name, script string
		act          func(*ptytest.Program)
		want         string // empty for a pass
	}{
		{"missing", `./myapp`, func(p *ptytest.Program) { p.WaitForText("myapp") }, "could not start"},
		{"crash", `echo up; kill -SEGV $$`, up, "|up "},
		{"unchecked", `exit 3`, func(*ptytest.Program) {}, "the status 3"},
		{"last key", `echo up; read x; exit 2`, func(p *ptytest.Program) { up(p); p.Send(keysim.Enter) }, "the status 2"},
		{"signal as a status", `kill -ABRT $$`, func(p *ptytest.Program) { p.WaitForExit() }, "did not send"},
		{"another signal", `trap 'kill -SEGV $$' TERM; echo up; while :; do sleep 0.01; done`, func(p *ptytest.Program) { up(p); p.Signal(syscall.SIGTERM); p.WaitForExit() }, "did not send"},
		{"frame before the first draw", `sleep 0.05; echo Error; read x`, func(p *ptytest.Program) { panic("saw " + p.Frame().Text()) }, "saw Error"},
		{"status taken", `exit 3`, func(p *ptytest.Program) { p.WaitForExit() }, ""},
		{"crash expected", `kill -SEGV $$`, func(p *ptytest.Program) { p.AssertExit(139) }, ""},
		{"signal sent", `echo up; exec cat`, func(p *ptytest.Program) { up(p); p.Signal(syscall.SIGTERM); p.WaitForExit() }, ""},
		{"interrupted", `echo up; exec cat`, func(p *ptytest.Program) { up(p); p.SendBytes([]byte{3}) }, ""},
		{"hung up", `echo up; exec sleep 100`, func(p *ptytest.Program) { up(p); p.Hangup() }, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if got := failuresOf(t, sh(c.script), c.act); !strings.Contains(got, c.want) || c.want == "" && got != "" {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestNothingHoldsOfAProgramThatNeverDraws(t *testing.T) {
	for name, act := range map[string]func(*ptytest.Program){
		"no text":   func(p *ptytest.Program) { p.WaitForNoText("Error") },
		"condition": func(p *ptytest.Program) { p.WaitFor(testkit.Lacks("Error")) },
		"restored":  func(p *ptytest.Program) { p.AssertRestored() },
		"frame":     func(p *ptytest.Program) { p.Frame() },
		"echo":      func(p *ptytest.Program) { p.Send(keysim.Type("hi\n")); p.WaitFor(testkit.HasRows("hi")) },
	} {
		if failuresOf(t, sh("exec sleep 100"), act, ptytest.Timeout(60*time.Millisecond)) == "" {
			t.Errorf("%s passes", name)
		}
	}
}

func TestEchoMeetsNoConditionByItself(t *testing.T) {
	wait := func(script string, c testkit.Condition, limit time.Duration) string {
		return failuresOf(t, sh(script+"; exec sleep 100"), func(p *ptytest.Program) {
			p.Send(keysim.Type("hello there\n"))
			p.WaitFor(testkit.That("the echo and the greeting", func(f tui.Frame) bool { return f.Contains("there") && f.Contains("up") }))
			p.WaitFor(c)
		}, ptytest.Timeout(limit))
	}
	if got := wait("echo up", testkit.Shows("hello"), time.Second); !strings.Contains(got, "only the terminal's echo") {
		t.Errorf("got %q", got)
	}
	if got := wait("echo hello up", testkit.Shows("hello"), time.Minute); got != "" {
		t.Errorf("with the program's own text, got %q", got)
	}
}

func TestACommandEndedByItsContextHasNotFailed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := ptytest.Start(t, exec.CommandContext(ctx, "sh", "-c", "echo up; exec cat"), 20, 2)
	p.WaitForText("up")
	cancel()
	if status := p.WaitForExit(); status != 128+int(syscall.SIGKILL) {
		t.Errorf("the status is %d", status)
	}
}

func TestAContextHidesNoCrash(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	got := failuresOf(t, exec.CommandContext(ctx, "sh", "-c", "echo up; read x; kill -SEGV $$"), func(p *ptytest.Program) {
		p.WaitForText("up")
		p.Send(keysim.Enter)
		cancel()
	})
	if !strings.Contains(got, "did not send") {
		t.Errorf("got %q", got)
	}
}

func TestAFailureInTmuxFailsTheTest(t *testing.T) {
	got := failuresOf(t, ptytest.InTmux(t, sh("echo oops; exit 3")), func(p *ptytest.Program) { p.AssertExit(0) })
	if !strings.Contains(got, "status is 3") || !strings.Contains(got, "oops") {
		t.Errorf("got %s", got)
	}
}
