package widget_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// logApp appends each string that it is sent.
type logApp struct{ log widget.Log }

func (a logApp) Init(tui.Ctx) (logApp, tui.Cmd) { return a, nil }
func (a logApp) View() tui.Node                 { return a.log }

func (a logApp) Update(ctx tui.Ctx, msg tui.Msg) (logApp, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &a.log)
	if text, ok := msg.(string); ok {
		a.log.Append(text)
	}
	return a, cmd
}

func assertLines(t *testing.T, frame tui.Frame, want ...string) {
	t.Helper()
	testkit.AssertRows(t, frame.Crop(tui.Rect{Col: 1, Width: frame.Width() - 2, Height: frame.Height()}), want...)
}

func TestLogFollowsUntilScrolled(t *testing.T) {
	d := testkit.New(logApp{widget.Log{ID: "log", Limit: 5}}, 10, 2, testkit.Wire(t))
	d.Send("a\nb\r\nc\n", "d")
	assertLines(t, d.Frame(), "c", "d")
	d.Send(keysim.Up, "e", "f")
	assertLines(t, d.Frame(), "b", "c")
	assertEqual(t, "lines kept", d.Model().log.Lines.Len(), 5)
	assertEqual(t, "following", d.Model().log.Following(), false)
	d.Send(mousesim.ScrollOnce(1, 1, mousesim.Down), "g")
	assertLines(t, d.Frame(), "f", "g")
	d.Send(keysim.Home)
	assertLines(t, d.Frame(), "c", "d")
	d.Send(keysim.End, "h")
	assertLines(t, d.Frame(), "g", "h")
	d.Send(mousesim.DragGesture(9, 1, 9, 0))
	assertLines(t, d.Frame(), "d", "e")
	d.Send(mousesim.DragGesture(9, 0, 9, 1), "i")
	assertLines(t, d.Frame(), "h", "i")
}

func TestLogShowsStylesAndDropsOtherEscapes(t *testing.T) {
	d := testkit.New(logApp{widget.Log{ID: "log"}}, 20, 2, testkit.Wire(t))
	d.Send("\x1b[31mred\x1b[2J\x1b]0;title\a", "plain")
	assertLines(t, d.Frame(), "red", "plain")
	testkit.Assert(t, d.Frame(), testkit.HasStyle("red", tui.Style{Fg: tui.Red}), testkit.HasStyle("plain", tui.Style{}))
}

func TestLogSearch(t *testing.T) {
	lines := widget.Lazy(100, func(i int) string {
		if i%40 == 10 {
			return fmt.Sprintf("\x1b[1mER\x1b[0mROR %d", i)
		}
		return "\x1b[32mok"
	})
	d := testkit.NewWidget(widget.Log{ID: "log", Lines: lines}, 24, 4, testkit.Wire(t))
	d.Send(keysim.Type("/error\n"))
	testkit.AssertContains(t, d.Frame(), "ERROR 90", "line 91")
	testkit.Assert(t, d.Frame(), testkit.HasStyle("ROR", tui.DarkTheme().Selection), testkit.HasStyle(" 90", tui.Style{}))
	d.Send(keysim.Char('n'))
	testkit.AssertContains(t, d.Frame(), "ERROR 10")
	d.Send(keysim.Type("NN"))
	testkit.AssertContains(t, d.Frame(), "ERROR 50")
	d.Send(keysim.Type("/32m"))
	testkit.AssertContains(t, d.Frame(), "no match")
	d.Send(keysim.Escape)
	testkit.Assert(t, d.Frame(), testkit.Lacks("/"))
	assertEvents(t, d)
}

func TestLogFollowsAgainAfterASearchAtTheEnd(t *testing.T) {
	d := testkit.New(logApp{widget.Log{ID: "log"}}, 10, 3)
	d.Send("a\nb\nc\nd", keysim.Type("/d\n"), keysim.Escape, "e")
	assertLines(t, d.Frame(), "c", "d", "e")
}

func TestLogFollowsAgainOnceItIsCleared(t *testing.T) {
	output := widget.Log{ID: "log", Lines: widget.Lazy(100, numbered)}
	output.ScrollTo(2)
	output.Lines = widget.Source[string]{}
	d := testkit.New(logApp{output}, 10, 2)
	d.Send("a\nb\nc\nd\ne\nf")
	assertLines(t, d.Frame(), "e", "f")
}

func TestLogWraps(t *testing.T) {
	d := testkit.NewWidget(widget.Log{ID: "log", Wrap: true, Lines: widget.Items("first", "one two three four five", "last")}, 9, 3)
	assertLines(t, d.Frame(), "four", "five", "last")
	d.Send(keysim.Up)
	assertLines(t, d.Frame(), "three", "four", "five")
	d.Send(keysim.PageUp, keysim.Down)
	assertLines(t, d.Frame(), "one two", "three", "four")
	d.Resize(9, 4)
	d.Send(keysim.Type("/four fi"))
	testkit.Assert(t, d.Frame(), testkit.HasStyle("four", tui.DarkTheme().Selection), testkit.HasStyle("ve", tui.Style{}))
}

func TestLogOfOneTallLineHasAScrollBar(t *testing.T) {
	d := testkit.NewWidget(widget.Log{ID: "log", Wrap: true, Lines: widget.Items("a b c d e f")}, 3, 3)
	testkit.AssertRows(t, d.Frame(), " d│", " e┃", " f┃")
	d.Send(keysim.Home)
	testkit.AssertRows(t, d.Frame(), " a┃", " b┃", " c│")
	d.Send(mousesim.DragGesture(2, 0, 2, 2))
	assertEqual(t, "following after a drag to the end", d.Model().Widget.Following(), true)
}

func TestLogScrollsSideways(t *testing.T) {
	d := testkit.NewWidget(widget.Log{ID: "log", Lines: widget.Items("0123456789abcdef")}, 10, 2)
	d.Send(keysim.Right)
	assertLines(t, d.Frame(), "23456789")
	d.Send(keysim.Type("/ef"))
	testkit.AssertContains(t, d.Frame(), "89abcdef")
}

func TestCopiesOfALogAppendApart(t *testing.T) {
	lines := []string{"a", "spare"}
	one := widget.Log{ID: "log", Lines: widget.Items(lines[:1]...)}
	one.Append("b")
	one.Append("c")
	two := one
	one.Append("one")
	two.Append("two")
	assertEqual(t, "last lines", one.Lines.At(3)+" "+two.Lines.At(3)+" "+lines[1], "one two spare")
}

func TestLogAtEverySize(t *testing.T) {
	lines := widget.Lazy(9, func(i int) string { return strings.Repeat("\x1b[1ma界 \t", i) })
	sweep(t, widget.Log{ID: "log", Empty: "Nothing"}, keysim.Type("/a\nnN"))
	sweep(t, widget.Log{ID: "log", Lines: lines}, keysim.Type("/a\nnN"))
	sweep(t, widget.Log{ID: "log", Lines: lines, Wrap: true}, keysim.Type("/a\nnN"))
}

func TestSetTextStartsAfresh(t *testing.T) {
	driver := testkit.NewWidget(widget.Log{ID: "l", Lines: widget.Items("0123456789 and on and on", "b", "c", "d")}, 12, 3)
	driver.Send(keysim.Home, keysim.Right, keysim.Type("/on\n"))
	viewer := driver.Model().Widget
	viewer.SetText("first line is long\r\nsecond\r\nthird\r\nfourth\r\n")
	testkit.AssertContains(t, testkit.Render(viewer, 12, 3), "first", "second", "third")
	assertEqual(t, "lines", viewer.Lines.Len(), 4)
}
