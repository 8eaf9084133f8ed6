package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/flipbook/flipbook/cmd/flipbook/internal/job"
	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/jobcontrol"
)

func setUpRecord(flags *flag.FlagSet) func(operands) error {
	out := outputFlags(flags, "write the capture to `FILE`")
	fallback := sizeFlag(flags, "the program when there is no terminal")
	return func(ops operands) error {
		if out.path == "" || out.path == "-" || len(ops.files) > 0 || len(ops.program) == 0 {
			return usageErrorf("record takes -o FILE -- CMD...")
		}
		cmd, err := ops.command()
		if err != nil {
			return err
		}
		file, err := out.stream()
		if err != nil {
			return err
		}
		defer file.Discard()
		r := recorder{fallback: child.Size{Width: fallback.width, Height: fallback.height}}
		state, err := r.record(cmd, file)
		return cmp.Or(err, exitLike(state))
	}
}

var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// A recorder stands between our terminal, if we have one, and the program's.
type recorder struct {
	terminal *os.File
	found    *term.State   // its settings, while it is raw
	taken    chan struct{} // told each time that it is made raw
	stopping context.Context
	fallback child.Size
	screen   io.Writer
	output   head // of the program's output
}

func (r *recorder) size() child.Size {
	if size, err := child.SizeOf(r.terminal); err == nil && size.Width > 0 && size.Height > 0 {
		return size
	}
	return r.fallback
}

func (r *recorder) record(cmd *exec.Cmd, file stream) (*os.ProcessState, error) {
	if r.terminal = os.Stdin; !term.IsTerminal(int(os.Stdin.Fd())) {
		cmd.Stdin = os.Stdin                // as in ls | flipbook record -o FILE -- less
		r.terminal, _ = os.Open("/dev/tty") // nil if we have none
	}
	stopping, release := signal.NotifyContext(context.Background(), stopSignals...)
	defer release()
	r.stopping, r.taken = stopping, make(chan struct{}, 1)
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, child.Signals["WINCH"], child.Signals["CONT"], job.Stopped)
	signal.Notify(signals, stopSignals...)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // which would leave the terminal raw
	defer signal.Stop(signals)
	defer func() {
		if stopping.Err() != nil {
			exitSoon(statusInterrupted) // an error message could be stuck too
		}
	}()

	start := child.Start
	if r.terminal != nil {
		start = job.Start
		if jobcontrol.AwaitForeground(stopping, int(r.terminal.Fd())) != nil {
			return nil, exitError{status: statusInterrupted}
		}
	}
	size := r.size()
	process, err := start(cmd, child.Options{Size: size, Like: r.terminal})
	if err != nil {
		return nil, exitError{statusCannotRun, err}
	}
	defer process.Close()
	if r.terminal != nil {
		if err := r.makeRaw(); err != nil {
			return nil, err
		}
		defer r.restore()
		jobcontrol.FailReadsInBackground()
		go func() { // lasts until we exit
			for range r.taken {
				_, _ = io.Copy(process, r.terminal)
			}
		}()
	}
	recording := capture.NewWriter(&impatient{w: file, stopping: stopping}, capture.Size(size))
	r.screen = io.MultiWriter(&r.output, &impatient{w: os.Stdout, stopping: stopping})
	err = r.relay(process, recording, size, signals)
	failure := recording.Close()
	if failure == nil && !couldNotStart(process.State(), string(r.output)) {
		failure = file.Commit()
	}
	if failure != nil {
		err = errors.Join(err, fmt.Errorf("the capture is incomplete, and has replaced no file: %w", failure))
	}
	return process.State(), errors.Join(err, process.Close())
}

func (r *recorder) makeRaw() error {
	found, err := term.MakeRaw(int(r.terminal.Fd()))
	if err != nil {
		return err
	}
	r.found = cmp.Or(r.found, found)
	select {
	case r.taken <- struct{}{}:
	default:
	}
	return nil
}

// restore leaves the settings alone if the shell has the terminal.
func (r *recorder) restore() {
	if fd := int(r.terminal.Fd()); r.found != nil && !jobcontrol.InBackground(fd) {
		_ = term.Restore(fd, r.found)
	}
	r.found = nil
}

// retake makes the terminal raw after a stop. If the shell kills the job instead, we stay in the background
// so that the program can end. It may not, and fg sends a running job no signal, so again says when to look.
func (r *recorder) retake() (again <-chan time.Time) {
	if r.terminal == nil {
		return nil
	}
	if jobcontrol.AwaitForeground(r.stopping, int(r.terminal.Fd())) != nil {
		return time.After(cleanUpTime / 4)
	}
	_ = r.makeRaw() // fails if the terminal has gone, which SIGHUP tells the program
	return nil
}

// relay shows and records the program's output, and passes on signals, until the program has exited.
func (r *recorder) relay(process *child.Process, recording *capture.Writer, size child.Size, signals <-chan os.Signal) error {
	shown := make(chan error, 1)
	show := func() {
		_, err := io.Copy(tee{recording, r.screen}, process)
		shown <- err
	}
	followSize := func() {
		if now := r.size(); now != size {
			size = now
			_ = recording.Resize(capture.Size(size)) // Close returns the error too
			_ = process.Resize(size)
		}
	}
	go show()
	var again <-chan time.Time
	for stopped := false; ; {
		select {
		case sig := <-signals:
			switch {
			case sig == child.Signals["WINCH"]:
				followSize()
			case sig == child.Signals["CONT"]:
				again = time.After(0)
			case sig == job.Stopped && r.terminal != nil:
				stopped = true
				process.Pause() // what it wrote to hand back the terminal must show first
			default:
				_ = process.Signal(sig) // fails only if it has just exited
			}
		case <-again:
			again = r.retake()
			followSize()
		case err := <-shown:
			if err != nil || !stopped {
				return err
			}
			r.restore()
			if err := jobcontrol.Suspend(); err != nil {
				return err
			}
			again = r.retake()
			stopped = false
			followSize()
			process.Resume()
			go show()
		}
	}
}

// A tee records and shows output. Neither a full disk nor a screen that is stuck ends the program.
type tee struct{ recording, screen io.Writer }

func (t tee) Write(p []byte) (int, error) {
	_, _ = t.recording.Write(p) // its Close returns the error too
	if _, err := t.screen.Write(p); err != nil && !errors.Is(err, errStuck) {
		return 0, err
	}
	return len(p), nil
}

var errStuck = errors.New("nothing is reading it")

// An impatient writer gives up for good on a write that takes cleanUpTime once we are stopping, as one
// to a full pipe would.
type impatient struct {
	w        io.Writer
	stopping context.Context
	stuck    bool
}

func (w *impatient) Write(p []byte) (int, error) {
	if w.stuck {
		return 0, errStuck
	}
	done := make(chan error, 1)
	go func(p []byte) {
		_, err := w.w.Write(p)
		done <- err
	}(bytes.Clone(p))
	var deadline <-chan time.Time
	for stopping := w.stopping.Done(); ; {
		select {
		case err := <-done:
			if err != nil {
				return 0, err
			}
			return len(p), nil
		case <-stopping:
			stopping, deadline = nil, time.After(cleanUpTime)
		case <-deadline:
			w.stuck = true
			return 0, errStuck
		}
	}
}
