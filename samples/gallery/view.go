package main

import (
	"fmt"

	"github.com/flipbook/flipbook/tui"
)

func slotID(at int) string { return fmt.Sprint("thumbnail-", at) }

func (g gallery) View() tui.Node {
	return tui.AutoThemed(tui.PaperTheme(), tui.EmberTheme(), tui.FromTheme(g.screen))
}

func (g gallery) screen(theme *tui.Theme) tui.Node {
	quit := tui.On(tui.Quit(), "q")
	if g.menu {
		return tui.Bind(tui.Center(tui.Box(tui.Column(
			tui.Zone("back", tui.Text("m  back to the pictures")).OnClick(showMenu(false)),
			tui.Zone("quit", tui.Text("q  quit")).OnClick(tui.Quit()),
		)).Title("Menu").Padding(1, 2)), tui.On(showMenu(false), "m", "esc"), quit)
	}
	return tui.Bind(tui.Column(
		tui.Fill(tui.Row(
			tui.Fixed(16, tui.Zone("sidebar", tui.Box(g.names(theme)).Title("Pictures"))),
			tui.Percent(35, tui.Zone("thumbnails", g.grid(theme))),
			tui.Fill(g.preview(theme)),
		)),
		tui.Text("arrows choose · f fit or fill · i details · m menu · q quit").Style(theme.Muted),
	),
		tui.On(move(-1), "left"), tui.On(move(1), "right"),
		tui.On(move(-gridColumns), "up"), tui.On(move(gridColumns), "down"),
		tui.On(toggleFill{}, "f"), tui.On(showPopup(true), "i", "enter"), tui.On(showMenu(true), "m"), quit,
	)
}

// names lists as many pictures as fit, around the selected one.
func (g gallery) names(theme *tui.Theme) tui.Node {
	return tui.Sized(func(_, height int) tui.Node {
		first := max(min(g.selected-height/2, len(g.pictures)-height), 0)
		return tui.Column(tui.Each(g.pictures[first:min(first+height, len(g.pictures))], func(i int, p picture) tui.Node {
			name := tui.Text(p.name).Ellipsis()
			if first+i == g.selected {
				name = name.Style(theme.Selection)
			}
			return tui.Zone(fmt.Sprint("name-", i), name).OnClick(choose(first + i))
		})...)
	})
}

func (g gallery) grid(theme *tui.Theme) tui.Node {
	rows := make([]tui.Node, gridRows)
	for row := range rows {
		cells := make([]tui.Node, gridColumns)
		for col := range cells {
			cells[col] = tui.Fill(g.thumbnail(theme, row*gridColumns+col))
		}
		rows[row] = tui.Fill(tui.Row(cells...))
	}
	return tui.Column(rows...)
}

func (g gallery) thumbnail(theme *tui.Theme, at int) tui.Node {
	if at >= len(g.onPage()) {
		return nil
	}
	box := tui.Box(g.page[at].view(theme, true))
	if g.first()+at == g.selected {
		box = box.BorderStyle(theme.Accent)
	}
	return tui.Zone(slotID(at), box).OnClick(choose(g.first() + at))
}

func (s slot) view(theme *tui.Theme, fill bool) tui.Node {
	switch {
	case s.err != nil:
		return tui.Text(s.err.Error()).Style(theme.Error).Wrap()
	case s.image == nil:
		return tui.Center(tui.Text("loading…").Style(theme.Muted))
	case fill:
		return tui.Image(s.image).Fill()
	}
	return tui.Image(s.image)
}

func (g gallery) preview(theme *tui.Theme) tui.Node {
	name, s := g.pictures[g.selected].name, g.page[g.selected-g.first()]
	size := "size unknown"
	if s.image != nil {
		size = fmt.Sprintf("%d×%d pixels", s.image.Bounds().Dx(), s.image.Bounds().Dy())
	}
	details := tui.Box(tui.Textf("%s\n%s\n%d of %d", name, size, g.selected+1, len(g.pictures))).Title("Details").Padding(0, 1)
	return tui.Box(tui.Layers(
		tui.Zone("preview", s.view(theme, g.fill)),
		tui.If(g.popup, tui.Modal(tui.Bind(tui.Zone("details", details), tui.On(showPopup(false), "i", "enter"), tui.On(tui.Quit(), "q"))).
			OnDismiss(showPopup(false))),
	)).Title(name)
}
