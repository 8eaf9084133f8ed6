package render

import (
	"bytes"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// MaxHeldBytes is how much printed output waits behind the full screen. Past it, a frame
// steps out to the main screen to print it, so that memory is bounded and nothing is lost.
const MaxHeldBytes = 1 << 20

// Println queues the rows of lines to go above the live region with the next inline frame,
// or to the main screen when the Renderer leaves the full one.
func (r *Renderer) Println(lines *grid.Screen) {
	p := painter{term: r.term, width: lines.Width, relative: true, refs: lines.Refs, buf: r.printed}
	blank := make([]grid.Cell, lines.Width)
	for _, row := range lines.Rows {
		p.paintRow(0, row, blank)
		p.setPen(grid.Pen{})
		p.setWrap(true)
		p.put("\r\n")
		p.col = 0
	}
	r.printed = p.buf
}

// Backlog returns the size in bytes of the printed lines that no frame has taken yet.
func (r *Renderer) Backlog() int { return len(r.printed) }

func (r *Renderer) flushPrinted() {
	r.origin.advance(bytes.Count(r.printed, []byte{'\n'}))
	r.buf = append(r.buf, r.printed...)
	r.printed = r.printed[:0]
}

// prepareInline prints the queued lines and gives the live region the height of s.
func (r *Renderer) prepareInline(s *grid.Screen) {
	r.enter(inline)
	if r.stale || s.Width != r.width {
		r.width, r.col, r.origin.asked = s.Width, unknownCol, false
		r.stale = true
	}
	if r.stale || len(r.printed) > 0 {
		r.stale = false
		r.showCursor(false)
		r.eraseFrom(0)
		r.flushPrinted()
	}
	switch have := len(r.shown); {
	case s.Height < have:
		r.eraseFrom(s.Height)
	case s.Height > have:
		// Only a line feed makes room at the bottom of the screen and keeps what it pushes off.
		r.moveTo(0, max(have-1, 0))
		for ; r.row < s.Height-1; r.row++ {
			r.put("\r\n")
		}
		r.extend(s.Height)
	}
	r.origin.limit = min(r.origin.limit, r.height-max(s.Height, 1))
}

// eraseFrom ends the live region before the given row.
func (r *Renderer) eraseFrom(row int) {
	r.moveTo(0, row)
	// Erasing down from the screen's first cell makes tmux and others copy the screen to
	// the scrollback, so do it from the second.
	r.put("\x1b[K\x1b[C\x1b[J\r")
	r.shown = r.shown[:row]
}

// startLine moves to the start of a line that holds no other program's output, without
// asking where the cursor is: a row of spaces wraps unless it began in the first column.
func (r *Renderer) startLine() {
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

// AskCursor is the only question that a Renderer puts to a terminal.
const AskCursor = "\x1b[6n"

// locate asks where the live region is, if mouse reports need that. The question goes out
// before the mouse is turned on, so its answer comes before any report.
func (r *Renderer) locate(mouse tui.MouseMode) {
	if mouse == tui.MouseOff || r.origin.asked {
		return
	}
	r.moveTo(0, 0)
	r.put(AskCursor)
	bottom := r.height - max(len(r.shown), 1)
	r.origin = origin{asked: true, unanswered: r.origin.unanswered + 1, reported: bottom, limit: bottom}
}

// Unanswered returns the number of cursor position reports that the terminal still owes.
func (r *Renderer) Unanswered() int { return r.origin.unanswered }

// CursorReported takes the row of a cursor position report from the terminal.
func (r *Renderer) CursorReported(row int) {
	if r.origin.unanswered > 0 {
		if r.origin.unanswered--; r.origin.unanswered == 0 {
			r.origin.reported = row
		}
	}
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
