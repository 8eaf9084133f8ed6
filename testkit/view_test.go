package testkit_test

import (
	"testing"

	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// drawing is an app that is only a draw function.
type drawing func(tui.Canvas)

func (d drawing) Init(tui.Ctx) (drawing, tui.Cmd)            { return d, nil }
func (d drawing) Update(tui.Ctx, tui.Msg) (drawing, tui.Cmd) { return d, nil }
func (d drawing) View() tui.Node                             { return tui.Draw(d) }

func TestRedraw(t *testing.T) {
	text := "before"
	d := testkit.New(drawing(func(c tui.Canvas) { c.Text(0, 0, text, tui.Style{}) }), 10, 1)
	text = "after"
	testkit.AssertRows(t, d.Frame(), "before")
	probe.Open(d).Redraw()
	testkit.AssertRows(t, d.Frame(), "after")
}

func TestLostCursor(t *testing.T) {
	for name, test := range map[string]struct {
		node     tui.Rect
		col, row int
		lost     bool
	}{
		"visible":                 {tui.Rect{Width: 10, Height: 1}, 9, 0, false},
		"past the screen":         {tui.Rect{Width: 10, Height: 1}, 10, 0, true},
		"only past the node":      {tui.Rect{Width: 5, Height: 1}, 7, 0, false},
		"in a part scrolled off":  {tui.Rect{Width: 10, Height: 9}, 0, 8, false},
		"in a node that is empty": {tui.Rect{}, 10, 0, false},
	} {
		d := testkit.New(drawing(func(c tui.Canvas) { c.Sub(test.node).SetCursor(test.col, test.row, cell.CursorBar) }), 10, 2)
		if col, row, lost := probe.Open(d).LostCursor(); lost != test.lost || lost && (col != test.col || row != test.row) {
			t.Errorf("%s: got col %d, row %d, lost %v", name, col, row, lost)
		}
	}
}
