package render

import (
	"bytes"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// MaxHeldBytes is how much printed output waits behind the full screen. Past it, a frame
// steps out to the main screen to print it, so that memory is bounded and nothing is lost.
const MaxHeldBytes = 1 << 20

// Println queues the rows of lines to go above the live region with the next inline frame,
// or to the main screen when the Renderer leaves the full one. A row may be longer than the
// screen is wide. It stays one line, which the terminal wraps.
func (r *Renderer) Println(lines *grid.Screen) {
	p := painter{term: r.term, width: lines.Width, relative: true, refs: lines.Refs, buf: r.printed}
	for _, row := range lines.Rows {
		switch unsure := slices.ContainsFunc(row, isDisputed); {
		case unsure && len(row) <= lines.Width: // what follows such a glyph has to be put in its column
			p.paintRow(0, row, make([]grid.Cell, len(row)))
		case unsure:
			r.origin.asked = false
			fallthrough
		default:
			r.wrapped += p.flow(row)
		}
		p.setPen(grid.Pen{})
		p.setWrap(true)
		p.put("\r\n")
		p.col = 0
	}
	r.printed = p.buf
}

func isDisputed(c grid.Cell) bool {
	r, ok := c.Rune()
	return c.IsCluster() || ok && disputed(r)
}

// flow writes a line without moving the cursor, so that it is right at any width. It returns
// how often the line wraps.
func (p *painter) flow(line []grid.Cell) (wraps int) {
	end := len(line)
	for end > 0 && line[end-1] == line[len(line)-1] && p.erasable(line[end-1]) {
		end--
	}
	colored := false
	for _, c := range line[:end] {
		if !c.IsTail() {
			p.setPen(c.Pen())
			p.buf = p.refs.AppendText(p.buf, c)
			colored = colored || c.Pen().Bg() != 0
		}
	}
	var rest grid.Cell
	if end < len(line) {
		rest = line[end]
	}
	// A row that scrolls in takes the background of the glyph that wrapped. After a full row
	// there is nothing to mend, and erasing would take its last glyph.
	wraps, col := wrapAt(line[:end], p.width)
	if col < p.width && (rest != grid.Cell{} || colored && wraps > 0) {
		p.setPen(rest.Pen())
		p.put("\x1b[K")
	}
	return wraps
}

// wrapAt returns how often a terminal of some width wraps a line, and the column after its end.
func wrapAt(line []grid.Cell, width int) (wraps, col int) {
	for _, c := range line {
		if c.IsTail() {
			continue
		}
		if col > 0 && col+c.Width() > width {
			wraps, col = wraps+1, 0
		}
		col += c.Width()
	}
	return wraps, col
}

// Backlog returns the size in bytes of the printed lines that no frame has taken yet.
func (r *Renderer) Backlog() int { return len(r.printed) }

func (r *Renderer) flushPrinted() {
	r.origin.advance(bytes.Count(r.printed, []byte{'\n'}) + r.wrapped)
	if r.term.Unfamiliar && len(r.printed) > 0 { // it is judged by where the cursor goes, so that must be sure
		r.origin.asked = false
	}
	r.buf = append(r.buf, r.printed...)
	r.printedLast = r.printedLast || len(r.printed) > 0
	r.printed, r.wrapped = r.printed[:0], 0
}
