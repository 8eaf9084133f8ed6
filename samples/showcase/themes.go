package main

import (
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// autoTheme suits the terminal's background, and keeps it. The others paint their own.
const autoTheme = "Auto"

var (
	themeNames = []string{autoTheme, "Dusk", "Ocean", "Ember", "Dawn", "Mist", "Paper", "Dark", "Light", "Mono"}
	themes     = tui.Themes()
)

func themed(name string, view tui.Node) tui.Node {
	if name == autoTheme {
		return tui.AutoThemed(tui.DawnTheme(), tui.DuskTheme(), view)
	}
	return tui.Themed(themes[strings.ToLower(name)], view)
}

// A themesPage has a card in each theme.
type themesPage struct {
	buttons [9]widget.Button
	scroll  widget.ScrollView
}

func newThemesPage() themesPage {
	p := themesPage{scroll: widget.ScrollView{ID: "themes"}}
	for i, name := range themeNames[1:] {
		p.buttons[i] = widget.Button{ID: name, Label: "Use", Primary: true}
	}
	return p
}

func (p *themesPage) widgets() []tui.Widget {
	widgets := []tui.Widget{&p.scroll}
	for i := range p.buttons {
		widgets = append(widgets, &p.buttons[i])
	}
	return widgets
}

func (p themesPage) view(current string) tui.Node {
	return tiles(p.scroll, tui.Each(p.buttons[:], func(i int, use widget.Button) tui.Node {
		return themed(use.ID, tui.FromTheme(func(theme *tui.Theme) tui.Node {
			swatches := tui.Each(theme.Series[:], func(_ int, style tui.Style) tui.Node { return tui.Text("●").Style(style) })
			chart := tui.Sized(func(width, _ int) tui.Node { return widget.Sparkline{Values: hills(11*i, width)} })
			title := use.ID
			if title == current {
				title += ", in use"
			}
			return tui.Box(tui.Column(
				tui.Row(tui.Fill(tui.Text(" Selected").Style(theme.Selection)), tui.Fill(tui.Text(" A field").Style(theme.Field))).Gap(1),
				tui.Spans(tui.Text("Done ").Style(theme.Success), tui.Text("Slow ").Style(theme.Warning),
					tui.Text("Failed ").Style(theme.Error), tui.Text("Hint").Style(theme.Muted)),
				chart,
				tui.Row(tui.Row(swatches...).Gap(1), tui.Spacer(), use),
			)).Title(title).Padding(0, 1)
		}))
	}))
}
