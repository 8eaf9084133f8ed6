package tcellkit

import (
	"sync"
	"sync/atomic"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/testkit/internal/foreign"
	"github.com/flipbook/flipbook/tui"
)

// A tty joins a screen to the headless terminal.
type tty struct {
	host    *foreign.Host
	wake    func()
	written atomic.Bool

	mu       sync.Mutex
	changed  sync.Cond
	input    []byte
	running  bool
	onResize func()
	last     *tui.Frame // what showed when the app gave up the terminal
}

func newTty(host *foreign.Host) *tty {
	t := &tty{host: host}
	t.changed.L = &t.mu
	return t
}

func (t *tty) Start() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running, t.last = true, nil
	return nil
}

// Drain is called before tcell clears the screen.
func (t *tty) Drain() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running, t.last = false, new(t.host.Terminal.PartialFrame())
	t.changed.Broadcast()
	return nil
}

func (*tty) Stop() error  { return nil }
func (*tty) Close() error { return nil }

func (t *tty) NotifyResize(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.onResize = f
}

func (t *tty) resized() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.onResize != nil {
		t.onResize()
	}
}

func (t *tty) WindowSize() (tcell.WindowSize, error) {
	width, height := t.host.Terminal.Size()
	cellWidth, cellHeight := t.host.Terminal.CellSize()
	return tcell.WindowSize{Width: width, Height: height, PixelWidth: width * cellWidth, PixelHeight: height * cellHeight}, nil
}

func (t *tty) Read(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.running && len(t.input) == 0 {
		t.changed.Wait()
	}
	n := copy(p, t.input)
	t.input = t.input[n:]
	return n, nil
}

// feed reports whether the screen is there to read the bytes.
func (t *tty) feed(bytes []byte) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running {
		t.input = append(t.input, bytes...)
		t.changed.Broadcast()
	}
	return t.running
}

func (t *tty) Write(p []byte) (int, error) {
	n, err := t.host.Terminal.Write(p)
	if replies := t.host.Terminal.TakeReplies(); len(replies) > 0 {
		t.feed(replies)
	}
	t.written.Store(true)
	t.wake()
	return n, err
}

func (t *tty) frame() tui.Frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.last != nil {
		return *t.last
	}
	return t.host.Terminal.Frame()
}
