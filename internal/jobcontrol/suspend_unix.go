//go:build unix

// Package jobcontrol returns a process to the shell that started it.
package jobcontrol

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Supported is whether [Suspend] can work on this system.
const Supported = true

// Suspend stops the process group, as the terminal's Ctrl+Z would, and returns when it is continued.
func Suspend() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return os.NewSyscallError("kill", err)
	}
	select {
	case <-continued:
	case <-time.After(250 * time.Millisecond): // with no shell to continue the group, the system does not stop it
	}
	return nil
}
