//go:build unix

package jobcontrol

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Supported is whether [Suspend] can work on this system.
const Supported = true

// Suspend stops the process group, as the terminal's Ctrl+Z would, and returns when it is continued.
func Suspend() error {
	_, err := stop(syscall.SIGTSTP)
	return err
}

// stop reports whether sig did stop the process. It does not if there is no shell to continue the group.
func stop(sig syscall.Signal) (stopped bool, err error) {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if err := syscall.Kill(0, sig); err != nil {
		return false, os.NewSyscallError("kill", err)
	}
	for range 2 { // since the first wait can run out while the process is stopped
		select {
		case <-continued:
			return true, nil
		case <-time.After(SignalLag / 2):
		}
	}
	return false, nil
}

// InBackground reports whether another process group has the terminal.
func InBackground(terminal int) bool {
	foreground, err := unix.IoctlGetInt(terminal, unix.TIOCGPGRP)
	ours, _ := unix.Getpgid(0)
	return err == nil && foreground != ours
}

// AwaitForeground keeps the process stopped until the shell gives it the terminal, or until ctx ends,
// whose cause it then returns. To use the terminal would stop the process too, but again as soon as it is
// continued, before it could act on the signal of the shell's kill.
func AwaitForeground(ctx context.Context, terminal int) error {
	for stopped := true; stopped && InBackground(terminal); {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(SignalLag):
		}
		if InBackground(terminal) {
			stopped, _ = stop(syscall.SIGTTOU) // if not, using the terminal tells why
		}
	}
	return nil
}

// FailReadsInBackground makes a read of the terminal fail there, where it would stop the process. That
// cannot be undone, and children inherit it.
func FailReadsInBackground() { signal.Ignore(syscall.SIGTTIN) }
