// Each walk stays on one goroutine, so the race detector would only slow it down.
//go:build !race

package widget_test

import (
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// workbench has the data widgets inside the containers.
type workbench struct {
	list   widget.List[string]
	table  widget.Table[planet]
	tree   widget.Tree[folder]
	log    widget.Log
	tabs   widget.Tabs
	split  widget.Split
	scroll widget.ScrollView
}

// strictRows returns numbered rows, and panics if asked for one that it lacks.
func strictRows(count int) widget.Source[string] {
	rows := make([]string, count)
	for i := range rows {
		rows[i] = numbered(i)
	}
	return widget.Items(rows...)
}

// rowCount replaces the data with that many rows.
type rowCount int

func (w workbench) Init(tui.Ctx) (workbench, tui.Cmd) {
	list, table := numberedList(50), planetTable()
	list.Markable, table.Markable = true, true
	return workbench{
		list: list, table: table, tree: folderTree(projectFolders()...),
		log:    widget.Log{ID: "log", Limit: 20, Lines: strictRows(30)},
		tabs:   widget.Tabs{ID: "tabs", Titles: []string{"One", "Two"}},
		split:  widget.Split{ID: "split"},
		scroll: widget.ScrollView{ID: "scroll"},
	}, nil
}

func (w workbench) Update(ctx tui.Ctx, msg tui.Msg) (workbench, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &w.list, &w.table, &w.tree, &w.log, &w.tabs, &w.split, &w.scroll)
	switch msg := msg.(type) {
	case rowCount:
		count, rows := int(msg), strictRows(int(msg))
		w.list.Items, w.log.Lines, w.log.Wrap = rows, rows, count > 2
		w.table.Items = widget.Lazy(count, func(i int) planet { return planet{name: rows.At(i), moons: i % 3} })
		w.tree.Roots = widget.Items(projectFolders()[max(3-count, 0):]...)
	case string:
		w.log.Append(msg)
	}
	return w, cmd
}

func (w workbench) View() tui.Node {
	return w.split.Panes(w.scroll.Around(tui.Column(tui.Fixed(8, w.table), tui.Fixed(5, w.log), tui.Fixed(30, w.list))), w.tabs.Pages(w.tree))
}

func TestExploreDataWidgets(t *testing.T) {
	t.Parallel()
	explore.Run(t, func() workbench { return workbench{} }, explore.Runs(150), explore.Size(40, 10), explore.Words("row 1", "e"),
		explore.Messages(rowCount(0), rowCount(2), rowCount(40), "a long \x1b[1mrow\x1b[0m of 界界 text\nand another"))
}

func TestExploreDataWidgetsAlone(t *testing.T) {
	t.Parallel()
	runs, words := explore.Runs(100), explore.Words("row 1", "e")
	exploreAlone(t, "list", numberedList(50), runs, words)
	exploreAlone(t, "keyed list", widget.List[string]{ID: "w", Items: strictRows(90), Key: strings.ToUpper}, explore.Runs(20), words)
	endless := widget.Tree[string]{ID: "w", Roots: strictRows(3), Children: func(string) widget.Source[string] { return strictRows(1) }}
	exploreAlone(t, "endless tree", endless, explore.Runs(4))
	exploreAlone(t, "table", planetTable(), explore.Runs(150), words)
	exploreAlone(t, "tree", folderTree(projectFolders()...), runs)
	exploreAlone(t, "log", widget.Log{ID: "w", Lines: strictRows(30)}, runs, words)
	long := widget.Lazy(5, func(i int) string { return strings.Repeat("row 1 界 ", 4*i) })
	exploreAlone(t, "wrapped log", widget.Log{ID: "w", Lines: long, Wrap: true}, explore.Runs(30), words)
	exploreAlone(t, "log of progress", widget.Log{ID: "w", Lines: widget.Items("10%\r界55%\r\x1b[K1", "ab\b\b\b界\x1b[2Dc")}, explore.Runs(4))
}

// Past 10,000 rows, filters and sorts run in slices.
func TestExploreManyRows(t *testing.T) {
	t.Parallel()
	rows := widget.Lazy(10_100, func(i int) string { return strings.Repeat("row ", i%4) + numbered(i%7) })
	columns := []widget.Column[string]{{Title: "By text"}, {Title: "By function", Compare: strings.Compare}}
	exploreAlone(t, "table", widget.Table[string]{ID: "w", Items: rows, Columns: columns}, explore.Runs(6), explore.Words("1"))
}

func TestExploreContainers(t *testing.T) {
	t.Parallel()
	text, runs := tui.Text(strings.Repeat("some 界 words ", 40)).Wrap(), explore.Runs(20)
	exploreAlone(t, "scroll view", widget.ScrollView{ID: "w"}.Around(text).(widget.ScrollView), runs)
	exploreAlone(t, "split", widget.Split{ID: "w"}.Panes(text, tui.Text("second")).(widget.Split), runs)
}

func TestExploreMarksAndMatchers(t *testing.T) {
	t.Parallel()
	rows, runs, words := strictRows(30), explore.Runs(60), explore.Words("r1", "ma")
	exploreAlone(t, "list", widget.List[string]{ID: "w", Items: rows, Node: stateNode, Matcher: widget.Fuzzy, Markable: true, Paged: true}, runs, words)
	columns := []widget.Column[string]{{Node: stateNode}, {}}
	exploreAlone(t, "table", widget.Table[string]{ID: "w", Items: rows, Columns: columns, Matcher: widget.Fuzzy, Markable: true, Paged: true}, runs, words)
	careless := func(filter string) widget.Pattern {
		return widget.Pattern{Find: func(string) []widget.ByteRange {
			return []widget.ByteRange{{Start: len(filter), End: 99}, {Start: -5, End: 1}}
		}}
	}
	exploreAlone(t, "careless matcher", widget.List[string]{ID: "w", Items: widget.Items("界 a", ""), Matcher: careless}, explore.Runs(10))
	exploreAlone(t, "tree", openTree(), explore.Runs(100), words)
	exploreAlone(t, "feed", widget.Feed[string]{ID: "w", Items: rows, Cursor: true, Selectable: true})
}

// A shrinking list has rows that come and go under its filter, cursor and marks.
type shrinking struct{ list widget.List[string] }

func (s shrinking) Init(tui.Ctx) (shrinking, tui.Cmd) { return s, nil }
func (s shrinking) View() tui.Node                    { return s.list }

func (s shrinking) Update(ctx tui.Ctx, msg tui.Msg) (shrinking, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &s.list)
	if count, ok := msg.(rowCount); ok {
		s.list.Items = strictRows(int(count))
	}
	return s, cmd
}

func TestExploreChangingRows(t *testing.T) {
	t.Parallel()
	for _, key := range []func(string) string{nil, strings.ToUpper} {
		list := widget.List[string]{ID: "w", Items: strictRows(12), Key: key, Markable: true}
		explore.Run(t, func() shrinking { return shrinking{list} }, explore.Runs(100), explore.Size(16, 6), explore.Words("1"),
			explore.Messages(rowCount(0), rowCount(2), rowCount(11), rowCount(12)))
	}
}

func TestExploreFeed(t *testing.T) {
	t.Parallel()
	exploreAlone(t, "alone", postFeed{ID: "w", Items: postsFrom(0, 40), Cursor: true}.Each(postNode), explore.Runs(60))
	exploreAlone(t, "empty items", postFeed{ID: "w", Items: postsOf(0, 0), Cursor: true}.Each(postNode), explore.Runs(4))
	explore.Run(t, func() feedHost {
		return withButtons(postFeed{ID: "f", Items: postsFrom(0, 40), Key: postKey, Cursor: true, Follow: true}, 1, 2, 30, 38)
	}, explore.Runs(120), explore.Size(20, 6), explore.Messages(postsOf(), postsOf(0, 0, 20), postsFrom(2, 30), postsFrom(0, 41)))
}
