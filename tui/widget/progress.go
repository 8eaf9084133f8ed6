package widget

import (
	"cmp"
	"fmt"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Progress is a bar that shows how much is done. It rounds down, so it says 100% only at a Value of
// 1. It has no state, so make it in View.
type Progress struct {
	Value       float64 // from 0 to 1; NaN, as from 0/0, is 0
	Label       string
	HidePercent bool
	Style       tui.Style // of the part that is done; by default the theme's Accent
}

const (
	progressWidth    = 20
	minProgressWidth = 4
)

// Measure implements tui.Node.
func (p Progress) Measure(tui.Space) tui.Size {
	return tui.Size{Width: cell.Width(p.Label) + progressWidth, Height: 1, FillWidth: true}
}

// Draw implements tui.Node. The bar is full, and says 100%, only at a Value of 1.
func (p Progress) Draw(c tui.Canvas) {
	// done rounds down, but not for the error in a value such as 0.29.
	done := func(parts int) int {
		switch {
		case p.Value >= 1:
			return parts
		case p.Value > 0:
			return min(int(float64(p.Value*float64(parts))+1e-9), parts-1)
		}
		return 0
	}
	left, right := 0, c.Width()
	if percent := fmt.Sprintf("%4d%%", done(100)); !p.HidePercent && right >= len(percent) {
		right -= len(percent)
		c.Text(right, 0, percent, tui.Style{})
	}
	if room := right - minProgressWidth - 1; p.Label != "" && room > 0 {
		left = c.Text(0, 0, cell.Truncate(p.Label, room, "…"), tui.Style{}) + 1
	}
	c = c.Sub(tui.Rect{Col: left, Width: right - left, Height: 1})
	halves, style := done(2*c.Width()), cmp.Or(p.Style, c.Theme().Accent)
	bar, rest := rune(c.Theme().Glyphs.HeavyHorizontal), rune(c.Theme().Glyphs.Horizontal)
	c.Fill(c.Bounds(), rest, c.Theme().Border)
	c.Fill(tui.Rect{Width: halves / 2, Height: 1}, bar, style)
	if halves%2 == 1 && bar == '━' { // no other has a half
		c.Set(halves/2, 0, '╸', style)
	}
}
