package widget_test

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func menuBar() widget.MenuBar {
	return widget.MenuBar{ID: "menu", Menus: []widget.Menu{
		{Title: "File", Items: []widget.MenuItem{
			{Label: "New"}, {ID: "open", Label: "Open…", Key: "ctrl+o"}, {Label: "Save", Key: "ctrl+s", Disabled: true}, {}, {Label: "Quit", Key: "ctrl+q"},
		}},
		{Title: "View", Items: []widget.MenuItem{{Label: "Wrap", Checked: true}, {Label: "Zoom"}}},
		{Title: "Tools", Items: []widget.MenuItem{{Label: "Format", Disabled: true}}},
		{Title: "Help"},
	}}
}

func TestAClosedContextMenuLendsItsBindings(t *testing.T) {
	menu := widget.ContextMenu{ID: "menu", Items: []widget.MenuItem{{Label: "Save", Key: "s"}}}
	d := testkit.NewWidget(newHolder(menu, func(m widget.ContextMenu, _ []tui.Node) tui.Node { return tui.Bind(m, m.Bindings()...) }), 30, 8)
	d.Send(keysim.Char('s'))
	assertEvents(t, d, widget.MenuChosen{ID: "menu", Item: "Save"})
}

func TestAMenuItemSendsItsMessage(t *testing.T) {
	d := testkit.NewWidget(widget.MenuBar{ID: "bar", Menus: []widget.Menu{{Title: "File", Items: []widget.MenuItem{
		{Label: "Save", Key: "ctrl+s", Msg: "save"}, {Label: "Quit", Msg: tui.Quit()},
	}}}}, 30, 8)
	d.Send(keysim.Ctrl('s'))
	assertEvents(t, d, widget.MenuChosen{ID: "bar", Item: "Save"}, "save")
	d.ClickText("File")
	d.ClickText("Quit")
	assertEqual(t, "exited", d.Exited(), true)
}

func TestMenuBarKeys(t *testing.T) {
	for keys, item := range map[string]string{
		"f10 enter":                      "New",
		"f10 down down enter":            "Quit",
		"f10 up enter":                   "Quit",
		"f10 end home down enter":        "open",
		"f10 q s enter":                  "Quit",
		"f10 right down enter":           "Zoom",
		"f10 left left left enter":       "Wrap",
		"alt+v enter":                    "Wrap",
		"ctrl+o":                         "open",
		"alt+v ctrl+o":                   "open",
		"ctrl+s":                         "",
		"alt+t enter right enter up esc": "",
		"alt+v f10":                      "",
	} {
		d := newPage(menuBar(), 40, 12)
		d.Send(press(keys))
		var want []tui.Msg
		if item != "" {
			want = append(want, widget.MenuChosen{ID: "menu", Item: item})
		}
		assertEqual(t, "events of "+keys, fmt.Sprint(d.Model().events), fmt.Sprint(want))
		assertEqual(t, "open after "+keys, d.Model().widget.IsOpen(), false)
		assertEqual(t, "focus after "+keys, d.Layout().Focus(), "field")
	}
}

func TestMenuBarMouse(t *testing.T) {
	d := newPage(menuBar(), 40, 12)
	d.Send(keysim.Tab)
	d.ClickText("File")
	d.ClickText("Save")
	testkit.Assert(t, d.Frame(), testkit.HasStyle("New", tui.DarkTheme().Selection))
	d.Send(mousesim.Move(8, 0))
	d.ClickText("Zoom")
	for _, elsewhere := range []string{"View", "Go"} {
		d.ClickText("View")
		d.ClickText(elsewhere)
		assertEqual(t, "open after a click on "+elsewhere, d.Model().widget.IsOpen(), false)
	}
	assertEqual(t, "events", fmt.Sprint(d.Model().events), "[{menu Zoom}]")
	assertEqual(t, "focus", d.Layout().Focus(), "button")
}

func TestMenuBarSurvivesItsMenusShrinking(t *testing.T) {
	d := newPage(menuBar(), 40, 12)
	d.Send(press("f10 end"), change[widget.MenuBar](func(b *widget.MenuBar) tui.Cmd {
		b.Menus = []widget.Menu{{Title: "File", Items: []widget.MenuItem{{Label: "Only"}}}}
		return nil
	}), press("up enter f10"), change[widget.MenuBar](func(b *widget.MenuBar) tui.Cmd {
		b.Menus = nil
		return nil
	}))
	assertEqual(t, "events", fmt.Sprint(d.Model().events), "[{menu Only}]")
	assertEqual(t, "focus", d.Layout().Focus(), "field")
}

func TestMenuBarAtAnySize(t *testing.T) {
	sweep(t, widget.MenuBar{ID: "menu"}, keysim.F(10))
	sweep(t, menuBar(), keysim.F(10))
	sweep(t, menuBar(), keysim.Alt('t'))
}
