package tui_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A reading is an app around a view, with widgets that it may use.
type reading struct {
	texts    []string
	scroll   widget.ScrollView
	log      widget.Log
	feed     widget.Feed[string]
	password widget.TextField
	selected tui.TextSelected
	view     func(reading) tui.Node
}

type edit func(*reading)

func (r reading) Init(tui.Ctx) (reading, tui.Cmd) {
	r.scroll, r.log = widget.ScrollView{ID: "scroll", Selectable: true}, widget.Log{ID: "log", Selectable: true, Wrap: true, Limit: 100}
	r.feed = widget.Feed[string]{ID: "feed", Selectable: true, Cursor: true}
	r.password = widget.TextField{ID: "password", Masked: true, Initial: "hunter2"}
	return r, nil
}

func (r reading) Update(ctx tui.Ctx, msg tui.Msg) (reading, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &r.scroll, &r.log, &r.feed, &r.password)
	switch msg := msg.(type) {
	case tui.TextSelected:
		r.selected = msg
	case edit:
		msg(&r)
	}
	return r, cmd
}

func (r reading) View() tui.Node { return r.view(r) }

func read(t *testing.T, width, height int, view func(reading) tui.Node, texts ...string) *testkit.TestDriver[reading] {
	return testkit.New(reading{view: view, texts: texts}, width, height, testkit.Wire(t))
}

func dragOver(d *testkit.TestDriver[reading], col, row, toCol, toRow int) {
	d.Send(mousesim.Press(col, row), mousesim.Drag(toCol, toRow), mousesim.Release(toCol, toRow))
}

// lit returns the characters that are drawn as selected, with "|" between rows.
func lit(frame tui.Frame) string {
	var rows []string
	for y := range frame.Height() {
		row := ""
		for x := range frame.Width() {
			if c := frame.Cell(x, y); c.Style.Bg == tui.DarkTheme().Selection.Bg {
				row += c.Text
			}
		}
		if row != "" {
			rows = append(rows, row)
		}
	}
	return strings.Join(rows, "|")
}

func wantSelection(t *testing.T, d *testkit.TestDriver[reading], shown, copied string) {
	t.Helper()
	if got := lit(d.Frame()); got != shown {
		t.Errorf("%q is lit, want %q in\n%v", got, shown, d.Frame())
	}
	before := len(d.Cmds())
	d.Send(keysim.Ctrl('c'))
	if got := testkit.CmdsOf[tui.ClipboardCmd](d.Cmds()[before:]); len(got) != 1 || got[0].Text != copied {
		t.Errorf("copied %q, want %q", got, copied)
	}
	if d.Exited() || lit(d.Frame()) != "" {
		t.Errorf("after Ctrl+C, exited is %v and %q is lit", d.Exited(), lit(d.Frame()))
	}
}

func messages(r reading) tui.Node {
	return r.scroll.Around(tui.Column(tui.Each(r.texts, func(_ int, text string) tui.Node { return tui.Text(text).Wrap() })...))
}

func ExampleSelectable() {
	view := tui.Selectable("note", tui.Box(tui.Text("A line that is wrapped.").Wrap()))
	driver := testkit.New(reading{view: func(reading) tui.Node { return view }}, 14, 4)
	driver.Send(mousesim.Press(3, 1), mousesim.Drag(13, 3), mousesim.Release(13, 3))
	fmt.Printf("%q", driver.Model().selected.Text)
	// Output: "line that is wrapped."
}

func TestWhatIsCopiedIsTheTextAsWritten(t *testing.T) {
	terminal := vt.New(6, 3)
	terminal.WriteString("a long path\r\nend")
	for name, tt := range map[string]struct {
		node          tui.Node
		shown, copied string
	}{
		"boxes": {
			tui.Column(tui.Box(tui.Text("one two six ten").Wrap()).Title("T").Padding(0, 1), tui.Box(tui.Text("日本\tx"))),
			"one two|six ten|日本    x", "one two six ten\n\n日本\tx",
		},
		"a gutter": {
			tui.Column(tui.Row(tui.Unselectable(tui.Text("1 ")), tui.Text("if x {")), tui.Row(tui.Unselectable(tui.Text("2 ")), tui.Text("  y"))),
			"if x {|  y", "if x {\n  y",
		},
		"a row":     {tui.Row(tui.Text("a"), tui.Text("b"), tui.Spacer(), tui.Text("c")), "abc", "ab c"},
		"alignment": {tui.Text("end").Align(tui.AlignEnd), "end", "end"},
		"hidden text": {
			tui.Column(tui.ANSI("a\x1b[8mpin\x1b[mb\x07"), tui.Text("key").Style(tui.Style{Hidden: true})),
			"apinb", "ab",
		},
		"a memo":     {tui.Memo(0, func() tui.Node { return tui.Text("kept") }), "kept", "kept"},
		"own cells":  {tui.Draw(func(c tui.Canvas) { c.Text(1, 1, "drawn", tui.Style{}) }), "drawn", "drawn"},
		"a terminal": {tui.Screen(terminal.Frame()), "a long| path|end", "a long path\nend"},
	} {
		t.Run(name, func(t *testing.T) {
			d := read(t, 24, 9, func(reading) tui.Node {
				return tui.Row(tui.Fixed(13, tui.Selectable("pane", tui.Pad(tt.node, 1, 0))), tui.Text(strings.Repeat("other\n", 9)))
			})
			dragOver(d, 0, 0, 23, 8)
			if got, want := d.Model().selected, (tui.TextSelected{ID: "pane", Text: tt.copied}); got != want {
				t.Errorf("the message is %q, want %q", got, want)
			}
			wantSelection(t, d, tt.shown, tt.copied)
		})
	}
}

func TestASecretIsNeverSelected(t *testing.T) {
	d := read(t, 20, 4, func(r reading) tui.Node {
		return tui.Selectable("pane", tui.Column(tui.Text("before"), r.password, tui.Text("after")))
	})
	dragOver(d, 0, 0, 10, 2)
	wantSelection(t, d, "before|after", "before\n\nafter")
}

func TestClicksSelectAWordAndALine(t *testing.T) {
	d := read(t, 12, 5, messages, "first\nit isn't too long\nlast")
	click := mousesim.ClickPair(4, 1)
	d.Send(click)
	if lit(d.Frame()) != "" {
		t.Errorf("a click selected %q", lit(d.Frame()))
	}
	d.Send(click)
	wantSelection(t, d, "isn't", "isn't")
	d.AdvanceTime(time.Second)
	d.Send(click, click, click)
	wantSelection(t, d, "it isn't too|long", "it isn't too long")
	d.AdvanceTime(time.Second)
	d.Send(click)
	dragOver(d, 4, 1, 1, 0)
	wantSelection(t, d, "first|it isn't", "first\nit isn't")

	d.Send(keysim.Ctrl('c'))
	if !d.Exited() {
		t.Error("with no selection, Ctrl+C did not quit")
	}
}

func TestASelectionKeepsToItsText(t *testing.T) {
	set := func(texts ...string) tui.Msg { return edit(func(r *reading) { r.texts = texts }) }
	for name, change := range map[string]tui.Msg{
		"it grows":               set("top", "one two six ten and more"),
		"a message comes above":  set("new", "top", "one two six ten"),
		"a message goes above":   set("one two six ten"),
		"its start is rewritten": set("top", "zero: one two six ten"),
		"its end is rewritten":   set("top", "one two six!"),
		"it is wrapped anew":     tui.Resize{Width: 14, Height: 5},
	} {
		t.Run(name, func(t *testing.T) {
			d := read(t, 30, 5, messages, "top", "one two six ten")
			dragOver(d, 10, 1, 4, 1)
			d.Send(change)
			wantSelection(t, d, "two six", "two six")
		})
	}

	d := read(t, 30, 5, messages, "top", "one two six ten")
	dragOver(d, 4, 1, 10, 1)
	d.Send(set("top", "something else"))
	if got := lit(d.Frame()); got != "" {
		t.Errorf("its text has gone, and %q is selected", got)
	}
}

func numbered(from, to int) (lines []string) {
	for i := from; i < to; i++ {
		lines = append(lines, fmt.Sprint("line ", i))
	}
	return lines
}

func TestDraggingPastTheEdgeScrolls(t *testing.T) {
	for name, view := range map[string]func(reading) tui.Node{"a scroll view": messages, "a log": func(r reading) tui.Node { return r.log }} {
		t.Run(name, func(t *testing.T) {
			d := read(t, 20, 6, func(r reading) tui.Node { return tui.Pad(view(r), 1) }, numbered(0, 40)...)
			d.Send(edit(func(r *reading) { r.log.SetText(strings.Join(r.texts, "\n")) }))
			d.Send(mousesim.Press(1, 2), mousesim.Drag(5, 5))
			d.AdvanceTime(time.Minute)
			if _, ticking := d.Clock().UntilNext(); ticking {
				t.Error("the timer still runs at the end of the text")
			}
			d.Send(mousesim.Release(5, 5))
			wantSelection(t, d, strings.Join(numbered(36, 40), "|"), strings.Join(numbered(1, 40), "\n"))
		})
	}
}

func TestASelectionInALogOutlivesItsScrolling(t *testing.T) {
	d := read(t, 12, 4, func(r reading) tui.Node { return r.log })
	add := func(lines ...string) { d.Send(edit(func(r *reading) { r.log.Append(strings.Join(lines, "\n")) })) }
	add(append(numbered(0, 97), "\x1b[31ma wrapped line", "", "last")...)
	dragOver(d, 3, 0, 2, 3)
	add("more")
	if got := lit(d.Frame()); got != "line|la" {
		t.Errorf("%q is lit", got)
	}
	add(numbered(0, 50)...)
	wantSelection(t, d, "", "wrapped line\n\nla")
}

func TestASelectionInAFeedOutlivesItemsAddedAbove(t *testing.T) {
	for _, follow := range []bool{false, true} {
		d := read(t, 12, 4, func(r reading) tui.Node { return r.feed })
		items := []string{"a wrapped item", "next", "last"}
		set := func(items ...string) {
			d.Send(edit(func(r *reading) { r.feed.Items, r.feed.Follow = widget.Items(items...), follow }))
		}
		set(items...)
		dragOver(d, 3, 0, 2, 3)
		items = append(numbered(0, 50), items...)
		set(items...)
		if got := lit(d.Frame()); !strings.HasSuffix(got, "|item|next|la") {
			t.Errorf("%q is lit", got)
		}
		set(append(items, numbered(50, 99)...)...)
		d.Send(keysim.Home)
		wantSelection(t, d, "", "wrapped item\nnext\nla")
		if d.Send(mousesim.ClickPair(2, 2)); d.Model().feed.Index() != 2 {
			t.Errorf("a click left the cursor on %d", d.Model().feed.Index())
		}
	}
}

func TestDraggingPastTheEdgeOfAFeedScrolls(t *testing.T) {
	d := read(t, 12, 4, func(r reading) tui.Node { return r.feed })
	d.Send(edit(func(r *reading) { r.feed.Items = widget.Items(numbered(0, 20)...) }), mousesim.Press(1, 0), mousesim.Drag(11, 5))
	d.AdvanceTime(time.Second)
	d.Send(mousesim.Release(11, 5))
	if got, want := d.Model().selected.Text, strings.Join(numbered(0, 20), "\n"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheScrollBarSelectsNothing(t *testing.T) {
	d := read(t, 20, 4, func(r reading) tui.Node {
		r.scroll.Selectable = false
		return tui.Selectable("all", messages(r))
	}, numbered(0, 40)...)
	dragOver(d, 19, 0, 19, 3)
	if got := lit(d.Frame()); got != "" || !d.Frame().Contains("line 39") {
		t.Errorf("%q is lit in\n%v", got, d.Frame())
	}
}

func TestAPaneInsideAMemo(t *testing.T) {
	d := read(t, 20, 3, func(r reading) tui.Node {
		return tui.Memo(len(r.texts), func() tui.Node { return tui.Selectable("pane", tui.Text("some words")) })
	})
	dragOver(d, 0, 1, 5, 0)
	d.Send(edit(func(r *reading) { r.texts = []string{"a new key"} }))
	wantSelection(t, d, "words", "words")
}

func TestExploreSelection(t *testing.T) {
	explore.Run(t, func() reading {
		return reading{texts: append(numbered(0, 30), "日本語 é\t👩‍💻", ""), view: func(r reading) tui.Node {
			r.log.Lines = widget.Items(r.texts...)
			return tui.Row(tui.Fill(messages(r)), tui.Fill(tui.Selectable("all", tui.Column(r.log, r.password))))
		}}
	})
}

func TestAScreenShowsItsCursorOnlyIfAskedOrFocused(t *testing.T) {
	frame := vt.New(4, 1).Frame()
	for name, tt := range map[string]struct {
		node tui.Node
		want bool
	}{
		"plain":       {tui.Screen(frame), false},
		"asked":       {tui.ScreenWithCursor(frame), true},
		"focused":     {tui.Zone("z", tui.Memo(0, func() tui.Node { return tui.Screen(frame) })).Focusable(true), true},
		"not focused": {tui.Row(tui.Zone("a", nil).Focusable(true), tui.Zone("z", tui.Screen(frame)).Focusable(false)), false},
	} {
		if got := testkit.Render(tt.node, 4, 1).Cursor().Visible; got != tt.want {
			t.Errorf("%s: the cursor's visibility is %v", name, got)
		}
	}
}
