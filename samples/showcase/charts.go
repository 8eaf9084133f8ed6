package main

import (
	"math"
	"strconv"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A chartsPage shows a window onto two curves, which its scroll bar moves.
type chartsPage struct {
	window  widget.ScrollBar
	spinner widget.Spinner
	notes   widget.ScrollView
}

const chartNotes = "This page is a Grid, and this text is in a ScrollView.\n\n" +
	"The scroll bar under the chart moves a window over the samples. The chart, the sparkline and the " +
	"progress bar have no state: the view makes them from its offset.\n\n" +
	"The spinner runs its timer only while this page shows."

func newChartsPage() chartsPage {
	return chartsPage{
		window:  widget.ScrollBar{ID: "window", Total: 300, View: 100, Horizontal: true},
		spinner: widget.Spinner{ID: "spinner", Label: "Spinning"},
		notes:   widget.ScrollView{ID: "about"},
	}
}

func (p *chartsPage) widgets() []tui.Widget { return []tui.Widget{&p.window, &p.spinner, &p.notes} }

// wave returns the window's part of a sine wave.
func (p chartsPage) wave(period, height float64) []float64 {
	values := make([]float64, p.window.View+1)
	for i := range values {
		values[i] = math.Round(height * math.Sin(2*math.Pi*float64(p.window.Offset()+i)/period))
	}
	return values
}

func (p chartsPage) view() tui.Node {
	first := p.window.Offset()
	chart := widget.LineChart{
		Series:  []widget.Series{{Name: "slow", Values: p.wave(80, 90)}, {Name: "fast", Values: p.wave(28, 40)}},
		XLabels: []string{strconv.Itoa(first), strconv.Itoa(first + p.window.View/2), strconv.Itoa(first + p.window.View)},
	}
	gauges := tui.Column(
		p.spinner,
		widget.Progress{Label: "Seen", Value: float64(first+p.window.View) / float64(p.window.Total)},
		widget.Separator{Title: "Sparkline"},
		tui.Fixed(2, widget.Sparkline{Values: p.wave(28, 40)}),
	)
	return widget.Grid{
		Columns: []widget.Track{{Weight: 3}, {Weight: 2}},
		Rows:    []widget.Track{{}, {Weight: 1}},
		Cells: []tui.Node{
			widget.Span{Rows: 2, Node: tui.Box(tui.Column(chart, p.window)).Title("Line chart").Padding(0, 1)},
			tui.Box(gauges).Title("Gauges").Padding(0, 1),
			tui.Box(p.notes.Around(tui.Pad(tui.Text(chartNotes).Wrap(), 0, 1))).Title("Scroll view"),
		},
	}
}
