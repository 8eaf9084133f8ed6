//go:build linux || darwin

package child

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// JobStopped is the signal by which [LeadJob] tells its parent that the program has stopped.
var JobStopped os.Signal = unix.SIGUSR1

// LeadJob runs cmd as a shell does, as the foreground job of our terminal, passes signals on to it, and
// returns its exit status. The system ignores Ctrl+Z for a session's own leader, so a program that is to
// be suspended needs a process above it that calls this.
func LeadJob(cmd *exec.Cmd) (status int, err error) {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return 0, err
	}
	defer terminal.Close()
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGCONT)
	parent := os.Getppid()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Foreground: true, Ctty: int(terminal.Fd())}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	pid := cmd.Process.Pid
	go func() {
		for sig := range signals {
			if sig == unix.SIGCONT { // which the system also sends after a hangup
				_ = unix.Kill(-pid, unix.SIGCONT)
			} else {
				_ = cmd.Process.Signal(sig)
			}
		}
	}()
	for {
		var status syscall.WaitStatus
		switch _, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil); {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return 0, err
		case !status.Stopped():
			return exitCode(status), nil
		case os.Getppid() == parent:
			_ = unix.Kill(parent, JobStopped.(syscall.Signal))
		}
	}
}

// Suspend stops our own job, as Ctrl+Z would, and returns when it is continued.
func Suspend() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	if err := unix.Kill(0, unix.SIGTSTP); err != nil {
		return err
	}
	select {
	case <-continued:
	case <-time.After(250 * time.Millisecond): // with no shell to continue a job, the system does not stop it
	}
	return nil
}
