// Package pinned sets, on import, lipgloss's default renderer to true colour on a dark
// background, so that a rendered string is the same in every test as during a Run.
//
// It must import nothing that lipgloss does not, or it would start later than the package under
// test, whose variables may hold rendered strings.
package pinned

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

func init() {
	lipgloss.SetColorProfile(termenv.TrueColor)
	lipgloss.SetHasDarkBackground(true)
}
