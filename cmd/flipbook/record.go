package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/child"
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
		file, err := out.create()
		if err != nil {
			return err
		}
		r := recorder{fallback: child.Size{Width: fallback.width, Height: fallback.height}}
		state, err := r.record(cmd, file)
		return cmp.Or(err, file.Close(), exitLike(state))
	}
}

// A recorder stands between our terminal, if we have one, and the program's.
type recorder struct {
	terminal *os.File
	found    *term.State // its settings
	fallback child.Size
}

func (r *recorder) size() child.Size {
	if size, err := child.SizeOf(r.terminal); err == nil && size.Width > 0 && size.Height > 0 {
		return size
	}
	return r.fallback
}

func (r *recorder) record(cmd *exec.Cmd, file io.Writer) (*os.ProcessState, error) {
	if r.terminal = os.Stdin; !term.IsTerminal(int(os.Stdin.Fd())) {
		cmd.Stdin = os.Stdin                // as in ls | flipbook record -o FILE -- less
		r.terminal, _ = os.Open("/dev/tty") // nil if we have none
	}
	if r.terminal != nil {
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		cmd.Path, cmd.Args = self, append([]string{self, leadCommand}, cmd.Args...)
	}
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, child.Signals["WINCH"], child.JobStopped, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // which would leave the terminal raw
	defer signal.Stop(signals)

	size := r.size()
	process, err := child.Start(cmd, child.Options{Size: size, Like: r.terminal})
	if err != nil {
		return nil, exitError{statusCannotRun, err}
	}
	defer process.Close()
	if r.terminal != nil {
		if err := r.makeRaw(); err != nil {
			return nil, err
		}
		defer r.restore()
		go func() { _, _ = io.Copy(process, r.terminal) }() // lasts until we exit
	}
	recording := capture.NewWriter(file, size)
	err = r.relay(process, recording, size, signals)
	if failure := recording.Close(); failure != nil {
		err = errors.Join(err, fmt.Errorf("the capture is incomplete: %w", failure))
	}
	return process.State(), errors.Join(err, process.Close())
}

func (r *recorder) makeRaw() error {
	found, err := term.MakeRaw(int(r.terminal.Fd()))
	if err == nil {
		r.found = found
	}
	return err
}

func (r *recorder) restore() { _ = term.Restore(int(r.terminal.Fd()), r.found) }

// relay shows and records the program's output, and passes on signals, until the program has exited.
func (r *recorder) relay(process *child.Process, recording *capture.Writer, size child.Size, signals <-chan os.Signal) error {
	shown := make(chan error, 1)
	show := func() {
		_, err := io.Copy(io.MultiWriter(ignoreErrors{recording}, os.Stdout), process)
		shown <- err
	}
	followSize := func() {
		if now := r.size(); now != size {
			size = now
			_ = recording.Resize(size) // Close returns the error too
			_ = process.Resize(size)
		}
	}
	go show()
	for stopped := false; ; {
		select {
		case sig := <-signals:
			switch {
			case sig == child.Signals["WINCH"]:
				followSize()
			case sig == child.JobStopped && r.terminal != nil:
				stopped = true
				process.Pause() // what it wrote to hand back the terminal must show first
			default:
				_ = process.Signal(sig) // fails only if it has just exited
			}
		case err := <-shown:
			if err != nil || !stopped {
				return err
			}
			r.restore()
			if err := errors.Join(child.Suspend(), r.makeRaw()); err != nil {
				return err
			}
			stopped = false
			followSize()
			process.Resume()
			go show()
		}
	}
}

// leadCommand is how record runs flipbook again, to stand above the program as a shell would.
const leadCommand = "_lead"

func lead(program []string) error {
	status, err := child.LeadJob(exec.Command(program[0], program[1:]...))
	if err != nil {
		status = statusCannotRun
	}
	return exitError{status, err}
}

// ignoreErrors keeps a full disk from ending the program that is being recorded.
type ignoreErrors struct{ io.Writer }

func (w ignoreErrors) Write(p []byte) (int, error) {
	_, _ = w.Writer.Write(p)
	return len(p), nil
}
