package widget_test

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type planet struct {
	name   string
	moons  int
	radius float64
}

func planetTable() widget.Table[planet] {
	return widget.Table[planet]{
		ID:    "planets",
		Items: widget.Items(planet{"Venus", 0, 6051.8}, planet{"Earth", 1, 6371}, planet{"Jupiter", 95, 69911}, planet{"Mercury", 0, 2439.7}),
		Columns: []widget.Column[planet]{
			{Title: "Name", Text: func(p planet) string { return p.name }, Weight: 1},
			{Title: "Moons", Text: func(p planet) string { return strconv.Itoa(p.moons) }, Align: tui.AlignEnd},
		},
	}
}

func TestTableSorts(t *testing.T) {
	d := testkit.NewWidget(planetTable(), 22, 5, testkit.Wire(t))
	d.Send(keysim.Down, keysim.Right, keysim.Char('s'))
	testkit.AssertRows(t, d.Frame(),
		" Name       │ Moons ▲",
		" Venus              0",
		" Mercury            0",
		" Earth              1",
		" Jupiter           95")
	d.ClickText("Moons")
	testkit.AssertRows(t, d.Frame(),
		" Name       │ Moons ▼",
		" Jupiter           95",
		" Earth              1",
		" Venus              0",
		" Mercury            0")
	d.ClickText("Name")
	assertEqual(t, "the cursor keeps its item", d.Model().Widget.Index(), 1)
	d.Send(keysim.Down)
	assertEvents(t, d, widget.Selected{ID: "planets", Index: 1}, widget.Sorted{ID: "planets", Column: 1},
		widget.Sorted{ID: "planets", Column: 1, Descending: true}, widget.Sorted{ID: "planets"}, widget.Selected{ID: "planets", Index: 2})
}

func TestTableSortsByCompare(t *testing.T) {
	table := planetTable()
	table.Columns[0].Compare = func(a, b planet) int { return cmp.Compare(a.radius, b.radius) }
	table.SetSort(0, false)
	item, _ := table.Item()
	assertEqual(t, "smallest", item.name, "Mercury")
}

func TestTableDefaultOrder(t *testing.T) {
	want := []string{"-10", "-2.5", "0.25", "0.5", "1.9.0", "1.10.0", "$3", "9%", "10%", "999", "1,024",
		"2024-01-09", "2024-01-10", "9007199254740992", "9007199254740993", "", "a9", "A10", "b", "É", "long/shared/path", "long/shared/path/9", "Long/shared/path/10"}
	proptest.Check(t, func(rt *rapid.T) {
		texts := rapid.Permutation(want).Draw(rt, "texts")
		table := widget.Table[string]{ID: "t", Items: widget.Items(texts...), Columns: []widget.Column[string]{{}}}
		descending := rapid.Bool().Draw(rt, "descending")
		table.SetSort(0, descending)
		var got []string
		for _, row := range testkit.Render(table, 30, len(want)+1).Rows()[1:] {
			got = append(got, strings.TrimSpace(row))
		}
		if descending {
			slices.Reverse(got)
		}
		if !slices.Equal(got, want) {
			rt.Fatalf("got %q", got)
		}
	})
}

func TestTableFiltersAllColumnsAndStaysSorted(t *testing.T) {
	table := planetTable()
	table.SetSort(0, false)
	d := testkit.NewWidget(table, 22, 5)
	d.Send(keysim.Type("/0"))
	testkit.AssertRows(t, d.Frame(), " Name ▲     │   Moons", " Mercury            0", " Venus              0", "", " /0               2/4")
	d.Send(keysim.Backspace, keysim.Type("us"))
	assertEqual(t, `"s" in the filter is text`, d.Model().Widget.Filter(), "us")
	assertEqual(t, "index", d.Model().Widget.Index(), 0)
}

func TestTableColumnsResize(t *testing.T) {
	d := testkit.NewWidget(planetTable(), 22, 5)
	before := d.Model().Widget
	d.Send(mousesim.DragGesture(12, 0, 7, 0))
	assertEqual(t, "after a drag", d.Frame().Row(3), " Jupi…        95")
	d.Send(keysim.Type(">>>"), keysim.Right, keysim.Type("<<"))
	assertEqual(t, "after keys", d.Frame().Row(0), " Name     │ Moons")
	assertEqual(t, "a copy", testkit.Render(before, 22, 5).Row(0), " Name       │   Moons")
	assertEvents(t, d)
}

func TestTableSqueezesAndThenScrollsSideways(t *testing.T) {
	table := widget.Table[string]{ID: "t", Items: widget.Items("abcdefghijklmnop"), Columns: []widget.Column[string]{
		{Title: "A"}, {Title: "B", Width: 3}, {Title: "C"},
	}}
	d := testkit.NewWidget(table, 32, 2)
	testkit.AssertRows(t, d.Frame(), " A           │ B   │ C", " abcdefghij…   ab…   abcdefghi…")
	d.Resize(18, 2)
	testkit.AssertRows(t, d.Frame(), " A        │ B   │›", " abcdefg…   ab…")
	d.Send(keysim.Right, keysim.Right)
	testkit.AssertRows(t, d.Frame(), "‹│ B   │ C", "   ab…   abcdefg…")
	d.Send(mousesim.Scroll(0, 1, mousesim.Left, 2))
	assertEqual(t, "after the wheel", d.Frame().Row(1), " abcdefg…   ab…")
}

func TestTableColumnsNeverNarrowOnScrolling(t *testing.T) {
	table := widget.Table[string]{ID: "t", Items: widget.Items("long one", "a", "b"), Columns: []widget.Column[string]{{}, {Width: 1}}}
	d := testkit.NewWidget(table, 16, 2)
	d.Send(keysim.End)
	assertEqual(t, "row", d.Frame().Row(1), " b          b  ┃")
}

func TestTableAtEverySize(t *testing.T) {
	sweep(t, widget.Table[int]{ID: "t"}, keysim.Type("s<>"))
	sweep(t, widget.Table[int]{ID: "t", Items: widget.Items(1, 2)}, keysim.Type("s<>"))
	sweep(t, widget.Table[planet]{ID: "t", Columns: planetTable().Columns}, keysim.Type("s<>"))
	sweep(t, planetTable(), keysim.Type("s<>"))
}
