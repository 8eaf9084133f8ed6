package teakit1

import (
	"io"

	"github.com/muesli/termenv"
)

// Bubbles' progress bar and glamour ask termenv, not lipgloss, for the colours and the background.
func init() {
	termenv.SetDefaultOutput(termenv.NewOutput(io.Discard, termenv.WithTTY(true), termenv.WithEnvironment(trueColor{})))
}

// trueColor is the environment of a terminal that has it.
type trueColor struct{}

func (trueColor) Environ() []string { return []string{"COLORTERM=truecolor"} }

func (trueColor) Getenv(name string) string {
	if name == "COLORTERM" {
		return "truecolor"
	}
	return ""
}
