package runtime

import (
	"errors"
	"io"
	"os"
	"time"
)

// A port is a terminal whose reads and writes never wait, so that one goroutine can serve it
// and the app. Only wake may be called from another.
type port interface {
	start() error // enters raw mode
	stop() error  // leaves it, if it was entered
	close() error
	size() (WindowSize, error)

	read(p []byte) (int, error)
	// write reports how much of p the terminal has taken. The next call must begin with the rest.
	write(p []byte) (int, error)
	// wait returns when a read or write that is asked for can make progress, when wake has been
	// called since the last wait, or at the deadline unless that is zero. It may return sooner.
	wait(deadline time.Time, read, write bool) error
	wake()

	// streams returns the terminal as a child's standard streams, which are valid until done.
	streams() (in, out *os.File, done func(), err error)
}

// drainGrace is how long a Tty's Read has to return after its Drain.
const drainGrace = 250 * time.Millisecond

// A ttyPort is a port on a tcell.Tty, each of whose calls that may block gets a goroutine.
type ttyPort struct {
	tty     *userTty
	resized func()
	started bool
	woken   chan struct{}

	in, out transfer
	unread  []byte // of in.buf
	drained bool   // the Read in progress has been told to return
}

// A transfer is a Read or Write in progress, or its outcome.
type transfer struct {
	buf        []byte
	done       chan struct{}
	busy, over bool
	n          int
	err        error
}

func (t *transfer) begin(call func([]byte) (int, error)) {
	t.busy = true
	go func() {
		t.n, t.err = call(t.buf)
		t.done <- struct{}{}
	}()
}

// collect reports whether the transfer has ended, and if so makes way for the next.
func (t *transfer) collect() bool {
	if !t.over && len(t.done) == 0 {
		return false
	}
	if !t.over {
		<-t.done
	}
	t.busy, t.over = false, false
	return true
}

func newTtyPort(tty *userTty, resized func()) *ttyPort {
	return &ttyPort{
		tty: tty, resized: resized, woken: make(chan struct{}, 1),
		in:  transfer{buf: make([]byte, 32<<10), done: make(chan struct{}, 1)},
		out: transfer{done: make(chan struct{}, 1)},
	}
}

func (p *ttyPort) start() error {
	p.tty.NotifyResize(p.resized)
	err := p.tty.Start()
	p.started = err == nil
	return err
}

func (p *ttyPort) stop() error {
	if !p.started {
		return nil
	}
	p.started, p.drained = false, p.in.busy
	p.tty.NotifyResize(nil)
	err := p.tty.Drain()
	if p.in.busy && !p.in.over {
		select {
		case <-p.in.done:
			p.in.over = true
		case <-time.After(drainGrace):
		}
	}
	return errors.Join(err, p.tty.Stop())
}

func (p *ttyPort) close() error {
	p.tty.NotifyResize(nil)
	return nil
}

func (p *ttyPort) size() (WindowSize, error) { return p.tty.WindowSize() }

func (p *ttyPort) read(buf []byte) (int, error) {
	if len(p.unread) == 0 && p.in.collect() {
		if p.unread = p.in.buf[:max(p.in.n, 0)]; p.drained {
			p.in.err, p.drained = nil, false
		}
	}
	switch {
	case len(p.unread) > 0:
		n := copy(buf, p.unread)
		p.unread = p.unread[n:]
		return n, nil
	case p.in.busy:
	case p.in.err != nil:
		return 0, p.in.err
	case p.started:
		p.in.begin(p.tty.Read)
	}
	return 0, nil
}

func (p *ttyPort) write(buf []byte) (int, error) {
	switch {
	case !p.started:
		return 0, io.ErrClosedPipe
	case !p.out.busy:
		p.out.buf = append(p.out.buf[:0], buf...)
		p.out.begin(p.tty.Write)
	case p.out.collect():
		return max(p.out.n, 0), p.out.err
	}
	return 0, nil
}

func (p *ttyPort) wait(deadline time.Time, read, write bool) error {
	if read && (!p.in.busy || p.in.over) || write && (!p.out.busy || p.out.over) {
		return nil
	}
	var timeout <-chan time.Time
	if !deadline.IsZero() {
		timeout = time.After(time.Until(deadline))
	}
	select {
	case <-p.in.done:
		p.in.over = true
	case <-p.out.done:
		p.out.over = true
	case <-p.woken:
	case <-timeout:
	}
	return nil
}

func (p *ttyPort) wake() { notify(p.woken) }

func (p *ttyPort) streams() (in, out *os.File, done func(), err error) {
	if p.tty.file != nil {
		return p.tty.file(), p.tty.file(), func() {}, nil
	}
	return nil, nil, nil, errors.New("a child cannot use this terminal: set the command's Stdin, Stdout and Stderr, or give the Tty a File method")
}
