package main

import (
	"math"
	"strconv"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A chartsPage shows a window onto some curves, which its scroll bar moves. The charts have no
// state: the view makes them from the bar's offset.
type chartsPage struct {
	window  widget.ScrollBar
	spinner widget.Spinner
}

func newChartsPage() chartsPage {
	return chartsPage{
		window:  widget.ScrollBar{ID: "window", Total: 300, View: 100, Horizontal: true},
		spinner: widget.Spinner{ID: "spinner", Label: "Spinning while it shows"},
	}
}

func (p *chartsPage) widgets() []tui.Widget { return []tui.Widget{&p.window, &p.spinner} }

// sample returns some values of a curve, in whole numbers, which are the same on every CPU.
func sample(first, count int, curve func(x float64) float64) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = math.Round(curve(float64(first + i)))
	}
	return values
}

func hills(first, count int) []float64 {
	return sample(first, count, func(x float64) float64 { return 50 + 28*math.Sin(x/6) + 14*math.Sin(x/2.3) })
}

func (p chartsPage) view(theme *tui.Theme) tui.Node {
	first, count := p.window.Offset(), p.window.View
	chart := widget.LineChart{
		Series: []widget.Series{
			{Name: "slow", Values: sample(first, count+1, func(x float64) float64 { return 90 * math.Sin(x/13) })},
			{Name: "fast", Values: sample(first, count+1, func(x float64) float64 { return 40 * math.Sin(x/4.5) })},
		},
		XLabels: []string{strconv.Itoa(first), strconv.Itoa(first + count/2), strconv.Itoa(first + count)},
	}
	seen := float64(first+count) / float64(p.window.Total)
	gauges := tui.Column(
		p.spinner,
		widget.Progress{Label: "Seen", Value: seen},
		widget.Progress{Label: "Load", Value: hills(first, 1)[0] / 100, Style: theme.Success},
	)
	styles := []tui.Style{theme.Series[0], theme.Series[4], theme.Series[3]}
	sparklines := tui.Sized(func(width, _ int) tui.Node {
		return tui.Column(tui.Each([]string{"Reads", "Writes", "Errors"}, func(i int, title string) tui.Node {
			line := widget.Sparkline{Values: hills(first+25*i, width), Style: styles[i]}
			return tui.Fill(tui.Column(widget.Separator{Title: title}, tui.Fill(line)))
		})...)
	})
	return widget.Grid{
		Columns: []widget.Track{{Weight: 3}, {Weight: 2}},
		Rows:    []widget.Track{{}, {Weight: 1}},
		Cells: []tui.Node{
			widget.Span{Rows: 2, Node: tui.Box(tui.Column(chart, p.window)).Title("Line chart").Padding(0, 1)},
			tui.Box(gauges).Title("Gauges").Padding(0, 1),
			tui.Box(sparklines).Title("Sparklines").Padding(0, 1),
		},
	}
}
