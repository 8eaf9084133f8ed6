package explore

import (
	"slices"
	"unicode"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// A pointing is how much one use of the mouse is favoured.
type pointing struct {
	kind   kind
	weight float64
}

// pointAt draws a step with a position, most often in a zone.
func (w *walker) pointAt(uses ...pointing) (Step, bool) {
	frame := w.state.frame
	if w.mouseMode() == tui.MouseOff || frame.Bounds().Empty() {
		return Step{}, false
	}
	var (
		zones   []tui.ZoneInfo
		choices []choice
	)
	for _, zone := range append(w.layout().Zones(), tui.ZoneInfo{Visible: frame.Bounds()}) {
		for _, use := range uses {
			if !zone.Blocked && !zone.Visible.Empty() && (use.kind != hover || w.mouseMode() == tui.MouseMotion) {
				zones, choices = append(zones, zone), append(choices, choice{action{kind: use.kind, name: kindOf(zone.ID)}, use.weight})
			}
		}
	}
	i, ok := w.choose(choices, true)
	if !ok {
		return Step{}, false
	}
	col, row := w.drawCell(zones[i].Visible)
	return newStep(choices[i].kind, zones[i].ID, col, row), true
}

// drawCell draws a position in area. It likes the first and last rows of text, and lines and arrows,
// which are the handles of dividers, scroll bars and trees and too small to hit by chance.
func (w *walker) drawCell(area tui.Rect) (col, row int) {
	wanted := oneOf(w.dice, []func(rune) bool{
		func(rune) bool { return true }, unicode.IsLetter, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsSymbol(r) },
	})
	isWanted := func(c grid.Cell) bool {
		r, ok := c.Rune()
		return ok && wanted(r)
	}
	cells := grid.Snapshot(w.state.frame).Screen().Rows[area.Row:][:area.Height]
	row = w.indexWhere(area.Height, func(row int) bool { return slices.ContainsFunc(cells[row][area.Col:][:area.Width], isWanted) })
	return w.indexWhere(area.Width, func(col int) bool { return isWanted(cells[row][area.Col+col]) }), row
}

func (w *walker) click() (Step, bool) { return w.pointAt(pointing{click, 1}) }

// otherClick marks rows or opens a context menu. What that does depends on the clicks before it, so
// another often follows in the same zone or cell.
func (w *walker) otherClick() (Step, bool) {
	step, ok := w.pointAt(pointing{rightClick, 1}, pointing{shiftClick, 1}, pointing{ctrlClick, 1})
	if ok && w.oneIn(2) {
		w.then(func(w *walker) (Step, bool) {
			area := w.areaOf(step.text)
			if !w.effect || area.Empty() {
				return Step{}, false
			}
			col, row := step.args[0], step.args[1]
			if !w.oneIn(3) {
				col, row = w.drawCell(area)
			}
			return newStep(oneOf(w.dice, []kind{rightClick, shiftClick, ctrlClick}), step.text, col, row), true
		})
	}
	return step, ok
}

func (w *walker) otherMouse() (Step, bool) {
	step, ok := w.pointAt(pointing{drag, 3}, pointing{scroll, 3}, pointing{hover, 1})
	switch step.kind {
	case drag:
		step.args[2], step.args[3] = w.signed(w.size.Width), w.signed(w.size.Height)
	case scroll:
		step.args[2] = oneOf(w.dice, []int{1, -1, 5, -5})
	}
	return step, ok
}
