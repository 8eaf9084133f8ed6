//go:build unix

package runtime

import (
	"errors"
	"os"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// A waker lets one goroutine interrupt another's await, by making a pipe readable.
type waker struct {
	fd    int // of r, to wait on
	r, w  *os.File
	woken atomic.Bool
}

func newWaker() (*waker, error) {
	r, w, err := blockingPipe()
	if err != nil {
		return nil, err
	}
	return &waker{fd: int(r.Fd()), r: r, w: w}, nil
}

func (w *waker) wake() {
	if !w.woken.Swap(true) {
		_, _ = w.w.Write([]byte{0}) // fails only once the waker is closed
	}
}

// reset makes the next await wait again.
func (w *waker) reset() (err error) {
	if w.woken.Load() {
		var b [1]byte
		_, err = w.r.Read(b[:])
		w.woken.Store(false)
	}
	return err
}

func (w *waker) close() error { return errors.Join(w.w.Close(), w.r.Close()) }

// blockingPipe is os.Pipe without Go's poller, which takes long to start.
func blockingPipe() (r, w *os.File, err error) {
	syscall.ForkLock.RLock() // so that no child starts before both ends are marked
	defer syscall.ForkLock.RUnlock()
	var ends [2]int
	if err := unix.Pipe(ends[:]); err != nil {
		return nil, nil, os.NewSyscallError("pipe", err)
	}
	unix.CloseOnExec(ends[0])
	unix.CloseOnExec(ends[1])
	return os.NewFile(uintptr(ends[0]), "pipe"), os.NewFile(uintptr(ends[1]), "pipe"), nil
}
