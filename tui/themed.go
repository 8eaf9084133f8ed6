package tui

import (
	"cmp"

	"github.com/flipbook/flipbook/internal/grid"
)

// Themed draws child with a theme, on the theme's Base.
func Themed(theme Theme, child Node) Node { return &themedNode{theme, child} }

type themedNode struct {
	theme Theme
	child Node
}

func (n *themedNode) Measure(space Space) Size { return space.Measure(n.child) }

func (n *themedNode) Draw(c Canvas) {
	theme := c.surface.resolve(themeUse{theme: n.theme, behind: c.pen, paints: true})
	c.paint(c.Bounds(), c.penFor(&theme.resolved.Base))
	c.drawThemed(theme, c.pen, n.child)
}

// AutoThemed draws child with the theme that suits the terminal's background, and on that background,
// as a view is drawn that has no theme of its own.
func AutoThemed(light, dark Theme, child Node) Node { return &autoThemedNode{light, dark, child} }

type autoThemedNode struct {
	light, dark Theme
	child       Node
}

func (n *autoThemedNode) Measure(space Space) Size { return space.Measure(n.child) }

func (n *autoThemedNode) Draw(c Canvas) {
	c.drawThemed(c.surface.autoTheme(&n.light, &n.dark), c.env.base, n.child)
}

// Restyled draws child with the theme in force, light or dark, but for what changes sets:
//
//	tui.Restyled(tui.Theme{Accent: tui.Style{Fg: tui.Magenta}}, view)
func Restyled(changes Theme, child Node) Node { return &restyledNode{changes, child} }

type restyledNode themedNode

func (n *restyledNode) Measure(space Space) Size { return space.Measure(n.child) }

func (n *restyledNode) Draw(c Canvas) {
	use := c.env.theme.themeUse
	use.theme, use.paints = n.theme.over(use.theme), use.paints || n.theme.Base != Style{}
	theme, base := c.surface.resolve(use), c.env.base
	if n.theme.Base != (Style{}) {
		c.paint(c.Bounds(), c.penFor(&theme.resolved.Base))
		base = c.pen
	}
	c.drawThemed(theme, base, n.child)
}

// FromTheme returns a node that is built from the theme in force, and is as large as what it builds:
//
//	tui.FromTheme(func(theme *tui.Theme) tui.Node { return tui.Text("saved").Style(theme.Success) })
//
// It is measured before the theme is known, so the size must not depend on that.
func FromTheme(build func(*Theme) Node) Node { return fromThemeNode(build) }

type fromThemeNode func(*Theme) Node

var measuringTheme = darkTheme.completed()

func (n fromThemeNode) Measure(space Space) Size { return space.Measure(n(measuringTheme)) }
func (n fromThemeNode) Draw(c Canvas)            { c.Draw(c.Bounds(), n(c.Theme())) }

func (c Canvas) drawThemed(theme *usedTheme, base grid.Pen, child Node) {
	env := *c.env
	env.theme, env.base = theme, base
	c.env = &env
	c.Draw(c.Bounds(), child)
}

// A themeUse is a theme as it was given, and what it is drawn on.
type themeUse struct {
	theme  Theme
	behind grid.Pen
	paints bool // its Base; otherwise it lies on the terminal's background
}

// A usedTheme adds the theme as widgets see it: complete, and legible on the terminal.
type usedTheme struct {
	themeUse
	resolved *Theme
}

const maxUsedThemes = 64

// resolve returns the same pointer for the same use, frame after frame.
func (s *surface) resolve(use themeUse) *usedTheme {
	for _, used := range s.themes {
		if used.themeUse == use {
			return used
		}
	}
	theme := use.theme
	if !use.paints {
		theme = theme.onBackground(s.caps.Background)
	}
	used := &usedTheme{use, theme.legibleOn(s.caps, use.behind).completed()}
	s.themes = append(s.themes[max(len(s.themes)-maxUsedThemes, 0):], used)
	return used
}

func (s *surface) autoTheme(light, dark *Theme) *usedTheme {
	theme := *dark
	switch {
	case s.caps.Colors == NoColor:
		theme = monoTheme
		theme.Glyphs, theme.Backdrop = dark.Glyphs, dark.Backdrop
	case grid.IsLight(s.caps.Background.RGB()):
		theme = *light
	}
	return s.resolve(themeUse{theme: theme})
}

// fade takes what has been drawn on the canvas towards the background, as the theme's Backdrop says.
func (c *Canvas) fade() {
	theme, caps := c.Theme(), c.surface.caps
	if theme.Backdrop <= 0 {
		return
	}
	if caps.Colors < Colors256 {
		c.Restyle(c.Bounds(), Style{Dim: true})
		return
	}
	ground := cmp.Or(theme.Base.Bg, caps.Background)
	var last, faded grid.Pen
	for y, row := range c.surface.Rows(c.clip) {
		for x := c.clip.Col; x < c.clip.Right(); x++ {
			if pen := row[x].Pen(); pen != last || y == 0 && x == c.clip.Col {
				last, faded = pen, pen.WithFg(grid.Color(cmp.Or(Color(pen.Fg()), theme.Base.Fg).Blend(ground, theme.Backdrop)))
				if pen.Bg() != 0 {
					faded = faded.WithBg(grid.Color(Color(pen.Bg()).Blend(ground, theme.Backdrop)))
				}
			}
			if row[x] != (grid.Cell{}) {
				row[x] = row[x].WithPen(faded)
			}
		}
	}
}
