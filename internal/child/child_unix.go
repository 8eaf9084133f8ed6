//go:build linux || darwin

package child

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// Signals holds the signals that a script can send, by name.
var Signals = map[string]os.Signal{
	"HUP": unix.SIGHUP, "INT": unix.SIGINT, "QUIT": unix.SIGQUIT, "KILL": unix.SIGKILL, "TERM": unix.SIGTERM,
	"USR1": unix.SIGUSR1, "USR2": unix.SIGUSR2, "STOP": unix.SIGSTOP, "CONT": unix.SIGCONT, "WINCH": unix.SIGWINCH,
}

// Start runs cmd on a new PTY, which becomes whichever of its standard streams are nil.
func Start(cmd *exec.Cmd, options Options) (*Process, error) {
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	if err := p.open(); err != nil {
		return nil, fmt.Errorf("opening a pseudo-terminal: %w", err)
	}
	if err := p.start(options); err != nil {
		return nil, errors.Join(err, p.master.Close(), p.slave.Close())
	}
	endSession := func() {}
	if options.Tethered {
		endSession = tether(cmd.Process.Pid)
	}
	go func() {
		defer endSession()
		_ = cmd.Wait() // the outcome is in cmd.ProcessState
		if !cmd.ProcessState.Success() {
			p.awaitLastWords()
		}
		if options.KillLeftovers {
			killSession(cmd.Process.Pid) // at once, before the number can be reused
		}
		close(p.exited) // first, so that whoever reads io.EOF finds the State
		p.Pause()
	}()
	return p, nil
}

// awaitLastWords waits briefly until no process holds the terminal. Why a program failed may be
// written by one that outlives it, as the runtime's keeper does.
func (p *Process) awaitLastWords() {
	const step, limit = 10, 500 // milliseconds
	_ = p.slave.Close()
	for waited, held := 0, true; held && waited < limit; waited += step {
		held = false
		_ = control(p.master, func(fd int) error { // fails after a hangup
			ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd)}}, step)
			held = ready <= 0
			return nil
		})
	}
}

// open makes the PTY. Its slave stays open here too, or a program that closed its streams and
// later opened /dev/tty would seem to have ended.
func (p *Process) open() error {
	blocking, slave, err := pty.Open()
	if err != nil {
		return err
	}
	defer blocking.Close()
	// Package pty leaves the master in blocking mode, in which nothing can interrupt a Read.
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return errors.Join(err, slave.Close())
	}
	if err := unix.SetNonblock(fd, true); err != nil {
		return errors.Join(err, slave.Close(), unix.Close(fd))
	}
	p.master, p.slave = os.NewFile(uintptr(fd), blocking.Name()), slave
	return nil
}

func (p *Process) start(options Options) error {
	termios, err := settingsOf(cmp.Or(options.Like, p.master))
	if err != nil {
		return err
	}
	termios.Iflag |= unix.IUTF8 // so that Backspace erases a whole character
	p.initial = *termios
	set := func(fd int) error { return unix.IoctlSetTermios(fd, setTermios, termios) }
	if err := errors.Join(control(p.master, set), p.Resize(options.Size)); err != nil {
		return err
	}

	cmd := p.cmd
	var attrs syscall.SysProcAttr
	if cmd.SysProcAttr != nil {
		attrs = *cmd.SysProcAttr
	}
	attrs.Setsid, attrs.Setctty, attrs.Ctty = true, true, -1
	if cmd.Stdin == nil {
		cmd.Stdin, attrs.Ctty = p.slave, 0
	}
	if cmd.Stdout == nil {
		cmd.Stdout, attrs.Ctty = p.slave, 1
	}
	if cmd.Stderr == nil {
		cmd.Stderr, attrs.Ctty = p.slave, 2
	}
	if attrs.Ctty < 0 {
		cmd.ExtraFiles = append(cmd.ExtraFiles, p.slave)
		attrs.Ctty = 2 + len(cmd.ExtraFiles)
	}
	cmd.SysProcAttr = &attrs
	cmd.WaitDelay = cmp.Or(cmd.WaitDelay, time.Second) // a leftover process may hold a pipe open
	return startWithSignals(cmd)
}

var catchingSignals sync.Mutex

// startWithSignals starts cmd able to get its terminal's signals, even if this process ignores them,
// as under nohup or in the background. A child inherits a signal that is ignored, but not one that is caught.
func startWithSignals(cmd *exec.Cmd) error {
	catchingSignals.Lock()
	defer catchingSignals.Unlock()
	for _, sig := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(sig) {
			dropped := make(chan os.Signal, 1)
			signal.Notify(dropped, sig)
			defer signal.Ignore(sig)
		}
	}
	return cmd.Start()
}

// control calls f with the descriptor of file, which cannot be closed meanwhile.
func control(file *os.File, f func(fd int) error) error {
	conn, err := file.SyscallConn()
	if err != nil {
		return err
	}
	var inner error
	if err := conn.Control(func(fd uintptr) { inner = f(int(fd)) }); err != nil {
		return err
	}
	return inner
}

// Read reads the program's output. It returns io.EOF when the program has exited and all that it
// wrote has been read, even if another process still holds the terminal, and after Close.
func (p *Process) Read(b []byte) (int, error) {
	const maxBuffered = 1 << 20 // more than a PTY holds, so the rest is a leftover's
	n, err := p.master.Read(b)
	// macOS takes the terminal from a program that is exiting before it reports the exit.
	revoked := !errors.Is(err, os.ErrDeadlineExceeded) && !errors.Is(err, os.ErrClosed)
	if errors.Is(err, os.ErrDeadlineExceeded) && p.drained < maxBuffered {
		_ = control(p.master, func(fd int) error {
			n, err = unix.Read(fd, b)
			return nil
		})
		p.drained += n
	}
	if n > 0 {
		return n, nil
	}
	if revoked {
		<-p.exited
	}
	return 0, io.EOF
}

// Resize sets the size of the terminal, which sends SIGWINCH to its foreground processes.
func (p *Process) Resize(size Size) error {
	clamp := func(n int) uint16 { return uint16(min(n, 1<<16-1)) }
	return control(p.master, func(fd int) error {
		return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{
			Col: clamp(size.Width), Row: clamp(size.Height), Xpixel: clamp(size.PixelWidth), Ypixel: clamp(size.PixelHeight),
		})
	})
}

// SizeOf returns the size of a terminal.
func SizeOf(terminal *os.File) (size Size, err error) {
	err = control(terminal, func(fd int) error {
		ws, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ)
		if err == nil {
			size = Size{Width: int(ws.Col), Height: int(ws.Row), PixelWidth: int(ws.Xpixel), PixelHeight: int(ws.Ypixel)}
		}
		return err
	})
	return size, err
}

// HasUnreadInput reports whether input is waiting for the program to read it.
func (p *Process) HasUnreadInput() bool {
	fds := []unix.PollFd{{Events: unix.POLLIN}}
	_ = control(p.slave, func(fd int) error {
		fds[0].Fd = int32(fd)
		_, err := unix.Poll(fds, 0)
		return err
	})
	return fds[0].Revents == unix.POLLIN
}

// Echoes reports whether the terminal shows what is typed, without the program having any part in it.
func (p *Process) Echoes() bool {
	now, err := settingsOf(p.master)
	return err == nil && now.Lflag&unix.ECHO != 0
}

// Interrupts reports whether Ctrl+C sends a signal, and drops the input that has not been read.
func (p *Process) Interrupts() bool {
	now, err := settingsOf(p.master)
	return err == nil && now.Lflag&(unix.ISIG|unix.NOFLSH) == unix.ISIG && now.Cc[unix.VINTR] == 0x03
}

// HoldsPartialLine reports whether input with no line end would lie unwanted: the terminal is
// gathering a line, and no process is waiting in a read for it.
func (p *Process) HoldsPartialLine() bool {
	if now, err := settingsOf(p.master); err != nil || now.Lflag&unix.ICANON == 0 {
		return false
	}
	fd, err := unix.Open(p.slave.Name(), unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd)
	_, err = unix.Read(fd, nil) // Linux lets one reader in at a time, and gives the next EAGAIN
	return err == nil && runtime.GOOS == "linux"
}

type settings = unix.Termios

func settingsOf(terminal *os.File) (s *settings, err error) {
	err = control(terminal, func(fd int) (err error) {
		s, err = unix.IoctlGetTermios(fd, getTermios)
		return err
	})
	return s, err
}

// ChangedSettings describes how the terminal's settings, those of stty, differ from the start.
func (p *Process) ChangedSettings() ([]string, error) {
	now, err := settingsOf(p.master)
	if err != nil {
		return nil, err
	}
	var changes []string
	note := func(changed bool, what string) {
		if changed {
			changes = append(changes, what)
		}
	}
	was := p.initial
	local := (now.Lflag ^ was.Lflag) &^ unix.PENDIN // macOS sets this one by itself
	note(local&unix.ECHO != 0, "echo is off")
	note(local&unix.ICANON != 0, "line editing is off")
	note(local&unix.ISIG != 0, "Ctrl+C sends no signal")
	note(now.Oflag != was.Oflag, "output processing has changed")
	note(changes == nil && (local != 0 || now.Iflag != was.Iflag || now.Cflag != was.Cflag || now.Cc != was.Cc), "stty settings have changed")
	return changes, nil
}
