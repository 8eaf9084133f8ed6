package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	goruntime "runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/glosspin"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/tui"
)

// Run runs app until it quits, and returns its final model. Init, Update and View are called
// one at a time, on a goroutine that is not the caller's. The terminal is as it was found by
// the time that Run returns, and the contexts of tasks and sources are cancelled.
//
// The error is nil after tui.Quit or an unbound Ctrl+C. Otherwise it is the cause of ctx, a
// [*SignalError], a [*PanicError], a [*StuckError], one that wraps [ErrNoTerminal], or a failure
// of the terminal.
// The model is then the last that Update returned. It is app itself if Init has not returned,
// or if the Run ends while a method is stuck.
//
// On Linux and macOS, what the process writes meanwhile to a standard stream that is the
// controlling terminal is printed as by tui.Println.
//
// A line appears once it has ended. Styles, tabs and what rewrites the line, such as CR, are kept,
// and other escapes are dropped. About 1 MiB is held; past that a full-screen app steps out to print it.
// The streams are left alone during a tui.Exec or a tui.Suspend. After the Run, what the app's children
// still write is passed on, and on Linux a later Run collects it. Output that is printed after a crash is
// not filtered.
//
// While the terminal is busy with one frame no other is made, but messages go on. They wait only when 2
// MiB of printed lines and other output is queued.
//
// After a signal or a cancellation, a stuck Update or View is abandoned after 2 s. A slow terminal is
// waited for as long as it keeps taking output, which for a [Tty] means 2 KiB at a time. Once it has
// taken none for 2 s, Run gives up with an error that wraps [os.ErrDeadlineExceeded]. If the
// controlling terminal reads again later, its modes are restored then.
func Run[M tui.App[M]](ctx context.Context, app M, options ...Option) (M, error) {
	c := config{env: os.Environ()}
	for _, option := range options {
		option(&c)
	}
	c.inbox = cmp.Or(c.inbox, new(Inbox))
	if err := c.inbox.claim(); err != nil {
		return app, err
	}
	s := &session{config: c}
	if err := s.open(ctx); err != nil {
		close(c.inbox.stopped)
		return app, err
	}
	defer glosspin.Pin()()
	returned, err := s.run(func() { engine.Start(s.engine, app) })
	if returned {
		if model, ok := engine.Model[M](s.engine); ok {
			app = model
		}
	}
	return app, err
}

// A session is one Run. Its loop runs on a goroutine of its own, which alone calls the engine,
// while the caller's goroutine watches for signals.
type session struct {
	config
	ctx     context.Context // ends when the session must
	cancel  context.CancelFunc
	failure atomic.Pointer[error] // the first

	port    port
	signals *signals
	engine  *engine.Engine
	jobs    jobs
	watch   watch

	resized, continued, imagesReady, straysArrived atomic.Bool

	// The loop holds mu except while the app's code runs, so that the terminal can be taken
	// from an app that is stuck. It guards the port and the fields below.
	mu       sync.Mutex
	finished bool
	in       reader
	out      writer
	strays   strays
	probe    probe
	size     tui.Resize
}

// open takes the terminal over. It writes nothing to it.
func (s *session) open(ctx context.Context) (err error) {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if getenv(s.env, "TERM") == "dumb" {
		return fmt.Errorf("%w, but TERM is dumb", ErrNoTerminal)
	}
	forced, err := s.forcedImages()
	if err != nil {
		return err
	}
	s.signals = new(signals)
	if s.tty != nil {
		s.port = newTtyPort(s.tty, s.noteResize)
	} else {
		if s.port, err = openControlling(s.noteResize); err != nil {
			return err
		}
		if err := s.awaitForeground(ctx); err != nil { // until then the settings are those of the shell's editor
			return errors.Join(err, s.closePort())
		}
		var listening sync.WaitGroup
		listening.Go(s.signals.listen) // both mostly wait for the system
		s.strays.diversion = newDiversion(s.noteStrays)
		listening.Wait() // before there is anything to restore
	}
	if err = s.port.start(); err != nil {
		err = fmt.Errorf("%w: %w", ErrNoTerminal, err)
	} else if err = s.recorder.open(); err == nil {
		err = s.tracer.open()
	}
	if err != nil {
		defer s.signals.stop()
		return errors.Join(err, s.port.stop(), s.closePort(), s.recorder.discard())
	}
	s.ctx, s.cancel = context.WithCancel(ctx)
	wake := s.port.wake
	s.inbox.wake.Store(&wake)

	s.probe = newProbe(s.env, s.tty == nil)
	s.in.decoder.Keyboard = keyboardOf(s.env, &s.probe.graphics)
	s.probe.graphics = newGraphics(&s.config, forced)
	s.probe.choose()
	s.size = s.measure()
	s.probe.published = s.probe.caps
	s.recordSize()
	s.out.renderer = render.New(s.probe.terminal(), s.size.Width, s.size.Height)
	s.out.renderer.EncodeInBackground(s.noteImages)
	s.jobs = newJobs()
	s.watch.request = make(chan struct{}, 1)
	s.divert()
	s.engine = s.tracer.newEngine(engine.Config{
		Context: s.ctx, Clock: new(clock.SystemClock), Host: host{s}, Size: s.size, Capabilities: s.probe.caps,
	})
	return nil
}

// run runs the loop and gives the terminal back. It reports whether the app's code has returned.
func (s *session) run(start func()) (returned bool, err error) {
	done := make(chan struct{})
	go func() {
		s.mu.Lock()
		s.watch.identify()
		defer close(done)
		defer s.mu.Unlock()
		defer s.finish()
		defer s.engine.Stop()
		guard(func() { s.loop(start) }, s.fail)
	}()
	returned = s.supervise(done)
	s.cancel()
	s.signals.stop()
	s.jobs.await()
	if failure := s.failure.Load(); failure != nil {
		err = *failure
	}
	return returned, err
}

// supervise passes signals on and watches the app's code, until the loop is done or is abandoned.
func (s *session) supervise(done <-chan struct{}) (isDone bool) {
	ending := s.ctx.Done()
	var look <-chan time.Time
	var endedAt time.Time
	for {
		select {
		case <-done:
			return true
		case <-ending:
			ending, endedAt = nil, time.Now()
			s.port.wake()
		case <-s.watch.request:
			look = time.After(watchEvery)
		case <-look:
			if s.standIn(ending == nil && time.Since(endedAt) >= stuckAfter) {
				return false
			}
			if s.watch.lookAgain() {
				look = time.After(watchEvery)
			}
		case sig := <-s.signals.interrupt:
			if stuck := s.watch.reading.Load(); stuck != nil {
				s.fail(stuck)
				ending, endedAt = nil, time.Now().Add(-stuckAfter) // it has been waited for already
				s.port.wake()
			} else if !s.signals.meantForChild() {
				s.fail(&SignalError{sig})
			}
		case sig := <-s.signals.terminate:
			s.fail(&SignalError{sig})
		case <-s.signals.resize:
			s.noteResize()
		case <-s.signals.resume:
			s.continued.Store(true)
			s.port.wake()
		}
	}
}

func (s *session) noteResize() {
	s.resized.Store(true)
	s.port.wake()
}

func (s *session) noteImages() {
	s.imagesReady.Store(true)
	s.port.wake()
}

// fail ends the session with err, unless that is nil. Any goroutine may call it.
func (s *session) fail(err error) {
	if err != nil {
		first := err
		s.failure.CompareAndSwap(nil, &first)
		s.cancel()
	}
}

// inApp calls f, which runs the app's code. It never returns if the session ends meanwhile.
func (s *session) inApp(f func()) {
	s.watch.begin()
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		s.watch.running.Store(false)
		if s.finished {
			goruntime.Goexit()
		}
		s.retakeKeys()
	}()
	if s.tracer.recorder == nil {
		f()
	} else {
		s.tracer.recorder.Turn(f)
	}
}

// finish gives the terminal back for good.
func (s *session) finish() {
	if s.finished {
		return
	}
	s.finished = true
	close(s.inbox.stopped)
	if encoded := s.out.renderer.StopEncoding(); encoded != nil {
		s.background(func() { <-encoded }) // so that Run waits for it as for a task
	}
	s.failToRestore(s.settle(s.out.renderer.Leave))
	s.giveBack()
	s.fail(s.closePort())
	s.fail(s.recorder.close())
	s.fail(s.tracer.close())
}
