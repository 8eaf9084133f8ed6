package script

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"mvdan.cc/sh/v3/syntax"
)

// A chain is a command with programs whose statuses the shell would not give. Not every sh has
// pipefail, so they write them to a file.
type chain struct {
	command  string
	stages   []stage // in the order in which they start in the text
	statuses string  // the file's path
}

// A stage is a part of a chain that notes its status.
type stage struct {
	span
	role
}

// A span is a part of a command, in bytes.
type span struct{ from, to uint }

func (s span) precedes(other span) bool { return s.to <= other.from }
func (s span) holds(other span) bool    { return s.from <= other.from && other.to <= s.to }

// A role is what the place of a statement means for its status.
type role struct {
	lost    bool // nothing will show the status, or look at it
	feeds   bool // it writes to a pipe
	reads   bool // it reads one, so its end excuses the writers
	repeats bool // it is the body of a loop, and notes its start instead
	andList span // the run of && that it is in, if any
}

// asksOnly matches the shell's own commands whose status is an answer, and no failure.
var asksOnly = regexp.MustCompile(`^(\w+=\S*\s+)*(read|wait|test|\[|false|command -v)(\s|$)`)

// minds matches a command that looks after its background jobs, and would be given a subshell in their place.
var minds = regexp.MustCompile(`\$\{?!|\b(jobs|fg|kill)\b`)

// newChain returns nil if no status would be lost.
func newChain(command string) (*chain, error) {
	c := chain{command: command}
	// A command that does not parse is left for the shell to name the mistake.
	if parsed, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(command), ""); err == nil {
		c.addList(parsed.Stmts, role{})
	}
	if !slices.ContainsFunc(c.stages, func(s stage) bool { return s.lost }) {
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
	if s.Negated || s.Background && minds.MatchString(c.command) {
		return
	}
	r.lost = r.lost || s.Background
	switch cmd := s.Cmd.(type) {
	case *syntax.Block:
		c.addList(cmd.Stmts, r)
	case *syntax.BinaryCmd:
		c.addPair(cmd, spanOf(s), r)
	case *syntax.CallExpr, *syntax.Subshell:
		r.lost = r.lost && (r.feeds || !asksOnly.MatchString(c.text(spanOf(s))))
		c.addStage(spanOf(s), r)
	default: // its status is that of one of its parts, which answers for it
		c.addStage(spanOf(s), role{reads: r.reads})
		c.addCompound(cmd, role{lost: r.lost, feeds: r.feeds})
	}
}

func (c *chain) addStage(s span, r role) {
	if r.lost || r.reads {
		c.stages = append(c.stages, stage{s, r})
	}
}

func (c *chain) addCompound(cmd syntax.Command, r role) {
	switch cmd := cmd.(type) {
	case *syntax.IfClause:
		for branch := cmd; branch != nil; branch = branch.Else {
			c.addList(branch.Cond, role{feeds: r.feeds})
			c.addList(branch.Then, r)
		}
	case *syntax.CaseClause:
		for _, item := range cmd.Items {
			c.addList(item.Stmts, r)
		}
	case *syntax.WhileClause:
		c.addList(cmd.Cond, role{feeds: r.feeds})
		c.addBody(cmd.Do, r)
	case *syntax.ForClause:
		c.addBody(cmd.Do, r)
	}
}

// addBody adds the body of a loop, whose last status is lost when it starts again.
func (c *chain) addBody(body []*syntax.Stmt, r role) {
	first := len(c.stages)
	c.addList(body, role{lost: true, feeds: r.feeds})
	if slices.ContainsFunc(c.stages[first:], func(s stage) bool { return s.reads }) {
		whole := span{spanOf(body[0]).from, spanOf(body[len(body)-1]).to}
		c.stages = slices.Insert(c.stages, first, stage{whole, role{repeats: true}})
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
	before, after := map[uint]string{}, map[uint]string{}
	for i, s := range c.stages {
		note := "flipbook_note"
		if !s.reads { // so that a loop does not fill the disk
			note = "flipbook_note_failure"
		}
		if s.repeats {
			before[s.from] += fmt.Sprintf("flipbook_note %d 0; ", i)
		} else {
			before[s.from] += "{ "
			after[s.to] = fmt.Sprintf("; %s %d $?; }", note, i) + after[s.to]
		}
	}
	var line strings.Builder
	fmt.Fprintf(&line, `flipbook_note() { echo $1 $2 >>'%s'; return $2; }; `, strings.ReplaceAll(c.statuses, "'", `'\''`))
	line.WriteString(`flipbook_note_failure() { [ $2 = 0 ] || flipbook_note $1 $2; }; `)
	for at := range uint(len(c.command)) {
		line.WriteString(before[at] + c.command[at:at+1] + after[at+1])
	}
	return line.String()
}

// check returns an error if a stage has failed unseen, with a status that the test did not cause. One
// that has lost its reader is not to blame.
func (c *chain) check(caused func(status int) bool) error {
	notes, err := os.ReadFile(c.statuses)
	var ended []span // the readers that have
	for note := range strings.Lines(string(notes)) {
		var index, status int
		if _, err := fmt.Sscan(note, &index, &status); err != nil {
			break // it is still being written
		}
		s := c.stages[index]
		excused := status == 128+int(syscall.SIGPIPE) || caused(status) || s.feeds && slices.ContainsFunc(ended, s.precedes)
		switch {
		case status != 0 && s.lost && !excused:
			return fmt.Errorf("%q ended with the status %d; if it should, write (%s || true)", c.text(s.span), status, c.text(cmp.Or(s.andList, s.span)))
		case s.repeats:
			ended = slices.DeleteFunc(ended, s.holds)
		case s.reads:
			ended = append(ended, s.span)
		}
	}
	return err
}

func (c *chain) close() {
	if c != nil {
		_ = os.Remove(c.statuses)
	}
}
