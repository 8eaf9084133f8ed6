// Package headless runs a program on a PTY with the headless terminal at its other end. It is
// what package ptytest and the flipbook command share.
package headless

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Session is a program and its terminal. It is safe for concurrent use.
type Session struct {
	Terminal *emulator.Terminal

	process *child.Process
	writes  chan write
	ended   chan struct{} // closed when the program has exited and the terminal has all its output
	blank   cell.Frame    // the screen before the program started
	witness witness
	workers sync.WaitGroup

	mu      sync.Mutex
	changed chan struct{}
	redraw  redraw // that the latest resize should cause
	ending  ending
}

// Start runs cmd on term. The caller must Close the session.
func Start(cmd *exec.Cmd, term *emulator.Terminal) (*Session, error) {
	cmd.Env = Environment(cmd, term.Name())
	s := &Session{
		Terminal: term,
		blank:    term.Frame(),
		writes:   make(chan write, maxQueuedWrites),
		ended:    make(chan struct{}),
		changed:  make(chan struct{}),
	}
	started := make(chan struct{})
	defer close(started)
	if cancel := cmd.Cancel; cancel != nil {
		cmd.Cancel = func() error {
			<-started
			s.workers.Go(func() { s.dismiss(cancel) }) // an exit is not reported until we return
			return nil
		}
	}
	var err error
	if s.process, err = child.Start(cmd, child.Options{Size: sizeOf(term), KillLeftovers: true}); err != nil {
		return nil, err
	}
	s.workers.Go(s.readOutput)
	s.workers.Go(s.writeInput)
	return s, nil
}

func sizeOf(term *emulator.Terminal) child.Size {
	width, height := term.Size()
	cellWidth, cellHeight := term.CellSize()
	return child.Size{Width: width, Height: height, PixelWidth: width * cellWidth, PixelHeight: height * cellHeight}
}

func (s *Session) readOutput() {
	buf := make([]byte, 64<<10)
	for {
		n, err := s.process.Read(buf)
		if err != nil {
			break
		}
		_, _ = s.Terminal.Write(buf[:n])
		s.noteOutput(buf[:n])
		if replies := s.Terminal.TakeReplies(); len(replies) > 0 {
			select {
			case s.writes <- write{data: replies}:
			default: // the program asks without reading, which must not stop its output
			}
		}
		s.announce()
	}
	<-s.process.Exited()
	close(s.ended)
}

func (s *Session) announce() {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.changed)
	s.changed = make(chan struct{})
}

// Changed returns a channel that is closed at the next output or resize. Take it before looking
// at the terminal, and no change can be missed.
func (s *Session) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changed
}

// Ended is closed when the program has exited and the terminal has all its output.
func (s *Session) Ended() <-chan struct{} { return s.ended }

// State returns how the program exited, or nil until the session has ended.
func (s *Session) State() *os.ProcessState {
	select {
	case <-s.ended:
		return s.process.State()
	default:
		return nil
	}
}

// Resize changes the size of the terminal, and tells the program.
func (s *Session) Resize(width, height int) error {
	if err := capture.CheckSize(width, height); err != nil {
		return err
	}
	s.Terminal.Resize(width, height)
	s.announce()
	s.mu.Lock()
	s.redraw = redraw{s.changed, time.Now().Add(redrawWait)}
	s.mu.Unlock()
	return s.process.Resize(sizeOf(s.Terminal))
}

// Signal sends sig to the program, but not to its children.
func (s *Session) Signal(sig os.Signal) error {
	s.noteSignal(sig)
	if err := s.process.Signal(sig); err != nil {
		return s.Explain(fmt.Errorf("cannot send the signal %q: %w", sig, err))
	}
	return nil
}

// Hangup does what closing the terminal's window does.
func (s *Session) Hangup() {
	s.noteSignal(syscall.SIGHUP)
	s.process.Hangup()
}

// CheckRestored returns nil if the terminal's modes and settings are as they were at the start.
// It first waits, for limit at most, for the program to draw or end: until then it has changed nothing.
func (s *Session) CheckRestored(limit time.Duration) error {
	if err := s.WaitStarted(limit); err != nil {
		return err
	}
	changes, err := s.process.ChangedSettings()
	if len(changes) > 0 {
		err = errors.New("the terminal's settings are not restored: " + strings.Join(changes, ", "))
	}
	if err := errors.Join(s.Terminal.CheckRestored(), err); err != nil {
		return s.Explain(err)
	}
	return nil
}

// Close ends the program and every process of its session, and returns when they are killed and
// the session's goroutines have ended.
func (s *Session) Close() error {
	if err := s.process.Close(); err != nil {
		return err
	}
	s.workers.Wait()
	return nil
}
