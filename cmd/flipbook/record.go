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
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, child.Signals["WINCH"], os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // which would leave the terminal raw
	defer signal.Stop(signals)

	size := r.size()
	process, err := child.Start(cmd, child.Options{Size: size, Like: r.terminal})
	if err != nil {
		return nil, exitError{statusCannotRun, err}
	}
	defer process.Close()
	if r.terminal != nil {
		fd := int(r.terminal.Fd())
		found, err := term.MakeRaw(fd)
		if err != nil {
			return nil, err
		}
		defer func() { _ = term.Restore(fd, found) }()
		go func() { _, _ = io.Copy(process, r.terminal) }() // lasts until we exit
	}

	recording := capture.NewWriter(file, size)
	shown := make(chan error, 1)
	go func() {
		_, err := io.Copy(io.MultiWriter(ignoreErrors{recording}, os.Stdout), process)
		shown <- err
	}()
	for {
		select {
		case sig := <-signals:
			if sig != child.Signals["WINCH"] {
				_ = process.Signal(sig) // fails only if it has just exited
			} else if now := r.size(); now != size {
				size = now
				_ = recording.Resize(size) // Close returns the error too
				_ = process.Resize(size)
			}
		case err := <-shown:
			if failure := recording.Close(); failure != nil {
				err = errors.Join(err, fmt.Errorf("the capture is incomplete: %w", failure))
			}
			return process.State(), errors.Join(err, process.Close())
		}
	}
}

// ignoreErrors keeps a full disk from ending the program that is being recorded.
type ignoreErrors struct{ io.Writer }

func (w ignoreErrors) Write(p []byte) (int, error) {
	_, _ = w.Writer.Write(p)
	return len(p), nil
}
