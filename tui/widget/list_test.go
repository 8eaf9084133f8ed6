package widget_test

import (
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func numberedList(count int) widget.List[string] {
	return widget.List[string]{ID: "list", Items: widget.Lazy(count, numbered)}
}

func TestListKeys(t *testing.T) {
	d := testkit.NewWidget(numberedList(10), 10, 3)
	d.Send(keysim.Up, keysim.Down, keysim.PageDown)
	testkit.AssertRows(t, d.Frame(), " row 2   │", " row 3   ┃", " row 4   │")
	testkit.Assert(t, d.Frame(), testkit.HasStyle(" row 4   ", tui.DarkTheme().Selection))
	d.Send(keysim.End, keysim.Down, keysim.Char('k'), keysim.Enter)
	testkit.AssertRows(t, d.Frame(), " row 7   │", " row 8   │", " row 9   ┃")
	assertEvents(t, d, widget.Selected{ID: "list", Index: 1}, widget.Selected{ID: "list", Index: 4},
		widget.Selected{ID: "list", Index: 9}, widget.Selected{ID: "list", Index: 8}, widget.Activated{ID: "list", Index: 8})
}

func TestListMouse(t *testing.T) {
	d := testkit.NewWidget(numberedList(100), 10, 4)
	d.Send(mousesim.ScrollOnce(1, 1, mousesim.Down))
	assertEqual(t, "first row after the wheel", d.Frame().Row(0), " row 3   │")
	d.ClickText("row 4")
	d.AdvanceTime(time.Second)
	d.ClickText("row 4")
	assertEvents(t, d, widget.Selected{ID: "list", Index: 4})
	d.ClickText("row 4")
	assertEvents(t, d, widget.Selected{ID: "list", Index: 4}, widget.Activated{ID: "list", Index: 4})

	d.Send(mousesim.DragGesture(9, 1, 9, 8))
	assertEqual(t, "last row after dragging the thumb", d.Frame().Row(3), " row 99  ┃")
	d.Send(keysim.Down)
	assertEqual(t, "first row after a key", d.Frame().Row(0), " row 5   │")
}

func TestListAtEverySize(t *testing.T) {
	sweep(t, widget.List[string]{ID: "list", Empty: "Nothing"})
	sweep(t, numberedList(30))
}
