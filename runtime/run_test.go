package runtime_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

var errTest = errors.New("test error")

// within fails the test if f takes more than limit of a bubble's fake time.
func within(t *testing.T, limit time.Duration, f func()) {
	t.Helper()
	start := time.Now()
	if f(); time.Since(start) > limit {
		t.Errorf("it took %v, want at most %v", time.Since(start), limit)
	}
}

func TestEnds(t *testing.T) {
	bubble(t, "cancelled before the start", func(t *testing.T) {
		ctx, cancel := context.WithCancelCause(t.Context())
		cancel(errTest)
		tty := newFakeTty(20, 4)
		if _, err := runtime.Run(ctx, spy{}, runtime.Tty(tty)); !errors.Is(err, errTest) || tty.writes() != nil {
			t.Errorf("got %v and the output %q", err, tty.writes())
		}
	})
	bubble(t, "quit from Init", func(t *testing.T) {
		tty := newFakeTty(20, 4)
		if _, err := launch(t, tty, spy{init: tui.Quit()}).end(); err != nil || tty.writes() != nil {
			t.Errorf("got %v and the output %q", err, tty.writes())
		}
	})
	bubble(t, "quit from Init, inline", func(t *testing.T) {
		tty := newFakeTty(20, 4)
		tty.lag = -1
		within(t, 0, func() {
			_, _ = launch(t, tty, spy{inline: true, mouse: tui.MouseMotion, init: tui.Batch(tui.Println("one"), tui.Quit())}).end()
		})
		testkit.AssertRows(t, tty.Frame(), "one", "spy", "<nil>")
	})
	bubble(t, "a task that ignores its context", func(t *testing.T) {
		stuck, tidied := make(chan struct{}), false
		defer close(stuck)
		r := launch(t, newFakeTty(20, 4), spy{init: tui.Batch(
			tui.Task("", func(context.Context) (int, error) { <-stuck; return 0, nil }),
			tui.Task("", func(ctx context.Context) (int, error) { <-ctx.Done(); tidied = true; return 0, nil }),
		)})
		if within(t, 50*time.Millisecond, func() { r.quit() }); !tidied {
			t.Error("Run returned before a task that heeds its context")
		}
	})
	bubble(t, "an Update that is stuck", func(t *testing.T) {
		stuck := make(chan struct{})
		r := launch(t, newFakeTty(20, 4), spy{subs: []tui.Sub{tui.Every("tick", time.Second, 1)}})
		r.send(func() { <-stuck })
		synctest.Wait()
		r.cancel(errTest)
		if _, err := r.end(); !errors.Is(err, errTest) {
			t.Errorf("got %v", err)
		}
		before := len(r.tty.writes())
		close(stuck)
		if pass(time.Minute); len(r.tty.writes()) != before {
			t.Errorf("written after Run returned: %q", r.tty.writes()[before:])
		}
	})
	for name, f := range map[string]func(){"a panic": func() { panic(errTest) }, "Goexit": goruntime.Goexit} {
		bubble(t, name, func(t *testing.T) {
			r := launch(t, newFakeTty(20, 4), spy{})
			r.send("kept", f)
			final, err := r.end()
			if _, ok := errors.AsType[*runtime.PanicError](err); !ok || errors.Is(err, errTest) != (name == "a panic") {
				t.Errorf("got %v", err)
			}
			equal(t, got[string](final), "kept")
		})
	}
	bubble(t, "a terminal that fails", func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4), spy{})
		r.tty.do(func() { r.tty.err = errTest })
		if <-r.done; !errors.Is(r.err, errTest) || r.tty.raw {
			t.Errorf("got %v, and raw mode is %v", r.err, r.tty.raw)
		}
	})
	bubble(t, "a dumb terminal", func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4), spy{}, runtime.Env([]string{"TERM=xterm", "TERM=dumb"}))
		if _, err := r.end(); !errors.Is(err, runtime.ErrNoTerminal) || !errors.Is(r.inbox.Send(t.Context(), 1), runtime.ErrStopped) {
			t.Errorf("got %v", err)
		}
	})
}

func TestEachRunHasItsOwnTerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs []*running
		tests := []struct {
			env  string
			want cell.Color
		}{
			{"TERM=xterm COLORTERM=truecolor", cell.Hex(0xff0000)},
			{"TERM=tmux-256color TMUX=/s,1,0", cell.Hex(0xff0000)},
			{"TERM=xterm-256color NO_COLOR=", cell.Palette(196)},
			{"TERM=linux", cell.BrightRed},
			{"", cell.BrightRed},
			{"TERM=xterm-kitty NO_COLOR=please", cell.Default},
		}
		for i, tt := range tests {
			runs = append(runs, launch(t, newFakeTty(20+i, 4), spy{}, runtime.Env(strings.Fields(tt.env))))
		}
		for i, r := range runs {
			if got := r.tty.Frame().Cell(0, 0).Style.Fg; got != tests[i].want {
				t.Errorf("%q: got %v, want %v", tests[i].env, got, tests[i].want)
			}
			equal(t, got[tui.Resize](r.quit()), tui.Resize{Width: 20 + i, Height: 4})
		}
	})
}

func TestEffects(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4), spy{})
		r.send(tui.Bell(), tui.Notify("a", "b"), tui.Notify("", "c"), tui.Println("held"), tui.SetClipboard("é\n"))
		r.quit()
		equal(t, r.tty.Notifications(), "a: b", "c")
		if r.tty.Bells() != 1 || r.tty.Clipboard() != "é\n" || r.tty.Transcript() != "held" {
			t.Errorf("got %d bells, the clipboard %q and the text %q", r.tty.Bells(), r.tty.Clipboard(), r.tty.Transcript())
		}
	})
}

func TestHandoverThatATtyCannotDoIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4), spy{})
		r.send(tui.Suspend(), tui.Exec("edit", exec.Command("vi"), "done"), tui.Exec("none", nil, "done"))
		errs := got[tui.Error](r.quit())
		if len(errs) != 3 || !errors.Is(errs[0], errors.ErrUnsupported) || !strings.Contains(errs[1].Error(), "Stdin") || errs[2].Key != "none" {
			t.Errorf("got %v", errs)
		}
	})
}

func TestLoggerGetsErrorsAndNoInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		r := launch(t, newFakeTty(20, 4), spy{}, runtime.Logger(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
		r.tty.send("secret\x1b[200~secret\x1b[201~\x1b]1;secret\a")
		r.send(tui.Task("load", func(context.Context) (int, error) { return 0, errTest }))
		synctest.Wait()
		r.quit()
		_, line, _ := strings.Cut(log.String(), " ")
		if want := `level=ERROR msg="the app received an error" key=load error="test error"` + "\n"; line != want {
			t.Errorf("got %q, want %q", line, want)
		}
	})
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestCapture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.ansi")
	bubble(t, "replays to the same terminal", func(t *testing.T) {
		r := launch(t, newFakeTty(20, 6, vt.CellSize(8, 16)), spy{inline: true, mouse: tui.MouseClicks}, runtime.Capture(path))
		r.tty.Resize(30, 5)
		r.tty.signalResize()
		pass(time.Second)
		r.send(tui.Println("a line wider than it was"), "last")
		r.quit()

		data, _ := os.ReadFile(path)
		replayed, err := vt.Replay(bytes.NewReader(data))
		if err == nil {
			err = vt.Compare(replayed, r.tty.Terminal)
		}
		if err != nil {
			t.Error(err)
		}
		live := vt.New(30, 5)
		_, _ = live.Write(data)
		if replies := live.TakeReplies(); len(replies) > 0 {
			t.Errorf("cat would make a terminal type %q", replies)
		}
		if info, _ := os.Stat(path); goruntime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("the file has the mode %v", info.Mode())
		}
	})
	bubble(t, "overwrites nothing", func(t *testing.T) {
		_ = os.WriteFile(path, []byte("mine"), 0o600)
		_, err := launch(t, newFakeTty(20, 4), spy{}, runtime.Capture(path)).end()
		if data, _ := os.ReadFile(path); !errors.Is(err, os.ErrExist) || string(data) != "mine" {
			t.Errorf("got %v, and the file holds %q", err, data)
		}
	})
	bubble(t, "leaves no file if the Run cannot start", func(t *testing.T) {
		fresh := path + ".new"
		_, err := launch(t, newFakeTty(20, 4), spy{}, runtime.Capture(fresh), runtime.Trace(path)).end()
		if data, _ := os.ReadFile(path); !errors.Is(err, os.ErrExist) || string(data) != "mine" {
			t.Errorf("got %v, and the file holds %q", err, data)
		}
		if _, err := os.Stat(fresh); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("the capture is there: %v", err)
		}
	})
	bubble(t, "fails without ending the app", func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4), spy{}, runtime.CaptureTo(fullDisk{}))
		r.send("alive", tui.Quit())
		final, err := r.end()
		if equal(t, got[string](final), "alive"); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("got %v", err)
		}
	})
}

func TestInput(t *testing.T) {
	keys := func(names string) (keys []tui.Msg) {
		for name := range strings.FieldsSeq(names) {
			key, err := tui.ParseKey(name)
			if err != nil {
				t.Fatal(err)
			}
			keys = append(keys, key)
		}
		return keys
	}
	const split = "|" // 20 ms pass
	for input, want := range map[string][]tui.Msg{
		"\x1b":               keys("esc"),
		"\x1b|||a":           keys("esc a"),
		"\x1b|[<0;3;2M":      {tui.Mouse{Col: 2, Row: 1, Button: tui.LeftButton, Action: tui.MousePress}},
		"\x1b[|||a":          keys("alt+[ a"),
		"\x1b]ab":            keys("alt+] a b"),
		"\x1bPab":            keys("alt+shift+p a b"),
		"\x1béa":             keys("alt+é a"),
		"\x1b\x1b|||a":       keys("esc esc a"),
		"\r\n":               keys("enter ctrl+j"),
		"a\x1b[?1;2cb\x1b[I": append(keys("a b"), tui.WindowFocus{Focused: true}),
	} {
		bubble(t, fmt.Sprintf("%q", input), func(t *testing.T) {
			tty := newFakeTty(20, 4)
			tty.lag = -1
			r := launch(t, tty, spy{mouse: tui.MouseClicks})
			for part := range strings.SplitSeq(input, split) {
				tty.send(part)
				pass(20 * time.Millisecond)
			}
			pass(time.Second)
			if got := r.quit().msgs[1:]; fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}
