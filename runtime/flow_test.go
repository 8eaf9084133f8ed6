package runtime_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	goruntime "runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// A numbered is the nth message of a sender.
type numbered struct{ sender, n int }

func TestMessagesAreNeitherLostNorReordered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const senders, each = 4, 1000
		r := launch(t, newFakeTty(20, 4), spy{})
		var wg sync.WaitGroup
		for sender := range senders {
			wg.Go(func() {
				for n := range each {
					r.send(numbered{sender, n})
				}
			})
		}
		wg.Wait()
		r.cancel(nil) // what Send has accepted still arrives
		final, _ := r.end()
		var next [senders]int
		for _, m := range got[numbered](final) {
			if next[m.sender]++; m.n != next[m.sender]-1 {
				t.Fatalf("got %v out of order", m)
			}
		}
		equal(t, next[:], each, each, each, each)
		if err := r.inbox.Send(t.Context(), 1); !errors.Is(err, runtime.ErrStopped) {
			t.Errorf("a Send after the end gave %v", err)
		}
		if _, err := runtime.Run(t.Context(), spy{}, runtime.Receive(&r.inbox)); err == nil || !strings.Contains(err.Error(), "another Run") {
			t.Errorf("a second Run with the Inbox gave %v", err)
		}
	})
}

func TestAFastSourceMeetsBackPressure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sent atomic.Int64
		busy := make(chan struct{})
		r := launch(t, newFakeTty(20, 4), spy{subs: []tui.Sub{tui.Listen("fast", func(_ context.Context, send func(tui.Msg)) {
			send(func() { <-busy })
			for n := range 1000 {
				send(n)
				sent.Add(1)
			}
		})}})
		if n := sent.Load(); n != 256 {
			t.Errorf("%d messages were sent to a busy app", n)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := r.inbox.Send(ctx, "late"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a Send to a full Inbox gave %v", err)
		}
		close(busy)
		synctest.Wait()
		if n := len(got[int](r.quit())); n != 1000 {
			t.Errorf("%d messages arrived", n)
		}
	})
}

func TestPainting(t *testing.T) {
	bubble(t, "a key is drawn at once, in one write, and an idle app writes nothing", func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4), spy{})
		pass(time.Second)
		before := len(r.tty.writes())
		for _, key := range []string{"a", "b"} {
			r.tty.send(key)
			synctest.Wait()
			testkit.AssertRows(t, r.tty.Frame(), "spy", key)
		}
		if pass(time.Hour); len(r.tty.writes()) != before+2 {
			t.Errorf("got the writes %q", r.tty.writes()[before:])
		}
		r.quit()
	})
	bubble(t, "a flood is coalesced and lets a key in", func(t *testing.T) {
		work := func() { time.Sleep(100 * time.Microsecond) }
		r := launch(t, newFakeTty(20, 4), spy{subs: []tui.Sub{tui.Listen("flood", func(ctx context.Context, send func(tui.Msg)) {
			for n := 0; ctx.Err() == nil; n++ {
				send(work)
				send(n)
			}
		})}})
		pass(160 * time.Millisecond)
		if n := len(r.tty.writes()); n < 15 || n > 25 {
			t.Errorf("%d writes in 160 ms", n)
		}
		within(t, 2*time.Millisecond, func() { r.tty.send("\x03"); <-r.done })
	})
	bubble(t, "a slow terminal drops frames, never messages", func(t *testing.T) {
		tty := newFakeTty(20, 4)
		tty.slowness, tty.lag = time.Second, -1
		r := launch(t, tty, spy{})
		within(t, 3*time.Second, func() {
			for n := range 300 {
				r.send(n)
				pass(10 * time.Millisecond)
			}
		})
		pass(3 * time.Second)
		testkit.AssertRows(t, tty.Frame(), "spy", "299")
		if frames, msgs := len(tty.writes()), len(got[int](r.quit())); frames > 6 || msgs != 300 {
			t.Errorf("got %d frames and %d messages", frames, msgs)
		}
	})
	for name, inline := range map[string]bool{"inline": true, "full screen": false} {
		bubble(t, "printed lines wait for a stalled terminal, "+name, func(t *testing.T) {
			const lines = 2000
			tty := newFakeTty(10, 4, vt.Scrollback(lines))
			r := launch(t, tty, spy{inline: inline})
			tty.do(func() { tty.stalled = true })
			var sent atomic.Int64
			go func() {
				link := "\x1b]8;;" + strings.Repeat("u", 3000) + "\a"
				for ; sent.Load() < lines; sent.Add(1) {
					r.send(tui.Print(tui.ANSI(fmt.Sprint(link, sent.Load()))))
				}
			}()
			if pass(time.Minute); sent.Load() == lines {
				t.Error("6 MB were queued")
			}
			tty.do(func() { tty.stalled = false })
			pass(time.Minute)
			r.quit()
			printed := strings.Fields(tty.Transcript())
			for n := range lines {
				if n >= len(printed) || printed[n] != fmt.Sprint(n) {
					t.Fatalf("line %d of %d is wrong", n, len(printed))
				}
			}
		})
	}
}

var soakSize = flag.Int("soak", 10_000, "messages for TestSoak")

// A soaker turns each message into other work, and always has something new to show.
type soaker struct {
	seen  int
	child tui.Child
	heap  []uint64 // at each tenth of the run
}

func (s soaker) Init(tui.Ctx) (soaker, tui.Cmd) { return s, nil }

func (s soaker) Subscriptions() []tui.Sub {
	return []tui.Sub{tui.Every(fmt.Sprint(s.seen/1000), time.Millisecond, "tick")}
}

func (s soaker) Update(ctx tui.Ctx, msg tui.Msg) (soaker, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &s.child)
	if n, ok := msg.(int); !ok {
		return s, cmd
	} else if s.seen++; n != s.seen {
		panic(fmt.Sprintf("message %d came as number %d", n, s.seen))
	}
	if s.seen%(*soakSize/10) == 0 {
		var stats goruntime.MemStats
		goruntime.GC()
		goruntime.ReadMemStats(&stats)
		s.heap = append(s.heap, stats.HeapAlloc+stats.StackInuse)
	}
	switch s.seen % 100 {
	case 1:
		return s, tui.Task("replaced", func(ctx context.Context) (string, error) { <-ctx.Done(); return "", ctx.Err() })
	case 2:
		return s, tui.Task(fmt.Sprint(s.seen), func(context.Context) (string, error) { return "done", nil })
	case 3:
		return s, tui.Sequence(tui.After("debounced", time.Millisecond, "later"), tui.Println("a line"))
	case 4:
		cmd = tui.Cancel(s.child.ZoneID())
		var start tui.Cmd
		s.child, start = tui.Start(ctx, fmt.Sprint("child ", s.seen), spy{
			mouse: tui.MouseClicks,
			init:  tui.After("far", time.Hour, "never"),
			subs:  []tui.Sub{tui.Listen("idle", func(ctx context.Context, _ func(tui.Msg)) { <-ctx.Done() })},
		})
		return s, tui.Batch(cmd, start)
	}
	return s, cmd
}

func (s soaker) View() tui.Node {
	root := tui.Root(tui.Box(tui.Row(tui.Zone("count", tui.Textf("👩‍🚀 %d", s.seen)), s.child.Focusable()))).Mouse(tui.MouseClicks)
	if s.seen/500%2 == 0 {
		return root.Inline()
	}
	return root
}

// The full size is go test -race -run Soak -soak 1000000 -v.
func TestSoak(t *testing.T) {
	tty, inbox := newFakeTty(80, 24, vt.Scrollback(10)), new(runtime.Inbox)
	go func() {
		for n := 1; n <= *soakSize && inbox.Send(t.Context(), n) == nil; n++ {
			if n%250 == 0 {
				tty.Resize(20+n%61, 3+n%23)
				tty.signalResize()
				tty.send("k\x1b[<0;2;2M\x1b[<0;2;2m")
			}
		}
		_ = inbox.Send(t.Context(), tui.Key('c').With(tui.Ctrl))
	}()
	final, err := runtime.Run(t.Context(), soaker{}, runtime.Tty(tty), trueColorEnv, runtime.Receive(inbox))
	if err = errors.Join(err, tty.CheckRestored()); err != nil || final.seen != *soakSize {
		t.Fatalf("got %v after %d messages", err, final.seen)
	}
	t.Logf("bytes in use at each tenth: %d", final.heap)
	if early, late := final.heap[1], final.heap[9]; late > early+1<<20 {
		t.Errorf("the memory in use grew from %d to %d bytes", early, late)
	}
}
