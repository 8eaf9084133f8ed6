package script

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strings"
	"syscall"

	"mvdan.cc/sh/v3/syntax"
)

// A chain is a command with programs whose statuses the shell would not give. Not every sh has
// pipefail, so they write them to a file.
type chain struct {
	command  string
	stages   []stage // in the order of the text
	statuses string  // the file's path
}

// A stage is a part of a chain that notes its status.
type stage struct {
	span
	role
}

// A span is a part of a command, in bytes.
type span struct{ from, to uint }

// A role is what the place of a statement means for its status.
type role struct {
	lost    bool // nothing will show the status, or look at it
	feeds   bool // it writes to a pipe
	reads   bool // it reads one, so its end excuses the writers
	andList span // the run of && that it is in, if any
}

// asksOnly matches the shell's own commands whose status is an answer, and no failure.
var asksOnly = regexp.MustCompile(`^(\w+=\S*\s+)*(read|wait|test|\[|false|command -v)(\s|$)`)

// newChain returns nil if no status would be lost.
func newChain(command string) (*chain, error) {
	c := chain{command: command}
	// A command that does not parse is left for the shell to name the mistake.
	if parsed, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(command), ""); err == nil {
		c.addList(parsed.Stmts, role{})
	}
	if len(c.stages) == 0 {
		return nil, nil
	}
	file, err := os.CreateTemp("", "flipbook-statuses-")
	if err != nil {
		return nil, err
	}
	c.statuses = file.Name()
	return &c, file.Close()
}

func spanOf(s *syntax.Stmt) span {
	if s.Semicolon.IsValid() {
		return span{s.Pos().Offset(), s.Semicolon.Offset()}
	}
	return span{s.Pos().Offset(), s.End().Offset()}
}

func (c *chain) text(s span) string { return strings.TrimSpace(c.command[s.from:s.to]) }

func (c *chain) addList(list []*syntax.Stmt, whole role) {
	for i, s := range list {
		own := whole
		if i < len(list)-1 {
			own = role{lost: !strings.Contains(c.text(spanOf(list[i+1])), "$?"), feeds: whole.feeds}
		}
		c.add(s, own)
	}
}

func (c *chain) add(s *syntax.Stmt, r role) {
	if s.Background || s.Negated {
		return
	}
	switch cmd := s.Cmd.(type) {
	case *syntax.Block:
		c.addList(cmd.Stmts, r)
		return
	case *syntax.BinaryCmd:
		c.addPair(cmd, spanOf(s), r)
		return
	case *syntax.CallExpr, *syntax.Subshell:
		r.lost = r.lost && (r.feeds || !asksOnly.MatchString(c.text(spanOf(s))))
	default: // the status of a loop, say, is often that of a test
		r.lost = false
	}
	if r.lost || r.reads {
		c.stages = append(c.stages, stage{spanOf(s), r})
	}
}

func (c *chain) addPair(pair *syntax.BinaryCmd, whole span, r role) {
	first, second := r, r
	switch pair.Op {
	case syntax.Pipe:
		first, second.reads = role{lost: true, feeds: true, reads: r.reads}, true
	case syntax.AndStmt:
		first.andList = cmp.Or(r.andList, whole)
	default:
		first.lost = false
	}
	c.add(pair.X, first)
	c.add(pair.Y, second)
}

// shellLine returns the command with the notes added. A stage holds its pipes until it has written
// its note, so the notes are in the order in which one stage can end another.
func (c *chain) shellLine() string {
	var line strings.Builder
	fmt.Fprintf(&line, `flipbook_note() { echo $1 $2 >>'%s'; return $2; }; `, strings.ReplaceAll(c.statuses, "'", `'\''`))
	var done uint
	for i, s := range c.stages {
		fmt.Fprintf(&line, "%s{ %s; flipbook_note %d $?; }", c.command[done:s.from], c.command[s.from:s.to], i)
		done = s.to
	}
	return line.String() + c.command[done:]
}

// check returns an error if a stage has failed unseen, with a status that the test did not cause. One
// that has lost its reader is not to blame.
func (c *chain) check(caused func(status int) bool) error {
	notes, err := os.ReadFile(c.statuses)
	latest := 0 // the furthest stage that has ended
	for note := range strings.Lines(string(notes)) {
		var index, status int
		if _, err := fmt.Sscan(note, &index, &status); err != nil {
			break // it is still being written
		}
		latest = max(latest, index)
		if s := c.stages[index]; status != 0 && s.lost && index == latest && status != 128+int(syscall.SIGPIPE) && !caused(status) {
			return fmt.Errorf("%q ended with the status %d; if it should, write (%s || true)", c.text(s.span), status, c.text(cmp.Or(s.andList, s.span)))
		}
	}
	return err
}

func (c *chain) close() {
	if c != nil {
		_ = os.Remove(c.statuses)
	}
}
