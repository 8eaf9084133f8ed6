package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

var columns = []widget.Column[service]{
	{Title: "Service", Weight: 1, Text: func(s service) string { return s.name }},
	{Title: "Req/s", Align: tui.AlignEnd, Text: func(s service) string { return fmt.Sprintf("%.0f", s.rate.last()) }},
	{Title: "p99", Align: tui.AlignEnd, Width: 6, Text: func(s service) string { return fmt.Sprintf("%.0f ms", s.tail.last()) }},
	{
		Title: "CPU", Align: tui.AlignEnd,
		Text: func(s service) string { return fmt.Sprintf("%d%%", s.cpu()) },
		Node: func(s service, row widget.RowState) tui.Node {
			return tui.FromTheme(func(theme *tui.Theme) tui.Node {
				load := tui.Textf("%d%%", s.cpu()).Align(tui.AlignEnd)
				if s.busy() && !row.Cursor {
					return load.Style(theme.Warning).Bold()
				}
				return load
			})
		},
	},
}

func (d dashboard) View() tui.Node {
	page := tui.Draw(func(c tui.Canvas) {
		const roomyHeight = 19
		theme := c.Theme()
		c.Draw(c.Bounds(), tui.Column(
			d.header(theme),
			tui.If(c.Height() >= roomyHeight, d.cards(theme)),
			tui.Box(d.split.Panes(d.table, d.detail(theme))).Title("Services"),
		))
	})
	screen := tui.Column(tui.Layers(page, d.report), tui.Fit(tui.Pad(d.help, 0, 1)))
	keys := tui.Bind(screen, tui.On(togglePause{}, "p").Help("pause"), tui.On(tui.Quit(), "q").Help("quit"))
	return tui.Root(tui.AutoThemed(tui.MistTheme(), tui.OceanTheme(), keys)).Title("Fleet")
}

func (d dashboard) header(theme *tui.Theme) tui.Node {
	state := tui.Text("● live").Style(theme.Success)
	if d.paused {
		state = tui.Text("○ paused").Style(theme.Warning)
	}
	return widget.StatusBar{
		Left:  tui.Spans(tui.Text("Fleet").Style(theme.Accent).Bold(), tui.Text("  simulated data").Style(theme.Muted)),
		Right: tui.Row(state, tui.Text(d.now.Format(time.TimeOnly))).Gap(2),
	}
}

func (d dashboard) cards(theme *tui.Theme) tui.Node {
	card := func(title, unit string, samples history, style tui.Style) tui.Node {
		return tui.Box(tui.Column(
			tui.Spans(tui.Textf("%.0f ", samples.last()).Bold(), tui.Text(unit).Style(theme.Muted)),
			tui.Fixed(2, widget.Sparkline{Values: samples, Min: 0.9 * slices.Min(samples), Max: slices.Max(samples), Style: style}),
		)).Title(title).Padding(0, 1)
	}
	return tui.Row(
		card("Traffic", "requests a second", d.fleet.rate, theme.Series[0]),
		card("Slowest p99", "ms", d.fleet.tail, theme.Series[3]),
		card("Busy", fmt.Sprintf("of %d services", len(d.fleet.services)), d.fleet.busy, theme.Series[2]),
	)
}

func (d dashboard) detail(theme *tui.Theme) tui.Node {
	s, ok := d.table.Item()
	if !ok {
		return tui.Center(tui.Text("No service is selected").Style(theme.Muted))
	}
	return tui.Pad(tui.Column(
		tui.Spans(tui.Text(s.name).Bold(), tui.Text("  latency in ms").Style(theme.Muted)),
		widget.LineChart{
			Series:  []widget.Series{{Name: "median", Values: s.median}, {Name: "p99", Values: s.tail, Style: theme.Series[3]}},
			XLabels: []string{"-60 s", "-30 s", "now"},
		},
		widget.Separator{},
		widget.Progress{Label: "CPU   ", Value: float64(s.cpu()) / 100},
		widget.Progress{Label: "Memory", Value: float64(s.memory()) / 100, Style: theme.Series[1]},
	), 0, 1)
}
