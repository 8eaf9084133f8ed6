package script

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/headless"
)

// parseShell returns no statements for a command that does not parse, so that the shell names the mistake.
func parseShell(command string) *syntax.File {
	parsed, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(command), "")
	if err != nil {
		return &syntax.File{}
	}
	return parsed
}

// shellOnly is the commands of the shell that are not programs too.
var shellOnly = strings.Fields(". : alias cd command eval exec exit export hash read readonly set times trap type ulimit umask unset wait")

// loneProgram returns where the name of the program starts, in a command that runs one and nothing else.
func loneProgram(parsed *syntax.File) (at uint, ok bool) {
	if len(parsed.Stmts) != 1 || parsed.Stmts[0].Negated || parsed.Stmts[0].Background {
		return 0, false
	}
	call, ok := parsed.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 || slices.Contains(shellOnly, nameOf(call)) {
		return 0, false
	}
	return call.Args[0].Pos().Offset(), true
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
		line, parsed := arg, parseShell(arg)
		if at, lone := loneProgram(parsed); lone { // so that signals reach it and not the shell
			line = arg[:at] + "exec " + arg[at:]
		}
		chain, err := newChain(line)
		if err != nil {
			return err
		}
		if chain != nil {
			line = chain.shellLine()
		}
		session, err := headless.Start(r.shell(line), emulator.New(r.Width, r.Height, r.terminal...))
		if err != nil {
			chain.close()
			return err
		}
		release := context.AfterFunc(r.ctx, func() { _ = session.Close() })
		r.program = program{session: session, chain: chain, command: arg, heedsComplaints: heedsComplaints(arg, parsed), startedAt: r.where, release: release}
		return nil
	}, nil
}

// A program is what the latest run line started.
type program struct {
	session            *headless.Session
	chain              *chain // nil for any other command
	command, startedAt string
	heedsComplaints    bool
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

// complaint matches what dash and bash say of a command that they cannot run, or a file that they cannot open for it.
var complaint = regexp.MustCompile(`\b(?:ba|da)?sh: (?:(?:line )?1: )?(?:cannot (?:open|create) (.+?): |` +
	`(.+?): (?:(?:command )?not found|No such file or directory|Permission denied|cannot execute))`)

// checkProgram puts the session's verdict in a script's terms, and adds what the shell's status hides:
// a program that could not start, or that failed early in a chain.
func (r *runner) checkProgram(verdict error) error {
	status := 0 // which the script has expected or caused, if the verdict is good
	if state := r.session.State(); state != nil {
		status = child.ExitCode(state)
	}
	switch {
	case errors.Is(verdict, headless.ErrFailed):
		return fmt.Errorf("%w\nif it should end so, add the line wait-exit %d", verdict, status)
	case verdict != nil:
		return verdict
	}
	err := r.checkComplaints(status)
	if err == nil && r.chain != nil {
		err = r.chain.check(func(of int) bool { return of == status || r.session.Caused(of) })
	}
	if err != nil {
		return r.session.Explain(err)
	}
	return nil
}

// checkComplaints returns an error if the screen shows that the shell could not run a part of the command,
// unless the status with which that ended may be for it.
func (r *runner) checkComplaints(status int) error {
	if !r.heedsComplaints {
		return nil
	}
	for _, match := range complaint.FindAllStringSubmatch(r.session.Terminal.Transcript(), -1) {
		name, forIt := match[1]+match[2], status == 126 || status == 127
		if !strings.HasSuffix(match[0], "not found") { // it may be a redirection
			forIt = forIt || status == 1 || status == 2
		}
		verb := "run"
		if match[1] != "" {
			verb = "open"
		}
		if !forIt && strings.Contains(r.command, filepath.Base(name)) { // one that was typed into a shell under test is no fault
			return fmt.Errorf("the shell could not %s %q", verb, name)
		}
	}
	return nil
}

// heedsComplaints reports whether a shell runs the parts of a command, with no alternative for one that is missing.
func heedsComplaints(command string, parsed *syntax.File) bool {
	if strings.Contains(command, "sh -c") { // whose script is only a word to the parser
		return !strings.Contains(command, "||")
	}
	_, lone := loneProgram(parsed)
	return !lone && !has(parsed, func(n syntax.Node) bool {
		pair, ok := n.(*syntax.BinaryCmd)
		return ok && pair.Op == syntax.OrStmt
	})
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
