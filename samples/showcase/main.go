// Showcase has every widget of package widget, in every theme.
package main

import (
	"context"
	"log"
	"slices"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type showcase struct {
	theme string
	last  string // what happened last, for the status bar

	menu    widget.MenuBar
	tabs    widget.Tabs
	help    widget.Help
	palette widget.Palette
	toasts  widget.Toasts

	inputs  inputsPage
	data    dataPage
	feed    feedPage
	charts  chartsPage
	dialogs dialogsPage
	themes  themesPage
}

var pageTitles = []string{"Inputs", "Data", "Feed", "Charts", "Dialogs", "Themes"}

type (
	nextTheme struct{}
	showPage  int
	happened  string // a page's account of what the user did
)

func (s showcase) Init(tui.Ctx) (showcase, tui.Cmd) {
	s.menu = widget.MenuBar{ID: "menu"}
	s.tabs = widget.Tabs{ID: "tabs", Titles: pageTitles}
	s.help = widget.Help{ID: "help"}
	s.palette = widget.Palette{ID: "palette"}
	for i, title := range pageTitles {
		s.palette.Commands = append(s.palette.Commands, widget.PaletteCommand{Label: "Go to " + title, Msg: showPage(i)})
	}
	s.toasts = widget.Toasts{ID: "toasts"}
	s.inputs, s.data, s.feed = newInputsPage(), newDataPage(), newFeedPage()
	s.charts, s.dialogs, s.themes = newChartsPage(), newDialogsPage(), newThemesPage()
	s.setTheme(autoTheme)
	s.tell("Welcome. Tab moves the focus, and the mouse works too.")
	return s, nil
}

func (s *showcase) setTheme(theme string) {
	s.theme = theme
	var items []widget.MenuItem
	for _, name := range themeNames {
		items = append(items, widget.MenuItem{Label: name, Checked: name == theme})
	}
	s.menu.Menus = []widget.Menu{
		{Title: "Showcase", Items: []widget.MenuItem{{Label: "About"}, {}, {Label: "Quit", Key: "ctrl+q"}}},
		{Title: "Theme", Items: items},
	}
	s.tell("The theme is " + theme + ".")
}

func (s *showcase) tell(sentence string) {
	s.last = sentence
	s.data.activity.Append(sentence)
}

func (s showcase) Update(ctx tui.Ctx, msg tui.Msg) (showcase, tui.Cmd) {
	widgets := slices.Concat([]tui.Widget{&s.menu, &s.tabs, &s.help, &s.palette, &s.toasts}, s.inputs.widgets(),
		s.data.widgets(), s.feed.widgets(), s.charts.widgets(), s.dialogs.widgets(), s.themes.widgets())
	msg, cmd := tui.Route(ctx, msg, widgets...)
	switch msg := msg.(type) {
	case happened:
		s.tell(string(msg))
	case widget.Toast:
		s.toasts.Show(msg)
	case showPage:
		s.tabs.Select(int(msg))
	case openPalette:
		s.palette.Open(ctx)
	case nextTheme:
		s.setTheme(themeNames[(slices.Index(themeNames, s.theme)+1)%len(themeNames)])
	case widget.Pressed:
		if slices.Contains(themeNames, msg.ID) {
			s.setTheme(msg.ID)
		}
	case widget.MenuChosen:
		switch {
		case msg.Item == "Quit":
			return s, tui.Quit()
		case msg.Item == "About":
			s.dialogs.message.Open()
		case msg.ID == s.menu.ID:
			s.setTheme(msg.Item)
		}
	}
	cmd = tui.Batch(cmd, s.inputs.update(msg), s.data.update(msg), s.feed.update(msg), s.dialogs.update(msg))
	return s, cmd
}

func tell(sentence string) tui.Cmd { return tui.Send(happened(sentence)) }

func (s showcase) View() tui.Node {
	return tui.Root(themed(s.theme, tui.FromTheme(s.screen))).Title("Showcase")
}

func (s showcase) screen(theme *tui.Theme) tui.Node {
	page := tui.Column(s.menu, tui.Fill(s.tabs.Pages(
		s.inputs.view(), s.data.view(), s.feed.view(theme), s.charts.view(theme), s.dialogs.view(theme), s.themes.view(s.theme))))
	return tui.Bind(tui.Column(
		tui.Fill(tui.Layers(page, s.palette, s.data.menu, s.dialogs.layers(), s.toasts)),
		widget.StatusBar{Left: tui.Text(s.last).Ellipsis(), Right: tui.Text(s.theme).Style(theme.Accent).Bold()},
		tui.Fit(tui.Pad(s.help, 0, 1)),
	), tui.On(nextTheme{}, "f2").Help("theme"), tui.On(tui.Quit(), "ctrl+c").Help("quit"))
}

// tiles fills the room with cards, three to a row, and scrolls if they would be too low.
func tiles(scroll widget.ScrollView, cards []tui.Node) tui.Node {
	const across, leastHeight = 3, 6
	return tui.Sized(func(_, height int) tui.Node {
		grid := widget.Grid{Columns: slices.Repeat([]widget.Track{{Weight: 1}}, across), Cells: cards}
		for row, rows := 0, len(cards)/across; row < rows; row++ {
			grid.Rows = append(grid.Rows, widget.Track{Size: max((height+row)/rows, leastHeight)})
		}
		return scroll.Around(grid)
	})
}

func main() {
	if _, err := runtime.Run(context.Background(), showcase{}); err != nil {
		log.Fatal(err)
	}
}
