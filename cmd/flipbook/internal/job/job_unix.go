//go:build linux || darwin

package job

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/flipbook/flipbook/internal/child"
)

// Stopped is the signal that the caller of [Start] gets when the program has stopped.
var Stopped os.Signal = unix.SIGUSR1

// Start is [child.Start] with a leader above the program: this executable, run again.
func Start(cmd *exec.Cmd, options child.Options) (*child.Process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// The leader closes its end of this pipe when the program has started, or has said there why not.
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	fd, err := unix.Dup(int(w.Fd())) // inherited as it is, where ExtraFiles would displace the user's 3
	if err := errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	cmd.Path, cmd.Args = self, append([]string{self, LeadCommand, strconv.Itoa(fd)}, cmd.Args...)
	process, err := child.Start(cmd, options)
	_ = unix.Close(fd)
	if err != nil {
		return nil, err
	}
	if reason, _ := io.ReadAll(r); len(reason) > 0 {
		return nil, errors.Join(errors.New(string(reason)), process.Close())
	}
	return process, nil
}

// Lead is the leader's main. It takes the arguments after LeadCommand, and returns the exit status.
func Lead(args []string) int {
	if len(args) < 2 {
		return 1
	}
	fd, err := strconv.Atoi(args[0])
	if err != nil {
		return 1
	}
	unix.CloseOnExec(fd)
	report := os.NewFile(uintptr(fd), "report")
	status, err := lead(exec.Command(args[1], args[2:]...), func() { _ = report.Close() })
	if err != nil {
		fmt.Fprint(report, err)
		return 1
	}
	return status
}

// lead runs cmd as the foreground job of our terminal, passes signals on to it, and returns its status.
func lead(cmd *exec.Cmd, started func()) (status int, err error) {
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
	started()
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
			return child.StatusCode(status), nil
		case os.Getppid() == parent:
			_ = unix.Kill(parent, Stopped.(syscall.Signal))
		}
	}
}
