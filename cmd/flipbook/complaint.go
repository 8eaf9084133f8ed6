package main

import (
	"os"
	"strings"
)

// maxComplaint is more bytes than it takes to say that a program is missing.
const maxComplaint = 512

// couldNotStart reports whether a shell, env or the loader ran in a program's place, and only complained.
// The status alone does not tell: a shell ends with that of its last command, even after hours.
func couldNotStart(state *os.ProcessState, output string) bool {
	if state == nil || state.ExitCode() != statusCannotRun && state.ExitCode() != statusCannotRun-1 {
		return false
	}
	first, _, _ := strings.Cut(output, "\n")
	return len(output) < maxComplaint && strings.Contains(first, ": ") && !strings.Contains(first, "\x1b")
}

// A head keeps as much of what is written to it as couldNotStart needs.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), maxComplaint-len(*h))]...)
	return len(p), nil
}
