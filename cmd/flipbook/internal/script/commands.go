package script

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/condition"
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/sixel"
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
	"wait":        {"TEXT", true, parseWait},
	"wait-gone":   {"TEXT", true, parseWaitGone},
	"wait-images": {"[COUNT]", true, parseWaitImages},
	"wait-idle":   {"[TIME]", true, parseWaitIdle},
	"wait-exit":   {"[STATUS]", true, parseWaitExit},
	"golden":      {"NAME", true, parseGolden},
	"restored":    {"", true, parseRestored},

	"kitty-graphics":  {"", false, parseKittyGraphics},
	"golden-tolerant": {"NAME", true, parseTolerantGolden},
}

// settleTime is how long a screen must stay the same to be taken for finished.
const settleTime = 300 * time.Millisecond

func parseResize(arg string) (action, error) {
	width, height, err := ParseSize(uncommented(arg))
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
	limit, err := ParseDuration(uncommented(arg))
	return func(r *runner) error {
		r.Timeout = limit
		return nil
	}, err
}

func parseKittyGraphics(arg string) (action, error) {
	return func(r *runner) error {
		r.terminal = []emulator.Option{emulator.KittyGraphics()}
		return nil
	}, expectEnd(arg)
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

func parseSignal(arg string) (action, error) {
	sig, ok := child.Signals[strings.TrimPrefix(strings.ToUpper(uncommented(arg)), "SIG")]
	if !ok {
		return nil, fmt.Errorf("unknown signal %q: want one of %s", arg, strings.Join(slices.Sorted(maps.Keys(child.Signals)), ", "))
	}
	return func(r *runner) error { return r.session.Signal(sig) }, nil
}

func parseWait(arg string) (action, error) {
	text, err := parseText(arg)
	return func(r *runner) error {
		_, err := r.session.WaitText(text, r.Timeout)
		return err
	}, err
}

func parseWaitGone(arg string) (action, error) {
	text, err := parseText(arg)
	return func(r *runner) error {
		_, err := r.session.Wait(condition.Lacks(text), r.Timeout)
		return err
	}, err
}

func parseWaitImages(arg string) (action, error) {
	want := sixel.AnyImage()
	if arg = uncommented(arg); arg != "" {
		count, err := parseNumber(arg, emulator.MaxCells)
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
	quiet, err := ParseDuration(cmp.Or(uncommented(arg), settleTime.String()))
	return func(r *runner) error { return r.session.WaitIdle(quiet, r.Timeout) }, err
}

func parseWaitExit(arg string) (action, error) {
	status, err := parseNumber(cmp.Or(uncommented(arg), "0"), 255)
	return func(r *runner) error {
		return r.session.CheckExit(status, r.Timeout)
	}, err
}

func parseRestored(arg string) (action, error) {
	return func(r *runner) error { return r.session.CheckRestored(r.Timeout) }, expectEnd(arg)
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
	if err := r.checkProgram(r.session.CheckAlive()); err != nil {
		return fmt.Errorf("no golden is written of a program that failed: %w", err)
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
	_, err = r.session.WaitSteady(cell.Condition{
		Want:  "the golden " + path,
		Check: func(frame cell.Frame) error { return compare(golden, frame) },
	}, r.Timeout)
	return err
}
