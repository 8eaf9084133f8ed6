package widget_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func numberedList(count int) widget.List[string] {
	return widget.List[string]{ID: "list", Items: widget.Lazy(count, numbered)}
}

func TestListKeys(t *testing.T) {
	d := testkit.NewWidget(numberedList(10), 10, 3)
	d.Send(keysim.Up, keysim.Down, keysim.PageDown)
	testkit.AssertRows(t, d.Frame(), " row 2   │", " row 3   ┃", " row 4   │")
	testkit.Assert(t, d.Frame(), testkit.HasStyle(" row 4   ", tui.DarkTheme().Selection))
	d.Send(keysim.End, keysim.Down, keysim.Char('k'), keysim.Enter)
	testkit.AssertRows(t, d.Frame(), " row 7   │", " row 8   │", " row 9   ┃")
	assertEvents(t, d, widget.Selected{ID: "list", Index: 1}, widget.Selected{ID: "list", Index: 4},
		widget.Selected{ID: "list", Index: 9}, widget.Selected{ID: "list", Index: 8}, widget.Activated{ID: "list", Index: 8})
}

func TestListMouse(t *testing.T) {
	d := testkit.NewWidget(numberedList(100), 10, 4)
	d.Send(mousesim.ScrollOnce(1, 1, mousesim.Down))
	assertEqual(t, "first row after the wheel", d.Frame().Row(0), " row 3   │")
	d.ClickText("row 4")
	d.AdvanceTime(time.Second)
	d.ClickText("row 4")
	assertEvents(t, d, widget.Selected{ID: "list", Index: 4})
	d.ClickText("row 4")
	assertEvents(t, d, widget.Selected{ID: "list", Index: 4}, widget.Activated{ID: "list", Index: 4})

	d.Send(mousesim.DragGesture(9, 1, 9, 8))
	assertEqual(t, "last row after dragging the thumb", d.Frame().Row(3), " row 99  ┃")
	d.Send(keysim.Down)
	assertEqual(t, "first row after a key", d.Frame().Row(0), " row 5   │")
}

func TestListAtEverySize(t *testing.T) {
	sweep(t, widget.List[string]{ID: "list", Empty: "Nothing"})
	sweep(t, numberedList(30))
}

func fruitList() widget.List[string] {
	return widget.List[string]{ID: "fruit", Items: widget.Items("Apple", "Banana", "Cherry", "Mango", "Äpfel", "Orange")}
}

func TestListFilter(t *testing.T) {
	d := testkit.NewWidget(fruitList(), 16, 4, testkit.Wire(t))
	d.Send(keysim.Type("/AN"))
	testkit.AssertRows(t, d.Frame(), " Banana", " Mango", " Orange", " /AN        3/6")
	testkit.Assert(t, d.Frame(), testkit.CursorAt(4, 3))
	assertEqual(t, "the match is bold", d.Frame().Cell(2, 1).Style.Bold && !d.Frame().Cell(4, 1).Style.Bold, true)

	d.Send(keysim.Down, keysim.Char('x'))
	testkit.AssertRows(t, d.Frame(), " No matches", "", "", " /ANx       0/6")
	assertEqual(t, "index without a match", d.Model().Widget.Index(), -1)

	d.Send(keysim.Backspace, keysim.Down, keysim.Enter, keysim.Enter, keysim.Escape)
	assertEqual(t, "focus", d.Layout().Focus(), "fruit")
	assertEqual(t, "index after clearing", d.Model().Widget.Index(), 3)
	assertEqual(t, "count after clearing", d.Model().Widget.Count(), 6)
	banana, mango := widget.Selected{ID: "fruit", Index: 1}, widget.Selected{ID: "fruit", Index: 3}
	assertEvents(t, d, banana, mango, widget.Deselected{ID: "fruit"}, banana, mango, widget.Activated{ID: "fruit", Index: 3})

	d.Send(keysim.Char('/'), keysim.Paste("äP"))
	assertEqual(t, "index of a match outside ASCII", d.Model().Widget.Index(), 4)
}

func TestListNoFilterLeavesTheSlash(t *testing.T) {
	list := fruitList()
	list.NoFilter = true
	list.SetFilter("err")
	if _, consumed := list.Handle(testkit.NewRuntimeCtx(10, 3), tui.Key('/')); consumed {
		t.Error(`"/" was consumed`)
	}
	testkit.AssertRows(t, testkit.Render(list, 10, 3), " Cherry")
}

func TestListTakesUpNewItems(t *testing.T) {
	list := numberedList(100)
	list.Select(50)
	before := list
	list.Items = widget.Lazy(3, numbered)
	assertEqual(t, "index in fewer items", list.Index(), 2)
	list.SetFilter("1")
	list.Items = widget.Items("1", "b", "c")
	testkit.AssertRows(t, testkit.Render(list, 12, 2), " 1", " /1     1/3")
	assertEqual(t, "index of a copy", before.Index(), 50)
}

func TestKeyKeepsTheCursorOnItsItem(t *testing.T) {
	names := []string{"a", "b", "c"}
	d := testkit.NewWidget(widget.List[string]{ID: "list", Items: widget.Items(names...), Key: strings.ToLower}, 9, 3)
	d.Send(keysim.Down)
	list := d.Model().Widget
	list.Items = widget.Items(slices.Delete(names, 0, 1)...)
	assertEqual(t, "after a removal in place", list.Index(), 0)
	list.Items = widget.Items("x", "y", "z")
	assertEqual(t, "when the item has gone", list.Index(), 1)

	table := planetTable()
	table.Key = func(p planet) string { return p.name }
	table.Select(1)
	table.Items = widget.Items(planet{name: "Mars"}, planet{name: "Venus"}, planet{name: "Earth"})
	assertEqual(t, "in a table", table.Index(), 2)
}

func TestKeysAreListedForHelp(t *testing.T) {
	d := testkit.New(fruitShop{}, 60, 5)
	assertEqual(t, "list", d.Frame().Row(4), "↑/↓ move   enter open   / filter   tab next   f1 more")
	d.Send(keysim.Char('/'))
	assertEqual(t, "filter", d.Frame().Row(4), "enter done   ↑/↓ move   esc clear   tab next   f1 more")
}

func TestListOfTallRows(t *testing.T) {
	list := numberedList(9)
	list.RowHeight, list.Row = 2, func(item string) tui.Node { return tui.Text(item + "\n  more") }
	d := testkit.NewWidget(list, 10, 5)
	d.Send(mousesim.Click(1, 3), keysim.Down)
	testkit.AssertRows(t, d.Frame(), " row 1   │", "   more  ┃", " row 2   │", "   more  │", " row 3   │")
	assertEvents(t, d, widget.Selected{ID: "list", Index: 1}, widget.Selected{ID: "list", Index: 2})
	sweep(t, list)
}

func TestListLabelsStayText(t *testing.T) {
	list := widget.List[string]{ID: "list", Items: widget.Items("a\nb\x1b[2J", "界界界界界界")}
	testkit.AssertRows(t, testkit.NewWidget(list, 10, 2, testkit.Wire(t)).Frame(), " a b", " 界界界…")
}

func TestAListWithNoRoomCanStillBeFiltered(t *testing.T) {
	d := testkit.NewWidget(widget.List[string]{ID: "l", Items: widget.Items(fruits...)}, 20, 0)
	d.Send(keysim.Type("/ch\n"))
	assertEqual(t, "errors", len(d.ObservedErrors()), 0)
	assertEqual(t, "matches", d.Model().Widget.Count(), 1)
}
