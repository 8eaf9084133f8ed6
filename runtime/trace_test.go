package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A journal shows each message with its time, so any change of order or time changes its frame.
type journal struct {
	lines  []string
	ticks  int
	hurry  bool // the clock is the real one
	broken tui.Key
}

type (
	journalTick struct{}
	fetched     string
)

func (j journal) Init(tui.Ctx) (journal, tui.Cmd) { return j, nil }

func (j journal) Subscriptions() []tui.Sub {
	if j.hurry {
		return []tui.Sub{tui.Every("tick", 50*time.Microsecond, journalTick{})}
	}
	return []tui.Sub{tui.Every("tick", 70*time.Millisecond, journalTick{}), tui.Listen("feed", func(ctx context.Context, send func(tui.Msg)) {
		send(fetched("news"))
	})}
}

func fetch(key string, d time.Duration, err error) tui.Cmd {
	return tui.Task(key, func(context.Context) (fetched, error) {
		time.Sleep(d)
		return fetched(key), err
	})
}

func (j journal) Update(ctx tui.Ctx, msg tui.Msg) (journal, tui.Cmd) {
	j.lines = append(j.lines[max(len(j.lines)-28, 0):len(j.lines):len(j.lines)], fmt.Sprint(ctx.Clock().Now().Format("05.000000000 MST "), msg))
	switch msg {
	case j.broken:
		panic("boom")
	case tui.Key('f'):
		return j, tui.Batch(fetch("slow", 90*time.Millisecond, nil), fetch("quick", time.Millisecond, nil),
			fetch("bad", 20*time.Millisecond, errors.New("no route")), tui.After("soon", 5*time.Millisecond, "rang"))
	case journalTick{}:
		if j.ticks++; j.hurry && j.ticks == 30 {
			return j, tui.Quit()
		}
	case tui.Key('q'):
		return j, tui.Quit()
	}
	return j, nil
}

func (j journal) View() tui.Node { return tui.Zone("all", tui.Text(strings.Join(j.lines, "\n"))) }

// record runs app with a trace while use plays the user.
func record[M tui.App[M]](t *testing.T, app M, use func(*fakeTty, *runtime.Inbox)) (path string, final M, err error) {
	path = filepath.Join(t.TempDir(), "run.trace")
	tty, inbox, done := newFakeTty(70, 30), new(runtime.Inbox), make(chan struct{})
	go func() {
		defer close(done)
		final, err = runtime.Run(t.Context(), app, runtime.Tty(tty), trueColorEnv, runtime.Receive(inbox), runtime.Trace(path))
	}()
	use(tty, inbox)
	<-done
	return path, final, err
}

func TestTrace(t *testing.T) {
	bubble(t, "replays to the same frames", func(t *testing.T) {
		path, final, err := record(t, journal{}, func(tty *fakeTty, inbox *runtime.Inbox) {
			pass(3 * time.Millisecond)
			tty.send("af\x1b[200~two\rlines\x1b[201~\x1b[<16;3;2M\x1b[<16;3;2m\x1b[I")
			pass(100 * time.Millisecond)
			tty.Resize(60, 30)
			tty.signalResize()
			pass(time.Millisecond)
			_ = inbox.Send(t.Context(), 42)
			pass(50 * time.Millisecond)
			tty.send("q")
		})
		if err != nil {
			t.Fatal(err)
		}
		for name, script := range map[string]testkit.Script{
			"supplied": {Messages: []tui.Msg{42}, Outcomes: map[string][]tui.Msg{"feed": {fetched("news")}, "*": {fetched("quick"), fetched("slow")}}},
			"real":     {Messages: []tui.Msg{42}, Allow: []string{"*"}},
		} {
			d, err := testkit.Replay(journal{}, path, script)
			if err != nil || !d.Exited() {
				t.Fatalf("%s: %v", name, err)
			}
			equal(t, d.Model().lines, final.lines...)
			testkit.AssertContains(t, d.Frame(), "bad: no route", "slow", "ctrl+press left", "{60 30}", "42")
		}
		if info, err := os.Stat(path); err != nil || goruntime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("the trace is not private: %v, %v", info.Mode(), err)
		}
	})

	t.Run("replays late and skipped ticks", func(t *testing.T) {
		path, final, err := record(t, journal{hurry: true}, func(*fakeTty, *runtime.Inbox) {})
		d, replayErr := testkit.Replay(journal{hurry: true}, path, testkit.Script{})
		if err != nil || replayErr != nil {
			t.Fatal(err, replayErr)
		}
		equal(t, d.Model().lines, final.lines...)
	})

	bubble(t, "holds the key that crashed the app", func(t *testing.T) {
		app := journal{broken: '!'}
		path, _, err := record(t, app, func(tty *fakeTty, _ *runtime.Inbox) { tty.send("a!") })
		if !errors.As(err, new(*runtime.PanicError)) {
			t.Fatalf("Run returned %v", err)
		}
		before, _ := os.ReadFile(path)
		_, err = runtime.Run(t.Context(), app, runtime.Tty(newFakeTty(9, 9)), trueColorEnv, runtime.Trace(path))
		if after, _ := os.ReadFile(path); !errors.Is(err, os.ErrExist) || string(after) != string(before) {
			t.Errorf("a second run returned %v, and left %q", err, after)
		}
		defer func() {
			if got := recover(); got != "boom" {
				t.Errorf("the replay panicked with %v", got)
			}
		}()
		_, err = testkit.Replay(app, path, testkit.Script{Allow: []string{"feed"}})
		t.Errorf("the replay returned %v", err)
	})
}

// A login is careless with its password: it shows it, and puts it in a key and an error.
type login struct{ user, password widget.TextField }

func (l login) Init(tui.Ctx) (login, tui.Cmd) {
	return login{widget.TextField{ID: "user"}, widget.TextField{ID: "password", Masked: true}}, nil
}

func (l login) Update(ctx tui.Ctx, msg tui.Msg) (login, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &l.user, &l.password)
	if _, failed := msg.(tui.Error); failed {
		return l, tui.Quit()
	}
	if msg == tui.KeyF1 {
		return l, fetch("check "+l.password.Value(), 0, errors.New("wrong: "+l.password.Value()))
	}
	return l, cmd
}

func (l login) View() tui.Node { return tui.Column(l.user, l.password, tui.Text(l.password.Value())) }

func TestTraceTellsNothingOfASecret(t *testing.T) {
	var traces []string
	for _, user := range []struct {
		typed, pasted string
		rhythm        time.Duration
	}{{"abc", "de", 30 * time.Millisecond}, {"Z9é", "日 ", 170 * time.Millisecond}} {
		bubble(t, user.typed, func(t *testing.T) {
			path, _, err := record(t, login{}, func(tty *fakeTty, _ *runtime.Inbox) {
				pass(time.Second)
				tty.send("ann\t" + user.typed[:1]) // ahead of the frame that shows the new focus
				for _, r := range user.typed[1:] {
					pass(user.rhythm)
					tty.send(string(r))
				}
				pass(user.rhythm)
				tty.send("\x1b[200~" + user.pasted + "\x1b[201~\x1bOP")
			})
			text, _ := os.ReadFile(path)
			traces = append(traces, string(text))
			for secrets, want := range map[string]string{"": "xxxxx", "1234": "1234x"} {
				d, replayErr := testkit.Replay(login{}, path, testkit.Script{Secrets: secrets})
				if err != nil || replayErr != nil {
					t.Fatal(err, replayErr)
				}
				equal(t, []string{d.Model().user.Value(), d.Model().password.Value()}, "ann", want)
			}
		})
	}
	// Whether the last key is drawn before its task ends is a race, so compare what leads up to that.
	for i, trace := range traces {
		if !strings.Contains(trace, "task 1 ? failed ?\n") {
			t.Errorf("the task's key or error is in the trace:\n%s", trace)
		}
		traces[i], _, _ = strings.Cut(trace, `key "f1"`)
	}
	if traces[0] != traces[1] {
		t.Errorf("two secrets of one length gave different traces:\n%s\n%s", traces[0], traces[1])
	}
}
