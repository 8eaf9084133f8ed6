package widget_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"hash/maphash"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A copyHost runs a widget, and changes it when it is sent a function.
type copyHost[W any, P widgetPointer[W]] struct {
	widget W
	view   func(W) tui.Node
}

func (h copyHost[W, P]) Init(tui.Ctx) (copyHost[W, P], tui.Cmd) { return h, nil }
func (h copyHost[W, P]) View() tui.Node                         { return h.view(h.widget) }

func (h copyHost[W, P]) Update(ctx tui.Ctx, msg tui.Msg) (copyHost[W, P], tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, P(&h.widget))
	switch msg := msg.(type) {
	case func(*W):
		msg(&h.widget)
	case change[W]:
		cmd = msg(&h.widget)
	}
	return h, cmd
}

var styleSeed = maphash.MakeSeed()

// state returns the frame, and what each method of the widget that takes nothing says of it.
func (h copyHost[W, P]) state() string {
	frame := testkit.Render(h.View(), 40, 12)
	var styles maphash.Hash
	styles.SetSeed(styleSeed)
	for i := range 40 * 12 {
		maphash.WriteComparable(&styles, frame.Cell(i%40, i/40).Style)
	}
	state := fmt.Sprintf("%s\nstyles: %x", frame.Text(), styles.Sum64())
	for method, value := range reflect.ValueOf(h.widget).Methods() {
		if value.Type().NumIn() == 0 && method.Name != "Clone" && method.Name != "Subscriptions" {
			for _, result := range value.Call(nil) {
				state += fmt.Sprintf("\n%s: %v", method.Name, result)
			}
		}
	}
	return state
}

// A copyCase holds one type of widget to the rule.
type copyCase struct {
	name  string
	check func(*rapid.T)
}

func userInput() []tui.Msg {
	input := []tui.Msg{keysim.Paste("r 1\nb"), mousesim.ScrollOnce(2, 2, mousesim.Down), mousesim.DragGesture(39, 1, 39, 9), mousesim.DragGesture(19, 0, 8, 0)}
	for key := range strings.FieldsSeq("up down left right home end pgdown enter esc tab space backspace f1 f10 alt+right ctrl+z ctrl+w shift+left shift+down ctrl+a / a r 1 s n > .") {
		input = append(input, press(key))
	}
	for i := range 6 {
		input = append(input, mousesim.ClickPair(1+i*i, i))
	}
	return input
}

// copies checks that a copy is as it would be had no other been made: it does not change while the
// original goes on, and it goes on from there as a twin that shares nothing with them does.
func copies[W any, P widgetPointer[W]](fresh func() W, view func(W) tui.Node, changes ...func(*W)) copyCase {
	if view == nil {
		view = func(w W) tui.Node { return P(&w) }
	}
	step := rapid.SampledFrom(userInput())
	if len(changes) > 0 {
		step = rapid.OneOf(step, rapid.Map(rapid.SampledFrom(changes), func(f func(*W)) tui.Msg { return f }))
	}
	run := func(host copyHost[W, P], steps []tui.Msg) copyHost[W, P] {
		d := testkit.New(host, 40, 12)
		if _, ok := any(&host.widget).(*widget.FilePicker); ok {
			d.Send(change[W](func(w *W) tui.Cmd { return any(w).(*widget.FilePicker).Open() }))
		}
		for _, msg := range steps {
			d.RunTasks()
			d.Send(msg)
			d.AdvanceTime(100 * time.Millisecond)
		}
		return d.Model()
	}
	name, _, _ := strings.Cut(reflect.TypeFor[W]().Name(), "[")
	return copyCase{name, func(rt *rapid.T) {
		steps := rapid.SliceOfN(step, 0, 6)
		first, aside, last := steps.Draw(rt, "first"), steps.Draw(rt, "aside"), steps.Draw(rt, "last")
		kept, twin := run(copyHost[W, P]{fresh(), view}, first), run(copyHost[W, P]{fresh(), view}, first)
		want := twin.state()
		for _, change := range changes { // with no message in between, as in View
			other := kept
			change(&other.widget)
			if rapid.IntRange(0, 3).Draw(rt, "draw it") == 0 {
				other.state()
			}
		}
		other := run(kept, aside)
		otherWas := other.state()
		if got := kept.state(); got != want {
			rt.Fatalf("the copy has changed to\n%s\nfrom\n%s", got, want)
		}
		if got, want := run(kept, last).state(), run(twin, last).state(); got != want {
			rt.Fatalf("the copy has gone on to\n%s\nand not\n%s", got, want)
		}
		if got := other.state(); got != otherWas {
			rt.Fatalf("the original has changed to\n%s\nfrom\n%s", got, otherWas)
		}
	}}
}

func literal[W any](w W) func() W { return func() W { return w } }

// dialogCopies is copies for a dialog, which starts open.
func dialogCopies[W any, P interface {
	widgetPointer[W]
	Open()
	Close()
}](w W, changes ...func(*W)) copyCase {
	open := func(w *W) { P(w).Open() }
	return copies[W, P](func() W { w := w; open(&w); return w }, nil, append(changes, open, func(w *W) { P(w).Close() })...)
}

func suffixed(suffix string) func(string) string { return func(s string) string { return s + suffix } }

func copyCases() []copyCase {
	type (
		list  = widget.List[string]
		table = widget.Table[string]
		tree  = widget.Tree[folder]
		feed  = widget.Feed[string]
	)
	rows, long := widget.Lazy(30, numbered), strings.Repeat("A text that is too long for its room. ", 20)
	return []copyCase{
		copies(literal(list{ID: "w", Items: rows}), nil,
			func(w *list) { w.Label = suffixed("a") }, func(w *list) { w.Label = suffixed("s") }, func(w *list) { w.Key = strings.ToUpper },
			func(w *list) { w.SetFilter("a") }, func(w *list) { w.Select(7) }, func(w *list) { w.Items = widget.Lazy(12, numbered) }),
		copies(literal(table{ID: "w", Items: rows, Columns: []widget.Column[string]{{Weight: 1}, {}}}), nil,
			func(w *table) { w.Columns = []widget.Column[string]{{Text: suffixed("a")}, {Compare: strings.Compare}} },
			func(w *table) { w.SetSort(1, true) }, func(w *table) { w.SetFilter("a") }, func(w *table) { w.Select(7) },
			func(w *table) { w.Items = widget.Items("a much longer row", "row 7") }),
		copies(literal(folderTree(projectFolders()...)), nil,
			func(w *tree) { _ = w.ExpandAll() }, (*tree).CollapseAll, func(w *tree) { w.Select(0, 0, 0) }, func(w *tree) { w.Collapse(0) },
			func(w *tree) { w.Label = func(f folder) string { return f.name + "/" } }, func(w *tree) { w.Roots = widget.Items(projectFolders()[1:]...) }),
		copies(literal(list{ID: "w", Items: rows, Markable: true, Paged: true, Matcher: widget.Fuzzy}), nil,
			(*list).MarkAll, (*list).ClearMarks, func(w *list) { w.SetMarked(true, 2, 20) }, func(w *list) { w.SetMarked(false, 2) },
			func(w *list) { w.Key = strings.ToUpper }, func(w *list) { w.Matcher = nil }, func(w *list) { w.Items = widget.Items("row 20", "row 2") }),
		copies(literal(table{ID: "w", Items: rows, Columns: []widget.Column[string]{{Node: stateNode}, {}}, Markable: true}), nil,
			(*table).MarkAll, func(w *table) { w.SetMarked(false, 2) }, func(w *table) { w.Items = widget.Items("row 20", "row 2") }),
		copies(literal(openTree()), nil,
			(*tree).MarkAll, func(w *tree) { w.SetMarked(false, []int{1, 0}) }, func(w *tree) { w.SetFilter("a") }, func(w *tree) { _ = w.ExpandAll() },
			func(w *tree) { w.Matcher = nil }, func(w *tree) { w.Roots = widget.Items(sourceFolders()[1:]...) }),
		copies(literal(feed{ID: "w", Items: rows, Cursor: true}), nil,
			func(w *feed) { w.Key = strings.ToUpper }, func(w *feed) { w.Follow = !w.Follow }, func(w *feed) { w.Cursor = !w.Cursor },
			func(w *feed) { w.Select(17) }, func(w *feed) { w.ScrollTo(3) }, func(w *feed) { w.ScrollPages(1) },
			func(w *feed) { w.Items = widget.Items(long, "row 17", "", "row 3") }),
		copies(literal(widget.Log{ID: "w", Lines: rows, Limit: 32}), nil,
			func(w *widget.Log) { w.Append("a\nb") }, func(w *widget.Log) { w.Append("c") }, func(w *widget.Log) { _, _ = w.Write([]byte("\r1%")) },
			func(w *widget.Log) { _, _ = w.Write([]byte("x")) }, func(w *widget.Log) { _, _ = w.Write([]byte("y")) },
			func(w *widget.Log) { w.SetText(long) }, func(w *widget.Log) { w.ScrollTo(3) }, func(w *widget.Log) { w.Wrap = !w.Wrap }),
		copies(func() widget.TextField {
			return widget.TextField{ID: "w", Remember: true, History: make([]string, 1, 9), Complete: widget.CompleteFrom(fruits...)}
		}, nil,
			func(w *widget.TextField) { w.SetValue("b") }, (*widget.TextField).SelectAll, func(w *widget.TextField) { w.Masked = !w.Masked },
			func(w *widget.TextField) { w.Validate = needsAt; _ = w.Check() }),
		copies(literal(widget.Editor{ID: "w", Initial: long + "\nb\nc"}), nil,
			func(w *widget.Editor) { w.SetValue("b") }, func(w *widget.Editor) { w.Insert("x\ny") }, func(w *widget.Editor) { w.SetCursor(1, 1) },
			func(w *widget.Editor) { w.NoWrap = !w.NoWrap }, func(w *widget.Editor) { w.LineNumbers = !w.LineNumbers }),
		copies(contactForm, nil,
			func(w *widget.Form) { w.Edit("name").(*widget.TextField).SetValue("Ann") }, func(w *widget.Form) { w.Submit() },
			func(w *widget.Form) { w.Reject("email", errors.New("taken")) },
			func(w *widget.Form) { w.Fields[1].Input.(*widget.TextField).SetValue("stray") },
			func(w *widget.Form) {
				w.Fields = append(w.Fields, widget.Field{Input: &widget.Checkbox{ID: fmt.Sprint("box", len(w.Fields))}})
			}),
		copies(literal(widget.Select{ID: "w", Options: fruits}), nil,
			func(w *widget.Select) { w.Select(2) }, func(w *widget.Select) { w.Options = fruits[3:] }),
		copies(literal(widget.RadioGroup{ID: "w", Options: fruits}), nil,
			func(w *widget.RadioGroup) { w.Select(2) }, func(w *widget.RadioGroup) { w.Options = fruits[3:] }),
		copies(literal(widget.Tabs{ID: "w", Titles: fruits}), nil,
			func(w *widget.Tabs) { w.Select(2) }, func(w *widget.Tabs) { w.Titles = fruits[3:] }),
		copies(literal(widget.MenuBar{ID: "w", Menus: []widget.Menu{{Title: "A", Items: []widget.MenuItem{{Label: "a"}, {Label: "r"}}}, {Title: "B"}}}), nil,
			func(w *widget.MenuBar) { w.Menus = []widget.Menu{{Title: "A", Items: []widget.MenuItem{{Label: "r"}}}} }, func(w *widget.MenuBar) { w.Menus = nil }),
		copies(func() widget.ContextMenu { return openedAt(widget.ContextMenu{ID: "w", Items: nestedItems()}, 0, 0) }, nil,
			func(w *widget.ContextMenu) { w.OpenAt(3, 0) }, (*widget.ContextMenu).Close, func(w *widget.ContextMenu) { w.Items = nestedItems()[1:] }),
		copies(func() widget.Palette { return openedPalette(widget.Palette{ID: "w", Commands: commandsOf(fruits...)}) }, nil,
			func(w *widget.Palette) { w.Commands = commandsOf("r 1", "rs"); *w = openedPalette(*w) }, (*widget.Palette).Close),
		copies(literal(widget.Toasts{ID: "w", Top: true, Left: true, Max: 2}), nil,
			func(w *widget.Toasts) { w.Show(widget.Toast{ID: "a", Text: "a"}) }, func(w *widget.Toasts) { w.Dismiss("a") }, (*widget.Toasts).Clear,
			func(w *widget.Toasts) { w.Show(widget.Toast{Text: "b", Duration: 250 * time.Millisecond}) },
			func(w *widget.Toasts) { w.Show(widget.Toast{Kind: widget.ToastError, Text: long}) }),
		copies(literal(widget.FilePicker{ID: "w", FS: fstest.MapFS{"a/b.go": {}, ".r": {}, "r.md": {}}}), nil,
			func(w *widget.FilePicker) { w.ShowHidden = true }, func(w *widget.FilePicker) { w.Extensions = []string{".go"} }),
		copies(literal(widget.Button{ID: "w", Label: "Go"}), nil, func(w *widget.Button) { w.Disabled = true }),
		copies(literal(widget.Checkbox{ID: "w", Label: "On"}), nil, func(w *widget.Checkbox) { w.Checked = true }),
		copies(literal(widget.Spinner{ID: "w"}), nil, func(w *widget.Spinner) { w.Frames = fruits }),
		copies(literal(widget.ScrollBar{ID: "w", Total: 99, View: 9}), nil, func(w *widget.ScrollBar) { w.ScrollTo(50) }),
		copies(literal(widget.Help{ID: "w"}), func(w widget.Help) tui.Node { return tui.Bind(w, tui.On("quit", "q").Help("quit")) },
			func(w *widget.Help) { w.Full = true }),
		copies(literal(widget.Split{ID: "w"}), func(w widget.Split) tui.Node { return w.Panes(tui.Text("a"), tui.Text("b")) },
			func(w *widget.Split) { w.Ratio = 0.2 }),
		copies(literal(widget.ScrollView{ID: "w"}), func(w widget.ScrollView) tui.Node { return w.Around(tui.Text(long).Wrap()) },
			func(w *widget.ScrollView) { w.ScrollTo(0, 4) }),
		dialogCopies(widget.MessageDialog{ID: "w", Text: long}),
		dialogCopies(widget.ConfirmDialog{ID: "w", Text: "Sure?"}),
		dialogCopies(widget.WaitDialog{ID: "w", CancelLabel: "Stop"}),
		dialogCopies(widget.InputDialog{ID: "w"}, func(w *widget.InputDialog) { w.Field.SetValue("b") }),
		dialogCopies(widget.ChoiceDialog{ID: "w", Options: fruits}, func(w *widget.ChoiceDialog) { w.Options = fruits[3:] }),
	}
}

func TestACopyKeepsItsState(t *testing.T) {
	t.Parallel()
	for _, c := range copyCases() {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			proptest.Check(t, c.check)
		})
	}
}

func TestEveryWidgetHasACopyCase(t *testing.T) {
	paths, _ := filepath.Glob("*.go")
	cases := copyCases()
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			method, ok := decl.(*ast.FuncDecl)
			if !ok || method.Recv == nil || method.Name.Name != "Handle" {
				continue
			}
			for node := range ast.Preorder(method.Recv.List[0].Type) {
				if name, ok := node.(*ast.Ident); ok {
					if name.IsExported() && !slices.ContainsFunc(cases, func(c copyCase) bool { return c.name == name.Name }) {
						t.Errorf("add %s to copyCases", name)
					}
					break
				}
			}
		}
	}
}

func TestNewFunctionsTakeEffect(t *testing.T) {
	one := widget.List[string]{ID: "w", Items: widget.Items("a", "b"), Label: suffixed("x")}
	one.SetFilter("x")
	one.Select(0)
	two := one
	two.Label = suffixed("y")
	assertEqual(t, "counts", fmt.Sprint(two.Count(), one.Count()), "0 2")

	table := planetTable()
	table.SetSort(0, false)
	table.Select(1)
	table.Columns[0].Compare = func(a, b planet) int { return b.moons - a.moons }
	assertShows(t, testkit.Render(table, 22, 5).Crop(tui.Rect{Row: 1, Width: 22, Height: 1}), "Jupiter")

	tree := folderTree(projectFolders()...)
	tree.Select(0, 1)
	tree.Label = func(f folder) string { return strings.ToUpper(f.name) }
	testkit.AssertRows(t, testkit.Render(tree, 20, 5), " ▾ CMD", " │ ▸ SERVE", " │   DOC.GO", " ▸ DOCS", "   GO.MOD")
	idle(&tree)
	tree.Children = func(f folder) widget.Source[folder] { return widget.Items(f.entries[min(len(f.entries), 1):]...) }
	testkit.AssertRows(t, testkit.Render(tree, 20, 5), " ▾ CMD", " │   DOC.GO", "   DOCS", "   GO.MOD")
}

func TestCopiesTakeTheirOwnTimeOverALongFilter(t *testing.T) {
	d := testkit.NewWidget(widget.List[string]{ID: "w", Items: widget.Lazy(longSource, numbered)}, 30, 5)
	d.Send(keysim.Type("/2499"))
	again := testkit.NewWidget(d.Model().Widget, 30, 5)
	d.AdvanceTime(time.Second)
	again.AdvanceTime(time.Microsecond)
	assertShows(t, again.Frame(), "…/25000")
	again.AdvanceTime(time.Second)
	assertShows(t, again.Frame(), "13/25000")
}

func TestAChangeThroughAFormsFieldsIsRefused(t *testing.T) {
	for name, change := range map[string]func(widget.Form){
		"a value":  func(other widget.Form) { other.Fields[0].Input.(*widget.TextField).SetValue("stray") },
		"an input": func(other widget.Form) { other.Fields[0].Input = &widget.TextField{ID: "name", Initial: "stray"} },
	} {
		t.Run(name, func(t *testing.T) {
			d := testkit.NewWidget(contactForm(), 40, 10)
			d.Send(keysim.Char('a'))
			change(d.Model().Widget)
			assertEqual(t, "value before the next message", d.Model().Widget.Value("name"), "a")
			d.Send(keysim.Char('b'))
			assertEqual(t, "value", d.Model().Widget.Value("name"), "ab")
			assertEqual(t, "read through Fields", d.Model().Widget.Fields[0].Input.Value(), "ab")
			if errs := d.ObservedErrors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), "Form.Edit") {
				t.Errorf("got the errors %v", errs)
			}
		})
	}
}

func TestAnInputIsReplacedInFieldsOfTheFormsOwn(t *testing.T) {
	d := testkit.NewWidget(contactForm(), 40, 10)
	d.Send(keysim.Char('a'))
	other := d.Model().Widget
	other.Fields = slices.Clone(other.Fields)
	other.Fields[0].Input = &widget.TextField{ID: "name", Initial: "new"}
	changed := testkit.NewWidget(other, 40, 10)
	changed.Send(keysim.Char('!'))
	assertEqual(t, "the copy", changed.Model().Widget.Value("name"), "new!")
	assertEqual(t, "the original", d.Model().Widget.Value("name"), "a")
	assertEqual(t, "errors", len(changed.ObservedErrors()), 0)
}

func TestTwoInputsCanBeEditedAtOnce(t *testing.T) {
	form := contactForm()
	name, email := form.Edit("name").(*widget.TextField), form.Edit("email").(*widget.TextField)
	name.SetValue("Ann")
	email.SetValue("@")
	assertEqual(t, "values", form.Value("name")+form.Value("email"), "Ann@")
}
