package widget_test

import (
	"fmt"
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

type folder struct {
	name    string
	entries []folder
}

func folderTree(roots ...folder) widget.Tree[folder] {
	return widget.Tree[folder]{
		ID:       "tree",
		Roots:    widget.Items(roots...),
		Label:    func(f folder) string { return f.name },
		Children: func(f folder) widget.Source[folder] { return widget.Items(f.entries...) },
	}
}

func dirOf(name string, entries ...folder) folder { return folder{name, entries} }

func projectFolders() []folder {
	return []folder{dirOf("cmd", dirOf("serve", dirOf("main.go")), dirOf("doc.go")), dirOf("docs", dirOf("guide.md")), dirOf("go.mod")}
}

func TestTreeKeys(t *testing.T) {
	d := testkit.NewWidget(folderTree(projectFolders()...), 20, 7, testkit.Wire(t))
	d.Send(keysim.Right, keysim.Right, keysim.Space, keysim.Down, keysim.Right, keysim.Enter)
	testkit.AssertRows(t, d.Frame(), " ▾ cmd", " │ ▾ serve", " │ │   main.go", " │   doc.go", " ▸ docs", "   go.mod")
	assertEqual(t, "path", fmt.Sprint(d.Model().Widget.Path()), "[0 0 0]")
	d.Send(keysim.Left, keysim.Left)
	item, _ := d.Model().Widget.Item()
	assertEqual(t, "item", item.name, "serve")
	opened, moved := widget.Expanded{ID: "tree", Open: true}, widget.Selected{ID: "tree"}
	assertEvents(t, d, opened, moved, opened, moved, widget.Activated{ID: "tree"}, moved, widget.Expanded{ID: "tree"})
}

func TestTreeMouse(t *testing.T) {
	d := testkit.NewWidget(folderTree(projectFolders()...), 20, 7)
	d.Send(mousesim.ClickPair(1, 1))
	testkit.AssertContains(t, d.Frame(), "guide.md")
	d.Send(mousesim.ClickPair(1, 1))
	testkit.Assert(t, d.Frame(), testkit.Lacks("guide.md"))
	d.ClickText("go.mod")
	d.ClickText("go.mod")
	assertEvents(t, d, widget.Selected{ID: "tree", Index: 1}, widget.Expanded{ID: "tree", Open: true}, widget.Expanded{ID: "tree"},
		widget.Selected{ID: "tree", Index: 2}, widget.Activated{ID: "tree", Index: 2})
}

func TestTreeShowsWhatItOpens(t *testing.T) {
	d := testkit.NewWidget(folderTree(projectFolders()...), 14, 2)
	d.Send(keysim.Down, keysim.Right)
	testkit.AssertRows(t, d.Frame(), " ▾ docs      │", " │   guide.… ┃")
}

func TestTreeKeepsItsPlaceInNewData(t *testing.T) {
	tree := folderTree(projectFolders()...)
	tree.Select(1, 0)
	before := tree
	tree.Roots = widget.Items(dirOf("api", dirOf("v1")), dirOf("cmd", dirOf("x")), dirOf("docs", dirOf("faq.md"), dirOf("guide.md")))
	testkit.AssertRows(t, testkit.Render(tree, 20, 6), " ▸ api", " ▸ cmd", " ▾ docs", " │   faq.md", " │   guide.md")
	assertEqual(t, "path", fmt.Sprint(tree.Path()), "[2 1]")
	tree.Collapse(2)
	assertEqual(t, "path after closing its parent", fmt.Sprint(tree.Path()), "[2]")
	tree.Roots = widget.Source[folder]{}
	assertEqual(t, "path in an empty tree", len(tree.Path()), 0)
	assertEqual(t, "path of a copy", fmt.Sprint(before.Path()), "[1 0]")
}

func TestTreeOpensBeforeItsChildrenAreLoaded(t *testing.T) {
	tree := folderTree(dirOf("remote"))
	tree.IsLeaf = func(f folder) bool { return f.name != "remote" }
	tree.Expand(0)
	tree.Roots = widget.Items(dirOf("remote", dirOf("file")))
	testkit.AssertRows(t, testkit.Render(tree, 20, 3), " ▾ remote", " │   file")
}

// The rows must be those of a plain walk of the open nodes, whatever has been opened and closed.
func TestTreeAgreesWithAWalk(t *testing.T) {
	children := func(name string) widget.Source[string] {
		return widget.Lazy(3*min(3-len(name), 1), func(i int) string { return name + strconv.Itoa(i) })
	}
	proptest.Check(t, func(rt *rapid.T) {
		tree := widget.Tree[string]{ID: "tree", Roots: children(""), Children: children}
		open := map[string]bool{"": true}
		for range 8 {
			path, name := rapid.SliceOfN(rapid.IntRange(0, 2), 1, 2).Draw(rt, "path"), ""
			expand := rapid.Bool().Draw(rt, "expand")
			for _, index := range path {
				name += strconv.Itoa(index)
				open[name] = open[name] || expand
			}
			if expand {
				tree.Expand(path...)
				continue
			}
			tree.Collapse(path...)
			for other := range open {
				open[other] = open[other] && !strings.HasPrefix(other, name)
			}
		}
		var want []string
		var walk func(name string)
		walk = func(name string) {
			for i := 0; open[name] && i < 3; i++ {
				want = append(want, name+strconv.Itoa(i))
				walk(name + strconv.Itoa(i))
			}
		}
		walk("")
		got := strings.FieldsFunc(testkit.Render(tree, 14, 40).Text(), func(r rune) bool { return r < '0' || r > '9' })
		if !slices.Equal(got, want) {
			rt.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestTreeAtEverySize(t *testing.T) {
	sweep(t, widget.Tree[int]{ID: "tree", Empty: "Nothing"})
	sweep(t, widget.Tree[int]{ID: "tree", Roots: widget.Items(1, 2)})
	sweep(t, folderTree(projectFolders()...), keysim.Right, keysim.Right, keysim.Right)
}

func TestTreeExpandsAndCollapsesAll(t *testing.T) {
	tree := folderTree(projectFolders()...)
	tree.Select(1, 0)
	assertEqual(t, "error", tree.ExpandAll(), nil)
	testkit.AssertRows(t, testkit.Render(tree, 20, 7), " ▾ cmd", " │ ▾ serve", " │ │   main.go", " │   doc.go", " ▾ docs", " │   guide.md", "   go.mod")
	assertEqual(t, "path", fmt.Sprint(tree.Path()), "[1 0]")
	tree.CollapseAll()
	testkit.AssertRows(t, testkit.Render(tree, 20, 7), " ▸ cmd", " ▸ docs", "   go.mod")
	assertEqual(t, "path", fmt.Sprint(tree.Path()), "[1]")

	cycle := widget.Tree[int]{ID: "tree", Roots: widget.Items(1), Children: func(n int) widget.Source[int] { return widget.Items(n, n) }}
	assertEqual(t, "a cycle is refused", cycle.ExpandAll() != nil, true)
	testkit.AssertRows(t, testkit.Render(cycle, 9, 3), " ▸ 1")
}

func TestOpeningNodesGrowsWithTheirNumber(t *testing.T) {
	for name, open := range map[string]func(tree *widget.Tree[int], count int){
		"one by one": func(tree *widget.Tree[int], count int) {
			for i := range count {
				tree.Expand(i)
			}
		},
		"all, and then new roots": func(tree *widget.Tree[int], count int) {
			_ = tree.ExpandAll()
			tree.Roots = widget.Lazy(count, func(i int) int { return count - i })
			tree.Select(0)
		},
	} {
		// Copying is what grew, so count the bytes as well as the calls.
		cost := func(count int) (calls int, bytes uint64) {
			tree := widget.Tree[int]{ID: "tree", Roots: widget.Lazy(count, func(i int) int { return i + 1 })}
			tree.Label = func(n int) string { calls++; return strconv.Itoa(n) }
			tree.Children = func(n int) widget.Source[int] { calls++; return widget.Lazy(min(n, 2), func(int) int { return 0 }) }
			bytes = allocated(func() { open(&tree, count) })
			assertEqual(t, "rows", tree.Measure(tui.Space{}).Height, 3*count-1)
			return calls, bytes
		}
		calls, bytes := cost(1000)
		if moreCalls, moreBytes := cost(10_000); moreCalls > 11*calls || moreBytes > 15*bytes {
			t.Errorf("%s: ten times the nodes take %d calls for %d, and %d bytes for %d", name, moreCalls, calls, moreBytes, bytes)
		}
	}
}
