package widget_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A cursorView is what a widget is told about showing its items. Some can neither sort nor filter.
type cursorView struct {
	keyed, sorted, descending bool
	filter                    string
}

// A cursorCase runs a widget on some items with its cursor on a row. It returns how to give it
// others, and how to learn which has the cursor.
type cursorCase struct {
	name                   string
	hasKey, filters, sorts bool
	start                  func(view cursorView, items []string, row int) (set func([]string), current func() string)
}

// moved returns a widget as it is after some keys, and then Down or another key row times.
func moved[W any, P widgetPointer[W]](w W, first string, step tui.Key, row int) W {
	d := testkit.NewWidget[W, P](w, 30, 8)
	d.Send(press(first), slices.Repeat([]tui.Msg{step}, row))
	return d.Model().Widget
}

// answer returns a copy of a widget after some keys, and the last thing that it has sent.
func answer[W any, P widgetPointer[W]](w W, keys ...tui.Key) (W, tui.Cmd) {
	var cmd tui.Cmd
	for _, key := range keys {
		cmd, _ = P(&w).Handle(testkit.NewRuntimeCtx(30, 8), key)
	}
	return w, cmd
}

// idle gives a widget a message that is not for it, as Route does before Update changes it.
func idle(w tui.Widget) { w.Handle(testkit.NewRuntimeCtx(30, 8), "tick") }

func keyIf(keyed bool) func(string) string {
	if keyed {
		return strings.ToUpper
	}
	return nil
}

var cursorCases = []cursorCase{
	{"List", true, true, false, func(view cursorView, items []string, row int) (func([]string), func() string) {
		w := widget.List[string]{ID: "w", Items: widget.Items(items...), Key: keyIf(view.keyed)}
		w.SetFilter(view.filter)
		w = moved(w, "", tui.KeyDown, row)
		return func(items []string) { w.Items = widget.Items(items...); idle(&w) }, func() string { item, _ := w.Item(); return item }
	}},
	{"Table", true, true, true, func(view cursorView, items []string, row int) (func([]string), func() string) {
		w := widget.Table[string]{ID: "w", Items: widget.Items(items...), Key: keyIf(view.keyed), Columns: make([]widget.Column[string], 2)}
		w.SetFilter(view.filter)
		if view.sorted {
			w.SetSort(1, view.descending)
		}
		w = moved(w, "", tui.KeyDown, row)
		return func(items []string) { w.Items = widget.Items(items...); idle(&w) }, func() string { item, _ := w.Item(); return item }
	}},
	{"Tree", false, false, false, func(_ cursorView, items []string, row int) (func([]string), func() string) {
		w := widget.Tree[string]{ID: "w", Roots: widget.Items(""), IsLeaf: func(node string) bool { return node != "" }}
		w.Children = func(string) widget.Source[string] { return widget.Items(items...) }
		w = moved(w, "right right", tui.KeyDown, row)
		return func(next []string) { items, w.Roots = next, widget.Items(""); idle(&w) }, func() string { item, _ := w.Item(); return item }
	}},
	{"Tabs", false, false, false, func(_ cursorView, items []string, row int) (func([]string), func() string) {
		w := moved(widget.Tabs{ID: "w", Titles: items}, "", tui.KeyRight, row)
		return func(items []string) { w.Titles = items; idle(&w) }, func() string { return w.Titles[w.Index()] }
	}},
	{"OpenSelect", false, false, false, func(_ cursorView, items []string, row int) (func([]string), func() string) {
		w := moved(widget.Select{ID: "w", Options: items}, "enter", tui.KeyDown, row)
		return func(items []string) { w.Options = items; idle(&w) }, func() string { w, _ := answer(w, tui.KeyEnter); return w.Value() }
	}},
	{"Select", false, false, false, func(_ cursorView, items []string, row int) (func([]string), func() string) {
		w := moved(widget.Select{ID: "w", Options: items, Initial: items[row]}, "", 0, 0)
		return func(items []string) { w.Options = items; idle(&w) }, func() string { w, _ = answer(w, tui.KeyEnter, tui.KeyEnter); return w.Value() }
	}},
	{"RadioGroup", false, false, false, func(_ cursorView, items []string, row int) (func([]string), func() string) {
		w := moved(widget.RadioGroup{ID: "w", Options: items}, "space", tui.KeyDown, row)
		return func(items []string) { w.Options = items; idle(&w) }, func() string { w, _ = answer(w, tui.KeySpace); return w.Value() }
	}},
	{"Palette", false, false, false, func(_ cursorView, items []string, row int) (func([]string), func() string) {
		w := moved(widget.Palette{ID: "w", Commands: commandsOf(items...)}, "ctrl+p", tui.KeyDown, row)
		return func(items []string) { w.Commands = commandsOf(items...); w = openedPalette(w) }, func() string {
			_, cmd := answer(w, tui.KeyEnter)
			return cmd.(tui.SendCmd).Msg.(string)
		}
	}},
	{"MenuBar", false, false, false, func(_ cursorView, items []string, row int) (func([]string), func() string) {
		menus := func(labels []string) []widget.Menu {
			menu := widget.Menu{Title: "File"}
			for _, label := range labels {
				menu.Items = append(menu.Items, widget.MenuItem{Label: label}, widget.MenuItem{})
			}
			return []widget.Menu{menu}
		}
		w := moved(widget.MenuBar{ID: "w", Menus: menus(items)}, "f10", tui.KeyDown, row)
		return func(items []string) { w.Menus = menus(items); idle(&w) }, func() string {
			_, cmd := answer(w, tui.KeyEnter)
			return cmd.(tui.SendCmd).Msg.(widget.MenuChosen).Item
		}
	}},
}

// shows returns the rows that the user sees.
func (v cursorView) shows(items []string) []string {
	rows := slices.DeleteFunc(slices.Clone(items), func(item string) bool { return !strings.Contains(item, v.filter) })
	if v.sorted {
		slices.Sort(rows)
	}
	if v.descending {
		slices.Reverse(rows)
	}
	return rows
}

// neighbour returns the first that is left of a row and those after it, or else the last before it.
func neighbour(rows []string, row int, left []string) string {
	before := slices.Clone(rows[:row])
	slices.Reverse(before)
	rows = slices.Concat(rows[row:], before)
	return rows[slices.IndexFunc(rows, func(item string) bool { return slices.Contains(left, item) })]
}

func TestTheCursorGoesToTheNeighbourThatTheUserSaw(t *testing.T) {
	var all []string
	for i := range 24 {
		all = append(all, fmt.Sprintf("%c%c", 'a'+i/2, 'x'+i%2))
	}
	for _, c := range cursorCases {
		t.Run(c.name, func(t *testing.T) {
			proptest.Check(t, func(rt *rapid.T) {
				view := cursorView{keyed: !c.hasKey || rapid.Bool().Draw(rt, "keyed"), sorted: c.sorts && rapid.Bool().Draw(rt, "sorted")}
				view.descending = view.sorted && rapid.Bool().Draw(rt, "descending")
				if c.filters && rapid.Bool().Draw(rt, "filtered") {
					view.filter = "x"
				}
				items := slices.Clone(rapid.Permutation(all).Draw(rt, "items"))
				rows := view.shows(items)
				row := rapid.IntRange(0, len(rows)-1).Draw(rt, "row")
				set, current := c.start(view, items, row)
				for range 2 {
					gone := rapid.SliceOfN(rapid.SampledFrom(items), 0, 4).Draw(rt, "gone")
					// Without Key, rows as they come keep the cursor's index while its item is there.
					if view == (cursorView{}) || rapid.Bool().Draw(rt, "the current one too") {
						gone = append(gone, rows[row])
					}
					items = slices.DeleteFunc(items, func(item string) bool { return slices.Contains(gone, item) })
					if view.keyed && rapid.Bool().Draw(rt, "reversed") {
						slices.Reverse(items)
					}
					want := neighbour(rows, row, items)
					set(items)
					if got := current(); got != want {
						rt.Fatalf("from %s in %v without %v: got %s, want %s", rows[row], rows, gone, got, want)
					}
					rows = view.shows(items)
					row = slices.Index(rows, want)
				}
			})
		})
	}
}

func TestWithoutKeyTheCursorGoesToItsNeighbourWhileOthersCome(t *testing.T) {
	for _, c := range cursorCases {
		if !c.hasKey {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			proptest.Check(t, func(rt *rapid.T) {
				view := cursorView{sorted: c.sorts && rapid.Bool().Draw(rt, "sorted")}
				all := rapid.Permutation(strings.Split("abcdefghijklmnopqrstuvwxyz", "")).Draw(rt, "items")
				items := slices.Clone(all[:20])
				rows := view.shows(items)
				index := rapid.IntRange(0, 17).Draw(rt, "index")
				row := slices.Index(rows, items[index])
				set, current := c.start(view, items, row)
				items = slices.Delete(items, index, index+rapid.IntRange(1, 2).Draw(rt, "gone"))
				want, added := neighbour(rows, row, items), all[20:rapid.IntRange(21, 26).Draw(rt, "added")]
				if index > 0 && rapid.Bool().Draw(rt, "first") {
					items = slices.Insert(items, 0, added...)
				} else {
					items = append(items, added...)
				}
				if set(items); current() != want {
					rt.Fatalf("from %s in %v to %v: got %s, want %s", rows[row], rows, items, current(), want)
				}
			})
		})
	}
}

func TestWithoutKeyTheCursorStaysOnAnItemWhoseTextChanges(t *testing.T) {
	for _, texts := range []string{"a B c d", "a a c d", "A B C D", "a B c D e"} {
		list := widget.List[string]{ID: "w", Items: widget.Items("a", "b", "c", "d")}
		list.Select(1)
		list.Items = widget.Items(strings.Fields(texts)...)
		assertEqual(t, texts, list.Index(), 1)
	}
}

func TestTheCursorLeavesALongRunThatHasGone(t *testing.T) {
	list := numberedList(1000)
	list.Key = strings.ToUpper
	list.Select(500)
	list.Items = widget.Lazy(700, func(i int) string { return numbered(i + 300*min(i/490, 1)) })
	item, _ := list.Item()
	assertEqual(t, "item", item, "row 790")
}

func TestTheCursorGoesToTheCutWhenAllAroundItHasGone(t *testing.T) {
	var all []string
	for i := range 200 {
		all = append(all, numbered(i))
	}
	for _, c := range cursorCases[:3] { // those for many rows
		for want, left := range map[string][]string{"row 100": all[100:], "row 9": all[:10], "row 110": slices.Concat(all[:10], all[110:])} {
			set, current := c.start(cursorView{keyed: true}, all, 60)
			set(left)
			assertEqual(t, c.name, current(), want)
		}
	}
	feed := widget.Feed[string]{ID: "w", Items: widget.Items(all...), Key: strings.ToUpper, Cursor: true}
	feed.Select(60)
	feed.Items = widget.Items(all[100:]...)
	item, _ := feed.Item()
	assertEqual(t, "Feed", item, "row 100")
}

func TestTheCursorGoesToItsNeighbourWhenTheFilterGoesWithItsItem(t *testing.T) {
	list := widget.List[string]{ID: "w", Items: widget.Items("a", "cx", "d", "ex", "f"), Key: strings.ToUpper}
	list.SetFilter("x")
	list.Select(3)
	list.Items = widget.Items("a", "cx", "d", "f")
	list.SetFilter("")
	item, _ := list.Item()
	assertEqual(t, "item", item, "cx")
}

func TestABetterMatchTakesTheCursorOnlyWhileTheFilterIsTyped(t *testing.T) {
	for keys, want := range map[string]string{"/api": "api", "/api\n": "old-api-test"} {
		d := testkit.NewWidget(widget.List[string]{ID: "w", Items: widget.Items("db", "old-api-test"), Key: strings.ToUpper, Matcher: widget.Fuzzy}, 20, 5)
		d.Send(keysim.Type(keys))
		list := d.Model().Widget
		list.Items = widget.Items("db", "old-api-test", "api")
		item, _ := list.Item()
		assertEqual(t, keys, item, want)
	}
}

func TestTheCursorLeavesAnItemThatNoLongerMatches(t *testing.T) {
	list := widget.List[string]{ID: "w", Items: widget.Items("x0", "1", "x2", "3", "x4")}
	list.SetFilter("x")
	list.Select(2)
	list.Items = widget.Items("x0", "1", "2", "3", "x4")
	assertEqual(t, "index", list.Index(), 4)
}

func TestWithoutKeyTheCursorKeepsItsIndex(t *testing.T) {
	list := widget.List[string]{ID: "w", Items: widget.Items("a", "b", "c")}
	list.Select(1)
	list.Items = widget.Items("b", "c")
	assertEqual(t, "index", list.Index(), 1)
}

func TestATabStaysCurrentUnderANewTitle(t *testing.T) {
	tabs := widget.Tabs{ID: "w", Titles: []string{"Inbox", "Sent"}}
	tabs.Select(0)
	tabs.Titles[0] = "Inbox (3)"
	assertEqual(t, "index", tabs.Index(), 0)
}

func TestEqualLabelsAreToldApartByTheirNeighbours(t *testing.T) {
	for _, c := range []struct {
		from, to string
		at, want int
	}{
		{"a sh sh sh", "sh sh sh", 2, 1},
		{"a sh sh b", "sh sh b", 1, 0},
		{"sh sh b", "x sh sh b", 1, 2},
		{"sh sh sh", "x y sh sh sh", 0, 2},
		{"sh sh", "sh sh sh", 1, 1},
		{"a b sh", "x y sh a b sh", 2, 5},
		{"sh sh a b c", "a b c sh sh", 1, 4},
		{"sh a sh b sh", "sh sh b sh", 2, 1},
	} {
		from, to := strings.Fields(c.from), strings.Fields(c.to)
		what := fmt.Sprintf("%s[%d] to %s", c.from, c.at, c.to)
		tabs, choice := widget.Tabs{ID: "w", Titles: from}, widget.Select{ID: "w", Options: from}
		tabs.Select(c.at)
		choice.Select(c.at)
		open := moved(widget.Select{ID: "w", Options: from}, "enter", tui.KeyDown, c.at)
		tree := moved(widget.Tree[string]{ID: "w", Roots: widget.Items(from...)}, "", tui.KeyDown, c.at)
		tabs.Titles, choice.Options, open.Options, tree.Roots = to, to, to, widget.Items(to...)
		open, _ = answer(open, tui.KeyEnter)
		assertEqual(t, "tabs: "+what, tabs.Index(), c.want)
		assertEqual(t, "select: "+what, choice.Index(), c.want)
		assertEqual(t, "open select: "+what, open.Index(), c.want)
		assertEqual(t, "tree: "+what, tree.Path()[0], c.want)
	}
}

func TestTabsTellARenamedTabFromAClosedOne(t *testing.T) {
	for _, c := range []struct {
		from, to string
		at, want int
	}{
		{"a b c d", "b* c d", 1, 0},
		{"a b c d", "a* c d", 1, 1},
		{"a b c d", "x c d", 1, 1}, // x may be a, b or neither
		{"t1 t2 c", "t3 c", 1, 1},
		{"a in(1) c", "x a y in(2) c", 1, 3},
		{"a b c", "x a y c", 1, 2},
		{"a b c", "y c", 0, 1},
		{"a b", "a x y", 1, 1},
		{"a b c", "x y a c", 1, 3},
		{"sh sh sh", "sh vim sh", 1, 1},
		{"sh a b sh", "sh a b", 3, 2},
	} {
		tabs := widget.Tabs{ID: "w", Titles: strings.Fields(c.from)}
		tabs.Select(c.at)
		tabs.Titles = strings.Fields(c.to)
		assertEqual(t, fmt.Sprintf("%s[%d] to %s", c.from, c.at, c.to), tabs.Index(), c.want)
	}
}

func TestAMenuDoesNotChooseAnItemThatTookAnothersPlace(t *testing.T) {
	for _, c := range []struct{ to, withIDs, withoutIDs string }{
		{"delete new open copy", "copy", "copy"},
		{"open delete new copy", "copy", "copy"},
		{"open resume copy", "copy", "resume"},
		{"open - delete -copy", "open", "delete"},
		{"new open - pause copy", "pause", "pause"},
		{"open -pause copy", "", ""},
		{"delete new", "", ""},
	} {
		for hasIDs, want := range map[bool]string{true: c.withIDs, false: c.withoutIDs} {
			menus := func(names string) []widget.Menu {
				var items []widget.MenuItem
				for name := range strings.FieldsSeq(names) {
					label, disabled := strings.CutPrefix(name, "-")
					if items = append(items, widget.MenuItem{Label: label, Disabled: disabled}); hasIDs {
						items[len(items)-1].ID = label
					}
				}
				return []widget.Menu{{Title: "File", Items: items}}
			}
			bar := moved(widget.MenuBar{ID: "w", Menus: menus("open pause copy")}, "f10", tui.KeyDown, 1)
			bar.Menus = menus(c.to)
			got := ""
			if _, cmd := answer(bar, tui.KeyEnter); cmd != nil {
				got = cmd.(tui.SendCmd).Msg.(widget.MenuChosen).Item
			}
			assertEqual(t, fmt.Sprintf("%s (IDs: %v)", c.to, hasIDs), got, want)
		}
	}
}

func TestAReloadedPaletteGoesByNotesOnlyForEqualLabels(t *testing.T) {
	commands := func(names string) (commands []widget.PaletteCommand) {
		for name := range strings.FieldsSeq(names) {
			label, note, _ := strings.Cut(name, ":")
			commands = append(commands, widget.PaletteCommand{Label: label, Note: note, Msg: name})
		}
		return commands
	}
	for _, c := range []struct{ from, keys, to, want string }{
		{"delete sync:1 zip", "down", "new delete sync:2 zip", "sync:2"},
		{"main:a main:b zip", "down", "main:b main:a zip", "main:b"},
		{"main:a zip main:b", "", "main:b zip", "zip"},
		{"xa b xc xd", "x down", "xe xa b xc xd", "xc"},
	} {
		w := moved(widget.Palette{ID: "w", Commands: commands(c.from)}, "ctrl+p "+c.keys, 0, 0)
		w.Commands = commands(c.to)
		_, cmd := answer(openedPalette(w), tui.KeyEnter)
		assertEqual(t, c.to, cmd.(tui.SendCmd).Msg.(string), c.want)
	}
}

func TestAPickersCursorLeavesAFileThatIsHidden(t *testing.T) {
	d := newPage(widget.FilePicker{ID: "p", FS: fstest.MapFS{"a.go": {}, "b.md": {}, "c.md": {}, "d.go": {}, "e.go": {}}}, 60, 24)
	d.Send(change[widget.FilePicker]((*widget.FilePicker).Open))
	d.RunTasks()
	d.Send(keysim.Down, change[widget.FilePicker](func(p *widget.FilePicker) tui.Cmd { p.Extensions = []string{".go"}; return nil }))
	testkit.Assert(t, d.Frame(), testkit.Lacks("b.md"))
	d.Send(keysim.Enter)
	assertOnly(t, d.Model().events, widget.Confirmed{ID: "p", Value: "d.go"})
}

// A tallCase runs a widget on a tall screen with its cursor on an item, as a cursorCase does.
type tallCase func(items []string, keyed bool, index int) (seen tui.Frame, set func([]string) string)

func tallWidget[W any, P widgetPointer[W]](build func(items []string, keyed bool, index int) W, set func(*W, []string) string) tallCase {
	return func(items []string, keyed bool, index int) (tui.Frame, func([]string) string) {
		d := testkit.NewWidget[W, P](build(items, keyed, index), 30, 5)
		d.Resize(30, 120)
		return d.Frame(), func(items []string) string { return set(new(d.Model().Widget), items) }
	}
}

func itemOf(w interface{ Item() (string, bool) }) string {
	item, _ := w.Item()
	return item
}

func TestTheCursorFindsAnyNeighbourThatShowedOnATallScreen(t *testing.T) {
	lazy := func(items []string) widget.Source[string] {
		return widget.Lazy(len(items), func(i int) string { return items[i] })
	}
	for name, start := range map[string]tallCase{
		"List": tallWidget(func(items []string, keyed bool, index int) (w widget.List[string]) {
			w.ID, w.Items, w.Key = "w", lazy(items), keyIf(keyed)
			w.Select(index)
			return w
		}, func(w *widget.List[string], items []string) string { w.Items = lazy(items); return itemOf(w) }),
		"Table": tallWidget(func(items []string, keyed bool, index int) (w widget.Table[string]) {
			w.ID, w.Items, w.Key, w.Columns = "w", widget.Items(items...), keyIf(keyed), make([]widget.Column[string], 1)
			w.SetSort(0, false)
			w.Select(index)
			return w
		}, func(w *widget.Table[string], items []string) string {
			w.Items = widget.Items(items...)
			return itemOf(w)
		}),
		"Tree": tallWidget(func(items []string, keyed bool, index int) (w widget.Tree[string]) {
			w.ID, w.Roots, w.Key = "w", lazy(items), keyIf(keyed)
			w.Select(index)
			return w
		}, func(w *widget.Tree[string], items []string) string { w.Roots = lazy(items); return itemOf(w) }),
		"Feed": tallWidget(func(items []string, keyed bool, index int) (w widget.Feed[string]) {
			w.ID, w.Items, w.Key, w.Cursor = "w", lazy(items), keyIf(keyed), true
			w.Select(index)
			return w
		}, func(w *widget.Feed[string], items []string) string { w.Items = lazy(items); return itemOf(w) }),
		"RadioGroup": tallWidget(func(items []string, _ bool, index int) widget.RadioGroup {
			return widget.RadioGroup{ID: "w", Options: items, Initial: items[index]}
		}, func(w *widget.RadioGroup, items []string) string {
			w.Options = items
			chosen, _ := answer(*w, tui.KeySpace)
			return chosen.Value()
		}),
	} {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(rt *rapid.T) {
				var items []string
				for i := range 400 {
					items = append(items, fmt.Sprintf("item %03d", i))
				}
				index := rapid.IntRange(0, 200).Draw(rt, "index")
				seen, set := start(items, rapid.Bool().Draw(rt, "keyed"), index)
				from, to := rapid.IntRange(0, index).Draw(rt, "from"), index+rapid.IntRange(1, 190).Draw(rt, "gone from the cursor on")
				if !seen.Contains(items[to]) && (from == 0 || !seen.Contains(items[from-1])) {
					rt.Skip("the user saw neither")
				}
				want := items[to]
				if got := set(slices.Delete(items, from, to)); got != want {
					rt.Fatalf("got %s, want %s", got, want)
				}
			})
		})
	}
}

func TestWithoutKeyAFeedFollowsScatteredChanges(t *testing.T) {
	all := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	cursorAfter := func(from []string, index int, to []string) string {
		w := widget.Feed[string]{ID: "w", Items: widget.Items(from...), Cursor: true}
		w.Select(index)
		w = testkit.NewWidget(w, 20, 30).Model().Widget
		w.Items = widget.Items(to...)
		return itemOf(w)
	}
	proptest.Check(t, func(rt *rapid.T) {
		gone := rapid.SliceOfN(rapid.SampledFrom(all), 1, 20).Draw(rt, "gone")
		left := slices.DeleteFunc(slices.Clone(all), func(item string) bool { return slices.Contains(gone, item) })
		index := rapid.IntRange(0, len(all)-1).Draw(rt, "index")
		if got, want := cursorAfter(all, index, left), neighbour(all, index, left); got != want {
			rt.Fatalf("from %s to %v: got %s, want %s", all[index], left, got, want)
		}
		index %= len(left)
		if cursorAfter(left, index, all) != left[index] {
			rt.Fatalf("the cursor left %s when %v came", left[index], gone)
		}
	})
	assertEqual(t, "an item that is edited as others expire", cursorAfter(all[:6], 3, strings.Fields("c D e f")), "D")
}
