package widget_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type sender interface{ Send(...tui.Msg) }

// sourceWidgets run each widget that reads a source, with the cursor or window inside the rows.
var sourceWidgets = []struct {
	name  string
	start func(rows widget.Source[string]) sender
}{
	{"List", func(rows widget.Source[string]) sender {
		return testkit.NewWidget(widget.List[string]{ID: "w", Items: rows}, 80, 24)
	}},
	{"FilteredList", func(rows widget.Source[string]) sender {
		list := widget.List[string]{ID: "w", Items: rows}
		list.SetFilter("row")
		return testkit.NewWidget(list, 80, 24)
	}},
	{"Table", func(rows widget.Source[string]) sender {
		return testkit.NewWidget(widget.Table[string]{ID: "w", Items: rows, Columns: make([]widget.Column[string], 3)}, 80, 24)
	}},
	{"SortedTable", func(rows widget.Source[string]) sender {
		table := widget.Table[string]{ID: "w", Items: rows, Columns: make([]widget.Column[string], 3)}
		table.SetSort(0, true)
		return testkit.NewWidget(table, 80, 24)
	}},
	{"Tree", func(rows widget.Source[string]) sender {
		tree := widget.Tree[string]{
			ID: "w", Roots: widget.Items("root"),
			Children: func(string) widget.Source[string] { return rows },
			IsLeaf:   func(node string) bool { return node != "root" },
		}
		tree.Expand(0)
		return testkit.NewWidget(tree, 80, 24)
	}},
	{"Log", func(rows widget.Source[string]) sender {
		return testkit.NewWidget(widget.Log{ID: "w", Lines: rows}, 80, 24)
	}},
	{"WrappedLog", func(rows widget.Source[string]) sender {
		return testkit.NewWidget(widget.Log{ID: "w", Lines: rows, Wrap: true}, 80, 24)
	}},
}

var travelKeys = []tui.Msg{keysim.End, keysim.PageUp, keysim.Up, keysim.Home, keysim.PageDown, keysim.Down, keysim.Enter}

func TestAKeyReadsOnlyTheRowsThatShow(t *testing.T) {
	for _, w := range sourceWidgets {
		t.Run(w.name, func(t *testing.T) {
			reads := func(count int) (perKey []int) {
				n := 0
				d := w.start(widget.Lazy(count, func(int) string { n++; return "row" }))
				if w.name != "FilteredList" && w.name != "SortedTable" && n > 20*24 {
					t.Errorf("starting with %d rows read %d", count, n)
				}
				for _, key := range travelKeys {
					n = 0
					d.Send(key)
					perKey = append(perKey, n)
				}
				return perKey
			}
			many := 1_000_000
			if w.name == "FilteredList" || w.name == "SortedTable" {
				many = 50_000 // these read every row once, before the keys
			}
			small, large := reads(100), reads(many)
			if !slices.Equal(small, large) || slices.Min(large) == 0 || slices.Max(large) > 6*24 {
				t.Errorf("reads for each key: %v of 100 rows, %v of %d", small, large, many)
			}
		})
	}
}

func TestNarrowingAFilterReadsOnlyItsMatches(t *testing.T) {
	reads := 0
	d := testkit.NewWidget(widget.List[string]{ID: "w", Items: widget.Lazy(10_000, func(i int) string { reads++; return numbered(i) })}, 20, 5)
	d.Send(keysim.Char('/'), keysim.Paste("w 99"))
	reads = 0
	d.Send(keysim.Char('9'))
	if count := d.Model().Widget.Count(); count != 11 || reads > 111+30 { // and those that are drawn or bookmarked
		t.Errorf("got %d matches in %d reads, want 11 from the 111 before", count, reads)
	}
}

func BenchmarkKeyPress(b *testing.B) {
	for _, w := range sourceWidgets {
		for _, count := range []int{100, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", w.name, count), func(b *testing.B) {
				d := w.start(widget.Lazy(count, func(i int) string { return fmt.Sprintf("row %07d", i) }))
				for i := 0; b.Loop(); i++ {
					d.Send(travelKeys[i%(len(travelKeys)-1)])
				}
			})
		}
	}
}

func BenchmarkFilterAMillion(b *testing.B) {
	rows := make([]string, 1_000_000)
	for i := range rows {
		rows[i] = fmt.Sprintf("src/Package%d/file_%d.go", i*7919%1000, i)
	}
	for b.Loop() {
		list := widget.List[string]{Items: widget.Items(rows...)}
		if list.SetFilter("package12/"); list.Count() != 1000 {
			b.Fatal(list.Count())
		}
	}
}

func BenchmarkSortAMillion(b *testing.B) {
	rows := make([]string, 1_000_000)
	for i := range rows {
		rows[i] = fmt.Sprintf("File %d", (i+1)*7919%len(rows))
	}
	for b.Loop() {
		table := widget.Table[string]{Items: widget.Items(rows...), Columns: make([]widget.Column[string], 1)}
		if table.SetSort(0, false); table.Index() != len(rows)-1 {
			b.Fatal(table.Index())
		}
	}
}
