package widget

import (
	"cmp"
	"math"
	"strconv"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A LineChart plots series in Braille dots, with a scale and a legend where there is room. Make
// it in View.
type LineChart struct {
	Series []Series
	// Min and Max are the range, if Max is the greater. Otherwise it is round numbers that span
	// the values.
	Min, Max float64
	Format   func(value float64) string // for the scale; by default 1500 is "1.5k"
	XLabels  []string                   // spread evenly below the plot
}

// A Series is a line of a [LineChart]. The values of the longest are spread over the width, and
// the others start with it.
type Series struct {
	Name   string    // for the legend
	Values []float64 // a NaN or an infinity leaves a gap
	Style  tui.Style // by default the next of the theme's Series
}

const (
	minPlotWidth  = 8
	minPlotHeight = 2
)

// Measure implements tui.Node.
func (LineChart) Measure(tui.Space) tui.Size {
	return tui.Size{Width: 40, Height: 10, FillWidth: true, FillHeight: true}
}

// Draw implements tui.Node.
func (l LineChart) Draw(c tui.Canvas) {
	if c.Visible().Empty() {
		return
	}
	plot := c.Bounds()
	if plot.Height > minPlotHeight+1 && l.drawLegend(c) {
		plot.Row, plot.Height = 1, plot.Height-1
	}
	hasAxis := plot.Height > minPlotHeight
	hasLabels := plot.Height > minPlotHeight+1 && len(l.XLabels) > 0
	if hasAxis {
		plot.Height--
	}
	if hasLabels {
		plot.Height--
	}
	span, steps := l.scale(clamp((plot.Height-1)/2, 1, 5))
	plot.Col = l.drawScale(c.Sub(plot), span, steps)
	plot.Width -= plot.Col
	if hasAxis {
		c.Fill(tui.Rect{Col: plot.Col, Row: plot.Bottom(), Width: plot.Width, Height: 1}, '─', c.Theme().Border)
		c.Set(plot.Col-1, plot.Bottom(), '└', c.Theme().Border)
	}
	if hasLabels {
		l.drawXLabels(c.Sub(tui.Rect{Col: plot.Col, Row: plot.Bottom() + 1, Width: plot.Width, Height: 1}))
	}
	l.drawLines(c.Sub(plot), span)
}

func (l LineChart) style(theme *tui.Theme, series int) tui.Style {
	return cmp.Or(l.Series[series].Style, theme.Series[series%len(theme.Series)])
}

// drawLegend reports whether any series has a name.
func (l LineChart) drawLegend(c tui.Canvas) bool {
	var keys []tui.Node
	for i, series := range l.Series {
		if series.Name != "" {
			keys = append(keys, tui.Spans(tui.Text("● ").Style(l.style(c.Theme(), i)), tui.Text(series.Name)).Ellipsis())
		}
	}
	c.Draw(tui.Rect{Width: c.Width(), Height: 1}, tui.Row(keys...).Gap(2).Justify(tui.AlignEnd))
	return keys != nil
}

// scale returns the range of the plot, and how many even steps, up to most, to label it in.
func (l LineChart) scale(most int) (span valueRange, steps int) {
	if span = (valueRange{l.Min, l.Max}); span.valid() {
		return span, min(1<<(most/2), most) // halves or quarters of a round range are round
	}
	span = valueRange{math.Inf(1), math.Inf(-1)}
	for _, series := range l.Series {
		span = span.spanning(series.Values)
	}
	if !span.valid() { // no values, or a flat line
		flat := span.low
		if span = (valueRange{}).spanning([]float64{flat}); !span.valid() {
			span.high = 1
		}
	}
	power := math.Pow10(int(math.Floor(math.Log10(span.high/float64(most) - span.low/float64(most)))))
	for _, multiple := range []float64{1, 2, 2.5, 3, 4, 5, 10, 20} {
		step := multiple * power
		low, high := math.Floor(span.low/step), math.Ceil(span.high/step)
		if round := (valueRange{low * step, high * step}); round.valid() && high-low <= float64(max(most, 2)) {
			return round, min(int(high-low), most)
		}
	}
	return span, 1
}

// drawScale draws the vertical axis, if it leaves room to plot, and returns its width.
func (l LineChart) drawScale(c tui.Canvas, span valueRange, steps int) int {
	values, labels, width := make([]float64, steps+1), make([]string, steps+1), 0
	for i := range values {
		part := float64(i) / float64(steps)
		// The conversions stop a fused multiply and add, whose result differs between CPUs.
		values[i] = float64(span.low*(1-part)) + float64(span.high*part)
		if l.Format != nil {
			labels[i] = l.Format(values[i])
		} else {
			labels[i] = formatTick(values[i], span.high/float64(steps)-span.low/float64(steps), max(span.high, -span.low))
		}
		width = max(width, cell.Width(labels[i]))
	}
	if c.Width() < width+2+minPlotWidth || c.Height() < minPlotHeight {
		return 0
	}
	c.Fill(tui.Rect{Col: width + 1, Width: 1, Height: c.Height()}, '│', c.Theme().Border)
	for i, label := range labels {
		row := c.Height() - 1 - span.step(values[i], 4*c.Height())/4
		c.Text(width-cell.Width(label), row, label, c.Theme().Muted)
		c.Set(width+1, row, '┤', c.Theme().Border)
	}
	return width + 2
}

// formatTick writes a value of a scale with enough digits to tell it from those a step away.
func formatTick(value, step, largest float64) string {
	if math.Abs(value) < step/1000 {
		return "0"
	}
	digits := 3
	if ratio := math.Abs(value) / step; ratio >= 1 {
		digits = min(digits+int(math.Log10(ratio)), 15)
	}
	suffix := ""
	if largest < 1e15 {
		for _, unit := range []string{"k", "M", "G", "T"} {
			if largest >= 1000 && step >= 10 {
				value, step, largest, suffix = value/1000, step/1000, largest/1000, unit
			}
		}
	}
	return strconv.FormatFloat(value, 'g', digits, 64) + suffix
}

// drawXLabels leaves out a label that would touch its neighbour, but keeps the last.
func (l LineChart) drawXLabels(c tui.Canvas) {
	last, free := len(l.XLabels)-1, 0
	for i, label := range l.XLabels {
		width, limit := cell.Width(label), c.Width()
		if i > 0 && i < last {
			limit -= cell.Width(l.XLabels[last]) + 1
		}
		col := clamp(scale(i, c.Width()-1, max(last, 1))-width/2, 0, c.Width()-width)
		if col >= free && col+width <= limit {
			free = c.Text(col, 0, label, c.Theme().Muted) + 1
		}
	}
}

func (l LineChart) drawLines(c tui.Canvas, span valueRange) {
	longest := 0
	for _, series := range l.Series {
		longest = max(longest, len(series.Values))
	}
	dots := dotGrid{width: 2 * c.Width(), height: 4 * c.Height(), cells: make([]dotCell, c.Width()*c.Height())}
	for n, series := range l.Series {
		var from dot
		var top, bottom int // what the line has lit in from's column, where a long series has many values
		joined := false
		for i, value := range series.Values {
			if !isFinite(value) {
				joined = false
				continue
			}
			to := dot{scale(i, dots.width-1, max(longest-1, 1)), dots.height - 1 - span.step(value, dots.height)}
			if !joined {
				from = to
			}
			if !joined || to.x != from.x {
				top, bottom = to.y, to.y
				dots.line(from, to, n)
			} else if to.y < top || to.y > bottom {
				top, bottom = min(top, to.y), max(bottom, to.y)
				dots.line(from, to, n)
			}
			from, joined = to, true
		}
	}
	for i, lit := range dots.cells {
		if lit.bits != 0 {
			c.Set(i%c.Width(), i/c.Width(), '⠀'+rune(lit.bits), l.style(c.Theme(), lit.series))
		}
	}
}

// A dotGrid has two dots across and four down in each cell.
type dotGrid struct {
	width, height int // in dots
	cells         []dotCell
}

type dotCell struct {
	bits   uint8
	series int // the last to light a dot, since a cell has one colour
}

type dot struct{ x, y int }

// brailleBits gives the bit of a Braille pattern for each row and column of its dots.
var brailleBits = [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

func (g *dotGrid) line(from, to dot, series int) {
	across, down := to.x-from.x, to.y-from.y
	steps := max(across, down, -down, 1)
	for i := range steps + 1 {
		x := from.x + (2*across*i+steps)/(2*steps)
		y := (2*(from.y*steps+down*i) + steps) / (2 * steps)
		lit := &g.cells[y/4*(g.width/2)+x/2]
		lit.bits, lit.series = lit.bits|brailleBits[y%4][x%2], series
	}
}
