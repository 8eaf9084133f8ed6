package headless

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/flipbook/flipbook/internal/condition"
	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/tui/cell"
)

// DefaultTimeout is the limit of a wait unless the user gives another.
const DefaultTimeout = 10 * time.Second

// Explain adds the program's status and the screen to err.
func (s *Session) Explain(err error) error { return s.explain(err, s.Terminal.Frame()) }

func (s *Session) explain(err error, frame cell.Frame) error {
	status := "the program is still running"
	if state := s.State(); state != nil {
		status = fmt.Sprintf("the program has ended (%v)", state)
	}
	if s.Terminal.Modes().Synchronized {
		status += ", within a synchronized update"
	}
	return fmt.Errorf("%w\n%s; its screen is\n%v", err, status, frame)
}

// pollInterval is how often to look at what gives no sign of a change, such as unread input.
const pollInterval = 5 * time.Millisecond

// absenceTime is how long something must stay off the screen to be gone, and not just between the
// clearing and the drawing of a repaint, or still to come in answer to a key.
const absenceTime = 50 * time.Millisecond

// patience is how long a program may take over reading its input before we take it that it never will.
const patience = time.Second

// A notYet is why a screen that meets a condition does not show that the program has met it.
type notYet string

func (n notYet) Error() string { return string(n) }

const (
	errNothingDrawn = notYet("the program has drawn nothing")
	errOnlyEcho     = notYet("that is only the terminal's echo of input that the program has not read")
	errNotForLong   = notYet("that has not held for long enough")
)

// Wait returns the first frame in which it sees the program meet a condition. It looks now and after
// each piece of output, and gives up after limit or as soon as the program has ended. The echo of
// unread input does not meet a condition by itself.
//
// A condition that a blank screen meets, such as the absence of a text, is met only once the program
// has drawn and has read its input, and must then hold for absenceTime.
func (s *Session) Wait(c cell.Condition, limit time.Duration) (cell.Frame, error) {
	return s.wait(c, limit, s.vouchForPresence)
}

// WaitSteady is [Session.Wait] for a whole screen, which may be one that the program is about to change.
// Once the program has drawn, the condition must hold as an absence must.
func (s *Session) WaitSteady(c cell.Condition, limit time.Duration) (cell.Frame, error) {
	steady := s.vouchForAbsence(limit)
	return s.wait(c, limit, func(check func() error) error {
		if s.witness.drawn.Load() {
			return steady(check)
		}
		return s.vouchForPresence(check)
	})
}

func (s *Session) wait(c cell.Condition, limit time.Duration, vouch func(check func() error) error) (cell.Frame, error) {
	absence := c.Check(s.blank) == nil
	if absence {
		vouch = s.vouchForAbsence(limit)
	}
	frame, err := s.until(cell.Condition{Want: c.Want, Check: func(f cell.Frame) error {
		return vouch(func() error {
			err := c.Check(f)
			if err == nil && !absence && s.needsEcho(c, f) {
				return errOnlyEcho
			}
			return err
		})
	}}, limit)
	if err == nil {
		s.witness.seen.Store(true)
	}
	return frame, err
}

func (s *Session) vouchForPresence(check func() error) error {
	err := check()
	if err == nil && !s.witness.drawn.Load() && s.unreadEcho() != "" {
		return errOnlyEcho
	}
	return err
}

func (s *Session) vouchForAbsence(limit time.Duration) func(check func() error) error {
	start := time.Now()
	var since time.Time // when the condition began to hold; zero while it does not
	return func(check func() error) error {
		if err := check(); err != nil || s.State() != nil {
			since = time.Time{}
			return err
		}
		if !s.witness.drawn.Load() {
			return errNothingDrawn
		}
		if since.IsZero() || s.process.HasUnreadInput() && time.Since(start) < patience {
			since = time.Now()
		}
		if time.Since(since) < absenceTime && time.Since(start) < limit {
			return errNotForLong
		}
		return nil
	}
}

// WaitText is [Session.Wait] for a text.
func (s *Session) WaitText(text string, limit time.Duration) (cell.Frame, error) {
	return s.Wait(condition.Shows(text), limit)
}

// WaitStarted waits until the program has shown a sign of life: it has drawn, met a condition or ended.
func (s *Session) WaitStarted(limit time.Duration) error {
	_, err := s.until(cell.Condition{Want: "the program to draw or exit", Check: func(cell.Frame) error {
		if !s.witness.drawn.Load() && !s.witness.seen.Load() && s.State() == nil {
			return errors.New("it has done neither")
		}
		return nil
	}}, limit)
	return err
}

// until waits for the screen to meet a condition, whatever put it there.
func (s *Session) until(c cell.Condition, limit time.Duration) (cell.Frame, error) {
	deadline := time.NewTimer(limit)
	defer deadline.Stop()
	for late := false; ; {
		changed, ended := s.Changed(), s.State() != nil
		frame := s.Terminal.Frame()
		err := c.Check(frame)
		switch {
		case !ended && s.State() != nil:
			continue // the check may have seen the exit, and the frame not the last output
		case err == nil:
			return frame, nil
		case ended:
			return frame, s.explain(fmt.Errorf("waited for %s, but %w", c.Want, err), frame)
		case late:
			return frame, s.explain(fmt.Errorf("waited %v for %s, but %w", limit, c.Want, err), frame)
		}
		var poll <-chan time.Time
		if _, soon := errors.AsType[notYet](err); soon {
			poll = time.After(pollInterval)
		}
		select {
		case <-changed:
		case <-poll:
		case <-s.ended:
		case <-deadline.C:
			late = true
		}
	}
}

// WaitIdle waits until the program has read its input and the screen has then stayed the same for
// the time quiet, or the program has ended. A program that is still to draw is not idle.
func (s *Session) WaitIdle(quiet, limit time.Duration) error {
	deadline, still := time.After(limit+quiet), time.NewTimer(quiet)
	defer still.Stop()
	var last []byte
	for unread := true; ; {
		changed, frame := s.Changed(), s.Terminal.Frame()
		if now := goldenfile.Encode(frame); unread || !bytes.Equal(now, last) {
			last, unread = now, s.process.HasUnreadInput()
			still.Reset(quiet)
		}
		select {
		case <-changed:
		case <-s.ended:
			return nil
		case <-still.C:
			if !unread && s.witness.drawn.Load() && !s.Terminal.Modes().Synchronized {
				return nil
			}
			unread = true // so start again
		case <-deadline:
			return s.Explain(fmt.Errorf("waited %v for the program to read its input, draw, and then change nothing for %v", limit, quiet))
		}
	}
}
