//go:build unix

package runtime

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

const canSuspend = true

// SIGTSTP is not listened for: Go cannot give it its default action back.
var (
	resizeSignals = []os.Signal{syscall.SIGWINCH}
	resumeSignals = []os.Signal{syscall.SIGCONT}
)

// suspend stops the process group, as the terminal's Ctrl+Z would, and returns when it is continued.
func (s *signals) suspend() error {
	signal.Stop(s.resume)
	defer relay(s.resume, resumeSignals...)
	resumed := listenFor(resumeSignals...)
	defer signal.Stop(resumed)
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return os.NewSyscallError("kill", err)
	}
	select {
	case <-resumed:
	case <-time.After(signalLag): // with no shell to continue the group, the system does not stop it
	}
	return nil
}
