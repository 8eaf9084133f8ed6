package runtime

import (
	"os"
	"sync"

	"golang.org/x/sys/windows"
)

// A waker lets one goroutine interrupt another's wait, by setting an event that the wait resets.
type waker struct {
	event  windows.Handle
	mu     sync.RWMutex
	closed bool // and the handle may by now be another's
}

func newWaker() (*waker, error) {
	event, err := windows.CreateEvent(nil, 0, 0, nil)
	return &waker{event: event}, os.NewSyscallError("CreateEvent", err)
}

func (w *waker) wake() {
	w.mu.RLock()
	defer w.mu.RUnlock()
	if !w.closed {
		_ = windows.SetEvent(w.event) // fails only for a bad handle
	}
}

func (w *waker) close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
	return windows.CloseHandle(w.event)
}
