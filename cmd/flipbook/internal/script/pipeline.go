package script

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// A pipeline is a command that is programs joined by | and nothing else. The shell gives only the last
// one's status, and not every sh has pipefail, so each writes its own to a file.
type pipeline struct {
	stages   []string
	statuses string // the file's path
}

// newPipeline returns nil for any other command.
func newPipeline(command string) (*pipeline, error) {
	operators := inert.ReplaceAllStringFunc(command, func(text string) string { return strings.Repeat("_", len(text)) })
	if !strings.Contains(operators, "|") || strings.ContainsAny(operators, ";&({`!") {
		return nil, nil
	}
	var p pipeline
	for stage := range strings.SplitSeq(operators, "|") {
		if strings.TrimSpace(stage) == "" { // as in ||, or a mistake for the shell to name
			return nil, nil
		}
		p.stages = append(p.stages, command[:len(stage)])
		command = strings.TrimPrefix(command[len(stage):], "|")
	}
	file, err := os.CreateTemp("", "flipbook-statuses-")
	if err != nil {
		return nil, err
	}
	p.statuses = file.Name()
	return &p, file.Close()
}

// shellLine returns the command with the notes added. A stage holds its pipes until it has written
// its note, so the notes are in the order in which one stage can end another.
func (p *pipeline) shellLine() string {
	file := "'" + strings.ReplaceAll(p.statuses, "'", `'\''`) + "'"
	stages := make([]string, len(p.stages))
	for i, stage := range p.stages {
		end := ";"
		if i == len(p.stages)-1 {
			end = "\n" // it may have a comment
		}
		stages[i] = fmt.Sprintf("{ %s%s set -- $?; echo %d $1 >>%s; exit $1; }", stage, end, i, file)
	}
	return strings.Join(stages, " | ")
}

// check returns an error if a stage before the last has failed with a status that the test did not
// cause. One that has lost its reader is not to blame.
func (p *pipeline) check(caused func(status int) bool) error {
	notes, err := os.ReadFile(p.statuses)
	latest := 0 // the furthest stage that has ended
	for note := range strings.Lines(string(notes)) {
		var stage, status int
		if _, err := fmt.Sscan(note, &stage, &status); err != nil {
			break // it is still being written
		}
		latest = max(latest, stage)
		if status != 0 && stage == latest && stage < len(p.stages)-1 && status != 128+int(syscall.SIGPIPE) && !caused(status) {
			return fmt.Errorf("%[1]q ended with the status %[2]d; if it should, write (%[1]s || true)", strings.TrimSpace(p.stages[stage]), status)
		}
	}
	return err
}

func (p *pipeline) close() {
	if p != nil {
		_ = os.Remove(p.statuses)
	}
}
