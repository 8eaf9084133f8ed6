package widget_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// holder is a container widget with twelve buttons to put in it.
type holder[W any, P widgetPointer[W]] struct {
	widget  W
	buttons [12]widget.Button
	view    func(W, []tui.Node) tui.Node
}

func newHolder[W any, P widgetPointer[W]](w W, view func(W, []tui.Node) tui.Node) holder[W, P] {
	h := holder[W, P]{widget: w, view: view}
	for i := range h.buttons {
		h.buttons[i] = widget.Button{ID: fmt.Sprint("b", i), Label: fmt.Sprint("b", i)}
	}
	return h
}

func (h holder[W, P]) node() tui.Node {
	return h.view(h.widget, tui.Each(h.buttons[:], func(_ int, b widget.Button) tui.Node { return b }))
}

func (h holder[W, P]) ZoneID() string                   { return "holder" }
func (h holder[W, P]) Measure(space tui.Space) tui.Size { return space.Measure(h.node()) }
func (h holder[W, P]) Draw(c tui.Canvas)                { c.Zone("holder").Draw(c.Bounds(), h.node()) }

func (h *holder[W, P]) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	widgets := []tui.Widget{P(&h.widget)}
	for i := range h.buttons {
		widgets = append(widgets, &h.buttons[i])
	}
	msg, cmd := tui.Route(ctx, msg, widgets...)
	return cmd, msg == nil
}

func scrolling(view widget.ScrollView, content func(buttons []tui.Node) tui.Node) holder[widget.ScrollView, *widget.ScrollView] {
	return newHolder(view, func(v widget.ScrollView, buttons []tui.Node) tui.Node { return v.Around(content(buttons)) })
}

func inAColumn(buttons []tui.Node) tui.Node { return tui.Column(buttons...) }

func TestScrollViewFollowsTheFocus(t *testing.T) {
	d := testkit.NewWidget(scrolling(widget.ScrollView{ID: "view"}, inAColumn), 10, 4, testkit.Wire(t))
	assertEqual(t, "first focus", d.Layout().Focus(), "b0")
	d.Send(keysim.Shift(keysim.Tab))
	testkit.AssertRows(t, d.Frame(), "[ b8 ]   │", "[ b9 ]   │", "[ b10 ]  │", "[ b11 ]  ┃")
	d.Send(mousesim.ScrollOnce(1, 1, mousesim.Up), keysim.PageUp)
	assertEqual(t, "scrolled away from the focus", d.Frame().Row(0), "[ b1 ]   │")
	d.ClickText("b4")
	assertEvents(t, d, widget.Pressed{ID: "b4"})
	d.Resize(10, 1)
	testkit.AssertContains(t, d.Frame(), "b4")
}

func TestScrollViewTakesTheFocusForText(t *testing.T) {
	text := func([]tui.Node) tui.Node { return tui.Text("one two three four five six").Wrap() }
	d := testkit.NewWidget(scrolling(widget.ScrollView{ID: "view"}, text), 7, 2, testkit.Wire(t))
	assertEqual(t, "focus", d.Layout().Focus(), "view")
	d.Send(keysim.Down)
	assertEqual(t, "wrapped beside the bar", d.Frame().Row(0), "two   ┃")
	d.Send(keysim.End)
	testkit.AssertRows(t, d.Frame(), "five  │", "six   ┃")
	d.Send(mousesim.DragGesture(6, 1, 6, 0))
	assertEqual(t, "after dragging the thumb", d.Frame().Row(0), "one   ┃")
}

func TestScrollViewFollowsTheEnd(t *testing.T) {
	lines := []string{"a", "b", "c"}
	text := func([]tui.Node) tui.Node { return tui.Text(strings.Join(lines, "\n")) }
	d := testkit.NewWidget(scrolling(widget.ScrollView{ID: "view", Follow: true}, text), 2, 2)
	for _, step := range []struct {
		key  tui.Msg
		want string
	}{{nil, "c"}, {keysim.Up, "b"}, {keysim.End, "e"}} {
		d.Send(step.key)
		lines = append(lines, string(rune('a'+len(lines))))
		d.Send(tui.WindowFocus{})
		assertEqual(t, fmt.Sprint("top row after ", step.key), d.Frame().Cell(0, 0).Text, step.want)
	}
}

func TestAListInAScrollViewScrollsByItself(t *testing.T) {
	view := widget.ScrollView{ID: "view"}.Around(tui.Column(numberedList(1_000_000), tui.Text("after")))
	testkit.AssertContains(t, testkit.Render(view, 12, 11), "row 9", "after")
}

func TestScrollViewSideways(t *testing.T) {
	text := func([]tui.Node) tui.Node { return tui.Text("0123456789abcdef\n1\n2\n3") }
	d := testkit.NewWidget(scrolling(widget.ScrollView{ID: "view", Sideways: true}, text), 9, 3)
	d.Send(keysim.Right)
	testkit.AssertRows(t, d.Frame(), "23456789┃", "        │", "─━━━━───")
	d.Send(mousesim.DragGesture(2, 2, 8, 2))
	assertEqual(t, "after dragging the thumb", d.Frame().Row(0), "89abcdef┃")
}

func TestScrollViewLeavesKeysToBindingsInside(t *testing.T) {
	bound := func(buttons []tui.Node) tui.Node { return tui.Bind(inAColumn(buttons), tui.On("mine", "pgdown")) }
	d := testkit.NewWidget(scrolling(widget.ScrollView{ID: "view"}, bound), 10, 4)
	d.Send(keysim.PageDown)
	testkit.AssertContains(t, d.Frame(), "b0")
	assertEvents(t, d, "mine")
}

func splitting(split widget.Split) holder[widget.Split, *widget.Split] {
	return newHolder(split, func(s widget.Split, buttons []tui.Node) tui.Node { return s.Panes(buttons[0], buttons[1]) })
}

func TestSplitDrags(t *testing.T) {
	d := testkit.NewWidget(splitting(widget.Split{ID: "split", Min: 6}), 21, 2, testkit.Wire(t))
	d.Send(mousesim.DragGesture(8, 1, 12, 1))
	assertEqual(t, "a drag beside the divider", d.Frame().Row(0), "[ b0 ]    │[ b1 ]")
	d.Send(mousesim.Press(10, 1), mousesim.Drag(0, 0), mousesim.Release(0, 0))
	assertEqual(t, "a drag past Min", d.Frame().Row(0), "[ b0 ]│[ b1 ]")
	d.Send(keysim.Alt(keysim.Right))
	assertEvents(t, d, widget.SplitMoved{ID: "split", Ratio: 0.3}, widget.SplitMoved{ID: "split", Ratio: 0.4})
	d.Resize(41, 1)
	assertEqual(t, "the ratio after a resize", d.Frame().Cell(16, 0).Text, "│")
}

func TestSplitWithNoLineDragsByEitherEdge(t *testing.T) {
	d := testkit.NewWidget(splitting(widget.Split{ID: "split", NoLine: true}), 20, 2)
	assertEqual(t, "at first", d.Frame().Row(0), "[ b0 ]    [ b1 ]")
	d.Send(mousesim.DragGesture(9, 1, 7, 1))
	assertEqual(t, "by the first pane's edge", d.Frame().Row(0), "[ b0 ]  [ b1 ]")
	d.Send(mousesim.DragGesture(8, 1, 12, 1))
	assertEqual(t, "by the second's", d.Frame().Row(0), "[ b0 ]      [ b1 ]")
}

func TestTabsAsideTakesTheRoomThatIsLeft(t *testing.T) {
	tabs := widget.Tabs{ID: "tabs", Titles: []string{"One"}, Aside: tui.Text("aside").Ellipsis()}
	for width, want := range map[int]string{14: "  One    aside", 10: "  One  as…", 7: "  One"} {
		assertEqual(t, "the strip", testkit.Render(tabs, width, 2).Row(0), want)
	}
}

func TestSplitStacked(t *testing.T) {
	d := testkit.NewWidget(splitting(widget.Split{ID: "split", Stacked: true}), 6, 5)
	d.Send(keysim.Alt(keysim.Up))
	testkit.AssertRows(t, d.Frame(), "[ b0 ]", "──────", "[ b1 ]")
	d.Send(mousesim.DragGesture(2, 1, 2, 4))
	testkit.AssertRows(t, d.Frame(), "[ b0 ]", "", "", "──────", "[ b1 ]")
	testkit.AssertRows(t, testkit.Render(widget.Split{}.Panes(nil, tui.Text("alone")), 9, 1), "alone")
}

func tabbed(titles ...string) holder[widget.Tabs, *widget.Tabs] {
	return newHolder(widget.Tabs{ID: "tabs", Titles: titles}, func(t widget.Tabs, buttons []tui.Node) tui.Node { return t.Pages(buttons...) })
}

func TestTabs(t *testing.T) {
	d := testkit.NewWidget(tabbed("One", "Two", "Three"), 24, 3, testkit.Wire(t))
	d.Send(keysim.Left)
	testkit.AssertRows(t, d.Frame(), "  One    Two    Three", "───────────────━━━━━━━──", "[ b2 ]")
	d.ClickText("Two")
	d.Send(keysim.Tab, keysim.Left)
	assertEqual(t, "focus in the page", d.Layout().Focus(), "b1")
	d.Send(keysim.Ctrl(keysim.PageUp))
	assertEqual(t, "focus in the new page", d.Layout().Focus(), "b0")
	d.Send(keysim.Shift(keysim.Tab))
	assertEvents(t, d, widget.Selected{ID: "tabs", Index: 2}, widget.Selected{ID: "tabs", Index: 1}, widget.Selected{ID: "tabs"})

	d.Resize(12, 1)
	testkit.AssertRows(t, d.Frame(), "  One    Tw›")
	d.Send(keysim.End)
	testkit.AssertRows(t, d.Frame(), "‹    Three")
}

func TestScrollBar(t *testing.T) {
	d := testkit.NewWidget(widget.ScrollBar{ID: "bar", Total: 1000, View: 200, Horizontal: true}, 10, 1, testkit.Wire(t))
	testkit.AssertRows(t, d.Frame(), "━━────────")
	d.Send(keysim.Right)
	testkit.AssertRows(t, d.Frame(), "─━━───────") // only the very start touches the end
	d.Send(keysim.End, keysim.End, mousesim.Press(9, 0), mousesim.Drag(5, 0), mousesim.Release(5, 0), mousesim.ClickPair(1, 0))
	assertEvents(t, d, widget.Scrolled{ID: "bar", Offset: 1}, widget.Scrolled{ID: "bar", Offset: 800},
		widget.Scrolled{ID: "bar", Offset: 400}, widget.Scrolled{ID: "bar"})
}

func TestContainersAtEverySize(t *testing.T) {
	sweep(t, widget.ScrollView{ID: "view"})
	sweep(t, scrolling(widget.ScrollView{ID: "view"}, inAColumn), keysim.Shift(keysim.Tab))
	sweep(t, scrolling(widget.ScrollView{ID: "view", Sideways: true}, inAColumn))
	sweep(t, widget.Split{ID: "split", Ratio: math.NaN()})
	sweep(t, splitting(widget.Split{ID: "split", Min: 3, Ratio: 7}), keysim.Alt(keysim.Left))
	sweep(t, splitting(widget.Split{ID: "split", Stacked: true}), keysim.Alt(keysim.Down))
	sweep(t, tabbed(), keysim.Ctrl(keysim.PageUp))
	sweep(t, tabbed("One", "", "界"), keysim.Ctrl(keysim.PageUp))
	sweep(t, widget.ScrollBar{ID: "bar"})
	sweep(t, widget.ScrollBar{ID: "bar", Total: 9, View: 2})
	sweep(t, widget.ScrollBar{ID: "bar", Total: math.MaxInt, View: 2, Horizontal: true})
}
