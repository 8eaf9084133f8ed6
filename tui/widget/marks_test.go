package widget_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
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

// A rowKind runs a list, a table or a flat tree of texts in the same way.
type rowKind struct {
	name  string
	top   int // the screen row of the first item
	start func(t *testing.T, items widget.Source[string], height int, options ...testkit.Option) rowRig
}

type rowRig struct {
	send   func(...tui.Msg)
	wait   func(time.Duration)
	frame  func() tui.Frame
	events func() []tui.Msg
	marked func() []int
	items  func(widget.Source[string])
	// onEnd has the app answer NearEnd inside Update.
	onEnd func(more func() widget.Source[string])
}

type rowHost[W any, P widgetPointer[W]] struct {
	widget W
	set    func(*W, widget.Source[string])
	more   func() widget.Source[string]
	events []tui.Msg
}

func (h rowHost[W, P]) Init(tui.Ctx) (rowHost[W, P], tui.Cmd) { return h, nil }
func (h rowHost[W, P]) View() tui.Node                        { return P(&h.widget) }

func (h rowHost[W, P]) Update(ctx tui.Ctx, msg tui.Msg) (rowHost[W, P], tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, P(&h.widget))
	switch msg := msg.(type) {
	case widget.Source[string]:
		h.set(&h.widget, msg)
	case func() widget.Source[string]:
		h.more = msg
	case widget.NearEnd:
		if h.more != nil && !msg.Top {
			h.set(&h.widget, h.more())
		}
		h.events = append(slices.Clip(h.events), msg)
	case widget.MarksChanged, widget.Activated:
		h.events = append(slices.Clip(h.events), msg)
	}
	return h, cmd
}

func kindOf[W any, P widgetPointer[W]](name string, top int, w W, set func(*W, widget.Source[string]), marked func(W) []int) rowKind {
	return rowKind{name, top, func(t *testing.T, items widget.Source[string], height int, options ...testkit.Option) rowRig {
		w := w
		set(&w, items)
		d := testkit.New(rowHost[W, P]{widget: w, set: set}, 24, top+height, options...)
		return rowRig{
			send: func(msgs ...tui.Msg) { d.Send(msgs...) }, wait: func(by time.Duration) { d.AdvanceTime(by) }, frame: d.Frame,
			events: func() []tui.Msg { return d.Model().events }, marked: func() []int { return marked(d.Model().widget) },
			items: func(items widget.Source[string]) { d.Send(items) }, onEnd: func(more func() widget.Source[string]) { d.Send(more) },
		}
	}}
}

// beforeColon is the key of an item such as "7:changed".
func beforeColon(item string) string {
	key, _, _ := strings.Cut(item, ":")
	return key
}

func rowKinds(markable, paged bool) []rowKind {
	return []rowKind{
		kindOf("list", 0, widget.List[string]{ID: "w", Key: beforeColon, Markable: markable, Paged: paged},
			func(w *widget.List[string], items widget.Source[string]) { w.Items = items }, widget.List[string].Marked),
		kindOf("table", 1, widget.Table[string]{ID: "w", Columns: []widget.Column[string]{{}}, Key: beforeColon, Markable: markable, Paged: paged},
			func(w *widget.Table[string], items widget.Source[string]) { w.Items = items }, widget.Table[string].Marked),
		kindOf("tree", 0, widget.Tree[string]{ID: "w", Key: beforeColon, Filterable: true, Markable: markable, Paged: paged},
			func(w *widget.Tree[string], items widget.Source[string]) { w.Roots = items },
			func(w widget.Tree[string]) []int { return slices.Concat(w.Marked()...) }),
	}
}

func eachKind(t *testing.T, kinds []rowKind, test func(*testing.T, rowKind)) {
	for _, kind := range kinds {
		t.Run(kind.name, func(t *testing.T) { test(t, kind) })
	}
}

func TestMarkingWithKeysAndClicks(t *testing.T) {
	eachKind(t, rowKinds(true, false), func(t *testing.T, kind rowKind) {
		r := kind.start(t, widget.Lazy(12, numbered), 8, testkit.Wire(t))
		click := func(col, row int, options ...mousesim.Option) tui.Msg {
			return mousesim.ClickPair(col, kind.top+row, options...)
		}
		var counts []tui.Msg
		last := "[]"
		for i, step := range []struct {
			input tui.Msg
			want  string
		}{
			{keysim.Space, "[0]"}, {keysim.Type("jjj"), "[0]"}, {press("shift+down"), "[0 3 4]"}, {press("shift+down"), "[0 3 4 5]"},
			{press("shift+up"), "[0 3 4]"}, {click(8, 2, mousesim.Shift), "[0 2 3]"}, {click(8, 6), "[0 2 3]"},
			{click(8, 6, mousesim.Ctrl), "[0 2 3 6]"}, {click(8, 6, mousesim.Ctrl), "[0 2 3]"}, {click(1, 7), "[0 2 3 7]"},
			{press("shift+end"), "[0 2 3 7 8 9 10 11]"}, {keysim.Escape, "[]"}, {keysim.Type("/1\n"), "[]"},
			{press("ctrl+a"), "[1 10 11]"}, {keysim.Escape, "[1 10 11]"}, {keysim.Type("/0\n"), "[1 10 11]"},
			{press("ctrl+a"), "[0 1 10 11]"}, {press("ctrl+a"), "[1 11]"}, {keysim.Type("/none\n "), "[1 11]"}, {press("shift+down"), "[1 11]"},
		} {
			r.send(step.input)
			assertEqual(t, fmt.Sprint("step ", i), fmt.Sprint(r.marked()), step.want)
			if step.want != last {
				counts, last = append(counts, widget.MarksChanged{ID: "w", Count: len(r.marked())}), step.want
			}
		}
		assertEqual(t, "events", fmt.Sprint(r.events()), fmt.Sprint(counts))
		r.send(keysim.Escape, keysim.Home)
		assertEqual(t, "ticks", r.frame().Cell(1, kind.top).Text+r.frame().Cell(1, kind.top+1).Text, " ✓")
	})
}

func TestMarkingIsOffByDefault(t *testing.T) {
	eachKind(t, rowKinds(false, false), func(t *testing.T, kind rowKind) {
		r := kind.start(t, widget.Lazy(5, numbered), 8)
		r.send(keysim.Space, press("shift+down"), press("ctrl+a"), mousesim.ClickPair(1, 2, mousesim.Ctrl))
		assertEqual(t, "marks and events", fmt.Sprint(r.marked(), r.events()), "[] []")
	})
}

func TestMarksStayOnTheirItems(t *testing.T) {
	eachKind(t, rowKinds(true, false), func(t *testing.T, kind rowKind) {
		for seed := range uint64(8) {
			random := rand.New(rand.NewPCG(seed, 0))
			var items []string // changed in place
			r, want := kind.start(t, widget.Items(items...), 6), map[string]bool{}
			for round := range 6 {
				items = items[:0]
				for _, key := range random.Perm(200)[:random.IntN(200)] {
					items = append(items, fmt.Sprintf("%d:%d", key, round))
				}
				maps.DeleteFunc(want, func(key string, _ bool) bool { return !slices.Contains(items, fmt.Sprintf("%s:%d", key, round)) })
				r.items(widget.Items(items...))
				got := map[string]bool{}
				for _, index := range r.marked() {
					got[beforeColon(items[index])] = true
				}
				if !maps.Equal(got, want) {
					t.Fatalf("seed %d: got %v, want %v", seed, got, want)
				}
				r.send(keysim.Type(fmt.Sprintf("/%d:\ns", random.IntN(10))), press([]string{"ctrl+a", "space", "shift+pgdown"}[round%3]), keysim.Type("/"), keysim.Escape)
				clear(want)
				for _, index := range r.marked() {
					want[beforeColon(items[index])] = true
				}
			}
		}
	})
}

func TestMarksWithoutAKeyGoByTheLabel(t *testing.T) {
	list := widget.List[string]{Items: widget.Items("a", "b", "b", "c")}
	list.SetMarked(true, 3, 0, 1, -1, 4)
	list.Items = widget.Items("b", "b", "c", "d")
	assertEqual(t, "after a has gone", fmt.Sprint(list.Marked(), list.MarkCount()), "[1 2] 2")
	list.SetMarked(false, 1)
	list.Label = strings.ToUpper
	list.Select(0)
	list.Items = widget.Items("c")
	assertEqual(t, "with a new Label", fmt.Sprint(list.Marked()), "[0]")
}

func TestARangeInASortedTableIsOfItsRows(t *testing.T) {
	table := widget.Table[string]{ID: "w", Items: widget.Items("c", "a", "d", "b"), Columns: []widget.Column[string]{{Title: "T"}}, Markable: true}
	d := testkit.NewWidget(table, 12, 5, testkit.Wire(t))
	d.Send(mousesim.ClickPair(3, 0), keysim.Home, press("shift+down"), keysim.Char('s'))
	assertEqual(t, "marked", fmt.Sprint(d.Model().Widget.Marked()), "[1 3]")
	testkit.AssertRows(t, d.Frame(), "   T ▼", "   d", "   c", " ✓ b", " ✓ a")
}

func TestMarkingReadsOnlyWhatItNeeds(t *testing.T) {
	eachKind(t, rowKinds(true, false), func(t *testing.T, kind rowKind) {
		const count = 200_000
		reads := 0
		shifted := func(by int) widget.Source[string] {
			return widget.Lazy(count+by, func(i int) string { reads++; return numbered(i - by) })
		}
		r := kind.start(t, shifted(0), 10)
		within := func(what string, limit int, do func()) {
			reads = 0
			if do(); reads > limit {
				t.Errorf("%s read %d rows, want at most %d", what, reads, limit)
			}
		}
		within("marking a few", 500, func() { r.send(keysim.End, keysim.Space, press("shift+up")) })
		within("a row added above", 500, func() { r.items(shifted(1)); r.send(keysim.Up) })
		assertEqual(t, "marked", fmt.Sprint(r.marked()), fmt.Sprint([]int{count - 1, count}))
		within("marking all", count+500, func() { r.send(press("shift+home")) })
		within("keys among many marks", 500, func() { r.send(press("shift+down"), keysim.Space, keysim.Down) })
		within("a new source under many marks", 2*count+500, func() { r.items(shifted(1)); r.send(keysim.Up) })
	})
}

func TestMarksInATree(t *testing.T) {
	leaves := func(names ...string) (nodes []folder) {
		for _, name := range names {
			nodes = append(nodes, folder{name: name})
		}
		return nodes
	}
	tree := folderTree(folder{"a", leaves("x", "y")}, folder{"b", leaves("x", "z")})
	tree.Markable, tree.Filterable = true, true
	tree.Expand(0)
	d := testkit.NewWidget(tree, 14, 6, testkit.Wire(t))
	d.Send(keysim.Down, keysim.Down, press("shift+down"), mousesim.ClickPair(3, 3))
	testkit.AssertRows(t, d.Frame(), "   ▾ a", "   │   x", " ✓ │   y", " ✓ ▾ b", "   │   x", "   │   z")
	d.Send(keysim.Type("/z\n"), press("ctrl+a"))
	tree = d.Model().Widget
	assertEqual(t, "marked", fmt.Sprint(tree.Marked()), "[[0 1] [1] [1 1]]")

	tree.SetFilter("")
	tree.CollapseAll()
	tree.Roots = widget.Items(folder{name: "new"}, folder{"b", leaves("z")}, folder{"a", leaves("x")})
	assertEqual(t, "in new roots", fmt.Sprint(tree.Marked(), tree.MarkCount()), "[[1] [1 0]] 2")
	tree.SetMarked(true, []int{2, 0}, []int{2, 5}, nil)
	tree.SetMarked(false, []int{1})
	assertEqual(t, "from code", fmt.Sprint(tree.Marked()), "[[1 0] [2 0]]")
}

func TestMarkableRowsAtEverySize(t *testing.T) {
	rows, marking := widget.Lazy(30, numbered), []tui.Msg{press("shift+down"), press("ctrl+a"), mousesim.ClickPair(1, 1, mousesim.RightButton)}
	sweep(t, widget.List[string]{ID: "w", Items: rows, Node: stateNode, RowHeight: 2, Markable: true, Paged: true}, marking...)
	sweep(t, widget.Table[string]{ID: "w", Items: rows, Columns: []widget.Column[string]{{Node: stateNode}, {}}, Markable: true}, marking...)
	sweep(t, openTree(), marking...)
}

func TestMarkingOneByOneGrowsWithTheNumber(t *testing.T) {
	numbers := func(count int) widget.Source[int] { return widget.Lazy(count, func(i int) int { return i }) }
	for name, mark := range map[string]func(count int) (marked int){
		"list": func(count int) int {
			list := widget.List[int]{Items: numbers(count)}
			for i := range count {
				list.SetMarked(true, i)
			}
			return list.MarkCount()
		},
		"tree": func(count int) int {
			tree := widget.Tree[int]{Roots: numbers(count), Children: func(int) widget.Source[int] { return numbers(1) }}
			for i := range count {
				tree.SetMarked(true, []int{i, 0})
			}
			return tree.MarkCount()
		},
	} {
		cost := func(count int) uint64 { return allocated(func() { assertEqual(t, name, mark(count), count) }) }
		if few, many := cost(2000), cost(20_000); many > 15*few {
			t.Errorf("%s: ten times the marks take %d bytes for %d", name, many, few)
		}
	}
}
