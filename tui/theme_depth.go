package tui

import (
	"cmp"

	"github.com/flipbook/flipbook/internal/grid"
)

// legibleOn returns the theme for a terminal. Where a style would not show there, as when two of
// its colours become one, it takes that of [MonoTheme]. behind is the style that Base lies on.
func (t Theme) legibleOn(caps Capabilities, behind grid.Pen) Theme {
	v, mono := newViewer(caps), &monoTheme
	for _, ground := range []*Style{&t.Base, &t.Surface, &t.Popup} {
		if !v.keepsText(grid.Pack(ground).Over(behind)) {
			*ground = uncolored(*ground)
		}
	}
	base := grid.Pack(&t.Base).Over(behind)
	surface := grid.Pack(&t.Surface).Over(base)
	over := func(s *Style, ground grid.Pen) grid.Pen { return grid.Pack(s).Over(ground) }
	shows := func(s *Style, least contrast) bool {
		return v.keepsText(over(s, base)) && v.keeps(over(s, base), base, least) && v.keeps(over(s, surface), surface, least)
	}

	// These may be invisible by design, so only what the terminal loses is made up for.
	tint := func(s *Style, fallback Style) {
		if !v.keepsText(over(s, base)) || !v.keeps(over(s, base), base, noContrast) {
			*s = fallback.Over(uncolored(*s))
		}
	}
	tint(&t.Muted, mono.Muted)
	tint(&t.Accent, mono.Accent)
	tint(&t.Border, mono.Border)
	tint(&t.Indicator, mono.Indicator)
	tint(&t.Warning, mono.Warning)
	tint(&t.Error, mono.Error)
	for i := range t.Series {
		tint(&t.Series[i], mono.Series[i])
	}
	if v.contrast(over(&t.Accent, base), over(&t.Border, base)) == noContrast {
		t.Accent.Bold, t.Accent.Dim, t.Border.Bold, t.Border.Dim = true, false, false, true
	}

	if !shows(&t.Selection, weightContrast) {
		t.Selection = mono.Selection
	}
	differsFromSelection := func(s *Style) bool {
		return v.contrast(over(s, base), over(&t.Selection, base)) != noContrast
	}
	if !shows(&t.InactiveSelection, weightContrast) || !differsFromSelection(&t.InactiveSelection) {
		t.InactiveSelection = mono.InactiveSelection
	}
	selects := func() bool {
		field := over(&t.Field, base)
		return differsFromSelection(&t.Field) && v.contrast(over(&t.Selection, field), field) != noContrast
	}
	if !v.keepsText(over(&t.Field, base)) || !selects() {
		t.Field = mono.Field
	} else if !shows(&t.Field, fillContrast) {
		t.Field = mono.Field.Over(t.Field)
	}
	if !selects() || !differsFromSelection(&t.InactiveSelection) { // it was a mere underline
		t.Selection.Reverse = true
	}
	// A button that would not show or be read, or would look as if it had the focus, goes as a field does.
	for _, button := range []*Style{&t.Button, &t.PrimaryButton} {
		if *button != (Style{}) && (!shows(button, weightContrast) || !v.keepsReadable(over(button, base)) || !differsFromSelection(button)) {
			*button = Style{Bold: button.Bold}.Over(t.Field)
		}
	}
	return t
}

func uncolored(s Style) Style {
	s.Fg, s.Bg = 0, 0
	return s
}

// A contrast is how far two styles can be told apart.
type contrast uint8

const (
	noContrast     contrast = iota
	weightContrast          // by bold and the like
	colorContrast           // by the colour of the text
	fillContrast            // even where there is no text
)

// A viewer judges styles as a terminal shows them.
type viewer struct {
	depth    grid.Depth
	defaults grid.Pen // what the terminal's own colours are taken to be
}

func newViewer(caps Capabilities) viewer {
	// Guesses that no theme is likely to name, so that they match a colour only once it is reduced.
	dark, light := grid.RGB(0, 0, 1), grid.RGB(0xc0, 0xc0, 0xc1)
	text, background := light, cmp.Or(grid.Color(caps.Background), dark)
	if grid.IsLight(caps.Background.RGB()) {
		text = dark
	}
	return viewer{grid.Depth(caps.Colors), grid.Pen{}.WithFg(text).WithBg(background)}
}

// look returns pen with both of its colours as they show.
func (v viewer) look(pen grid.Pen) grid.Pen {
	pen = pen.Reduce(v.depth).Over(v.defaults.Reduce(max(v.depth, grid.Colors16)))
	if pen.Attrs()&grid.Reverse != 0 {
		pen = pen.WithFg(pen.Bg()).WithBg(pen.Fg()).WithAttrs(pen.Attrs() &^ grid.Reverse)
	}
	return pen
}

func (v viewer) contrast(a, b grid.Pen) contrast {
	switch a, b := v.look(a), v.look(b); {
	case a.Bg() != b.Bg() || a.Underline() != b.Underline():
		return fillContrast
	case a.Fg() != b.Fg():
		return colorContrast
	case a.Attrs() != b.Attrs():
		return weightContrast
	}
	return noContrast
}

// keeps reports whether two styles differ as much as in true colour, and by at least so much.
func (v viewer) keeps(a, b grid.Pen, least contrast) bool {
	shown := v.contrast(a, b)
	v.depth = grid.TrueColor
	return shown >= max(v.contrast(a, b), least)
}

// keepsReadable reports whether text keeps a contrast of 3, or as much as it had.
func (v viewer) keepsReadable(pen grid.Pen) bool {
	ratio := func(pen grid.Pen) float64 { return contrastRatio(Color(pen.Fg()), Color(pen.Bg())) }
	shown := ratio(v.look(pen))
	v.depth = grid.TrueColor
	return shown >= min(ratio(v.look(pen)), 3)
}

// keepsText reports whether the text of a style stays apart from its background, if it ever was.
func (v viewer) keepsText(pen grid.Pen) bool {
	shown := v.look(pen)
	v.depth = grid.TrueColor
	meant := v.look(pen)
	return shown.Fg() != shown.Bg() || meant.Fg() == meant.Bg()
}
