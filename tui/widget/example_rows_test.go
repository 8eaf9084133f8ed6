package widget_test

import (
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func ExampleList_Marked() {
	list := widget.List[string]{ID: "files", Items: widget.Items("a.go", "b.go", "c.go"), Markable: true}

	driver := testkit.NewWidget(list, 20, 4)
	driver.Send(keysim.Space, mousesim.ClickPair(5, 2, mousesim.Ctrl))
	fmt.Println(driver.Model().Widget.Marked())
	// Output: [0 2]
}

func ExampleFuzzy() {
	list := widget.List[string]{ID: "files", Items: widget.Items("model/animation.go", "cmd/main.go"), Matcher: widget.Fuzzy}

	list.SetFilter("main")
	fmt.Println(list.Items.At(list.RowIndex(0)), list.Count())
	// Output: cmd/main.go 2
}

func ExampleMatcher() {
	list := widget.List[string]{ID: "files", Items: widget.Items("go.mod", "main.go")}
	list.Matcher = func(filter string) widget.Pattern {
		return widget.Pattern{
			Score: func(text string) (int, bool) { return 0, strings.HasSuffix(text, filter) },
		}
	}

	list.SetFilter("go")
	fmt.Println(list.Item())
	// Output: main.go true
}

func ExampleTree_SetFilter() {
	tree := folderTree(folder{"cmd", []folder{{name: "go.mod"}, {name: "main.go"}}}, folder{name: "README"})

	tree.SetFilter("main")
	fmt.Println(testkit.Render(tree, 14, 2))
	// Output:
	// | ▾ cmd        |
	// | │   main.go  |
}

type upload struct {
	name string
	done float64
}

func uploadTable() widget.Table[upload] {
	table := widget.Table[upload]{ID: "uploads", Items: widget.Items(upload{"a.png", 1}, upload{"b.mov", 0.4}, upload{"c.zip", 0})}
	table.Columns = []widget.Column[upload]{
		{Title: "#", Node: func(_ upload, row widget.RowState) tui.Node { return tui.Textf("%d", row.Row+1).Dim() }},
		{Title: "File", Text: func(u upload) string { return u.name }},
		{Title: "Sent", Weight: 1, Node: func(u upload, _ widget.RowState) tui.Node { return widget.Progress{Value: u.done} }},
	}
	return table
}

func ExampleRowState() {
	list := widget.List[string]{ID: "fruit", Items: widget.Items("Apple", "Banana")}
	list.Node = func(item string, row widget.RowState) tui.Node {
		return tui.Spans(tui.Textf("%d. ", row.Index+1).Dim(), row.Highlight(item))
	}

	fmt.Println(testkit.Render(list, 12, 2))
	// Output:
	// | 1. Apple   |
	// | 2. Banana  |
}

func withRange(list widget.List[string]) tui.Node {
	from, to := list.VisibleRange()
	return tui.Column(list, tui.Textf(" %d–%d of %d", from+1, to, list.Count()).Dim())
}

func ExampleList_CursorRect() {
	driver := testkit.NewWidget(numberedList(100), 20, 4)
	driver.Send(mousesim.ClickPair(5, 2, mousesim.RightButton))

	list := driver.Model().Widget
	rect, shows := list.CursorRect()
	fmt.Println(list.Index(), list.IndexAt(5, 3), rect.Row, shows)
	// Output: 2 3 2 true
}

func ExampleNearEnd() {
	list := widget.List[string]{ID: "commits", Items: widget.Lazy(20, numbered), Paged: true}

	driver := testkit.NewWidget(list, 20, 4)
	driver.Send(mousesim.Scroll(1, 1, mousesim.Down, 3))
	fmt.Printf("%+v\n", driver.Model().Events)
	// Output: [{ID:commits Top:true} {ID:commits Top:false}]
}
