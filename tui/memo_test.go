package tui_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

func TestAMemoIsBuiltAndDrawnOnlyWhenItMustBe(t *testing.T) {
	var (
		builds, key, gap int
		inner            calls
		style            tui.Style
		theme            = tui.DarkTheme()
		height           = 2
	)
	d := watch(func(v viewer) tui.Node {
		memo := tui.Memo(key, func() tui.Node {
			builds++
			return spy{tui.Column(tui.Textf("key %d", key), v.stop("inside")), &inner}
		})
		return tui.Themed(theme, tui.Column(v.stop("a"), v.stop("b"), tui.Fixed(gap, nil), tui.Fixed(height, tui.Styled(style, memo))))
	}, 20, 9)
	for _, step := range []struct {
		name   string
		change func()
		want   int
	}{
		{"nothing", func() {}, 0},
		{"its position", func() { gap = 2 }, 0},
		{"the focus outside", func() { d.Send(keysim.Tab) }, 0},
		{"the focus coming in", func() { d.Send(keysim.Tab) }, 1},
		{"the focus leaving", func() { d.Send(keysim.Tab) }, 1},
		{"the key", func() { key++ }, 1},
		{"the room", func() { height++ }, 1},
		{"the style", func() { style.Bold = true }, 1},
		{"the theme", func() { theme.Accent.Italic = true }, 1},
	} {
		builds, inner = 0, calls{}
		step.change()
		d.Send(1)
		if builds != step.want || inner.draws != step.want {
			t.Errorf("after a change of %s it was built %d times and drawn %d, want %d", step.name, builds, inner.draws, step.want)
		}
		testkit.AssertContains(t, d.Frame(), fmt.Sprint("key ", key))
	}
}

func TestZonesBindingsAndTheCursorMoveWithAMemo(t *testing.T) {
	d := watch(func(v viewer) tui.Node {
		return tui.Column(tui.Fixed(v.number, nil), tui.Memo(0, func() tui.Node {
			return tui.Bind(tui.Zone("z", tui.Cursor(1, 0, cell.CursorBar, tui.Text("here"))).OnClick(3), tui.On(2, "k"))
		}))
	}, 10, 5)
	d.Send(keysim.Char('k'))
	testkit.Assert(t, d.Frame(), testkit.HasRows("", "", "here", "", ""), testkit.CursorAt(1, 2))
	d.Send(mousesim.Click(0, 2))
	testkit.Assert(t, d.Frame(), testkit.HasRows("", "", "", "here", ""), testkit.CursorAt(1, 3))
}

func TestAMemoInsideAnotherOutlivesIt(t *testing.T) {
	builds := 0
	d := watch(func(v viewer) tui.Node {
		return tui.Memo(v.number, func() tui.Node {
			return tui.Row(tui.Textf("%d", v.number), tui.Memo(0, func() tui.Node {
				builds++
				return tui.Text(" inner")
			}))
		})
	}, 10, 1)
	d.Send(0, 0, 1, 1, 2)
	testkit.AssertRows(t, d.Frame(), "2 inner")
	if builds != 1 {
		t.Errorf("the inner memo was built %d times", builds)
	}
}

func TestMemosWithOneKeyStayApart(t *testing.T) {
	for _, key := range []float64{1, math.NaN()} {
		d := watch(func(viewer) tui.Node {
			return tui.Row(tui.Each([]string{"a", "b", "c"}, func(_ int, text string) tui.Node {
				return tui.Memo(key, func() tui.Node { return tui.Text(text) })
			})...)
		}, 5, 1)
		d.Send(1)
		testkit.AssertRows(t, d.Frame(), "abc")
	}
}

func TestAHugeMemoCostsWhatShows(t *testing.T) {
	builds, text := 0, strings.Repeat("line\n", 200_000)+"last"
	d := watch(func(v viewer) tui.Node {
		return v.scroll.Around(tui.Memo(0, func() tui.Node {
			builds++
			return tui.Text(text)
		}))
	}, 200, 5)
	if bytes := allocated(func() { d.Send(keysim.End) }); bytes > 2<<20 || builds != 1 {
		t.Errorf("going to the end took %d bytes, and it has been built %d times", bytes, builds)
	}
	testkit.AssertContains(t, d.Frame(), "last")
}
