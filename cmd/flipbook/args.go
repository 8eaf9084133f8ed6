package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/flipbook/flipbook/cmd/flipbook/internal/script"
	"github.com/flipbook/flipbook/internal/child"
)

// operands are the arguments that are not flags.
type operands struct {
	files   []string
	program []string // what follows --
}

// parse takes flags from before, between and after the files.
func parse(flags *flag.FlagSet, args []string) (operands, error) {
	var ops operands
	if i := slices.Index(args, "--"); i >= 0 {
		args, ops.program = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
			return ops, err
		}
		ops.files, args = append(ops.files, flags.Arg(0)), flags.Args()[1:]
	}
}

func (o operands) checkOneSource(command string) error {
	if len(o.files)+min(len(o.program), 1) != 1 {
		return usageErrorf("%s takes either one FILE or -- CMD...", command)
	}
	return nil
}

// command returns the program, having checked that it can be run.
func (o operands) command() (*exec.Cmd, error) {
	if !child.Supported {
		return nil, child.ErrUnsupported
	}
	if _, err := exec.LookPath(o.program[0]); err != nil {
		return nil, exitError{statusCannotRun, err}
	}
	return exec.Command(o.program[0], o.program[1:]...), nil
}

// exitLike returns the error that gives us a program's exit status.
func exitLike(state *os.ProcessState) error {
	if state == nil || state.Success() {
		return nil
	}
	return exitError{status: child.ExitCode(state)}
}

// A size is a flag such as 80x24.
type size struct{ width, height int }

func sizeFlag(flags *flag.FlagSet, of string) *size {
	s := &size{80, 24}
	flags.Var(s, "size", "the `COLSxROWS` of "+of)
	return s
}

func (s *size) String() string { return fmt.Sprintf("%dx%d", s.width, s.height) }

func (s *size) Set(text string) (err error) {
	s.width, s.height, err = script.ParseSize(text)
	return err
}

// A duration is a flag for a time above zero.
type duration struct{ time.Duration }

func durationFlag(flags *flag.FlagSet, name string, value time.Duration, usage string) *duration {
	d := &duration{value}
	flags.Var(d, name, usage)
	return d
}

func (d *duration) Set(text string) (err error) {
	d.Duration, err = script.ParseDuration(text)
	return err
}

func openRecording(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(path)
}
