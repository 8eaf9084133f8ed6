package widget

import (
	"cmp"
	"math"

	"github.com/flipbook/flipbook/tui"
)

// A Sparkline shows the latest values that fit as bars, a column each, ending at the right edge.
// It is one row tall unless it is given more. Make it in View.
type Sparkline struct {
	Values []float64 // a NaN or an infinity leaves a gap
	// Min and Max are the range, if Max is the greater. Otherwise it spans zero and the values that show.
	Min, Max float64
	Style    tui.Style // by default the theme's Accent
}

// Measure implements tui.Node.
func (s Sparkline) Measure(tui.Space) tui.Size {
	return tui.Size{Width: len(s.Values), Height: 1, FillWidth: true}
}

// Draw implements tui.Node.
func (s Sparkline) Draw(c tui.Canvas) {
	values := s.Values[max(len(s.Values)-c.Width(), 0):]
	span := valueRange{s.Min, s.Max}
	if !span.valid() {
		span = valueRange{}.spanning(values)
	}
	style := cmp.Or(s.Style, c.Theme().Accent)
	for i, value := range values {
		if !isFinite(value) {
			continue
		}
		col, eighths := c.Width()-len(values)+i, 1+span.step(value, 8*c.Height())
		c.Fill(tui.Rect{Col: col, Row: c.Height() - eighths/8, Width: 1, Height: eighths / 8}, '█', style)
		if eighths%8 > 0 {
			c.Set(col, c.Height()-eighths/8-1, '▁'+rune(eighths%8-1), style)
		}
	}
}

func isFinite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

// A valueRange is the extent of a chart's vertical axis.
type valueRange struct{ low, high float64 }

func (r valueRange) valid() bool { return r.high > r.low && isFinite(r.low) && isFinite(r.high) }

// spanning returns r widened to hold the values that are finite.
func (r valueRange) spanning(values []float64) valueRange {
	for _, value := range values {
		if isFinite(value) {
			r = valueRange{min(r.low, value), max(r.high, value)}
		}
	}
	return r
}

// step returns which of count even steps from low to high is nearest to a finite value.
func (r valueRange) step(value float64, count int) int {
	size := r.high/2 - r.low/2 // halves cannot overflow
	if size <= 0 {
		return 0
	}
	return int(math.Round(min(max((value/2-r.low/2)/size, 0), 1) * float64(count-1)))
}
