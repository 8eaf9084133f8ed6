package runtime

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// drainGrace is how long a Tty's Read has to return after its Drain.
const drainGrace = 250 * time.Millisecond

// A ttyPort is a port on a tcell.Tty, each of whose calls that may block gets a goroutine.
type ttyPort struct {
	tty     *userTty
	resized func()
	started bool
	woken   chan struct{}

	in      transfer
	out     *outflow
	unread  []byte // of in.buf
	drained bool   // the Read in progress has been told to return
}

func newTtyPort(tty *userTty, resized func()) *ttyPort {
	return &ttyPort{
		tty: tty, resized: resized, woken: make(chan struct{}, 1),
		in:  transfer{buf: make([]byte, 32<<10), done: make(chan struct{}, 1)},
		out: newOutflow(tty, nil),
	}
}

func (p *ttyPort) start() error {
	p.tty.NotifyResize(p.resized)
	err := p.tty.Start()
	p.started = err == nil
	p.out.stopped.Store(false)
	return err
}

func (p *ttyPort) stop() error {
	if !p.started {
		return nil
	}
	p.started, p.drained = false, p.in.busy
	p.out.stopped.Store(true)
	p.tty.NotifyResize(nil)
	err := p.callPatiently("Drain", p.tty.Drain)
	if p.in.busy && !p.in.over {
		select {
		case <-p.in.done:
			p.in.over = true
		case <-time.After(drainGrace):
		}
	}
	return errors.Join(err, p.callPatiently("Stop", p.tty.Stop))
}

// callPatiently gives up on a method that waits for output which the terminal does not take.
func (p *ttyPort) callPatiently(name string, method func() error) error {
	patience := outputPatience
	if p.out.busy { // the terminal has had its time already
		patience = drainGrace
	}
	done := make(chan error, 1)
	go func() { done <- method() }()
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return fmt.Errorf("the Tty's %s has not returned: %w", name, os.ErrDeadlineExceeded)
	}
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
	if !p.started {
		return 0, io.ErrClosedPipe
	}
	return p.out.write(buf)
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
