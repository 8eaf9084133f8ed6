package render

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// Reflow is what a terminal does with the lines that no longer fit when it is made narrower. The
// zero Reflow cuts them, as xterm does. It is also for a terminal that is not known, until a survey
// proves otherwise: taking one to rewrap when it does not would erase lines above the live region.
type Reflow uint16

// The ways in which terminals reflow. Each of the rest goes with the first.
const (
	Rewraps      Reflow = 1 << iota
	KeepsCell           // the cursor stays with its cell, and not on the first row of its line
	CountsBlanks        // coloured spaces at the end of a line are part of it
	PushesUp            // new rows push others into the scrollback, even if the bottom of the screen is blank
	FoldsSlack          // see laySlack
	CursorLags          // the cursor stays behind when the rows below it scroll the screen
	KeepsWraps          // an erased row still runs on into the next, though an inserted one does not
	OnceScrolled        // nothing is rewrapped while the scrollback is empty
	Unscrolls           // see unscroll
	Forgets             // each row that PushesUp costs the scrollback its oldest line, however much room it has
	// LosesCursor is tmux's fault. It finds the cursor again by the number of its line, but can break
	// a line in two before a wide glyph. The cursor is then a line too high for each such break above it.
	LosesCursor

	// LikeTmux is how the headless terminal reflows: as tmux does, without that fault.
	LikeTmux = Rewraps | KeepsCell | CountsBlanks | PushesUp | FoldsSlack
)

func (f Reflow) has(way Reflow) bool { return f&way != 0 }

// reflow returns what the terminal was said to do, and what it has been seen to.
func (r *Renderer) reflow() Reflow {
	if r.region.seen == 0 {
		return r.term.Reflow
	}
	return r.term.Reflow&^OnceScrolled | r.region.seen
}

// followReflow finds the first row of the live region after a resize. Where that is in doubt it
// counts too few rows, which leaves some old ones but erases nothing else.
func (r *Renderer) followReflow() {
	g := &r.region
	// Once is no proof for good: another program may have moved the cursor.
	if r.term.Reflow == 0 || r.term.Reflow.has(OnceScrolled) && r.pushedNothing() {
		g.seen = 0
	}
	g.seen |= r.reflowSeen()
	reflow := r.reflow()
	if reflow.has(OnceScrolled) {
		r.followCut()
	}
	if reflow == 0 || reflow.has(OnceScrolled) || r.survey.pulled {
		return
	}
	g.narrowed = g.narrowed || r.realSize().X < g.width
	cursor := r.rowsAboveCursor()
	if r.mayHaveLostCursor() {
		cursor = min(cursor, r.survey.cursor.Y-max(r.topFromBelow(), 0))
	}
	if r.survey.found {
		cursor = max(cursor, r.survey.cursor.Y-r.survey.foundAt)
	}
	end := len(r.shown)
	for end > 0 && len(r.line(r.shown[end-1])) == 0 {
		end--
	}
	r.row = cursor
	if last := r.rowsOf(r.shown[:end]) - 1; reflow.has(CursorLags) && last > cursor {
		// If the cursor is too low, the region ends at the bottom of the screen, which stops this move.
		r.csi(last-cursor, 'B')
		r.row = last
	}
	if reflow.has(Unscrolls) && r.survey.done() {
		r.unscroll(r.row + 1)
	}
}

// followCut is for urxvt with nothing in its scrollback. It moves no row, so a shorter screen loses the
// last ones, and the cursor if it was on one.
func (r *Renderer) followCut() {
	if s := &r.survey; s.done() && s.top >= 0 {
		if r.row = min(r.row, s.cursor.Y-s.top); r.row < 0 {
			r.put("\r\n")
			r.row = 0
		}
	}
}

// rowsAboveCursor returns how many rows of the live region a reflow has put above the cursor.
func (r *Renderer) rowsAboveCursor() int {
	if r.row >= len(r.shown) {
		return r.row
	}
	n := r.rowsOf(r.shown[:r.row])
	if line := r.line(r.shown[r.row]); r.term.Reflow.has(KeepsCell) {
		n += r.wraps(line[:min(len(line), r.col+1)])
	}
	return n
}

// rowsOf returns how many rows a reflow has made of some that were shown.
func (r *Renderer) rowsOf(rows [][]grid.Cell) (n int) {
	for _, row := range rows {
		n += 1 + r.wraps(r.line(row))
	}
	return n
}

func (r *Renderer) wraps(line []grid.Cell) (n int) {
	if r.origin.unanswered == 0 { // or else the rows may have been cut shorter
		n, _ = wrapAt(line, r.realSize().X)
	}
	return n
}

// line returns the part of a shown row that the terminal rewraps.
func (r *Renderer) line(row []grid.Cell) []grid.Cell {
	if r.clipped(row) {
		return row[:r.region.width]
	}
	return row[:r.lineLength(row[:min(len(row), r.region.width)])]
}

// clipped reports whether a row was too wide for the terminal, and is sure to have filled it. With
// wrapping off, its last glyph has landed in the last column.
func (r *Renderer) clipped(row []grid.Cell) bool {
	width := r.region.width
	if width < 1 || len(row) <= width || row[width-1].IsWide() {
		return false
	}
	last := row[len(row)-1]
	return !last.IsBlank() && !last.IsTail() && !last.IsImage()
}

// lineLength returns how many cells of a row the terminal is sure to count when it reflows.
func (r *Renderer) lineLength(row []grid.Cell) int {
	for x, c := range slices.Backward(row) {
		colored := c.Pen().Fg() != 0 || c.Pen().Bg() != 0
		if !c.IsImage() && (!c.IsBlank() || c == witness || colored && r.term.Reflow.has(CountsBlanks)) {
			return x + 1
		}
	}
	return 0
}

// fitLine prepares row y to be painted so that the terminal gives it the length that lineLength does. One
// may go on counting the cells of a line that was only partly erased. And kitty, when it rewraps
// a line for the second time, drops the gaps that were skipped or erased and not written as spaces.
func (r *Renderer) fitLine(y int, row []grid.Cell) {
	if !r.term.mayRewrap() {
		return
	}
	old, length := r.shown[y], r.lineLength(row)
	if length < r.lineLength(old) && !r.showsImages() {
		r.moveTo(0, y)
		r.setPen(grid.Pen{})
		r.put("\x1b[K")
		clear(old)
	}
	for x := r.lineLength(old); x < length; x++ {
		if old[x] == (grid.Cell{}) {
			old[x] = unknown
		}
	}
}

// needsWidth reports whether rows that are about to be painted afresh call for asking how wide the
// terminal really is. It may have been resized already, as tmux tells of that up to 250 ms late. It
// then cuts them, and to count them as rewrapped would erase lines above.
func (r *Renderer) needsWidth(s *grid.Screen) bool {
	return r.mayReflow(s) && (r.stale || s.Cursor.Visible || r.term.Reflow.has(CursorLags))
}

// mayReflow reports whether a reflow could move the first row of s away from the cursor. A terminal
// that is not known is worth watching for that only if it answers.
func (r *Renderer) mayReflow(s *grid.Screen) bool {
	return r.reflow() != 0 || r.term.Unfamiliar && s.Cursor.Visible && s.Cursor.Row > 0
}

// prepareForReflow keeps the next resize from pushing the live region into the scrollback, where
// it cannot be erased.
func (r *Renderer) prepareForReflow() {
	reflow, g, height := r.reflow(), &r.region, len(r.shown)
	if !reflow.has(PushesUp) || !r.origin.asked || r.origin.unanswered > 0 || height == 0 {
		return
	}
	top := r.Top()
	below := r.height - top - height
	switch {
	case reflow.has(FoldsSlack):
		r.laySlack(below)
	case reflow.has(OnceScrolled) && below == 0 && top > 0:
		// A shorter screen would leave a cursor on the last row there, whether or not it moves the rows.
		r.moveTo(0, height-1)
		r.put("\r\n")
		r.row, r.origin = height, origin{asked: true, reported: top - 1, limit: top}
	case g.narrowed && below > 0 && top < 2*height:
		// Another step is likely. Blank lines at the top of the screen will go in the region's place.
		n := min(below, 2*height-top)
		r.csi(n, 'T')
		r.csi(n, 'B')
		r.origin = origin{asked: true, reported: top + n, limit: r.height - height}
	}
	g.narrowed = false
}

// CostsLines reports whether a frame is better put off until a drag has ended. Rows that have wrapped
// cost nothing more for a while, but new ones would wrap at the next step. They are not left to wrap
// once that could push the first off the screen.
func (r *Renderer) CostsLines() bool {
	if r.surface != inline || !r.stale || !r.term.Reflow.has(Forgets) || !r.origin.asked {
		return false
	}
	gained, lost := r.rowsOf(r.shown)-len(r.shown), max(r.region.size.Y-r.realSize().Y, 0)
	return gained > 0 && r.Top()-gained-lost >= len(r.shown)
}

// laySlack makes the blank rows below the live region one wrapped line of a few spaces. A reflow
// folds that line, which makes up for the rows that the region gains.
func (r *Renderer) laySlack(below int) {
	if r.region.slack > 0 || below < 2 || r.width < 4 {
		return
	}
	height := len(r.shown)
	r.showCursor(false)
	r.moveTo(0, height)
	r.put("  ")
	r.region.fullSlack = r.fullSlack(below)
	for y := range below - 1 {
		r.csi(grid.MaxSize, 'C')
		if y < r.region.fullSlack {
			r.put(" ")
		}
		// A wide space does not fit the last column, so the row wraps however empty it is.
		r.put("\u3000\r  ")
	}
	r.col, r.row, r.region.slack = unknownCol, height+below-1, below
}

// fullSlack returns how many of some rows of slack to fill. They keep the line wrapped, for a survey
// to find, but must leave the screen room for the region to double or treble.
func (r *Renderer) fullSlack(rows int) int {
	if !r.term.Reflow.has(LosesCursor) || r.height < 2*len(r.shown)+2 {
		return 0
	}
	return 1 + min(rows/6, max(r.height-3*len(r.shown)-3, 0)/2)
}

func (r *Renderer) removeSlack() {
	if r.region.slack > 0 {
		r.eraseFrom(len(r.shown))
	}
}
