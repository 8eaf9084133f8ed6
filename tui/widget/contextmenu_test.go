package widget_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func nestedItems() []widget.MenuItem {
	return []widget.MenuItem{
		{Label: "Share", Items: []widget.MenuItem{
			{Label: "Mail", Items: []widget.MenuItem{{Label: "Ann"}, {Label: "Raj", Key: "ctrl+r"}}}, {Label: "Link"},
		}},
		{Label: "Locked", Disabled: true, Items: []widget.MenuItem{{Label: "Inner", Key: "ctrl+l"}}},
		{}, {Label: "Xerox"}, {Label: "Cut", Key: "x"},
	}
}

func openedAt(m widget.ContextMenu, col, row int) widget.ContextMenu {
	m.OpenAt(col, row)
	return m
}

func TestSubmenuKeys(t *testing.T) {
	for keys, item := range map[string]string{
		"right right enter":               "Ann",
		"enter enter up enter":            "Raj",
		"right right left down enter":     "Link",
		"right right esc esc down enter":  "Xerox",
		"right l enter":                   "Link",
		"ctrl+r":                          "Raj",
		"x":                               "Cut",
		"ctrl+l right right esc esc esc":  "",
		"right right down right left f10": "",
		"end up up right end home m f10":  "",
	} {
		bar := newPage(widget.MenuBar{ID: "w", Menus: []widget.Menu{{Title: "A", Items: nestedItems()}}}, 60, 12)
		bar.Send(press("f10 " + keys))
		menu := newPage(openedAt(widget.ContextMenu{ID: "w", Items: nestedItems()}, 2, 2), 60, 12)
		menu.Send(press(keys))
		want := "[]"
		if item != "" {
			want = "[{w " + item + "}]"
		}
		assertEqual(t, "the bar after "+keys, fmt.Sprint(bar.Model().events, bar.Layout().Focus()), want+"field")
		assertEqual(t, "the menu after "+keys, fmt.Sprint(menu.Model().events, menu.Layout().Focus()), want+"field")
	}
}

func TestSubmenusFollowThePointer(t *testing.T) {
	d := testkit.New(newPageModel(openedAt(widget.ContextMenu{ID: "w", Items: nestedItems()}, 0, 0)), 60, 12, testkit.Wire(t))
	assertEqual(t, "mouse", d.Modes().Mouse, tui.MouseMotion)
	d.Send(mousesim.Move(3, 2), mousesim.Move(20, 2))
	assertShows(t, d.Frame(), "Raj")
	d.Send(mousesim.Move(3, 5))
	testkit.Assert(t, d.Frame(), testkit.HasStyle("Xerox", tui.DarkTheme().Selection))
	assertEqual(t, "a submenu shows", strings.Contains(d.Frame().Text(), "Mail"), false)
	for _, text := range []string{"Locked", "Share", "Mail", "Raj"} {
		d.ClickText(text)
	}
	assertEqual(t, "events", fmt.Sprint(d.Model().events), "[{w Raj}]")
	assertEqual(t, "mouse", d.Modes().Mouse, tui.MouseClicks)
}

func TestPressDragAndReleaseChooses(t *testing.T) {
	right := mousesim.RightButton
	d := testkit.New(overlayApp{}, 60, 16, testkit.Wire(t))
	d.Send(mousesim.Press(5, 3, right), mousesim.Drag(8, 6, right), mousesim.Drag(28, 7, right), mousesim.Release(28, 7, right))
	assertShows(t, d.Frame().Crop(d.Zone("toasts")), "HTML")
	assertShows(t, d.Frame().Crop(d.Zone("toasts")), "notes.md")

	bar := newPage(menuBar(), 40, 12)
	bar.Send(mousesim.DragGesture(1, 0, 3, 4)) // a disabled item
	assertEqual(t, "open", bar.Model().widget.IsOpen(), true)
	bar.Send(mousesim.DragGesture(8, 0, 9, 3))
	assertEqual(t, "events", fmt.Sprint(bar.Model().events), "[{menu Zoom}]")
}

func TestARightClickElsewhereMovesTheMenu(t *testing.T) {
	d := testkit.New(overlayApp{}, 60, 16, testkit.Wire(t))
	d.Send(rightClick(3, 1), rightClick(30, 4), press("enter"))
	assertShows(t, d.Frame().Crop(d.Zone("toasts")), "photo.png")
	d.Send(rightClick(3, 1), mousesim.ClickPair(30, 4))
	file, _ := d.Model().files.Item()
	assertEqual(t, "after a left click", fmt.Sprint(d.Model().menu.IsOpen(), " ", file), "false budget.csv")
}

func TestMenusTurnAtTheEdges(t *testing.T) {
	d := newPage(openedAt(widget.ContextMenu{ID: "w", Items: nestedItems()}, 59, 11), 60, 12)
	d.Send(press("right"))
	menu, submenu := d.Zone("w.list"), d.Zone("w.2.list")
	assertEqual(t, "corner", [2]int{menu.Right(), menu.Bottom()}, [2]int{59, 10})
	assertEqual(t, "submenu", [2]int{submenu.Right(), submenu.Row}, [2]int{menu.Col - 2, menu.Row})
}

func TestAContextMenuBringsNoBackdrop(t *testing.T) {
	d := testkit.New(inTheme(tui.DuskTheme()), 60, 16)
	before := d.Frame().Cell(3, 2).Style
	d.Send(rightClick(30, 1))
	assertEqual(t, "style", d.Frame().Cell(3, 2).Style, before)
}

func TestASubmenuClosesWhenItsItemGoes(t *testing.T) {
	d := newPage(openedAt(widget.ContextMenu{ID: "w", Items: nestedItems()}, 0, 0), 60, 12)
	d.Send(press("right right"), change[widget.ContextMenu](func(m *widget.ContextMenu) tui.Cmd {
		m.Items = m.Items[1:]
		return nil
	}), press("enter"))
	assertEqual(t, "events", fmt.Sprint(d.Model().events), "[{w Xerox}]")
}

var printAction = tui.NewAction("print", "f5")

func TestAnItemsKeyFollowsItsAction(t *testing.T) {
	bar := widget.MenuBar{ID: "w", Menus: []widget.Menu{{Title: "A", Items: []widget.MenuItem{{Label: "Print", Action: printAction}}}}}
	d := testkit.New(copyHost[widget.MenuBar, *widget.MenuBar]{bar, func(b widget.MenuBar) tui.Node {
		return tui.Keyed(tui.KeyMap{"print": {"f6"}}, tui.Column(b, tui.Spacer()))
	}}, 30, 6)
	d.Send(press("f10 f5"))
	assertShows(t, d.Frame(), "Print   f6")
	d.Send(press("f6"))
	assertEqual(t, "open", d.Model().widget.IsOpen(), false)
}

func TestAMisspeltKeyIsOneErrorAndTheItemStillWorks(t *testing.T) {
	items := []widget.MenuItem{{Label: "More", Items: []widget.MenuItem{{Label: "Save", Key: "ctlr+s"}}}}
	d := testkit.NewWidget(widget.MenuBar{ID: "w", Menus: []widget.Menu{{Title: "A", Items: items}}}, 40, 8)
	if errs := d.ObservedErrors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), `"Save": key "ctlr+s"`) {
		t.Errorf("got the errors %v", errs)
	}
	d.Send(press("f10 right enter"))
	events := d.Model().Events
	assertEqual(t, "chosen", events[len(events)-1], tui.Msg(widget.MenuChosen{ID: "w", Item: "Save"}))
	assertEqual(t, "errors", len(d.ObservedErrors()), 1)
}
