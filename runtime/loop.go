package runtime

import (
	"context"
	"time"

	"github.com/flipbook/flipbook/tui"
)

const (
	// frameGap is the least time between frames that no input asked for, and the longest that
	// a flood of input goes unpainted.
	frameGap = 8 * time.Millisecond
	// eventSlice is the longest that a flood of messages keeps input waiting, one Update aside.
	eventSlice = 500 * time.Microsecond
	// lastCall is how long a cancelled app has to take the messages that its Inbox accepted.
	lastCall = time.Second
)

func (s *session) loop(start func()) {
	s.inApp(start)
	s.out.dirty, s.out.urgent = true, true
	s.paint()
	s.signals.listenForResizes()
	s.checkSize(false)
	for s.running() {
		s.step()
	}
	if !s.engine.Exited() {
		if s.failure.Load() == nil {
			s.takeAccepted()
		}
		s.fail(context.Cause(s.ctx))
	}
	if s.inBackground() {
		s.dismiss()
	}
	s.paintLast()
}

func (s *session) running() bool { return !s.engine.Exited() && s.ctx.Err() == nil }

// attentive reports whether the app may be given more: it is not about to give the terminal up.
func (s *session) attentive() bool { return s.running() && len(s.jobs.handovers) == 0 }

// step does a bounded share of each kind of work, and then waits if there is no more.
func (s *session) step() {
	if len(s.jobs.handovers) > 0 {
		s.handOver()
		return
	}
	if s.continued.Swap(false) || s.inBackground() { // where a read could come before the signal, and stop us again
		s.regain()
	}
	if s.resized.Swap(false) {
		s.checkSize(true)
	}
	if s.imagesReady.Swap(false) {
		s.out.dirty = true
	}
	if s.straysArrived.Swap(false) {
		s.printStrays()
	}
	more := s.takeInput()
	s.paint()
	more = s.takeEvents() || more
	s.paint()
	if s.probe.graphics.inTmux {
		more = s.watchTmux() || more
	}
	if !more && s.attentive() {
		if err := s.port.wait(earliest(s.in.flushAt, earliest(s.paintAt(), s.out.locateAt)), true, len(s.out.pending) > 0); err != nil {
			s.fail(err)
		}
	}
}

// earliest returns the earlier of two deadlines, where the zero time is none.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func (s *session) send(msg tui.Msg) { s.inApp(func() { s.engine.Send(msg) }) }

// takeEvents delivers queued messages, and reports whether it should be called again at once.
func (s *session) takeEvents() (more bool) {
	for start := time.Now(); len(s.inbox.events) > 0 && s.attentive(); {
		if s.out.congested() {
			// Either the next frame takes the backlog, or the terminal is waited for.
			s.out.urgent = true
			return len(s.out.pending) == 0
		}
		s.deliver(<-s.inbox.events)
		if time.Since(start) > eventSlice {
			return true
		}
	}
	return false
}

// takeAccepted delivers what was sent to the Inbox before the context ended.
func (s *session) takeAccepted() {
	for n, start := len(s.inbox.events), time.Now(); n > 0 && time.Since(start) < lastCall; n-- {
		if e := <-s.inbox.events; e.job == nil {
			s.send(e.msg)
		}
	}
}
