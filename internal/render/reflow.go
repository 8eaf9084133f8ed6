package render

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// Reflow is what a terminal does with the lines that no longer fit when it is made narrower.
type Reflow uint8

const (
	// ReflowNone cuts them, as xterm does. It is also for a terminal that is not known, since
	// taking one to reflow when it does not would erase lines above the live region.
	ReflowNone Reflow = iota
	// ReflowLines wraps them, but the cursor may stay on the first row of its own line.
	ReflowLines
	// ReflowCells wraps them, and the cursor stays with its cell.
	ReflowCells
	// ReflowUpward is ReflowCells as in tmux, which makes room for the new rows by pushing
	// others into the scrollback, even if the bottom of the screen is blank.
	ReflowUpward
)

// settlingFrames is how many frames after a resize the terminal's width is not trusted. tmux
// tells of a further one up to 250 ms late, and the runtime makes at most a frame in 8 ms.
const settlingFrames = 40

// rowsGained returns how many rows a resize has added between the top of the live region and
// the cursor. Where that is in doubt it counts too few, which leaves some but erases nothing.
func (r *Renderer) rowsGained() (rows int) {
	if r.term.Reflow == ReflowNone || r.width >= r.region.width || r.origin.unanswered > 0 || r.row >= len(r.shown) {
		return 0
	}
	for y, row := range r.shown[:r.row+1] {
		row = row[:min(len(row), r.region.width)]
		length := r.lineLength(row)
		if y == r.row && r.term.Reflow == ReflowLines {
			break
		} else if y == r.row {
			length = min(length, r.col+1)
		}
		wraps, _ := wrapAt(row[:length], r.width)
		rows += wraps
	}
	return rows
}

// lineLength returns how many cells of a row the terminal is sure to count when it reflows.
func (r *Renderer) lineLength(row []grid.Cell) int {
	for x, c := range slices.Backward(row) {
		// Most terminals drop trailing blanks. For tmux, those with a style are written as text.
		if c != (grid.Cell{}) && !c.IsImage() && (!c.IsBlank() || r.term.Reflow == ReflowUpward) {
			return x + 1
		}
	}
	return 0
}

// shorten erases all of row y if it is about to get shorter, since a terminal may go on counting
// the cells of a line that was only partly erased.
func (r *Renderer) shorten(y int, row []grid.Cell) {
	old := r.shown[y]
	if r.term.Reflow != ReflowNone && r.lineLength(row) < r.lineLength(old) && !r.showsImages() {
		r.moveTo(0, y)
		r.setPen(grid.Pen{})
		r.put("\x1b[K")
		clear(old)
	}
}

// laySlack makes the blank rows below the live region one wrapped line of a few spaces. A reflow
// folds that line into one row, which makes up for the rows that the region gains. Without it tmux
// pushes the region into the scrollback, where it cannot be erased.
func (r *Renderer) laySlack() {
	if r.term.Reflow != ReflowUpward || r.region.slack || !r.origin.asked || r.origin.unanswered > 0 {
		return
	}
	height := len(r.shown)
	below := r.height - r.Top() - height
	if height == 0 || below < 2 || r.width < 4 {
		return
	}
	r.showCursor(false)
	r.moveTo(0, height)
	r.put(" ")
	for range below - 1 {
		// A wide space does not fit the last column, so the row wraps while it is still empty.
		r.csi(grid.MaxSize, 'C')
		r.put("\u3000\r  ")
	}
	r.col, r.row, r.region.slack = unknownCol, height+below-1, true
}

func (r *Renderer) removeSlack() {
	if r.region.slack {
		r.eraseFrom(len(r.shown))
	}
}
