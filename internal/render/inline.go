package render

import (
	"image"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// A region is what a Renderer knows of an inline view, beside the cells that show.
type region struct {
	size      image.Point // of the terminal, when the rows were last erased
	width     int         // that the rows were cut to
	shortest  int         // of the heights that the terminal has had since
	narrowed  bool        // since the last look at where the region is
	seen      Reflow      // what the terminal has been seen to do
	slack     int         // rows; see laySlack
	fullSlack int         // how many of those are full. The others have two spaces each

	witnessed  grid.Screen // scratch for withWitness
	witnessRow []grid.Cell

	// A copy of the rows that are out of sight, since the app may never be asked for them again.
	above, below []grid.Cell
	rowLength    int
}

// prepareInline prints the queued lines and gives the live region the height of s.
func (r *Renderer) prepareInline(s *grid.Screen) {
	r.enter(inline)
	if r.stale || s.Width != r.width {
		r.width, r.origin.asked, r.stale = s.Width, false, true
	}
	if r.stale || len(r.printed) > 0 {
		r.showCursor(false)
		r.eraseRegion()
		r.flushPrinted()
		r.origin.asked = r.origin.asked && !r.needsWidth(s)
		r.stale = false
	}
	r.endSurvey()
	r.setHeight(s.Height)
	g := &r.region
	g.above, g.below, g.rowLength = appendRows(g.above[:0], s.Above), appendRows(g.below[:0], s.Below), s.Width
}

func appendRows(cells []grid.Cell, rows [][]grid.Cell) []grid.Cell {
	for _, row := range rows {
		cells = append(cells, row...)
	}
	return cells
}

func (r *Renderer) setHeight(height int) {
	switch have := len(r.shown); {
	case height < have:
		r.eraseFrom(height)
	case height > have:
		r.removeSlack()
		// Only a line feed makes room at the bottom of the screen and keeps what it pushes off.
		r.moveTo(0, max(have-1, 0))
		for ; r.row < height-1; r.row++ {
			r.put("\r\n")
		}
		r.extend(height)
	}
	r.origin.limit = min(r.origin.limit, r.height-max(height, 1))
}

// keepView leaves the whole view in the terminal, with the cursor below it.
func (r *Renderer) keepView() {
	g := &r.region
	if len(g.above)+len(g.below) == 0 || g.rowLength == 0 {
		r.releaseImages(true)
		r.removeSlack()
		r.moveTo(0, len(r.shown)-1)
		r.put("\r\n")
		return
	}
	r.releaseImages(false)
	r.dropOutdated()
	rows := slices.Collect(slices.Chunk(slices.Concat(appendRows(g.above, r.shown), g.below), g.rowLength))
	r.eraseRegion()
	r.width = g.rowLength
	// A page leaves a row below it, on which the next starts, since no image may be on the last.
	for page := range slices.Chunk(rows, max(r.height-1, 1)) {
		r.setHeight(min(len(page)+1, r.height))
		r.paint(&grid.Screen{Width: r.width, Height: len(page), Rows: page, Refs: r.refs})
		r.releaseImages(true)
		r.moveTo(0, len(page)-1)
		r.put("\r\n")
		r.row, r.shown = 0, r.shown[:0]
	}
}

// eraseRegion erases the live region, wherever a resize has put its first row.
func (r *Renderer) eraseRegion() {
	if r.stale {
		r.followReflow()
		r.col = unknownCol
	}
	r.eraseFrom(0)
	r.region.size, r.region.width, r.region.shortest = r.realSize(), min(r.width, r.realSize().X), r.realSize().Y
}

// eraseFrom ends the live region before the given row.
func (r *Renderer) eraseFrom(row int) {
	r.moveTo(0, row)
	// Erasing down from the screen's first cell makes tmux and others copy the screen to
	// the scrollback, so do it from the second.
	r.put("\x1b[K\x1b[C\x1b[J\r")
	if r.term.Reflow.has(KeepsWraps) {
		r.csi(r.height, 'L')
	}
	r.shown, r.region.slack = r.shown[:row], 0
}

// startLine moves to the start of a line that holds no other program's output, without
// asking where the cursor is: a row of spaces wraps unless it began in the first column.
func (r *Renderer) startLine() {
	if r.lostCursor { // it may be on old lines, and only the last row is sure to be below them
		r.csi(r.height, 'B')
		r.lostCursor = false
	}
	for range r.width {
		r.put(" ")
	}
	r.put("\r\x1b[K")
}

// origin tracks the terminal's row on which the live region starts. That is
// min(reported+moved, limit), where reported answers the latest question.
type origin struct {
	asked      bool // since the region last moved by an unknown amount
	unanswered int
	reported   int
	moved      int // lines printed since the question
	limit      int // the bottom of the screen has kept the region from going lower
}

func (o *origin) advance(lines int) {
	o.moved += lines
	o.limit += lines
}

// AskCursor is the only kind of question that a Renderer puts to a terminal.
const AskCursor = "\x1b[6n"

// locate asks where the live region is and how wide the terminal, if it is known to answer or
// mouse reports or a reflow need that. The question goes out before the mouse is turned on, so its
// answer comes before any report.
func (r *Renderer) locate(s *grid.Screen, mouse tui.MouseMode, mayAsk bool) {
	if r.origin.asked || !mayAsk || !r.term.Answers && mouse == tui.MouseOff && !r.mayReflow(s) {
		return
	}
	r.moveTo(r.width-1, 0)
	r.put(AskCursor)
	bottom := r.height - max(len(r.shown), 1)
	r.origin = origin{asked: true, unanswered: r.origin.unanswered + 1, reported: bottom, limit: bottom}
}

// Relocate has the next frame ask where prints have moved the live region, since a repair cannot go by
// their count. It reports whether that frame is needed.
func (r *Renderer) Relocate() bool {
	moved := r.surface == inline && r.term.Answers && r.origin.moved > 0
	r.origin.asked = r.origin.asked && !moved
	return moved
}

// Unanswered returns the number of cursor position reports that the terminal still owes.
func (r *Renderer) Unanswered() int { return r.origin.unanswered + r.survey.asked - r.survey.answered }

// CursorReported takes a cursor position report from the terminal, and reports whether a frame
// should follow even if the screen is the same.
func (r *Renderer) CursorReported(col, row int) (paint bool) {
	if r.survey.answered < r.survey.asked {
		return r.takeSurveyAnswer(image.Pt(col, row))
	}
	if r.origin.unanswered == 0 {
		return false
	}
	if r.origin.unanswered--; r.origin.unanswered > 0 {
		return false
	}
	r.origin.reported, r.region.width = row, min(r.region.width, col+1)
	return r.reflow().has(PushesUp)
}

// Top returns the row of the terminal that shows the frame's first row, to subtract from
// mouse positions. In inline mode it is known while the mouse is on, and a terminal that
// does not answer is taken to have the live region at its bottom.
func (r *Renderer) Top() int {
	if r.surface != inline {
		return 0
	}
	return max(min(r.origin.reported+r.origin.moved, r.origin.limit), 0)
}
