package render

import (
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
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

// reach moves the cursor to column x, by writing the cells before it again if that is no longer.
func (p *painter) reach(x, y int, row []grid.Cell) {
	from := p.col
	if y != p.row || from == unknownCol || x <= from || x-from >= csiSize(x-from) || !isASCII(row[from:x]) {
		p.moveTo(x, y)
		return
	}
	// Which is shorter depends on the styles on the way, so try both.
	p.setWrap(!p.clip)
	start, pen, sent := len(p.buf), p.pen, p.sent
	for _, c := range row[from:x] {
		r, _ := c.Rune()
		p.setPen(c.Pen())
		p.buf = append(p.buf, byte(r))
	}
	p.setPen(row[x].Pen())
	if written := len(p.buf); written-start > csiSize(x-from) {
		p.pen, p.sent = pen, sent
		p.moveTo(x, y)
		p.setPen(row[x].Pen())
		if moved := p.buf[written:]; len(moved) < written-start {
			p.buf = append(p.buf[:start], moved...)
		} else {
			p.buf = p.buf[:written]
		}
	}
	p.col = x
}

func isASCII(cells []grid.Cell) bool {
	for _, c := range cells {
		if r, ok := c.Rune(); !ok || r >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// erase erases the run of blanks at the cursor, column x, if that is shorter than writing
// it. It returns the column after what it erased.
func (p *painter) erase(x int, row, old []grid.Cell) int {
	c := row[x]
	if p.noErase || !p.erasable(c) {
		return x
	}
	end, changedEnd := x, x
	for ; end < len(row) && row[end] == c && !old[end].IsImage(); end++ { // only text is sure to remove a picture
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
	case p.relative && p.term.mayRewrap(): // see fitLine
	case n > 2*csiSize(n): // the cursor has to be moved past them as well
		p.setPen(c.Pen())
		p.csi(n, 'X')
		return changedEnd
	}
	return x
}

// erasable reports whether erasing can produce c.
func (p *painter) erasable(c grid.Cell) bool {
	return c == grid.Cell{} || c.IsBlank() && !p.term.PlainErase && (!p.relative || !p.term.Reflow.has(CountsBlanks)) && c == grid.Pen{}.WithBg(c.Pen().Bg()).Blank()
}

// text writes changed cells from the cursor, column x, for as long as each is one rune
// whose width is beyond dispute. It stops before blanks that might be erased instead, and
// returns the column that it reached.
func (p *painter) text(x int, row, old []grid.Cell) int {
	old = old[:len(row)]
	buf := p.buf // in a register
	for start := x; x < len(row); x++ {
		c := row[x]
		r, ok := c.Rune()
		if !ok || x > start && (c == old[x] || r == ' ' && x+1 < len(row) && row[x+1] == c) {
			break
		}
		if r >= utf8.RuneSelf && !grid.IsLine(r) && disputed(r) {
			break
		}
		switch pen := c.Pen(); {
		case pen == p.pen:
		case p.term.Colors == tui.TrueColor && pen.Recolors(p.pen):
			buf, p.pen, p.sent = ansi.AppendRGB(buf, pen), pen, pen
		default:
			p.buf = buf
			p.setPen(pen)
			buf = p.buf
		}
		switch {
		case r < utf8.RuneSelf:
			buf = append(buf, byte(r))
			continue
		case r >= 0x800 && r < 0x10000: // box drawing, blocks and most of the world's scripts
			buf = append(buf, 0xe0|byte(r>>12), 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		default:
			buf = utf8.AppendRune(buf, r)
		}
		if c.IsWide() {
			x++
		}
	}
	p.buf, p.col = buf, x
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
