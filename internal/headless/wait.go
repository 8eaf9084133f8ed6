package headless

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/flipbook/flipbook/internal/child"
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

// Wait returns the first frame that it sees meet a condition. It looks now and after each piece of
// output, and gives up after limit or as soon as the program has ended.
func (s *Session) Wait(condition cell.Condition, limit time.Duration) (cell.Frame, error) {
	deadline := time.NewTimer(limit)
	defer deadline.Stop()
	for late := false; ; {
		changed, ended := s.Changed(), s.State() != nil
		frame := s.Terminal.Frame()
		switch err := condition.Check(frame); {
		case err == nil:
			return frame, nil
		case ended:
			return frame, s.explain(fmt.Errorf("waited for %s, but %w", condition.Want, err), frame)
		case late:
			return frame, s.explain(fmt.Errorf("waited %v for %s, but %w", limit, condition.Want, err), frame)
		}
		select {
		case <-changed:
		case <-s.ended:
		case <-deadline.C:
			late = true
		}
	}
}

// WaitExit waits until the program has exited and the terminal has all its output.
func (s *Session) WaitExit(limit time.Duration) (*os.ProcessState, error) {
	_, err := s.Wait(cell.Condition{Want: "the program to exit", Check: func(cell.Frame) error {
		if s.State() == nil {
			return errors.New("it has not")
		}
		return nil
	}}, limit)
	return s.State(), err
}

// CheckExit waits for the exit, and returns an error unless its status is the given one.
func (s *Session) CheckExit(status int, limit time.Duration) error {
	state, err := s.WaitExit(limit)
	if err == nil && child.ExitCode(state) != status {
		return s.Explain(fmt.Errorf("the exit status is %d, not %d", child.ExitCode(state), status))
	}
	return err
}

// WaitIdle waits until the program has read its input and the screen has then stayed the same for
// the time quiet, or the program has ended. A program that is still to write its first byte is not idle.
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
			if !unread && s.drew.Load() && !s.Terminal.Modes().Synchronized {
				return nil
			}
			unread = true // so start again
		case <-deadline:
			return s.Explain(fmt.Errorf("waited %v for the program to read its input, draw, and then change nothing for %v", limit, quiet))
		}
	}
}
