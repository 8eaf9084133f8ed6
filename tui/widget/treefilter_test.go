package widget_test

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui/widget"
)

func sourceFolders() []folder {
	return []folder{
		{"docs", []folder{{name: "domain.md"}, {name: "keys.md"}}},
		{"cmd", []folder{{name: "go.mod"}, {"tool", []folder{{name: "util.go"}, {name: "main.go"}}}}},
		{name: "README"},
	}
}

// openTree has every option on.
func openTree() widget.Tree[folder] {
	tree := folderTree(sourceFolders()...)
	tree.ID, tree.Filterable, tree.Markable, tree.Paged, tree.Matcher = "w", true, true, true, widget.Fuzzy
	return tree
}

func TestATreesFilter(t *testing.T) {
	tree := folderTree(sourceFolders()...)
	tree.ID, tree.Filterable = "w", true
	d := testkit.NewWidget(tree, 20, 6, testkit.Wire(t))
	d.Send(keysim.Char('/'), keysim.Paste("MAIN"))
	testkit.AssertRows(t, d.Frame(), " ▾ docs", " │   domain.md", " ▾ cmd", " │ ▾ tool", " │ │   main.go", " /MAIN          2/9")
	d.Send(keysim.Enter, keysim.PageDown, keysim.Enter, keysim.Escape)
	testkit.AssertRows(t, d.Frame(), " ▸ docs            ┃", " ▾ cmd             ┃", " │   go.mod        ┃", " │ ▾ tool          ┃", " │ │   util.go     ┃", " │ │   main.go     │")
	assertEqual(t, "path", fmt.Sprint(d.Model().Widget.Path()), "[1 1 1]")
	d.Send(keysim.Char('/'), keysim.Paste("zz"))
	testkit.AssertContains(t, d.Frame(), "No matches")
	assertEvents(t, d, widget.Selected{ID: "w"}, widget.Selected{ID: "w", Index: 1}, widget.Activated{ID: "w", Index: 1}, widget.Deselected{ID: "w"})
}

func TestAFuzzyTreePutsTheBestFirstAndKeepsItsPlaceInNewRoots(t *testing.T) {
	tree := folderTree(sourceFolders()...)
	tree.Matcher = widget.Fuzzy
	tree.SetFilter("main")
	testkit.AssertRows(t, testkit.Render(tree, 20, 5), " ▾ cmd", " │ ▾ tool", " │ │   main.go", " ▾ docs", " │   domain.md")
	assertEqual(t, "the cursor and the last row", fmt.Sprint(tree.Path(), tree.RowPath(4)), "[1 1 1] [0 0]")
	tree.Select(0, 0)
	tree.Select(2) // which is hidden
	tree.Roots = widget.Items(append([]folder{{name: "main"}}, sourceFolders()...)...)
	assertEqual(t, "in new roots", fmt.Sprint(tree.Path()), "[1 0]")
	tree.CollapseAll()
	testkit.AssertRows(t, testkit.Render(tree, 20, 3), "   main", " ▸ cmd", " ▸ docs")

	tree.SetFilter("tool")
	tree.Expand(2, 1)
	tree.Roots = widget.Items(sourceFolders()...)
	testkit.AssertRows(t, testkit.Render(tree, 20, 4), " ▾ cmd", " │ ▾ tool", " │ │   util.go", " │ │   main.go")
}

func TestFilteringATreeReadsEachNodeOnce(t *testing.T) {
	for _, roots := range []int{100, 1000} {
		labels := 0
		tree := widget.Tree[int]{Roots: widget.Lazy(roots, func(i int) int { return -i - 1 }), Matcher: widget.Fuzzy}
		tree.Label = func(n int) string { labels++; return numbered(n) }
		tree.Children = func(n int) widget.Source[int] { return widget.Lazy(min(-100*n, 100), func(i int) int { return i }) }
		tree.SetFilter("w")
		tree.Roots = widget.Lazy(roots, tree.Roots.At)
		labels = 0
		for row := range 10 {
			tree.RowPath(row)
		}
		if labels > 101*roots+20*roots+1000 {
			t.Errorf("%d labels for %d nodes", labels, 101*roots)
		}
		tree.SetFilter("w99")
		labels = 0
		if tree.SetFilter("w99x"); labels > 3*roots+200 {
			t.Errorf("%d labels to narrow %d rows", labels, 2*roots)
		}
	}
}

func TestFilteringATreeWithACycleEnds(t *testing.T) {
	tree := widget.Tree[int]{ID: "w", Roots: widget.Items(0), Filterable: true}
	tree.Children = func(n int) widget.Source[int] { return widget.Items(n + 1) }
	tree.SetFilter("999")
	testkit.AssertContains(t, testkit.Render(tree, 40, 3), "1/first 1001")
}
