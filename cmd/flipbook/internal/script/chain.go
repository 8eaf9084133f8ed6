package script

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
)

// A chain is a command with programs whose statuses the shell would not give. Not every sh has
// pipefail, so they write them to a file.
type chain struct {
	plan
	statuses string // the file's path
}

// A noteForm is the text that goes around a stage, with # for its number. The functions return the status
// that they are given, so that $? stays as it was, and "&& :" hides that from set -e.
type noteForm struct{ before, after string }

var (
	// onExit is for what runs in a subshell, which exec, exit and set -e would end before a plain note.
	// Without its first space it would turn $( into arithmetic.
	onExit    = noteForm{" ( flipbook_note_on_exit # $? && :; ( ", " ) )"}
	onFailure = noteForm{"{ ", " || flipbook_note # $?; }"}
	// afterwards is for the shell's own code, in which || would turn set -e off.
	afterwards = noteForm{"{ ", "; flipbook_note # $?; }"}
	// eachRound notes the start of a loop's body.
	eachRound = noteForm{"flipbook_note # $? && :; ", ""}
)

// newChain returns nil if no status would be lost.
func newChain(command string) (*chain, error) {
	c := chain{plan: newPlan(command)}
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

// shellLine returns the command with the notes added. A stage holds its pipes until it has written
// its note, so the notes are in the order in which one stage can end another.
func (c *chain) shellLine() string {
	before, after := map[uint]string{}, map[uint]string{}
	for i, s := range c.stages {
		numbered := strings.NewReplacer("#", fmt.Sprint(i))
		before[s.from] += numbered.Replace(s.form.before)
		after[s.to] = numbered.Replace(s.form.after) + after[s.to]
	}
	var line strings.Builder
	fmt.Fprintf(&line, `flipbook_note() { echo $1 $2 >>'%s'; return $2; }; `, strings.ReplaceAll(c.statuses, "'", `'\''`))
	line.WriteString(`flipbook_note_on_exit() { trap "flipbook_note $1 \$?" EXIT; `)
	if c.catches {
		line.WriteString(`trap : INT QUIT; `) // to last as long as the stage
	}
	line.WriteString(`return $2; }; `)
	for at := range uint(len(c.command)) {
		line.WriteString(before[at] + c.command[at:at+1] + after[at+1])
	}
	return line.String()
}

// leastCrash is the least status of a program that could not start or died of a signal.
const leastCrash = 126

// check returns an error if a stage has failed unseen, with a status that the test did not mean. One
// that has lost its reader is not to blame.
func (c *chain) check(meant func(status int) bool) error {
	notes, err := os.ReadFile(c.statuses)
	var ended []span // the readers that have
	for note := range strings.Lines(string(notes)) {
		var index, status int
		if _, err := fmt.Sscan(note, &index, &status); err != nil {
			break // it is still being written
		}
		s := c.stages[index]
		downstream := span{s.to, s.feeds.to}
		failed := status != 0 && !s.answers || status >= leastCrash
		if s.lost && failed && status != 128+int(syscall.SIGPIPE) && !meant(status) && !slices.ContainsFunc(ended, downstream.holds) {
			return fmt.Errorf("%q ended with the status %d; if it should, write (%s || true)", c.text(s.span), status, c.text(cmp.Or(s.andList, s.span)))
		}
		if s.form == eachRound {
			ended = slices.DeleteFunc(ended, s.holds)
		} else if s.reads {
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
