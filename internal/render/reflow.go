package render

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// Reflow is what a terminal does with the lines that no longer fit when it is made narrower. The
// zero Reflow cuts them, as xterm does. It is also for a terminal that is not known, since taking
// one to rewrap when it does not would erase lines above the live region.
type Reflow uint8

// The ways in which terminals reflow. Each of the rest goes with the first.
const (
	Rewraps      Reflow = 1 << iota
	KeepsCell           // the cursor stays with its cell, and not on the first row of its line
	CountsBlanks        // coloured spaces at the end of a line are part of it
	PushesUp            // new rows push others into the scrollback, even if the bottom of the screen is blank
	FoldsSlack          // see laySlack
	CursorLags          // the cursor stays behind when the rows below it scroll the screen
	OnceScrolled        // nothing is rewrapped while the scrollback is empty

	// LikeTmux is how tmux and the headless terminal reflow.
	LikeTmux = Rewraps | KeepsCell | CountsBlanks | PushesUp | FoldsSlack
)

func (f Reflow) has(way Reflow) bool { return f&way != 0 }

// followReflow finds the first row of the live region after a resize. Where that is in doubt it
// counts too few rows, which leaves some old ones but erases nothing else.
func (r *Renderer) followReflow() {
	reflow, g := r.term.Reflow, &r.region
	if reflow == 0 || reflow.has(OnceScrolled) && !g.scrolled || r.row >= len(r.shown) {
		return
	}
	wraps := func(line []grid.Cell) (n int) {
		if r.origin.unanswered == 0 { // or else the rows may have been cut shorter
			n, _ = wrapAt(line, r.width)
		}
		return n
	}
	g.narrowed = g.narrowed || r.width < g.width
	cursor, rows, last := 0, 0, 0
	for y, row := range r.shown {
		line := row[:r.lineLength(row[:min(len(row), g.width)])]
		if y == r.row {
			cursor = rows
			if reflow.has(KeepsCell) {
				cursor += wraps(line[:min(len(line), r.col+1)])
			}
		}
		rows += 1 + wraps(line)
		if len(line) > 0 {
			last = rows - 1
		}
	}
	r.row = cursor
	if reflow.has(CursorLags) && last > cursor {
		// If the cursor is too low, the region ends at the bottom of the screen, which stops this move.
		r.csi(last-cursor, 'B')
		r.row = last
	}
}

// lineLength returns how many cells of a row the terminal is sure to count when it reflows.
func (r *Renderer) lineLength(row []grid.Cell) int {
	for x, c := range slices.Backward(row) {
		colored := c.Pen().Fg() != 0 || c.Pen().Bg() != 0
		if !c.IsImage() && (!c.IsBlank() || colored && r.term.Reflow.has(CountsBlanks)) {
			return x + 1
		}
	}
	return 0
}

// shorten erases all of row y if it is about to get shorter, since a terminal may go on counting
// the cells of a line that was only partly erased.
func (r *Renderer) shorten(y int, row []grid.Cell) {
	old := r.shown[y]
	if r.term.Reflow != 0 && r.lineLength(row) < r.lineLength(old) && !r.showsImages() {
		r.moveTo(0, y)
		r.setPen(grid.Pen{})
		r.put("\x1b[K")
		clear(old)
	}
}

// needsWidth reports whether rows that are about to be painted afresh call for asking how wide the
// terminal really is. It may have been resized already, as tmux tells of that up to 250 ms late. It
// then cuts them, and to count them as rewrapped would erase lines above.
func (r *Renderer) needsWidth(s *grid.Screen) bool {
	return r.term.Reflow != 0 && (r.stale || s.Cursor.Visible || r.term.Reflow.has(CursorLags))
}

// prepareForReflow keeps the next resize from pushing the live region into the scrollback, where
// it cannot be erased.
func (r *Renderer) prepareForReflow() {
	reflow, g, height := r.term.Reflow, &r.region, len(r.shown)
	if !reflow.has(PushesUp) || !r.origin.asked || r.origin.unanswered > 0 || height == 0 {
		return
	}
	top := r.Top()
	below := r.height - top - height
	switch {
	case reflow.has(FoldsSlack):
		r.laySlack(below)
	case reflow.has(OnceScrolled) && !g.scrolled && below == 0 && top > 0: // it very likely has, so make sure
		r.moveTo(0, height-1)
		r.put("\r\n")
		r.row, g.scrolled = height, true
		r.origin = origin{asked: true, reported: top - 1, limit: top}
	case g.narrowed && below > 0 && top < 2*height:
		// Another step is likely. Blank lines at the top of the screen will go in the region's place.
		n := min(below, 2*height-top)
		r.csi(n, 'T')
		r.csi(n, 'B')
		r.origin = origin{asked: true, reported: top + n, limit: r.height - height}
	}
	g.narrowed = false
}

// laySlack makes the blank rows below the live region one wrapped line of a few spaces. A reflow
// folds that line into one row, which makes up for the rows that the region gains.
func (r *Renderer) laySlack(below int) {
	if r.region.slack || below < 2 || r.width < 4 {
		return
	}
	height := len(r.shown)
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
