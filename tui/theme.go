package tui

import (
	"cmp"
	"math"

	"github.com/flipbook/flipbook/tui/cell"
)

// A Theme is the styles and glyphs that boxes and widgets draw with. A view gets [DarkTheme] or [LightTheme]
// to suit the terminal's background, or [MonoTheme] if there is no colour, unless it is [Themed]
// or [AutoThemed]. [Restyled] changes a part of one. It loads from a config with encoding/json, and
// field by field with any decoder that knows encoding.TextUnmarshaler.
//
// The focus, the selection and fields always show: a style of any theme that would not, with the
// colours that the terminal has, is marked as in MonoTheme.
//
// That is, a selection is reversed, a field underlined, an accent bold and a hint faint. On a grey
// terminal, fills and hints that would vanish are mixed from that grey.
//
// Selected text has the styles of a selected item, and highlighted code has those of Series.
type Theme struct {
	Base Style // text and background; only Themed paints it, and elsewhere a Canvas has the terminal's, if that is known

	Muted  Style // hints, placeholders and what is disabled
	Accent Style // what has the focus, and highlights
	Border Style

	Selection         Style // the selected item, or the button, that has the focus
	InactiveSelection Style // the same without the focus
	Field             Style // where text is typed
	Surface           Style // bars and the header of a table

	Popup         Style // dialogs and drop-down lists; if it is zero, Surface
	Button        Style // if it is zero, Field
	PrimaryButton Style // the one that accepts a form or a dialog; if it is zero, Button

	Indicator Style // a checkbox or a radio button that is on

	Success, Warning, Error Style

	Series [6]Style // the lines of a chart

	Backdrop float64 // how far the page fades behind a modal, from 0 to 1
	Glyphs   Glyphs
}

// styles returns the address of each style.
func (t *Theme) styles() []*Style {
	all := []*Style{
		&t.Base, &t.Muted, &t.Accent, &t.Border, &t.Selection, &t.InactiveSelection, &t.Field, &t.Surface,
		&t.Popup, &t.Button, &t.PrimaryButton, &t.Indicator, &t.Success, &t.Warning, &t.Error,
	}
	for i := range t.Series {
		all = append(all, &t.Series[i])
	}
	return all
}

// over returns t with what it leaves unset taken from base.
func (t Theme) over(base Theme) Theme {
	under := base.styles()
	for i, style := range t.styles() {
		*style = style.Over(*under[i])
	}
	t.Backdrop, t.Glyphs = cmp.Or(t.Backdrop, base.Backdrop), t.Glyphs.over(base.Glyphs)
	return t
}

// completed returns t with a value for all that falls back on another.
func (t Theme) completed() *Theme {
	t.Popup, t.Button = cmp.Or(t.Popup, t.Surface), cmp.Or(t.Button, t.Field)
	t.PrimaryButton = cmp.Or(t.PrimaryButton, t.Button)
	t.Glyphs = t.Glyphs.over(defaultGlyphs)
	t.Glyphs.Box = t.Glyphs.Box.whole(RoundedBorder)
	t.Glyphs.Popup = t.Glyphs.Popup.whole(t.Glyphs.Box)
	return &t
}

// onBackground returns t for a terminal's own background, which may be a grey that its fills and
// faint colours are lost on. Those are mixed from that background instead.
func (t Theme) onBackground(ground Color) Theme {
	if ground == cell.Default || t.Base.Fg == cell.Default {
		return t
	}
	apart := func(color *Color, least float64) {
		if *color == cell.Default || contrastRatio(*color, ground) >= least {
			return
		}
		for share := 0.04; share <= 1 && (share == 0.04 || contrastRatio(*color, ground) < least); share += 0.02 {
			*color = ground.Blend(t.Base.Fg, share)
		}
	}
	t.Base.Bg = ground
	apart(&t.Surface.Bg, 1.04)
	apart(&t.Field.Bg, 1.15)
	apart(&t.Button.Bg, 1.3)
	apart(&t.PrimaryButton.Bg, 1.3)
	apart(&t.InactiveSelection.Bg, 1.35)
	apart(&t.Border.Fg, 1.8)
	apart(&t.Muted.Fg, 3)
	return t
}

// contrastRatio is that of the Web Content Accessibility Guidelines: from 1 to 21.
func contrastRatio(a, b Color) float64 {
	luminance := func(c Color) float64 {
		linear := func(channel uint8) float64 {
			if v := float64(channel) / 255; v > 0.04045 {
				return math.Pow((v+0.055)/1.055, 2.4)
			}
			return float64(channel) / 255 / 12.92
		}
		r, g, b := c.RGB()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}
