package tui

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Left alone, lipgloss strips all style when it sees no terminal or sees CI, and blocks
// while it asks the terminal for its background. Pinning it makes a rendered string the
// same in a test as in a terminal; colour is reduced later, when bytes are written. This
// runs at import because apps render strings in their own package variables.
func init() {
	lipgloss.SetColorProfile(termenv.TrueColor)
	lipgloss.SetHasDarkBackground(true)
}
