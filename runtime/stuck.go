package runtime

import (
	"bytes"
	"context"
	goruntime "runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/flipbook/flipbook/internal/jobcontrol"
	"github.com/flipbook/flipbook/tui"
)

const (
	// stuckAfter is how long Init, Update or View may run before Ctrl+C ends the Run without
	// it, and how long a Run that must end waits for it.
	stuckAfter = 2 * time.Second
	// watchEvery is how often the supervisor looks at an app whose code is running.
	watchEvery = 100 * time.Millisecond
)

// A watch is what the supervisor knows of the app's code. A call of that code starts the looks,
// and a look that finds no call since the last stops them, so an idle app has no timer.
type watch struct {
	running, called, looking atomic.Bool
	request                  chan struct{}

	// These are guarded by the session's mu.
	since      time.Time // when the call began
	goroutine  []byte    // how the loop's stack begins
	examined   time.Time // since, of the last call whose stack was searched for a read
	outflanked bool      // Ctrl+C is a signal; see outflankReader

	reading atomic.Pointer[StuckError] // what a SIGINT stands for, if it may be that Ctrl+C
}

// identify must be called by the loop.
func (w *watch) identify() {
	header := make([]byte, 64)
	goruntime.Stack(header, false)
	w.goroutine = header[:bytes.IndexByte(header, '[')+1]
}

func (w *watch) begin() {
	w.since = time.Now()
	w.running.Store(true)
	w.called.Store(true)
	if !w.looking.Swap(true) {
		notify(w.request)
	}
}

// lookAgain reports whether the supervisor should, without a request.
func (w *watch) lookAgain() bool {
	w.looking.Store(false) // first, so that a call which begins from here on makes a request
	again := w.called.Swap(false) || w.running.Load()
	if again {
		w.looking.Store(true)
	}
	return again
}

// stack returns that of the loop.
func (w *watch) stack() []byte {
	for size := 1 << 20; ; size *= 4 {
		all := make([]byte, size)
		n := goruntime.Stack(all, true)
		if n == size {
			continue
		}
		for stack := range bytes.SplitSeq(all[:n], []byte("\n\n")) {
			if bytes.HasPrefix(stack, w.goroutine) {
				return bytes.Clone(stack)
			}
		}
		return nil
	}
}

// standIn does the loop's work that cannot wait for the app's code, if that is what the loop is
// running, and reports whether it has ended the session. overdue says that the session should
// long have ended.
func (s *session) standIn(overdue bool) (abandoned bool) {
	if !s.mu.TryLock() {
		return false
	}
	defer s.mu.Unlock()
	if s.finished {
		return false
	}
	switch took := time.Since(s.watch.since); {
	case overdue && took >= watchEvery:
		s.fail(context.Cause(s.ctx))
	case took >= stuckAfter && s.interrupted():
		s.fail(&StuckError{Stack: s.watch.stack()})
	default:
		if took >= stuckAfter {
			s.outflankReader()
		}
		if s.printStrays() { // the app's code may be one of the writers that wait
			_ = s.flush() // what a stalled terminal does not take stays pending
			s.port.wake() // flush may have used up one that was meant for the loop
		}
		return false
	}
	s.finish()
	return true
}

// interrupted reads input ahead of the app, and reports whether it holds Ctrl+C.
func (s *session) interrupted() bool {
	for start := time.Now(); !s.in.broken && time.Since(start) < watchEvery; {
		if !s.read() {
			break
		}
	}
	return slices.ContainsFunc(s.in.queue, func(msg tui.Msg) bool {
		key, _ := msg.(tui.Key)
		return key == tui.Key('c').With(tui.Ctrl)
	})
}

// outflankReader makes Ctrl+C a signal if the stuck code may be reading the terminal, as for a
// password, and so would get that key first. Otherwise it stays a key, which spares the
// rest of the process group.
func (s *session) outflankReader() {
	w := &s.watch
	port, ok := s.port.(contestedPort)
	if !ok || w.outflanked {
		return
	}
	reads := port.hasBlockedReader()
	if !reads && !w.examined.Equal(w.since) { // Go waits for a file that it has opened without blocking in a read
		w.examined, reads = w.since, bytes.Contains(w.stack(), []byte("\nos.(*File).Read("))
	}
	if reads {
		w.outflanked = true
		w.reading.Store(&StuckError{Stack: w.stack()})
		s.fail(port.signalCtrlC())
		s.emit(s.out.renderer.PlainInput)
		s.write()
	}
}

// retakeKeys undoes outflankReader, once the app's code has returned.
func (s *session) retakeKeys() {
	if w := &s.watch; w.outflanked {
		w.outflanked = false
		s.fail(s.port.start())
		// The code may have returned because the signal ended its child, before our copy came.
		stuck := w.reading.Load()
		time.AfterFunc(jobcontrol.SignalLag, func() { w.reading.CompareAndSwap(stuck, nil) })
		s.out.dirty, s.probe.due = true, true // as after reclaim
	}
}
