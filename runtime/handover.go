package runtime

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/jobcontrol"
	"github.com/flipbook/flipbook/tui"
)

// childGrace is how long a child has to heed SIGTERM when the session must end.
const childGrace = time.Second

// settle writes what leave appends, and waits until nothing more is due to or from the terminal.
func (s *session) settle(leave func([]byte) []byte) error {
	s.takeStrays(true)
	s.survey()
	s.pullBack()
	s.emit(leave)
	if s.probe.answers && time.Since(s.in.lastMouse) < time.Second {
		s.ask("") // reports of the mouse may be on their way, and will come before the answer
	}
	asking := len(s.out.pending) > 0 && s.probe.rounds > 0 && s.probe.answers
	if err := s.flush(); err != nil {
		return err
	}
	if asking { // a question is not asked until the terminal has taken it
		s.probe.askedAt = time.Now()
	}
	s.awaitReplies()
	return nil
}

// giveBack restores the terminal's settings and the standard streams, after settle.
func (s *session) giveBack() {
	if !s.out.dismissed {
		s.failToRestore(s.port.stop())
	}
	s.undivert()
}

// failToRestore ends the session with err, unless that is nil.
func (s *session) failToRestore(err error) {
	if err != nil {
		s.fail(fmt.Errorf("flipbook: restoring the terminal: %w", err))
	}
}

// lend calls use with the terminal as the shell left it. If the terminal cannot be brought to
// that state, the app keeps it.
func (s *session) lend(use func() error) error {
	s.out.dirty = true
	if err := s.settle(s.out.renderer.Pause); err != nil {
		return err
	}
	s.giveBack()
	err := use()
	s.reclaim()
	return err
}

func (s *session) inBackground() bool {
	port, ok := s.port.(jobPort)
	return ok && jobcontrol.InBackground(port.descriptor())
}

func (s *session) awaitForeground(ctx context.Context) error {
	if port, ok := s.port.(jobPort); ok {
		return jobcontrol.AwaitForeground(ctx, port.descriptor())
	}
	return nil
}

// dismiss leaves the terminal's settings and its input to the shell, since to touch either would stop the process.
func (s *session) dismiss() { s.out.dismissed, s.in.broken, s.probe.answers = true, true, false }

// reclaim takes the terminal again, in whatever state another program has left it, unless the session
// must end before the shell gives it back.
func (s *session) reclaim() {
	if s.inBackground() && s.signals.ownStop(func() error { return s.awaitForeground(s.ctx) }) != nil {
		s.dismiss()
		return
	}
	if err := s.port.start(); err != nil {
		s.fail(fmt.Errorf("flipbook: taking the terminal back: %w", err))
	}
	s.divert()
	s.emit(s.probe.dialect.AppendReset)
	s.out.dirty, s.out.urgent = true, true
	// Some terminals report the focus as soon as they are asked to. A round of questions
	// after the next frame tells when that is over.
	s.probe.due = true
}

// regain repairs the terminal after something else has stopped and continued the process.
func (s *session) regain() {
	s.emit(s.out.renderer.Pause)
	s.reclaim()
	if s.running() {
		s.checkSize(true)
	}
}

// handOver lends the terminal to the first job that waits for it. The app stands still meanwhile.
func (s *session) handOver() {
	job := s.jobs.handovers[0]
	s.jobs.handovers = s.jobs.handovers[1:]
	if job.Ended() {
		return
	}
	var err error
	if job.Kind == engine.Exec {
		err = s.exec(job.Ctx, job.Cmd.(tui.ExecCmd).Cmd)
	} else {
		err = s.suspend()
	}
	if s.running() {
		s.checkSize(false)
		s.deliver(event{job: job, err: err})
	}
}

func (s *session) suspend() error {
	if s.tty != nil || !jobcontrol.Supported {
		return fmt.Errorf("this terminal has no job control: %w", errors.ErrUnsupported)
	}
	return s.lend(func() error { return s.signals.ownStop(jobcontrol.Suspend) })
}

func (s *session) exec(ctx context.Context, cmd *exec.Cmd) error {
	if cmd == nil {
		return errors.New("the command of an Exec is nil")
	}
	if cmd.Stdin == nil || cmd.Stdout == nil || cmd.Stderr == nil {
		in, out, done, err := s.port.streams()
		if err != nil {
			return err
		}
		defer done()
		if cmd.Stdin == nil {
			cmd.Stdin = in
		}
		if cmd.Stdout == nil {
			cmd.Stdout = out
		}
		if cmd.Stderr == nil {
			cmd.Stderr = out
		}
	}
	defer s.signals.shield(cmd)()
	return s.lend(func() error {
		if file, ok := cmd.Stdin.(*os.File); ok && s.tty != nil {
			// Whatever settings the child leaves, a tcell.Tty would take them for the shell's.
			if settings, err := term.GetState(int(file.Fd())); err == nil {
				defer func() { _ = term.Restore(int(file.Fd()), settings) }()
			}
		}
		return runChild(ctx, cmd)
	})
}

// runChild runs cmd, and ends it if ctx ends first.
func runChild(ctx context.Context, cmd *exec.Cmd) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if cmd.WaitDelay == 0 {
		cmd.WaitDelay = childGrace // or a grandchild that holds a pipe would keep the app away
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-ctx.Done():
	}
	if cmd.Process.Signal(syscall.SIGTERM) == nil {
		select {
		case err := <-exited:
			return err
		case <-time.After(childGrace):
		}
	}
	_ = cmd.Process.Kill() // it may just have exited
	return <-exited
}
