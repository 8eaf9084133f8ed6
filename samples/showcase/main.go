// Showcase has every widget of package widget, in every theme.
package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type showcase struct {
	theme string
	last  string // the latest event, for the status bar

	menu widget.MenuBar
	tabs widget.Tabs
	help widget.Help

	inputs  inputsPage
	data    dataPage
	charts  chartsPage
	dialogs dialogsPage
}

var themeNames = []string{"Terminal", "Dark", "Light", "Mono"}

// themes has no entry for Terminal, which leaves the choice to the terminal's background.
var themes = map[string]tui.Theme{"Dark": tui.DarkTheme(), "Light": tui.LightTheme(), "Mono": tui.MonoTheme()}

type nextTheme struct{}

func (s showcase) Init(tui.Ctx) (showcase, tui.Cmd) {
	s.menu = widget.MenuBar{ID: "menu"}
	s.tabs = widget.Tabs{ID: "tabs", Titles: []string{"Inputs", "Data", "Charts", "Dialogs"}}
	s.help = widget.Help{ID: "help"}
	s.inputs, s.data, s.charts, s.dialogs = newInputsPage(), newDataPage(), newChartsPage(), newDialogsPage()
	s.setTheme(themeNames[0])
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
}

func (s showcase) Update(ctx tui.Ctx, msg tui.Msg) (showcase, tui.Cmd) {
	widgets := slices.Concat([]tui.Widget{&s.menu, &s.tabs, &s.help},
		s.inputs.widgets(), s.data.widgets(), s.charts.widgets(), s.dialogs.widgets())
	msg, cmd := tui.Route(ctx, msg, widgets...)
	if event, ok := strings.CutPrefix(fmt.Sprintf("%T", msg), "widget."); ok {
		s.last = fmt.Sprintf("%s%+v", event, msg)
		s.data.events.Append(fmt.Sprintf("\x1b[36m%s\x1b[0m%+v", event, msg))
	}
	switch msg := msg.(type) {
	case nextTheme:
		s.setTheme(themeNames[(slices.Index(themeNames, s.theme)+1)%len(themeNames)])
	case widget.MenuChosen:
		switch msg.Item {
		case "Quit":
			return s, tui.Quit()
		case "About":
			s.dialogs.message.Open()
		default:
			s.setTheme(msg.Item)
		}
	}
	return s, tui.Batch(cmd, s.dialogs.update(msg))
}

func (s showcase) View() tui.Node {
	status := widget.StatusBar{Left: tui.Text(s.last).Ellipsis(), Right: tui.Text("Theme: " + s.theme)}
	page := tui.Column(
		s.menu,
		tui.Fill(s.tabs.Pages(s.inputs.view(), s.data.view(), s.charts.view(), s.dialogs.view())),
		status,
		tui.Fit(tui.Pad(s.help, 0, 1)),
	)
	view := tui.Layers(
		tui.Bind(page, tui.On(nextTheme{}, "f2").Help("theme"), tui.On(tui.Quit(), "ctrl+c").Help("quit")),
		s.dialogs.layers(),
	)
	if theme, ok := themes[s.theme]; ok {
		view = tui.Themed(theme, view)
	}
	return tui.Root(view).Title("Showcase")
}

func main() {
	if _, err := runtime.Run(context.Background(), showcase{}); err != nil {
		log.Fatal(err)
	}
}
