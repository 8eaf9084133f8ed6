// Package script runs the plain-text UI tests of flipbook test. docs/scripts.md defines the format.
package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/internal/input"
)

// MaxBytes is the size of the largest script.
const MaxBytes = 1 << 20

// Options are what the scripts of one run share.
type Options struct {
	Width, Height int           // until a script sets the size
	Timeout       time.Duration // of each wait, until a script sets another
	Update        bool          // write goldens rather than compare
	Log           io.Writer     // is told of each golden written
	Claims        *goldenfile.Claims
}

// A step is a line of a script, ready to run.
type step struct {
	line int
	name string
	act  action
}

type action func(*runner) error

// Run runs the script at path, having read all of it first. An error names the file and the line.
func Run(ctx context.Context, path string, options Options) (err error) {
	steps, err := load(path)
	if err != nil {
		return err
	}
	r := &runner{Options: options, ctx: ctx, path: path}
	defer func() { err = errors.Join(err, r.stop()) }()
	for _, s := range steps {
		if s.name == "run" {
			if err := r.finish(); err != nil {
				return err
			}
		}
		r.where = fmt.Sprintf("%s:%d", path, s.line)
		r.checked = r.checked || isCheck(s.name)
		if err := r.at(r.where, s.act(r)); err != nil {
			return err
		}
	}
	return r.finish()
}

// isCheck reports whether a command fails unless the program does something.
func isCheck(name string) bool {
	return strings.HasPrefix(name, "wait") || strings.HasPrefix(name, "golden") || name == "click"
}

func load(path string) ([]step, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s: the script is larger than the limit of %d MiB", path, MaxBytes>>20)
	}

	var steps []step
	started := false
	text := input.PasteOf(strings.TrimPrefix(string(data), "\ufeff")).Text // for its line ends
	for i, line := range strings.Split(text, "\n") {
		name, arg := cutWord(line)
		name = strings.ToLower(name)
		var act action
		switch c, known := commands[name]; {
		case !utf8.ValidString(line) || strings.ContainsRune(line, 0):
			err = errors.New("this is not UTF-8 text: save the script as UTF-8")
		case name == "" || name[0] == '#':
			continue
		case !known:
			err = fmt.Errorf("unknown command %.40q: want one of %s", name, strings.Join(slices.Sorted(maps.Keys(commands)), ", "))
		case c.needsProgram && !started:
			err = fmt.Errorf("%s needs a program: put a run line before it", name)
		default:
			if act, err = c.parse(arg); err != nil {
				err = fmt.Errorf("%w (usage: %s)", err, strings.TrimSpace(name+" "+c.usage))
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		steps, started = append(steps, step{i + 1, name, act}), started || name == "run"
	}
	if !started {
		return nil, fmt.Errorf("%s: the script has no run line, so it tests nothing", path)
	}
	return steps, nil
}

// A runner is the state of a script as it runs.
type runner struct {
	Options
	ctx         context.Context
	path, where string
	env         []string
	terminal    []emulator.Option
	program
}

// at puts a file and line before err. After an interrupt it gives that, of which any error is only an effect.
func (r *runner) at(where string, err error) error {
	if err = cmp.Or(context.Cause(r.ctx), err); err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	return nil
}

// goldenDir is goldens/NAME beside the script NAME.EXT.
func (r *runner) goldenDir() string {
	name := filepath.Base(r.path)
	return filepath.Join(filepath.Dir(r.path), "goldens", strings.TrimSuffix(name, filepath.Ext(name)))
}
