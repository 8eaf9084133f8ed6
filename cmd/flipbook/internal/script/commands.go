package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/condition"
	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/internal/headless"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui/cell"
)

var commands = map[string]struct {
	usage        string
	needsProgram bool
	parse        func(arg string) (action, error)
}{
	"size":        {"COLSxROWS", false, parseResize},
	"resize":      {"COLSxROWS", false, parseResize},
	"timeout":     {"TIME", false, parseTimeout},
	"env":         {"NAME=TEXT", false, parseEnv},
	"run":         {"COMMAND", false, parseRun},
	"type":        {"TEXT", true, parseType},
	"paste":       {"TEXT", true, parsePaste},
	"press":       {"KEY...", true, parsePress},
	"click":       {`TEXT, or click "TEXT" [BUTTON], or click COL ROW [BUTTON]`, true, parseClick},
	"scroll":      {"COL ROW up|down|left|right [TICKS]", true, parseScroll},
	"signal":      {"NAME", true, parseSignal},
	"wait":        {"TEXT", true, parseWait(condition.Shows)},
	"wait-gone":   {"TEXT", true, parseWait(condition.Lacks)},
	"wait-images": {"[COUNT]", true, parseWaitImages},
	"wait-idle":   {"[TIME]", true, parseWaitIdle},
	"wait-exit":   {"[STATUS]", true, parseWaitExit},
	"golden":      {"NAME", true, parseGolden},
	"restored":    {"", true, parseRestored},

	"golden-tolerant": {"NAME", true, parseTolerantGolden},
}

// settleTime is how long a screen must stay the same to be taken for finished.
const settleTime = 300 * time.Millisecond

func parseResize(arg string) (action, error) {
	width, height, err := headless.ParseSize(uncommented(arg))
	return func(r *runner) error {
		if r.Width, r.Height = width, height; r.session == nil {
			return nil
		}
		// Some programs, such as less, miss a resize that comes just as they finish drawing.
		_ = r.session.WaitIdle(50*time.Millisecond, 500*time.Millisecond)
		return r.session.Resize(width, height)
	}, err
}

func parseTimeout(arg string) (action, error) {
	limit, err := headless.ParseDuration(uncommented(arg))
	return func(r *runner) error {
		r.Timeout = limit
		return nil
	}, err
}

var assignment = regexp.MustCompile(`^(\w+)=(.*)`)

func parseEnv(arg string) (action, error) {
	match := assignment.FindStringSubmatch(arg)
	if match == nil {
		return nil, fmt.Errorf("%q sets no variable", arg)
	}
	var value string
	var err error
	if text := match[2]; text != "" && text != `""` && text != "''" {
		value, err = parseText(text)
	}
	return func(r *runner) error {
		r.env = append(r.env, match[1]+"="+value)
		return nil
	}, err
}

// inert matches the parts of a shell command in which ; & | ( do not join commands.
var inert = regexp.MustCompile(`'[^']*'|"(?:\\.|[^"\\])*"|\\.|[<>]&|\s#.*`)

// shellLine makes the shell become a lone program, so that signals reach that and not the shell.
func shellLine(command string) string {
	switch {
	case strings.ContainsAny(inert.ReplaceAllString(command, ""), ";&|("), strings.HasPrefix(command, "exec "):
		return command
	case assignment.MatchString(command):
		return "exec env " + command
	}
	return "exec " + command
}

// programName matches a command's first word, unless it needs the shell to make sense of it.
var programName = regexp.MustCompile(`^([\w./-]+)(\s+[^\s(]|\s*$)`)

func (r *runner) shell(args ...string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", append([]string{"-c"}, args...)...)
	cmd.Dir = filepath.Dir(r.path)
	cmd.Env = append(cmd.Environ(), r.env...)
	return cmd
}

func parseRun(arg string) (action, error) {
	if uncommented(arg) == "" {
		return nil, errors.New("the command is missing")
	}
	return func(r *runner) error {
		if err := r.stop(); err != nil {
			return err
		}
		// The shell's own complaint would put the program's name on the screen, for a wait to find.
		if match := programName.FindStringSubmatch(arg); match != nil {
			if _, missing := errors.AsType[*exec.ExitError](r.shell(`command -v "$0"`, match[1]).Run()); missing {
				return fmt.Errorf("there is no program %q", match[1])
			}
		}
		session, err := headless.Start(r.shell(shellLine(arg)), vt.New(r.Width, r.Height))
		if r.exitChecked = false; err == nil {
			r.session, r.release = session, context.AfterFunc(r.ctx, func() { _ = session.Close() })
		}
		return err
	}, nil
}

func parseSignal(arg string) (action, error) {
	sig, ok := child.Signals[strings.TrimPrefix(strings.ToUpper(uncommented(arg)), "SIG")]
	if !ok {
		return nil, fmt.Errorf("unknown signal %q: want one of %s", arg, strings.Join(slices.Sorted(maps.Keys(child.Signals)), ", "))
	}
	return func(r *runner) error { return r.session.Signal(sig) }, nil
}

func parseWait(about func(text string) cell.Condition) func(string) (action, error) {
	return func(arg string) (action, error) {
		text, err := parseText(arg)
		return func(r *runner) error {
			_, err := r.session.Wait(about(text), r.Timeout)
			return err
		}, err
	}
}

func parseWaitImages(arg string) (action, error) {
	want := sixel.AnyImage()
	if arg = uncommented(arg); arg != "" {
		count, err := parseNumber(arg, vt.MaxCells)
		if err != nil {
			return nil, err
		}
		want = sixel.ImageCount(count)
	}
	return func(r *runner) error {
		_, err := r.session.Wait(want, r.Timeout)
		return err
	}, nil
}

func parseWaitIdle(arg string) (action, error) {
	quiet, err := headless.ParseDuration(cmp.Or(uncommented(arg), settleTime.String()))
	return func(r *runner) error { return r.session.WaitIdle(quiet, r.Timeout) }, err
}

func parseWaitExit(arg string) (action, error) {
	status, err := parseNumber(cmp.Or(uncommented(arg), "0"), 255)
	return func(r *runner) error {
		r.exitChecked = true
		return r.session.CheckExit(status, r.Timeout)
	}, err
}

func parseRestored(arg string) (action, error) {
	return func(r *runner) error { return r.session.CheckRestored() }, expectEnd(arg)
}

// A comparison holds a frame to the contents of a golden file.
type comparison func(golden []byte, frame cell.Frame) error

func parseGolden(arg string) (action, error) { return goldenAction(arg, goldenfile.Compare) }

func parseTolerantGolden(arg string) (action, error) {
	return goldenAction(arg, goldenfile.CompareTolerant)
}

func goldenAction(arg string, compare comparison) (action, error) {
	if !isQuoted(arg) {
		arg = uncommented(arg)
	}
	name, err := parseText(arg)
	if err == nil {
		_, err = goldenfile.SafeName(name)
	}
	return func(r *runner) error {
		path, err := goldenfile.Path(r.goldenDir(), name)
		switch {
		case err != nil:
			return err
		case r.Update:
			return r.writeGolden(path)
		}
		return r.awaitGolden(path, compare)
	}, err
}

func (r *runner) writeGolden(path string) error {
	// An interrupt ends the session, whose screen is then no golden.
	if err := errors.Join(r.session.WaitIdle(settleTime, r.Timeout), r.ctx.Err()); err != nil {
		return err
	}
	if state := r.session.State(); state != nil && !state.Success() && !r.exitChecked {
		return r.session.Explain(fmt.Errorf("no golden is written of a program that failed: if it should, put wait-exit %d first", child.ExitCode(state)))
	}
	frame := r.session.Terminal.Frame()
	if err := r.Claims.Claim(path, r.where, goldenfile.Encode(frame)); err != nil {
		return err
	}
	written, err := goldenfile.Update(path, frame)
	if written {
		fmt.Fprintln(r.Log, "wrote", path)
	}
	return err
}

func (r *runner) awaitGolden(path string, compare comparison) error {
	golden, err := goldenfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the golden %s is missing: run again with %s=1 to write it", path, goldenfile.UpdateEnv)
	}
	if err == nil {
		_, err = goldenfile.Parse(golden) // a damaged file is not worth the wait
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	_, err = r.session.Wait(cell.Condition{
		Want:  "the golden " + path,
		Check: func(frame cell.Frame) error { return compare(golden, frame) },
	}, r.Timeout)
	return err
}
