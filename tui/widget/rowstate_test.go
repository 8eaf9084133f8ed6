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

func stateNode(item string, row widget.RowState) tui.Node {
	flag := map[bool]string{true: "y", false: "n"}
	state := tui.Textf("%d@%d %s ", row.Index, row.Row, flag[row.Cursor]+flag[row.Marked]+flag[row.Focused])
	return tui.Spans(state.Style(tui.DarkTheme().Error), row.Highlight(item))
}

func TestNodesKnowTheirRows(t *testing.T) {
	items := widget.Items("a", "xb", "c", "b")
	check := func(frame tui.Frame, col, row int) {
		t.Helper()
		testkit.AssertContains(t, frame, "3@0 nyy b", "1@1 yny xb")
		own, plain, match := frame.Cell(col, row).Style, frame.Cell(col+8, row).Style, frame.Cell(col+9, row).Style
		assertEqual(t, "the node's colour under the cursor", own.Fg, tui.DarkTheme().Error.Fg)
		assertEqual(t, "the cursor's background", own.Bg, tui.DarkTheme().Selection.Bg)
		assertEqual(t, "only the match is bold", !plain.Bold && match.Bold, true)
	}
	input := []tui.Msg{keysim.Type("/b\n "), keysim.Down}

	list := testkit.NewWidget(widget.List[string]{ID: "w", Items: items, Node: stateNode, Markable: true, Matcher: widget.Fuzzy}, 20, 4, testkit.Wire(t))
	list.Send(input...)
	check(list.Frame(), 3, 1)

	columns := []widget.Column[string]{{Node: stateNode, Text: suffixed("")}}
	table := testkit.NewWidget(widget.Table[string]{ID: "w", Items: items, Columns: columns, Markable: true, Matcher: widget.Fuzzy}, 20, 4, testkit.Wire(t))
	table.Send(input...)
	check(table.Frame(), 3, 2)

	tree := testkit.NewWidget(widget.Tree[string]{ID: "w", Roots: items, Node: stateNode, Markable: true, Filterable: true, Matcher: widget.Fuzzy}, 20, 4, testkit.Wire(t))
	tree.Send(input...)
	check(tree.Frame(), 5, 1)
}

func TestATreesNodesKnowTheirPaths(t *testing.T) {
	tree := folderTree(sourceFolders()[:1]...)
	tree.Node = func(f folder, row widget.RowState) tui.Node { return tui.Text(fmt.Sprint(row.Path, row.Open)) }
	tree.Expand(0)
	testkit.AssertRows(t, testkit.Render(tree, 20, 3), " ▾ [0] true", " │   [0 0] false", " │   [0 1] false")
}

func TestAColumnIsAsWideAsItsNodes(t *testing.T) {
	built := 0
	stars := func(n int, _ widget.RowState) tui.Node { built++; return tui.Text("******"[:n%6+1]) }
	table := widget.Table[int]{ID: "w", Items: widget.Lazy(1_000_000, func(i int) int { return 4 * i })}
	table.Columns = []widget.Column[int]{{Node: stars, Align: tui.AlignEnd}, {Title: "N"}}
	d := testkit.NewWidget(table, 20, 3, testkit.Wire(t))
	testkit.AssertRows(t, d.Frame(), "       │ N", "     *   0         ┃", " *****   4         │")
	built = 0
	if d.Send(keysim.Down); built > 8 {
		t.Errorf("a key built %d nodes for two rows", built)
	}
	d.Send(mousesim.DragGesture(7, 0, 9, 0))
	assertEqual(t, "after a drag on its edge", d.Frame().Cell(9, 0).Text, "│")
}

func TestAnAccentShowsUnderTheCursor(t *testing.T) {
	bar := testkit.NewWidget(uploadTable(), 44, 4).Frame().Cell(20, 1).Style
	assertEqual(t, "the bar's colours", [2]tui.Color{bar.Fg, bar.Bg}, [2]tui.Color{tui.DarkTheme().Selection.Fg, tui.DarkTheme().Selection.Bg})
}

func TestTheColoursOfStatesShowUnderTheCursor(t *testing.T) {
	list := widget.List[string]{ID: "list", Items: widget.Items("a"), Node: func(string, widget.RowState) tui.Node {
		return tui.FromTheme(func(theme *tui.Theme) tui.Node {
			return tui.Spans(tui.Text("s").Style(theme.Success), tui.Text("w").Style(theme.Warning), tui.Text("e").Style(theme.Error))
		})
	}}
	frame := testkit.NewWidget(list, 9, 1).Frame()
	for col := 1; col <= 3; col++ {
		assertEqual(t, frame.Cell(col, 0).Text, frame.Cell(col, 0).Style.Fg, tui.DarkTheme().Selection.Fg)
	}
}
