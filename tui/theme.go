package tui

import (
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Theme is the styles that boxes and widgets draw with. A view gets [DarkTheme] or [LightTheme]
// to suit the terminal's background, or [MonoTheme] if there is no colour, unless it is [Themed].
//
// The focus, the selection and fields always show: a style of any theme that would not, with the
// colours that the terminal has, is marked as in MonoTheme.
type Theme struct {
	Base Style // text and background; only Themed paints it

	Muted  Style // hints, placeholders and what is disabled
	Accent Style // what has the focus, and highlights
	Border Style

	Selection         Style // the selected item, or the button, that has the focus
	InactiveSelection Style // the same without the focus
	Field             Style // where text is typed
	Surface           Style // bars, popups and dialogs

	Success, Warning, Error Style

	Series [6]Style // the lines of a chart
}

// DarkTheme returns the theme for a dark background.
func DarkTheme() Theme { return darkTheme }

// LightTheme returns the theme for a light background.
func LightTheme() Theme { return lightTheme }

// MonoTheme returns the theme that uses no colour.
func MonoTheme() Theme { return monoTheme }

func fg(rgb uint32) Style      { return Style{Fg: cell.Hex(rgb)} }
func on(text, bg uint32) Style { return Style{Fg: cell.Hex(text), Bg: cell.Hex(bg)} }

var (
	darkTheme = Theme{
		Base:  on(0xdadee6, 0x16181d),
		Muted: fg(0x8a91a0), Accent: fg(0x6cb0ff), Border: fg(0x5a6170),
		Selection: on(0x10131a, 0x6cb0ff), InactiveSelection: on(0xdadee6, 0x454c5c),
		Field: on(0xdadee6, 0x2b303b), Surface: on(0xdadee6, 0x22262f),
		Success: fg(0x72d08a), Warning: fg(0xf0c060), Error: fg(0xff7878),
		Series: [6]Style{fg(0x6cb0ff), fg(0x72d08a), fg(0xf0c060), fg(0xd890f0), fg(0x58d0d0), fg(0xff7878)},
	}
	lightTheme = Theme{
		Base:  on(0x22262e, 0xfcfcfa),
		Muted: fg(0x697080), Accent: fg(0x0b5fd0), Border: fg(0xa4aab6),
		Selection: on(0xffffff, 0x0b5fd0), InactiveSelection: on(0x22262e, 0xcbd1dc),
		Field: on(0x22262e, 0xe2e5ec), Surface: on(0x22262e, 0xf0f2f5),
		Success: fg(0x1a7a38), Warning: fg(0x946200), Error: fg(0xc42828),
		Series: [6]Style{fg(0x0b5fd0), fg(0x1a7a38), fg(0xb06f00), fg(0x9038b8), fg(0x087f88), fg(0xc42828)},
	}
	monoTheme = Theme{
		Muted: Style{Dim: true}, Accent: Style{Bold: true}, Border: Style{Dim: true},
		Selection: Style{Reverse: true}, InactiveSelection: Style{Underline: cell.UnderlineSingle},
		Field:   Style{Underline: cell.UnderlineSingle},
		Warning: Style{Bold: true}, Error: Style{Bold: true},
		Series: [6]Style{{}, {Dim: true}, {Bold: true}, {}, {Dim: true}, {Bold: true}},
	}
)

func themeFor(caps Capabilities) *Theme {
	switch {
	case caps.Colors == NoColor:
		return &monoTheme
	case grid.IsLight(caps.Background.RGB()):
		return lightTheme.legibleOn(caps, grid.Pen{})
	}
	return darkTheme.legibleOn(caps, grid.Pen{})
}

// Themed draws child with a theme, on the theme's Base.
func Themed(theme Theme, child Node) Node { return &themedNode{theme, child} }

type themedNode struct {
	theme Theme
	child Node
}

func (n *themedNode) Measure(space Space) Size { return space.Measure(n.child) }

func (n *themedNode) Draw(c Canvas) {
	theme := n.theme.legibleOn(c.Space().Capabilities(), c.pen)
	c.paint(c.Bounds(), c.penFor(&theme.Base))
	env := *c.env
	env.theme, env.base = theme, c.pen
	c.env = &env
	c.Draw(c.Bounds(), n.child)
}
