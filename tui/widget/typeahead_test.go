package widget_test

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

const redDelete = "\x1b[31mDelete\x1b[0m"

func TestTypeAheadSkipsEscapeSequences(t *testing.T) {
	d := testkit.NewWidget(widget.MenuBar{ID: "w", Menus: []widget.Menu{
		{Title: "\x1b[1mFile\x1b[0m", Items: []widget.MenuItem{{Label: "Open"}, {ID: "delete", Label: redDelete}}},
	}}, 30, 8)
	d.Send(press("alt+f d enter"))
	assertEvents(t, d, widget.MenuChosen{ID: "w", Item: "delete"})

	choice := moved(widget.Select{ID: "w", Options: []string{"Open", "Dance", redDelete}}, "d e enter", 0, 0)
	assertEqual(t, "option", choice.Index(), 2)
	assertEqual(t, "suggestions", len(widget.CompleteFrom("Open", redDelete)("de")), 1)
}

func TestFiltersSkipEscapeSequences(t *testing.T) {
	items := widget.Items("Open", redDelete)
	for _, matcher := range []widget.Matcher{nil, widget.Fuzzy} {
		for keys, want := range map[string]bool{"d e": true, "3 1": false} {
			for name, node := range map[string]tui.Node{
				"list":    moved(widget.List[string]{ID: "w", Items: items, Matcher: matcher}, "/ "+keys, 0, 0),
				"table":   moved(widget.Table[string]{ID: "w", Items: items, Columns: make([]widget.Column[string], 1), Matcher: matcher}, "/ "+keys, 0, 0),
				"tree":    moved(widget.Tree[string]{ID: "w", Roots: items, Filterable: true, Matcher: matcher}, "/ "+keys, 0, 0),
				"palette": moved(widget.Palette{ID: "w", Commands: commandsOf("Open", redDelete), Matcher: matcher}, "ctrl+p "+keys, 0, 0),
			} {
				_, got := testkit.Render(node, 30, 8).Find("Delete")
				assertEqual(t, name+" after "+keys, got, want)
			}
		}
	}
}
