package render

import (
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/grid"
)

// unknown stands in the Renderer's copy for a cell that could show anything. No screen
// holds it, so it is always painted over.
var unknown = grid.Pen{}.Narrow(0)

// paintRow changes row y of the terminal from old to row. It may change old.
func (p *painter) paintRow(y int, row, old []grid.Cell) {
	for x := nextChange(row, old, 0); x < len(row); x = nextChange(row, old, x) {
		if row[x].IsTail() && x > 0 && row[x-1].IsWide() {
			x--
		}
		p.reach(x, y, row)
		if end := p.erase(x, row, old); end > x {
			x = end
			continue
		}
		p.setWrap(!p.clip)
		if end := p.text(x, row, old); end > x {
			x = end
		} else {
			x = p.special(x, row, old)
		}
		if p.col >= len(row) {
			p.col = unknownCol
		}
	}
}

// nextChange returns the first column from x on where the rows differ, or their length.
func nextChange(row, old []grid.Cell, x int) int {
	const stride = 16
	old = old[:len(row)]
	for x < len(row) {
		for end := min(x+stride, len(row)); x < end; x++ {
			if row[x] != old[x] {
				return x
			}
		}
		for x+stride <= len(row) && grid.RowsEqual(row[x:x+stride], old[x:x+stride]) {
			x += stride
		}
	}
	return len(row)
}

// reach moves the cursor to column x, by writing the cells before it again if that is shorter.
func (p *painter) reach(x, y int, row []grid.Cell) {
	if y == p.row && p.col != unknownCol && x > p.col && x-p.col < csiSize(x-p.col) {
		for ; p.col < x; p.col++ {
			r, ok := row[p.col].Rune()
			if !ok || r >= utf8.RuneSelf || row[p.col].Pen() != p.pen {
				break
			}
			p.buf = append(p.buf, byte(r))
		}
	}
	p.moveTo(x, y)
}

// erase erases the run of blanks at the cursor, column x, if that is shorter than writing
// it. It returns the column after what it erased.
func (p *painter) erase(x int, row, old []grid.Cell) int {
	c := row[x]
	if !p.erasable(c) {
		return x
	}
	end, changedEnd := x, x
	for ; end < len(row) && row[end] == c; end++ {
		if old[end] != c {
			changedEnd = end + 1
		}
	}
	switch n := changedEnd - x; {
	case end == len(row) && (n >= len("\x1b[K") || p.relative):
		// Spaces would count as text when a terminal rewraps the main screen.
		p.setPen(c.Pen())
		p.put("\x1b[K")
		return end
	case n > 2*csiSize(n): // the cursor has to be moved past them as well
		p.setPen(c.Pen())
		p.csi(n, 'X')
		return changedEnd
	}
	return x
}

// erasable reports whether erasing can produce c.
func (p *painter) erasable(c grid.Cell) bool {
	return c == grid.Cell{} || c.IsBlank() && !p.term.PlainErase && c == grid.Pen{}.WithBg(c.Pen().Bg()).Blank()
}

// text writes changed cells from the cursor, column x, for as long as each is one rune
// whose width is beyond dispute. It stops before blanks that might be erased instead, and
// returns the column that it reached.
func (p *painter) text(x int, row, old []grid.Cell) int {
	old = old[:len(row)]
	for start := x; x < len(row); x++ {
		c := row[x]
		r, ok := c.Rune()
		if !ok || x > start && (c == old[x] || r == ' ' && x+1 < len(row) && row[x+1] == c) {
			break
		}
		if r >= utf8.RuneSelf && disputed(r) {
			break
		}
		if pen := c.Pen(); pen != p.pen {
			p.setPen(pen)
		}
		if r < utf8.RuneSelf {
			p.buf = append(p.buf, byte(r))
			continue
		}
		p.buf = utf8.AppendRune(p.buf, r)
		if c.IsWide() {
			x++
		}
	}
	p.col = x
	return x
}

// disputed reports whether terminals may disagree on the width of r, or join it to its
// neighbour. Emoji are narrow in a terminal that is older than they are.
func disputed(r rune) bool {
	return r >= 0x1f000 && r < 0x20000 || r == '\u00ad' || r >= 0x300 && grid.PlainWidth(r) == 0
}

// special writes the cell at the cursor, column x, that text would not, and returns the
// column after it.
func (p *painter) special(x int, row, old []grid.Cell) int {
	c := row[x]
	p.setPen(c.Pen())
	if c.IsImage() || c.IsTail() {
		p.put(" ")
		p.col++
		return x + 1
	}

	var scratch [grid.MaxClusterBytes + utf8.UTFMax]byte
	text := p.refs.AppendText(scratch[:0], c)
	width, most := c.Width(), widest(text)
	if first, _ := utf8.DecodeRune(text); width == 2 || grid.PlainWidth(first) == 0 {
		// Blank the cells that a terminal may leave unused. Moving back also keeps the
		// glyph from joining the one before.
		p.put("  "[:width])
		p.col = unknownCol
		p.moveTo(x, p.row)
	}
	if x+max(most, width) >= len(row) {
		// Without wrapping, some terminals put a mark on the cell before the last one.
		p.setWrap(x+most <= len(row))
	}
	p.buf = append(p.buf, text...)
	p.col = unknownCol

	// What it may have run over has to be written again.
	if end := min(x+most, len(row)); end > x+width {
		grid.Fill(old[x+width:end], unknown)
	}
	return x + width
}

// widest returns the most columns that a terminal which counts by code point gives text.
func widest(text []byte) (columns int) {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		text = text[size:]
		if width := grid.PlainWidth(r); width > 0 {
			columns += width
		} else if !unicode.In(r, unicode.Mn, unicode.Me, unicode.Join_Control) {
			columns += 2
		}
	}
	return columns
}
