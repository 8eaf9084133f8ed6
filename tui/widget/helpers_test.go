package widget_test

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"github.com/flipbook/flipbook/internal/docpicture"
	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

type widgetPointer[W any] interface {
	*W
	tui.Widget
}

// eachSize calls try with every small size from 0×0, and a few odd ones. A panic fails the test
// and names the size.
func eachSize(t *testing.T, try func(width, height int)) {
	t.Helper()
	sizes := [][2]int{{40, 12}, {100, 1}, {1, 40}, {13, 7}}
	for i := range 8 * 5 {
		sizes = append(sizes, [2]int{i % 8, i / 8})
	}
	for _, size := range sizes {
		func() {
			defer func() {
				if r := recover(); r != nil {
					t.Errorf("panic at %dx%d", size[0], size[1])
					panic(r)
				}
			}()
			try(size[0], size[1])
		}()
	}
}

// sweepNode draws node at every size.
func sweepNode(t *testing.T, node tui.Node) {
	t.Helper()
	eachSize(t, func(width, height int) {
		testkit.Render(node, width, height)
		testkit.Render(tui.Center(node), width, height) // at the size that it measures
	})
}

// sweep runs a widget at every size. It sends extra, then the common keys and mouse events,
// and fails if the widget panics, or its zone or the cursor leaves the screen.
func sweep[W any, P widgetPointer[W]](t *testing.T, widget W, extra ...tui.Msg) {
	t.Helper()
	sweepNode(t, P(&widget))
	eachSize(t, func(width, height int) {
		var d *testkit.TestDriver[testkit.WidgetHost[W, P]]
		d = testkit.NewWidget[W, P](widget, width, height, testkit.OnStep(func(step testkit.Step) {
			if d == nil {
				return
			}
			if col, row, lost := probe.Open(d).LostCursor(); lost && !step.Frame.Bounds().Empty() {
				t.Errorf("at %dx%d, after %v, the cursor is at col %d, row %d", width, height, step.Msg, col, row)
			}
		}))
		right, bottom := max(width-1, 0), max(height-1, 0)
		d.Send(extra, keysim.Down, keysim.Right, keysim.End, keysim.PageUp, keysim.Enter, keysim.Left, keysim.Up,
			keysim.Home, keysim.PageDown, keysim.Space, keysim.Type("/a界"), keysim.Backspace, keysim.Enter, keysim.Escape,
			mousesim.ClickPair(0, 0), mousesim.ClickPair(width/2, height/2), mousesim.ScrollOnce(0, 0, mousesim.Down),
			mousesim.Press(right, 0), mousesim.Drag(right, height+3), mousesim.Drag(width+3, bottom), mousesim.Release(0, 0))
		if zone, ok := d.Layout().Zone(P(&widget).ZoneID()); ok && !zone.Rect.Within(d.Frame().Bounds()) {
			t.Errorf("at %dx%d the zone is %v", width, height, zone.Rect)
		}
		d.Resize(height, width)
	})
}

// assertEvents checks all the messages that a lone widget has sent.
func assertEvents[W any, P widgetPointer[W]](t *testing.T, d *testkit.TestDriver[testkit.WidgetHost[W, P]], want ...tui.Msg) {
	t.Helper()
	if got := d.Model().Events; !reflect.DeepEqual(got, want) {
		t.Errorf("events:\n got %#v\nwant %#v", got, want)
	}
}

// assertPicture holds frame to the golden with the given name, and with UPDATE_GOLDENS=1 also
// draws it for the manual as docs/pictures/<name>.png.
func assertPicture(t *testing.T, frame tui.Frame, name string) {
	t.Helper()
	golden.Assert(t, frame, name)
	docpicture.Update(t, frame, name)
}

func assertEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// numbered returns the label of a generated row.
func numbered(i int) string { return fmt.Sprintf("row %d", i) }
