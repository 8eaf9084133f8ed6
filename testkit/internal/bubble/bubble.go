// Package bubble runs code on the virtual time of package synctest, for a test that stays outside.
package bubble

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flipbook/flipbook/testkit/internal/fault"
)

// Epoch is the time at which every bubble starts.
var Epoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// ErrGoexit is what a function is taken to have panicked with if it ended its goroutine.
var ErrGoexit = errors.New("testkit: t.FailNow or runtime.Goexit was called inside the app's bubble")

// A Bubble has one goroutine, the worker, that takes calls from outside. Between calls the worker
// waits on a channel that was made outside, and that keeps the bubble's time from moving.
type Bubble struct {
	OnTurn func() // if set before the first call, it hears of each turn that is given; see [Bubble.TakeTurn]

	patience time.Duration
	calls    chan func()
	results  chan *fault.Panic
	ended    chan struct{} // closed once nothing inside can run again
	worker   atomic.Pointer[goroutine]
	progress atomic.Int64
	givenUp  atomic.Bool
	crash    atomic.Pointer[fault.Panic] // the first, on any goroutine that Go started
	awaited  atomic.Uintptr              // see WaitFor
	wake     chan struct{}               // made inside
	turns    turns
}

// New starts a bubble. A call that gets no further for as long as patience, in real time, is given up.
func New(patience time.Duration) *Bubble {
	prepareProcess()
	b := &Bubble{patience: patience, calls: make(chan func()), results: make(chan *fault.Panic, 1), ended: make(chan struct{})}
	b.turns.asked = make(chan struct{}, 1)
	go func() {
		defer close(b.ended)
		// Package synctest panics if goroutines are still blocked at the end, as a pending tick is.
		defer func() { _ = recover() }()
		// The T is not the test's, so that a benchmark can have a bubble too, and one that is stuck
		// can outlive its test.
		synctest.Test(new(testing.T), func(*testing.T) {
			b.wake = make(chan struct{}, 1)
			var worker sync.WaitGroup
			worker.Go(b.serve)
			worker.Wait()
		})
	}()
	return b
}

func (b *Bubble) serve() {
	b.worker.Store(&parse(dump(false), "")[0])
	for f := range b.calls {
		catch(f, func(caught *fault.Panic) { b.results <- caught })
	}
}

// catch calls f and then done, with f's panic or nil.
func catch(f func(), done func(*fault.Panic)) {
	caught := &fault.Panic{Value: ErrGoexit}
	defer func() { done(caught) }()
	caught = fault.Catch(f)
}

// Call runs f on the worker. If f panics or is given up, Call panics with a *fault.Panic.
func (b *Bubble) Call(f func()) {
	b.calls <- f
	const looks = 10 // so that a pause of the whole process uses up only one
	watchdog := time.NewTicker(max(b.patience/looks, 1))
	defer watchdog.Stop()
	for seen, idle := b.progress.Load(), 0; idle < looks; {
		select {
		case caught := <-b.results:
			if caught == nil {
				return
			}
			if caught.Value == ErrGoexit { //nolint:errorlint // a panic's value, which nothing wraps
				b.givenUp.Store(true)
			}
			panic(caught)
		case <-b.turns.asked:
			b.giveTurns()
		case <-b.ended:
			idle = looks
		case <-watchdog.C:
			if now := b.progress.Load(); now != seen {
				seen, idle = now, 0
			} else {
				idle++
			}
		}
	}
	b.givenUp.Store(true)
	if crash := b.crash.Load(); crash != nil {
		panic(crash)
	}
	panic(&fault.Panic{Value: fault.Stuck(b.diagnose())})
}

// Broken reports whether the bubble can take no more calls.
func (b *Bubble) Broken() bool { return b.givenUp.Load() || b.crash.Load() != nil }

// Close runs last on the worker, unless that is stuck, and stops the bubble's time for good.
func (b *Bubble) Close(last func()) {
	if !b.givenUp.Load() {
		b.crash.Store(nil)
		_ = fault.Catch(func() { b.Call(last) }) // what an app does once its test is over is no fault
	}
	close(b.calls)
}

// Go starts a goroutine, whose panic [Bubble.Wait] raises. It is called inside, and Wait must follow.
func (b *Bubble) Go(f func()) {
	go catch(func() {
		defer b.turns.join()()
		f()
	}, func(caught *fault.Panic) {
		if caught != nil {
			b.crash.CompareAndSwap(nil, caught)
			b.Wake()
		}
	})
}

// Wait returns when every other goroutine inside is blocked on something inside. The worker calls it.
func (b *Bubble) Wait() {
	synctest.Wait()
	b.turns.noteSettled()
	b.progress.Add(1)
	if b.givenUp.Load() {
		runtime.Goexit()
	}
	if crash := b.crash.Load(); crash != nil {
		panic(crash)
	}
}

// WaitFor is Wait just after a goroutine has started, for the function with the given entry. If the bubble
// does not settle, that function is named, even though it may have returned.
func (b *Bubble) WaitFor(entry uintptr) {
	b.awaited.Store(entry)
	defer b.awaited.Store(0)
	b.Wait()
}

// Wake ends the worker's [Bubble.Sleep]. It is called inside.
func (b *Bubble) Wake() {
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// Sleep lets time pass. It calls woken whenever something has called Wake, and at the end, and stops
// early if that returns false. The worker calls it.
func (b *Bubble) Sleep(by time.Duration, woken func() bool) {
	// In slices, so that the watchdog sees progress while a busy ticker runs for a virtual day.
	slice := max(by/100, time.Second)
	for end := time.Now().Add(by); time.Now().Before(end); {
		timer := time.NewTimer(min(time.Until(end), slice))
		select {
		case <-b.wake:
			timer.Stop()
		case <-timer.C:
		}
		b.Wait()
		if !woken() {
			return
		}
	}
}
