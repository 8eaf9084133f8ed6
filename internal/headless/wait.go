package headless

import (
	"errors"
	"fmt"
	"os"
	"time"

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

// WaitIdle waits until the program has read its input and then written nothing for the time quiet,
// or has ended.
func (s *Session) WaitIdle(quiet, limit time.Duration) error {
	deadline := time.After(limit + quiet)
	for {
		changed, unread := s.Changed(), s.process.HasUnreadInput()
		select {
		case <-changed:
		case <-s.ended:
			return nil
		case <-time.After(quiet):
			if !unread && !s.Terminal.Modes().Synchronized {
				return nil
			}
		case <-deadline:
			return s.Explain(fmt.Errorf("waited %v for the program to be idle for %v, but it is not", limit, quiet))
		}
	}
}
