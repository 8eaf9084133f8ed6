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
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/internal/headless"
	"github.com/flipbook/flipbook/testkit/picture"
	"github.com/flipbook/flipbook/tui/cell"
)

const formatNames = "text, golden, state, json, png or html"

var formats = map[string]func(io.Writer, *emulator.Terminal, cell.Frame) error{
	"text":   func(w io.Writer, _ *emulator.Terminal, f cell.Frame) error { return writeAll(w, []byte(f.Text()+"\n")) },
	"golden": func(w io.Writer, _ *emulator.Terminal, f cell.Frame) error { return writeAll(w, goldenfile.Encode(f)) },
	"state":  func(w io.Writer, t *emulator.Terminal, _ cell.Frame) error { return writeAll(w, t.State()) },
	"json":   func(w io.Writer, _ *emulator.Terminal, f cell.Frame) error { return writeJSON(w, f) },
	"png":    func(w io.Writer, _ *emulator.Terminal, f cell.Frame) error { return picture.PNG(w, f) },
	"html":   func(w io.Writer, _ *emulator.Terminal, f cell.Frame) error { return picture.HTML(w, f) },
}

func writeAll(w io.Writer, data []byte) error {
	_, err := w.Write(data)
	return err
}

type snapshot struct {
	format, wait  string
	out           *output
	size          *size
	timeout, idle *duration
	kittyGraphics bool
}

func setUpSnapshot(flags *flag.FlagSet) func(operands) error {
	s := &snapshot{
		out:     outputFlags(flags, "write to `FILE`, not to standard output"),
		size:    sizeFlag(flags, "a program, or of a recording that gives none"),
		timeout: durationFlag(flags, "timeout", headless.DefaultTimeout, "give up on a program after this `TIME`"),
		idle:    durationFlag(flags, "idle", 0, "stop a program once its screen is still for this `TIME`"),
	}
	flags.StringVar(&s.format, "format", "", "the format's `NAME`: "+formatNames+" (default by -o, or text)")
	flags.StringVar(&s.wait, "wait", "", "stop a program once it shows `TEXT`")
	flags.BoolVar(&s.kittyGraphics, "kitty-graphics", false, "answer a program that asks for kitty graphics")
	return s.run
}

func (s *snapshot) run(ops operands) error {
	if ext := strings.ToLower(strings.TrimPrefix(filepath.Ext(s.out.path), ".")); formats[ext] != nil {
		s.format = cmp.Or(s.format, ext)
	}
	s.format = strings.ToLower(cmp.Or(s.format, "text"))
	if s.out.path == "-" {
		s.out.path = ""
	}
	switch {
	case formats[s.format] == nil:
		return usageErrorf("unknown format %q: want %s", s.format, formatNames)
	case s.format == "png" && s.out.path == "" && term.IsTerminal(int(os.Stdout.Fd())):
		return usageErrorf("a terminal cannot show a PNG: add -o FILE")
	case len(ops.program) == 0 && (s.wait != "" || s.idle.Duration != 0):
		return usageErrorf("--wait and --idle need a program: put -- CMD... after them")
	case len(ops.program) == 0 && s.kittyGraphics:
		return usageErrorf("--kitty-graphics needs a program; a recording's images show without it")
	}
	if err := cmp.Or(ops.checkOneSource("snapshot"), s.out.check()); err != nil {
		return err
	}
	if len(ops.files) == 1 {
		return s.ofFile(ops.files[0])
	}
	return s.ofProgram(ops)
}

func (s *snapshot) ofFile(path string) error {
	file, err := openRecording(path)
	if err != nil {
		return err
	}
	defer file.Close()
	terminal, err := emulator.Replay(file, emulator.ReplaySize(s.size.width, s.size.height))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return s.write(terminal, terminal.PartialFrame())
}

func (s *snapshot) ofProgram(ops operands) error {
	cmd, err := ops.command()
	if err != nil {
		return err
	}
	ctx := untilInterrupted()
	var options []emulator.Option
	if s.kittyGraphics {
		options = append(options, emulator.KittyGraphics())
	}
	session, err := headless.Start(cmd, emulator.New(s.size.width, s.size.height, options...))
	if err != nil {
		return exitError{statusCannotRun, err}
	}
	defer session.Close()
	defer context.AfterFunc(ctx, func() { _ = session.Close() })()

	frame, failure := s.await(session)
	state := session.State()
	if ctx.Err() != nil {
		return exitError{statusInterrupted, context.Cause(ctx)}
	}
	if s.out.exists() && (failure != nil || couldNotStart(state, session.Terminal.Transcript())) {
		fmt.Fprintf(os.Stderr, "flipbook: %s is left as it was. The screen was:\n%s\n", s.out.path, frame.Text())
	} else if err := s.write(session.Terminal, frame); err != nil {
		return err
	}
	switch {
	case failure == nil:
		return exitLike(state)
	case state != nil:
		return fmt.Errorf("the program ended (%v) without showing %q", state, s.wait)
	case s.wait == "" && s.idle.Duration == 0:
		return exitError{statusTimeout, fmt.Errorf("the program was still running after %v: raise --timeout, or stop it with --wait TEXT or --idle TIME", s.timeout)}
	}
	reason, _, _ := strings.Cut(failure.Error(), "\n") // the rest is the screen
	return exitError{statusTimeout, errors.New(reason)}
}

// await returns the screen once it is time for the snapshot, or with an error at the timeout.
func (s *snapshot) await(session *headless.Session) (frame cell.Frame, err error) {
	deadline := time.Now().Add(s.timeout.Duration)
	if s.wait != "" {
		if frame, err = session.WaitText(s.wait, s.timeout.Duration); err != nil {
			return frame, err
		}
		if s.idle.Duration == 0 {
			// The rest of the screen may be on its way. One that never holds still is taken as it is.
			_ = session.WaitIdle(100*time.Millisecond, 500*time.Millisecond)
			if later := session.Terminal.Frame(); later.Contains(s.wait) {
				frame = later
			}
			return frame, nil
		}
	}
	if s.idle.Duration != 0 {
		err = session.WaitIdle(s.idle.Duration, time.Until(deadline).Round(time.Millisecond))
	} else {
		_, err = session.WaitExit(s.timeout.Duration)
	}
	if session.State() != nil {
		return session.Terminal.PartialFrame(), err // an update that will never end shows in time
	}
	return session.Terminal.Frame(), err
}

func (s *snapshot) write(terminal *emulator.Terminal, frame cell.Frame) error {
	var buf bytes.Buffer
	if err := formats[s.format](&buf, terminal, frame); err != nil {
		return err
	}
	if s.out.path == "" {
		_, err := buf.WriteTo(os.Stdout)
		return err
	}
	return s.out.write(buf.Bytes())
}
