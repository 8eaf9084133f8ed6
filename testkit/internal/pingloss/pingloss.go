// Package pingloss pins lipgloss v1's default renderer to true colour on a dark background.
//
// Bubble Tea v1 asks lipgloss for the background as it is initialised, which takes five seconds on a
// terminal that does not answer. This package imports nothing that lipgloss does not, and so it is
// initialised first.
package pingloss

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

func init() {
	lipgloss.SetColorProfile(termenv.TrueColor)
	lipgloss.SetHasDarkBackground(true)
}
