// Package early pins lipgloss's default renderer to true colour on a dark background before Bubble Tea
// v1 is initialised. That asks lipgloss for the background, which takes five seconds on a terminal that
// does not answer, and the app's packages, which follow it, may render strings into their variables.
//
// Packages that are ready are initialised in the order of their paths, so one that imported lipgloss
// would come too late. This one imports nothing, and uses a renderer that the linker has laid out.
package early

import "unsafe"

//go:linkname defaultRenderer github.com/charmbracelet/lipgloss.DefaultRenderer
func defaultRenderer() unsafe.Pointer

//go:linkname setColorProfile github.com/charmbracelet/lipgloss.SetColorProfile
func setColorProfile(profile int)

//go:linkname setHasDarkBackground github.com/charmbracelet/lipgloss.SetHasDarkBackground
func setHasDarkBackground(dark bool)

func init() {
	const trueColor = 0
	if defaultRenderer() != nil { // otherwise package testkit pins it, later
		setColorProfile(trueColor)
		setHasDarkBackground(true)
	}
}
