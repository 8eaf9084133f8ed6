package script

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/headless"
)

// inert matches the parts of a shell command in which ; & | ( do not join commands.
var inert = regexp.MustCompile(`'[^']*'|"(?:\\.|[^"\\])*"|\\.|[<>]&|>\||\s#.*`)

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
		if match := programName.FindStringSubmatch(arg); match != nil {
			if _, missing := errors.AsType[*exec.ExitError](r.shell(`command -v "$0"`, match[1]).Run()); missing {
				return fmt.Errorf("there is no program %q", match[1])
			}
		}
		chain, err := newChain(arg)
		if err != nil {
			return err
		}
		line := shellLine(arg)
		if chain != nil {
			line = chain.shellLine()
		}
		session, err := headless.Start(r.shell(line), emulator.New(r.Width, r.Height, r.terminal...))
		if err != nil {
			chain.close()
			return err
		}
		release := context.AfterFunc(r.ctx, func() { _ = session.Close() })
		r.program = program{session: session, chain: chain, command: arg, startedAt: r.where, release: release}
		return nil
	}, nil
}

// A program is what the latest run line started.
type program struct {
	session            *headless.Session
	chain              *chain // nil for any other command
	command, startedAt string
	checked            bool        // a line has waited for something of it
	release            func() bool // stops the script's context from closing the session
}

// finish stops the program, if there is one, and returns an error unless it was seen to work.
func (r *runner) finish() error {
	if r.session == nil {
		return nil
	}
	var err error
	if !r.checked {
		if _, err = r.session.WaitExit(r.Timeout); err != nil {
			err = fmt.Errorf("no line checks this program, so it must exit by itself: %w", err)
		}
	}
	if err == nil {
		err = r.checkProgram(r.session.Verdict(r.Timeout))
	}
	err = r.at(r.startedAt, err)
	return errors.Join(err, r.stop())
}

// complaint matches what dash and bash say of a command that they cannot run.
var complaint = regexp.MustCompile(`\b(?:ba|da)?sh: (?:(?:line )?1: )?(.+?): (?:(?:command )?not found|No such file or directory|Permission denied|cannot execute)`)

// checkProgram puts the session's verdict in a script's terms, and adds what the shell's status hides:
// a program that could not start, or that failed early in a chain.
func (r *runner) checkProgram(verdict error) error {
	state := r.session.State()
	if errors.Is(verdict, headless.ErrFailed) {
		return fmt.Errorf("%w\nif it should end so, add the line wait-exit %d", verdict, child.ExitCode(state))
	}
	failureExpected := state != nil && !state.Success()
	noShell := shellLine(r.command) != r.command && !strings.Contains(r.command, "sh -c")
	if verdict != nil || failureExpected || noShell {
		return verdict
	}
	joined := r.command
	if !strings.Contains(joined, "sh -c") {
		joined = inert.ReplaceAllString(joined, "")
	}
	for _, match := range complaint.FindAllStringSubmatch(r.session.Terminal.Transcript(), -1) {
		// One that was typed into a shell under test is no fault, nor one that has an alternative.
		if strings.Contains(r.command, filepath.Base(match[1])) && !strings.Contains(joined, "||") {
			return r.session.Explain(fmt.Errorf("the shell could not run %q", match[1]))
		}
	}
	if r.chain != nil {
		if err := r.chain.check(r.session.Caused); err != nil {
			return r.session.Explain(err)
		}
	}
	return nil
}

func (r *runner) stop() error {
	p := r.program
	r.program = program{}
	if p.session == nil {
		return nil
	}
	p.release()
	defer p.chain.close()
	return p.session.Close()
}
