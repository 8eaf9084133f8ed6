package script

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"syscall"
)

// A chain is a command that is programs or subshells joined by |, ; and && and nothing else. The shell gives
// only the last one's status, and not every sh has pipefail, so the others write theirs to a file.
type chain struct {
	stages   []stage
	statuses string // the file's path
}

// A stage is one program of a chain, with the operator after it.
type stage struct{ command, operator string }

var (
	operator = regexp.MustCompile(`&&|[|;]|$`)
	// enclosed matches a subshell or an expansion that holds no other.
	enclosed = regexp.MustCompile("\\([^()]*\\)|\\$\\{[^{}]*\\}|`[^`]*`")
	// compound matches what makes the outline of a command more than a chain.
	compound = regexp.MustCompile("[(){`!]|[^&]&([^&]|$)|(^|[|;&])\\s*((if|for|while|until|case)\\s|exit[\\s;]*$)")
	// asksOnly matches the shell's own commands whose status is an answer, and no failure.
	asksOnly = regexp.MustCompile(`^\s*(\w+=\S*\s+)*(read|wait|test|\[|false)(\s|$)`)
)

// outline returns a command with its quoted and enclosed parts blanked out, byte for byte.
func outline(command string) string {
	blank := func(text string) string { return strings.Repeat("_", len(text)) }
	bare := inert.ReplaceAllStringFunc(command, func(text string) string {
		if rest := enclosed.ReplaceAllString(text, ""); text[0] == '"' && (strings.Contains(rest, "$(") || strings.Contains(rest, "`")) {
			return strings.Repeat("!", len(text)) // its closing quote may open one inside it, so give up
		}
		return blank(text)
	})
	for enclosed.MatchString(bare) && !strings.Contains(bare, "!") {
		bare = enclosed.ReplaceAllStringFunc(bare, blank)
	}
	return bare
}

// newChain returns nil for any other command, and for a list that looks at a status itself.
func newChain(command string) (*chain, error) {
	bare := outline(command)
	if !strings.ContainsAny(bare, "|;") || compound.MatchString(bare) || strings.Contains(bare, ";") && strings.Contains(command, "$?") {
		return nil, nil
	}
	var c chain
	start := 0
	for _, at := range operator.FindAllStringIndex(bare, -1) {
		c.stages = append(c.stages, stage{command[start:at[0]], command[at[0]:at[1]]})
		start = at[1]
	}
	if last := &c.stages[len(c.stages)-1]; last.operator == ";" {
		last.operator = ""
	}
	for _, s := range c.stages {
		if uncommented(s.command) == "" { // as in ||, or a mistake for the shell to name
			return nil, nil
		}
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
	file := "'" + strings.ReplaceAll(c.statuses, "'", `'\''`) + "'"
	var line strings.Builder
	for i, s := range c.stages {
		end := ";"
		if s.operator == "" {
			end = "\n" // it may have a comment
		}
		switch {
		case s.operator == "|" || i > 0 && c.stages[i-1].operator == "|":
			fmt.Fprintf(&line, "{ %s%s set -- $?; echo %d $1 >>%s; exit $1; }", s.command, end, i, file)
		case s.operator == ";":
			fmt.Fprintf(&line, "{ %s; echo %d $? >>%s; }", s.command, i, file)
		default:
			line.WriteString(s.command)
		}
		line.WriteString(s.operator)
	}
	return line.String()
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
		s := c.stages[index]
		unseen := s.operator == "|" || s.operator == ";" && !asksOnly.MatchString(s.command)
		if status != 0 && unseen && index == latest && status != 128+int(syscall.SIGPIPE) && !caused(status) {
			return fmt.Errorf("%[1]q ended with the status %[2]d; if it should, write (%[1]s || true)", strings.TrimSpace(s.command), status)
		}
	}
	return err
}

func (c *chain) close() {
	if c != nil {
		_ = os.Remove(c.statuses)
	}
}
