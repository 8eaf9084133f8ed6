//go:build unix

package runtime

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const devicePath = "/dev/tty"

// A device is the controlling terminal. Unlike tcell's it needs no goroutine, so a key is read,
// handled and answered without a switch of threads, and no read is ever left waiting.
type device struct {
	fd    int
	found *term.State
	raw   bool
	waker *waker
	stdio bool // standard input and output are the terminal, when they are not diverted
}

// openDevice opens the controlling terminal. Its descriptor is non-blocking, which affects
// nobody else: it shares nothing with the standard streams. Resizes come as signals.
func openDevice(func()) (port, error) {
	fd, err := openTerminal(unix.O_NONBLOCK)
	if err != nil {
		return nil, err
	}
	waker, err := newWaker()
	if err != nil {
		return nil, errors.Join(err, unix.Close(fd))
	}
	return &device{fd: fd, waker: waker, stdio: isControlling(unix.Stdin) && isControlling(unix.Stdout)}, nil
}

func deviceGarblesAnswers() bool { return false }

func openTerminal(flags int) (int, error) {
	fd, err := unix.Open(devicePath, unix.O_RDWR|unix.O_CLOEXEC|flags, 0)
	if err != nil {
		return 0, &os.PathError{Op: "open", Path: devicePath, Err: err}
	}
	return fd, nil
}

func (d *device) start() error {
	if d.found != nil {
		// A child may have left the settings in any state.
		if err := term.Restore(d.fd, d.found); err != nil {
			return err
		}
	}
	found, err := term.MakeRaw(d.fd)
	if d.raw = err == nil; d.found == nil {
		d.found = found
	}
	return err
}

func (d *device) stop() error {
	if !d.raw {
		return nil
	}
	d.raw = false
	return term.Restore(d.fd, d.found)
}

func (d *device) close() error { return errors.Join(d.waker.close(), unix.Close(d.fd)) }

func (d *device) size() (WindowSize, error) {
	ws, err := unix.IoctlGetWinsize(d.fd, unix.TIOCGWINSZ)
	if err != nil {
		return WindowSize{}, err
	}
	return WindowSize{
		Width: int(ws.Col), Height: int(ws.Row), PixelWidth: int(ws.Xpixel), PixelHeight: int(ws.Ypixel),
	}, nil
}

func (d *device) read(p []byte) (int, error) {
	n, err := unix.Read(d.fd, p)
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return max(n, 0), lasting(err)
}

func (d *device) write(p []byte) (int, error) {
	n, err := unix.Write(d.fd, p)
	return max(n, 0), lasting(err)
}

// lasting returns err unless it only says to try again.
func lasting(err error) error {
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR) {
		return nil
	}
	return err
}

func (d *device) wait(deadline time.Time, read, write bool) error {
	timeout := time.Duration(-1)
	if !deadline.IsZero() {
		timeout = max(time.Until(deadline), 0)
	}
	if _, err := await(d.fd, read, write, d.waker.fd, timeout); lasting(err) != nil {
		return err
	}
	return d.waker.reset()
}

func (d *device) wake() { d.waker.wake() }

func (d *device) streams() (in, out *os.File, done func(), err error) {
	// The standard streams come first, since on macOS many programs cannot poll /dev/tty.
	if d.stdio {
		return os.Stdin, os.Stdout, func() {}, nil
	}
	fd, err := openTerminal(0)
	if err != nil {
		return nil, nil, nil, err
	}
	tty := os.NewFile(uintptr(fd), devicePath)
	return tty, tty, func() { _ = tty.Close() }, nil
}

func isControlling(fd int) bool {
	_, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
	return err == nil
}

func (d *device) descriptor() int { return d.fd }
