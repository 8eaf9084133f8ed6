package headless

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/tui/cell"
)

// survivalTime is how long a program must outlive its last input, and the last wait, to pass.
const survivalTime = 250 * time.Millisecond

// ErrFailed is in the error for a program that ended in a way that the test neither caused nor expected.
var ErrFailed = errors.New("the program failed")

// An ending is what a test has done about the end of its program.
type ending struct {
	caused   []int // the statuses that the signals which it sent would give
	accepted bool  // any status will do, as the test has dealt with it
}

func (s *Session) noteSignal(sig os.Signal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if number, ok := sig.(syscall.Signal); ok && !slices.Contains(s.ending.caused, 128+int(number)) {
		s.ending.caused = append(s.ending.caused, 128+int(number))
	}
}

// Caused reports whether status is what a signal that the session has sent would give.
func (s *Session) Caused(status int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Contains(s.ending.caused, status)
}

// noteSignalKeys counts Ctrl+C and Ctrl+\ as their signals, which a program in raw mode may raise itself.
func (s *Session) noteSignalKeys(typed []byte) {
	if bytes.IndexByte(typed, 0x03) >= 0 {
		s.noteSignal(syscall.SIGINT)
	}
	if bytes.IndexByte(typed, 0x1c) >= 0 {
		s.noteSignal(syscall.SIGQUIT)
	}
}

func (s *Session) accept() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ending.accepted = true
}

// dismiss calls the Cancel of a command whose context has ended, as that of a test does just before
// its clean-up. How a program that was still running then ends is not its fault.
func (s *Session) dismiss(cancel func() error) {
	s.noteSignal(os.Kill) // which package exec sends after the command's WaitDelay
	s.pauseAfterInput(survivalTime, patience)
	if s.State() == nil {
		s.accept()
		_ = cancel() // fails if it has just exited
	}
}

// WaitExit waits until the program has exited and the terminal has all its output.
func (s *Session) WaitExit(limit time.Duration) (*os.ProcessState, error) {
	_, err := s.until(cell.Condition{Want: "the program to exit", Check: func(cell.Frame) error {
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
	if err != nil {
		return err
	}
	if got := child.ExitCode(state); got != status {
		return s.Explain(fmt.Errorf("the exit status is %d, not %d", got, status))
	}
	s.accept()
	return nil
}

// TakeStatus waits for the exit, and leaves its status for the caller to judge. A signal that the
// session did not send is an error all the same.
func (s *Session) TakeStatus(limit time.Duration) (int, error) {
	state, err := s.WaitExit(limit)
	if err != nil {
		return 0, err
	}
	if state.Exited() {
		s.accept()
	}
	return child.ExitCode(state), s.CheckAlive()
}

// CheckAlive returns an error that wraps [ErrFailed] if the program has failed by now.
func (s *Session) CheckAlive() error {
	state := s.State()
	if state == nil || state.Success() {
		return nil
	}
	s.mu.Lock()
	accepted := s.ending.accepted
	s.mu.Unlock()
	status := child.ExitCode(state)
	switch {
	case accepted || s.Caused(status):
		return nil
	case !state.Exited():
		return s.Explain(fmt.Errorf("%w: it died of a signal that the test did not send", ErrFailed))
	case status == 126 || status == 127:
		return s.Explain(fmt.Errorf("%w: the status %d is a shell's for a program that could not start", ErrFailed, status))
	}
	return s.Explain(fmt.Errorf("%w: the test did not expect the status %d", ErrFailed, status))
}

// Verdict is [Session.CheckAlive] for the end of a test. A program that is still running must have
// started, within limit, and must survive for a moment more.
func (s *Session) Verdict(limit time.Duration) error {
	if err := s.WaitStarted(limit); err != nil {
		return err
	}
	s.pauseAfterInput(survivalTime, patience)
	return s.CheckAlive()
}
