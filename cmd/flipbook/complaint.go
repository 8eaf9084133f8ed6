package main

import (
	"os"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// maxComplaint is more bytes than it takes to say that a program is missing.
const maxComplaint = 512

// couldNotStart reports whether a shell, env or the loader ran in a program's place, and only complained.
// The status alone does not tell: a shell ends with that of its last command, even after hours.
func couldNotStart(state *os.ProcessState, output string) bool {
	if state == nil || state.ExitCode() != statusCannotRun && state.ExitCode() != statusCannotRun-1 {
		return false
	}
	// A launcher may clear the screen or greet first. A person's shell ends on a prompt or "exit".
	text := strings.TrimSpace(tui.StripANSI(output))
	return len(output) < maxComplaint && strings.Contains(text[strings.LastIndexByte(text, '\n')+1:], ": ")
}

// A head keeps as much of what is written to it as couldNotStart needs.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), maxComplaint-len(*h))]...)
	return len(p), nil
}
