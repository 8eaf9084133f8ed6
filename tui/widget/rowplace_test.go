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

func boxed[W any, P widgetPointer[W]](t *testing.T, w W) *testkit.TestDriver[copyHost[W, P]] {
	return testkit.New(copyHost[W, P]{w, func(w W) tui.Node { return tui.Box(P(&w)) }}, 22, 7, testkit.Wire(t))
}

func TestWhereAListsRowsAre(t *testing.T) {
	list := numberedList(100)
	list.RowHeight = 2
	d := boxed(t, list)
	where := func() string {
		l := d.Model().widget
		from, to := l.VisibleRange()
		rect, shows := l.CursorRect()
		return fmt.Sprint(from, to, l.IndexAt(1, 3), l.IndexAt(20, 3), l.IndexAt(0, 3), rect.Col, rect.Row, rect.Width, rect.Height, shows)
	}
	d.Send(keysim.Down)
	assertEqual(t, "with a row cut short", where(), "0 3 1 -1 -1 1 3 19 2 true")
	d.Send(mousesim.ScrollOnce(2, 2, mousesim.Down))
	assertEqual(t, "after the wheel", where(), "3 6 4 -1 -1 0 0 0 0 false")
	d.Send(keysim.Type("/7\n"))
	assertEqual(t, "filtered", where(), "0 2 17 -1 -1 1 1 19 2 true")
}

func TestWhereTheRowsOfATableAndATreeAre(t *testing.T) {
	table := widget.Table[string]{ID: "table", Items: widget.Lazy(3, numbered), Columns: []widget.Column[string]{{}}}
	table.SetSort(0, true)
	table = boxed(t, table).Model().widget
	rect, _ := table.CursorRect()
	assertEqual(t, "the table's cursor", rect, tui.Rect{Col: 1, Row: 2, Width: 20, Height: 1})
	assertEqual(t, "from the titles down", fmt.Sprint(table.IndexAt(3, 1), table.IndexAt(3, 2), table.IndexAt(3, 4), table.IndexAt(3, 5)), "-1 2 0 -1")
	assertEqual(t, "the table's range", fmt.Sprint(table.VisibleRange()), "0 3")

	tree := boxed(t, folderTree(projectFolders()...)).Model().widget
	tree.Select(0, 0)
	rect, _ = tree.CursorRect()
	assertEqual(t, "the tree's cursor, before it is drawn", rect.Row, 2)
	assertEqual(t, "paths", fmt.Sprint(tree.PathAt(3, 0), tree.PathAt(3, 1), tree.PathAt(3, 2)), "[] [0] [0 0]")
}

func TestRowsThatAreClippedDoNotShow(t *testing.T) {
	view := func(l widget.List[string]) tui.Node {
		return tui.Draw(func(c tui.Canvas) { c.Draw(tui.Rect{Row: -2, Width: 10, Height: 20}, l) })
	}
	list := testkit.New(copyHost[widget.List[string], *widget.List[string]]{numberedList(50), view}, 10, 3).Model().widget
	_, shows := list.CursorRect()
	assertEqual(t, "range", fmt.Sprint(list.VisibleRange()), "2 5")
	assertEqual(t, "the cursor shows", shows, false)
}

// A clickHost notes where the cursor is when a press reaches the app.
type clickHost[W any, P widgetPointer[W]] struct {
	widget W
	cursor func(W) int
	log    string
}

func (h clickHost[W, P]) Init(tui.Ctx) (clickHost[W, P], tui.Cmd) { return h, nil }
func (h clickHost[W, P]) View() tui.Node                          { return P(&h.widget) }

func (h clickHost[W, P]) Update(ctx tui.Ctx, msg tui.Msg) (clickHost[W, P], tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, P(&h.widget))
	switch msg := msg.(type) {
	case tui.Mouse:
		if msg.Action == tui.MousePress {
			h.log += fmt.Sprintf("press on %d; ", h.cursor(h.widget))
		}
	case widget.Selected, widget.Activated, widget.Expanded:
		h.log += fmt.Sprintf("%T; ", msg)
	}
	return h, cmd
}

func rightClicks[W any, P widgetPointer[W]](t *testing.T, w W, cursor func(W) int, row int) {
	t.Helper()
	d := testkit.New(clickHost[W, P]{widget: w, cursor: cursor}, 20, 8, testkit.Wire(t))
	right := mousesim.RightButton
	d.Send(mousesim.ClickPair(1, row, right), mousesim.ClickPair(1, row, right), mousesim.ClickPair(1, 7, right))
	assertEqual(t, fmt.Sprintf("%T", w), d.Model().log, "press on 1; widget.Selected; press on 1; press on 1; ")
}

func TestARightClickMovesTheCursorAndReachesTheApp(t *testing.T) {
	rightClicks(t, numberedList(3), widget.List[string].Index, 1)
	rightClicks(t, planetTable(), widget.Table[planet].Index, 2)
	rightClicks(t, folderTree(projectFolders()...), func(t widget.Tree[folder]) int { return t.Path()[0] }, 1)
	rightClicks(t, widget.Feed[string]{ID: "feed", Items: widget.Lazy(3, numbered), Cursor: true}, widget.Feed[string].Index, 1)
}
