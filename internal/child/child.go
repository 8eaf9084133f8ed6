// Package child runs a program on a pseudo-terminal (PTY) of its own.
package child

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// Supported reports whether Start works on this system.
const Supported = runtime.GOOS == "linux" || runtime.GOOS == "darwin"

// ErrUnsupported is what Start returns on systems other than Linux and macOS.
var ErrUnsupported = fmt.Errorf("running a program on a pseudo-terminal needs Linux or macOS, not %s: %w", runtime.GOOS, errors.ErrUnsupported)

// grace is how long a process has to act on a hangup.
const grace = 250 * time.Millisecond

// Size is the size of a terminal, in cells and in pixels.
type Size struct{ Width, Height, PixelWidth, PixelHeight int }

// Options describe the terminal of a [Process].
type Options struct {
	Size Size
	// Like is a terminal whose settings, those of stty, the new one starts with. It may be nil.
	Like *os.File
	// KillLeftovers kills the rest of the program's session when the program exits.
	KillLeftovers bool
	// Tethered ends the program's session with the program, and with this process, however that ends.
	// Its processes get SIGHUP, and a moment to act on it before they are killed.
	Tethered bool
}

// A Process is a program that leads a new session, with a PTY as its controlling terminal.
// One goroutine may Read while others call the rest of its methods.
type Process struct {
	cmd           *exec.Cmd
	master, slave *os.File
	initial       settings
	drained       int // bytes read since the exit or a Pause
	exited        chan struct{}
}

// Exited is closed once the program has exited. Its last output may not have been read by then.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// State returns how the program exited, or nil while it runs.
func (p *Process) State() *os.ProcessState {
	select {
	case <-p.exited:
		return p.cmd.ProcessState
	default:
		return nil
	}
}

// Write types b. It blocks while the program is behind with its input, until Close at the latest.
func (p *Process) Write(b []byte) (int, error) { return p.master.Write(b) }

// Signal sends sig to the program, but not to its children.
func (p *Process) Signal(sig os.Signal) error { return p.cmd.Process.Signal(sig) }

// Pause makes Read return io.EOF once it has read what the program has written so far.
func (p *Process) Pause() { _ = p.master.SetReadDeadline(time.Now()) }

// Resume undoes Pause, and continues the program. Call it while nobody reads.
func (p *Process) Resume() {
	p.drained = 0
	if _ = p.master.SetReadDeadline(time.Time{}); p.State() != nil {
		p.Pause()
	}
	_ = p.Signal(Signals["CONT"]) // fails only if it has exited
}

// Hangup does what closing the terminal's window does: the program gets SIGHUP, and can neither
// read nor write.
func (p *Process) Hangup() {
	_ = p.slave.Close()
	_ = p.master.Close()
}

// Close hangs up, and kills the program if it lingers.
func (p *Process) Close() error {
	const limit = 10 * time.Second
	p.Hangup()
	select {
	case <-p.exited:
		return nil
	case <-time.After(grace):
	}
	_ = p.cmd.Process.Kill()
	select {
	case <-p.exited:
		return nil
	case <-time.After(limit):
		return errors.New("the program was killed, but copying its Stdin, Stdout or Stderr has not ended")
	}
}

// ExitCode returns the status that a shell would report: 128 plus the signal's number for a
// program that a signal ended.
func ExitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok {
		return StatusCode(status)
	}
	return state.ExitCode()
}

// StatusCode is [ExitCode] for the result of a system call.
func StatusCode(status syscall.WaitStatus) int {
	if status.Signaled() {
		return 128 + int(status.Signal())
	}
	return status.ExitStatus()
}
