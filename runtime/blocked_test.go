package runtime_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// A drainingTty waits for its output in Drain and Stop, as tcsetattr can.
type drainingTty struct{ *fakeTty }

func (d drainingTty) Drain() error { _, _ = d.Write(nil); return d.fakeTty.Drain() }
func (d drainingTty) Stop() error  { _, _ = d.Write(nil); return d.fakeTty.Stop() }

// A serialTty takes 2,000 bytes a second.
type serialTty struct{ *fakeTty }

func (s serialTty) Write(p []byte) (int, error) {
	time.Sleep(time.Duration(len(p)) * time.Second / 2000)
	return s.fakeTty.Write(p)
}

func TestABlockedTerminalHoldsNoExitUp(t *testing.T) {
	for name, tt := range map[string]struct {
		end  func(*running)
		want error
	}{
		"Quit":      {func(r *running) { r.send(tui.Quit()) }, os.ErrDeadlineExceeded},
		"Ctrl+C":    {func(r *running) { r.tty.send("\x03") }, os.ErrDeadlineExceeded},
		"cancelled": {func(r *running) { r.cancel(errTest) }, errTest},
		"a panic":   {func(r *running) { r.send(func() { panic(errTest) }) }, errTest},
	} {
		for _, draining := range []bool{false, true} {
			bubble(t, fmt.Sprint(name, ", draining ", draining), func(t *testing.T) {
				tty := newFakeTty(20, 4)
				option := runtime.Tty(tty)
				if draining {
					option = runtime.Tty(drainingTty{tty})
				}
				r := launch(t, tty, spy{}, option)
				tty.do(func() { tty.stalled = true })
				defer tty.do(func() { tty.stalled = false })
				within(t, 3*time.Second, func() { tt.end(r); <-r.done })
				if !errors.Is(r.err, tt.want) || !draining && tty.raw {
					t.Errorf("got %v, and raw mode is %v", r.err, tty.raw)
				}
			})
		}
	}
}

func TestAnExecOnABlockedTerminalFailsAndTheAppGoesOn(t *testing.T) {
	bubble(t, "", func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4), spy{})
		r.tty.do(func() { r.tty.stalled = true })
		cmd := exec.Command("never-run")
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
		r.send(tui.Exec("child", cmd, "done"), "alive")
		pass(3 * time.Second)
		r.tty.do(func() { r.tty.stalled = false })
		pass(time.Second)
		testkit.AssertRows(t, r.tty.Frame(), "spy", "alive")
		if errs := got[tui.Error](r.quit()); len(errs) != 1 || !errors.Is(errs[0], os.ErrDeadlineExceeded) {
			t.Errorf("got %v", errs)
		}
	})
}

func TestASlowTerminalGetsEverything(t *testing.T) {
	for name, end := range map[string]func(*running){
		"Quit":      func(r *running) { r.send(tui.Quit()) },
		"cancelled": func(r *running) { r.cancel(nil) },
	} {
		bubble(t, name, func(t *testing.T) {
			tty := newFakeTty(60, 4, vt.Scrollback(1000))
			r := launch(t, tty, spy{inline: true}, runtime.Tty(serialTty{tty}))
			lines := strings.Repeat(strings.Repeat("é", 50)+"\n", 500)
			r.send(tui.Println(lines+"end"), "last")
			end(r)
			if _, err := r.end(); errors.Is(err, os.ErrDeadlineExceeded) || tty.Transcript() != lines+"end\nspy\nlast" {
				t.Errorf("got %v and\n%s", err, tty.Transcript())
			}
		})
	}
}

func TestAStuckUpdate(t *testing.T) {
	stick := func(t *testing.T) (r *running, free func()) {
		stuck := make(chan struct{})
		r = launch(t, newFakeTty(20, 4), spy{})
		r.send(func() { <-stuck })
		pass(time.Millisecond)
		return r, func() { close(stuck) }
	}
	for _, after := range []time.Duration{0, time.Minute} {
		bubble(t, fmt.Sprint("ends with Ctrl+C after ", after), func(t *testing.T) {
			r, free := stick(t)
			defer free()
			pass(after)
			r.tty.send("ab\x03")
			within(t, max(2*time.Second-after, 0)+200*time.Millisecond, func() { <-r.done })
			_, err := r.end()
			if stuck, ok := errors.AsType[*runtime.StuckError](err); !ok || !strings.Contains(string(stuck.Stack), "spy.Update") {
				t.Errorf("got %v", err)
			}
		})
	}
	bubble(t, "that is only slow gets the keys typed meanwhile", func(t *testing.T) {
		r, free := stick(t)
		r.tty.send("a\x1b[200~\x03\x1b[201~b")
		pass(time.Minute)
		free()
		pass(time.Second)
		equal(t, got[tui.Key](r.quit()), 'a', 'b')
	})
	bubble(t, "that returns in time gets Ctrl+C as usual", func(t *testing.T) {
		r, free := stick(t)
		r.tty.send("\x03")
		pass(1900 * time.Millisecond)
		free()
		if _, err := r.end(); err != nil {
			t.Error(err)
		}
	})
}
