package runtime_test

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// A fakeTty is a headless terminal as a tcell.Tty.
type fakeTty struct {
	*vt.Terminal
	noPixels bool
	edit     *strings.Replacer // of its replies, to pass for another terminal
	lag      time.Duration     // of each reply; a negative one never comes
	slowness time.Duration     // of each write

	mu       sync.Mutex
	changed  *sync.Cond
	input    []byte
	output   []string // each write
	err      error    // of every read and write
	stalled  bool
	raw      bool
	draining bool
	resized  func()
}

func newFakeTty(width, height int, options ...vt.Option) *fakeTty {
	f := &fakeTty{Terminal: vt.New(width, height, options...)}
	f.changed = sync.NewCond(&f.mu)
	return f
}

// do runs change under the lock, and wakes whatever waits.
func (f *fakeTty) do(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
	f.changed.Broadcast()
}

func (f *fakeTty) Start() error { f.do(func() { f.raw, f.draining = true, false }); return nil }
func (f *fakeTty) Drain() error { f.do(func() { f.draining = true }); return nil }
func (f *fakeTty) Stop() error  { f.do(func() { f.raw = false }); return nil }
func (f *fakeTty) Close() error { panic("the Tty is not Run's to close") }

func (f *fakeTty) NotifyResize(resized func()) { f.do(func() { f.resized = resized }) }

func (f *fakeTty) WindowSize() (size tcell.WindowSize, err error) {
	size.Width, size.Height = f.Size()
	if width, height := f.CellSize(); !f.noPixels {
		size.PixelWidth, size.PixelHeight = size.Width*width+1, size.Height*height+1
	}
	return size, nil
}

func (f *fakeTty) Read(p []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for len(f.input) == 0 && f.err == nil && !f.draining {
		f.changed.Wait()
	}
	if n := copy(p, f.input); n > 0 || f.err != nil {
		f.input = f.input[n:]
		return n, f.err
	}
	return 0, io.EOF
}

func (f *fakeTty) Write(p []byte) (int, error) {
	time.Sleep(f.slowness)
	f.mu.Lock()
	defer f.mu.Unlock()
	for f.stalled && f.err == nil {
		f.changed.Wait()
	}
	if f.err != nil {
		return 0, f.err
	}
	f.output = append(f.output[max(len(f.output)-1000, 0):], string(p))
	_, _ = f.Terminal.Write(p)
	replies := string(f.TakeReplies())
	if f.edit != nil {
		replies = f.edit.Replace(replies)
	}
	if f.lag > 0 && replies != "" {
		time.AfterFunc(f.lag, func() { f.send(replies) })
	} else if f.lag == 0 {
		f.input = append(f.input, replies...)
		f.changed.Broadcast()
	}
	return len(p), nil
}

func (f *fakeTty) send(input string) { f.do(func() { f.input = append(f.input, input...) }) }

func (f *fakeTty) writes() (writes []string) {
	f.do(func() { writes = slices.Clone(f.output) })
	return writes
}

func (f *fakeTty) signalResize() {
	f.do(func() {
		if f.resized != nil {
			f.resized()
		}
	})
}

// A spy is an app that keeps its messages. It runs those that are commands or functions.
type spy struct {
	msgs   []tui.Msg
	inline bool
	boxed  bool
	mouse  tui.MouseMode
	subs   []tui.Sub
	init   tui.Cmd
}

func (s spy) Init(tui.Ctx) (spy, tui.Cmd) { return s, s.init }
func (s spy) Subscriptions() []tui.Sub    { return s.subs }

func (s spy) Update(_ tui.Ctx, msg tui.Msg) (spy, tui.Cmd) {
	switch m := msg.(type) {
	case tui.Cmd:
		return s, m
	case func():
		m()
	case tui.Layout:
	default:
		s.msgs = append(s.msgs, msg)
	}
	return s, nil
}

func (s spy) View() tui.Node {
	var last tui.Msg
	if len(s.msgs) > 0 {
		last = s.msgs[len(s.msgs)-1]
	}
	var view tui.Node = tui.Column(tui.ANSI("\x1b[38;2;255;0;0mspy"), tui.Text(fmt.Sprint(last)))
	if s.boxed {
		view = tui.Box(view)
	}
	root := tui.Root(view).Mouse(s.mouse)
	if s.inline {
		return root.Inline()
	}
	return root
}

// got returns the messages of type T that s has had.
func got[T any](s spy) (msgs []T) {
	for _, msg := range s.msgs {
		if m, ok := msg.(T); ok {
			msgs = append(msgs, m)
		}
	}
	return msgs
}

// A running is a spy on a fakeTty, within a synctest bubble, where time is fake and a
// goroutine that is left behind fails the test.
type running struct {
	t      *testing.T
	tty    *fakeTty
	inbox  runtime.Inbox
	cancel context.CancelCauseFunc
	done   chan struct{}
	final  spy
	err    error
}

var trueColorEnv = runtime.Env([]string{"TERM=xterm-256color", "COLORTERM=truecolor"})

func bubble(t *testing.T, name string, test func(t *testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func launch(t *testing.T, tty *fakeTty, app spy, options ...runtime.Option) *running {
	ctx, cancel := context.WithCancelCause(t.Context())
	r := &running{t: t, tty: tty, cancel: cancel, done: make(chan struct{})}
	options = append([]runtime.Option{runtime.Tty(tty), trueColorEnv, runtime.Receive(&r.inbox)}, options...)
	go func() {
		defer close(r.done)
		r.final, r.err = runtime.Run(ctx, app, options...)
	}()
	synctest.Wait()
	return r
}

// pass moves the bubble's time on.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *running) send(msgs ...tui.Msg) {
	r.t.Helper()
	for _, msg := range msgs {
		if err := r.inbox.Send(r.t.Context(), msg); err != nil {
			r.t.Fatal(err)
		}
	}
}

// end waits for Run, and checks that it has restored the terminal.
func (r *running) end() (spy, error) {
	r.t.Helper()
	<-r.done
	if err := r.tty.CheckRestored(); err != nil {
		r.t.Error(err)
	}
	r.tty.do(func() {
		if r.tty.raw || r.tty.resized != nil {
			r.t.Error("the Tty is still in use")
		}
	})
	return r.final, r.err
}

func (r *running) quit() spy {
	r.t.Helper()
	r.send(tui.Quit())
	final, err := r.end()
	if err != nil {
		r.t.Fatal(err)
	}
	return final
}

func equal[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
