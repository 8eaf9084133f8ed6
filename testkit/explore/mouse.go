package explore

import (
	"slices"
	"unicode"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// A pointing is a use of the mouse in a zone.
type pointing struct {
	use  kind
	zone tui.ZoneInfo
}

func (p pointing) action() action { return action{kind: p.use, name: kindOf(p.zone.ID)} }

// pointings returns each of the uses in each zone that takes the mouse, and on the whole screen.
func (w *walker) pointings(uses ...kind) []pointing {
	if w.mouseMode() == tui.MouseOff {
		return nil
	}
	var all []pointing
	for _, zone := range append(w.layout().Zones(), tui.ZoneInfo{Visible: w.state.frame.Bounds()}) {
		for _, use := range uses {
			if !zone.Blocked && !zone.Visible.Empty() {
				all = append(all, pointing{use, zone})
			}
		}
	}
	return all
}

// point draws a step for one of the pointings, as [walker.choose] does.
func (w *walker) point(pointings []pointing, optional bool) (Step, bool) {
	choices := make([]choice, len(pointings))
	for i, p := range pointings {
		choices[i] = choice{p.action(), 1}
	}
	i, ok := w.choose(choices, optional)
	if !ok {
		return Step{}, false
	}
	p := pointings[i]
	col, row := w.drawCell(p.zone.Visible, p.use)
	return newStep(p.use, p.zone.ID, col, row), true
}

// drawCell draws a position in area. It likes the first and last rows of text, and lines and arrows,
// which are the handles of dividers, scroll bars and trees and too small to hit by chance.
func (w *walker) drawCell(area tui.Rect, use kind) (col, row int) {
	if area = area.Intersect(w.state.frame.Bounds()); area.Empty() {
		return 0, 0
	}
	isHandle := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsSymbol(r) }
	liked := unicode.IsLetter
	if use == drag {
		liked = isHandle
	}
	wanted := oneOf(w.dice, []func(rune) bool{func(rune) bool { return true }, unicode.IsLetter, isHandle, liked, liked})
	isWanted := func(c grid.Cell) bool {
		r, ok := c.Rune()
		return ok && wanted(r)
	}
	cells := grid.Snapshot(w.state.frame).Screen().Rows[area.Row:][:area.Height]
	row = w.indexWhere(area.Height, func(row int) bool { return slices.ContainsFunc(cells[row][area.Col:][:area.Width], isWanted) })
	return w.indexWhere(area.Width, func(col int) bool { return isWanted(cells[row][area.Col+col]) }), row
}

func (w *walker) click() (Step, bool) { return w.point(w.pointings(click), true) }

var otherClicks = []kind{rightClick, shiftClick, ctrlClick}

// otherClick marks rows or opens a context menu. What that does depends on the clicks before it, so
// more follow in the same zone or cell.
func (w *walker) otherClick() (Step, bool) {
	last, ok := w.point(w.pointings(otherClicks...), true)
	if !ok {
		return Step{}, false
	}
	w.repeat(func(w *walker) (Step, bool) {
		if last.kind = oneOf(w.dice, otherClicks); w.oneIn(2) {
			last.args[0], last.args[1] = w.drawCell(w.areaOf(last.text), click)
		}
		return last, w.effect
	}, 1+w.IntN(3))
	return last, true
}

func (w *walker) drag() (Step, bool) {
	step, ok := w.point(w.pointings(drag), true)
	right, down := w.signed(w.size.Width), w.signed(w.size.Height)
	if w.oneIn(2) { // as far as it goes
		right, down = oneOf(w.dice, []int{-1, 1})*w.size.Width, oneOf(w.dice, []int{-1, 0, 1})*w.size.Height
	}
	step.args[2], step.args[3] = right, down
	return step, ok
}

func (w *walker) scroll() (Step, bool) {
	step, ok := w.point(w.pointings(scroll), true)
	step.args[2] = oneOf(w.dice, []int{1, -1, 5, -5})
	return step, ok
}

func (w *walker) hover() (Step, bool) {
	if w.mouseMode() != tui.MouseMotion {
		return Step{}, false
	}
	return w.point(w.pointings(hover), true)
}
