package render

import (
	"strconv"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// A painter writes to buf, and tracks the cursor and the pen that result.
type painter struct {
	buf   []byte
	term  Terminal
	width int
	refs  grid.Refs

	col, row int
	relative bool // rows count from the live region, whose place on the screen is unknown

	pen    grid.Pen // as the cells have it
	sent   grid.Pen // as the terminal has it, reduced
	noWrap bool     // automatic wrapping is off
	clip   bool     // turn it off before writing text

	noErase bool // blanks are written as spaces
}

// unknownCol is the column after the last cell of a row, where terminals differ in where
// a relative move starts from, and after a glyph whose width they dispute.
const unknownCol = -1

// take hands the buffer back to its owner.
func (p *painter) take() []byte {
	buf := p.buf
	p.buf = nil
	return buf
}

func (p *painter) put(s string) { p.buf = append(p.buf, s...) }

func (p *painter) number(n int) { p.buf = strconv.AppendInt(p.buf, int64(n), 10) }

// csi writes a control sequence with one parameter, whose default is 1.
func (p *painter) csi(n int, final byte) {
	p.put("\x1b[")
	if n != 1 {
		p.number(n)
	}
	p.buf = append(p.buf, final)
}

// csiSize returns the number of bytes that csi writes.
func csiSize(n int) int {
	if n == 1 {
		return 3
	}
	size := 4
	for ; n >= 10; n /= 10 {
		size++
	}
	return size
}

func (p *painter) setMode(mode int, on bool) {
	p.put("\x1b[?")
	p.number(mode)
	if on {
		p.put("h")
	} else {
		p.put("l")
	}
}

func (p *painter) setWrap(on bool) {
	if on == p.noWrap {
		p.noWrap = !on
		p.setMode(7, on)
	}
}

func (p *painter) setPen(pen grid.Pen) {
	if pen == p.pen {
		return
	}
	if pen.Link() != p.pen.Link() {
		p.link(p.refs.URL(pen.Link()))
	}
	p.pen = pen
	pen = p.term.restyle(pen)
	if p.term.Colors != tui.TrueColor {
		pen = Reduce(pen, p.term.Colors)
	}
	p.buf = ansi.AppendSGR(p.buf, p.sent, pen)
	p.sent = pen
}

// link starts a link, or ends one if url is empty or more than the terminal takes.
func (p *painter) link(url string) {
	switch limit := p.term.Dialect.maxString(); {
	case len(url) <= limit:
		p.buf = ansi.AppendLink(p.buf, url)
	case limit >= 0:
		p.buf = ansi.AppendLink(p.buf, "")
	}
}

// moveTo moves the cursor by the shortest way. It never writes a line feed without a
// carriage return, so that a capture also replays through a terminal that adds one.
func (p *painter) moveTo(col, row int) {
	if col == p.col && row == p.row {
		return
	}
	down := row - p.row
	size, final := across(p.col, col)
	if down != 0 {
		size += csiSize(max(down, -down))
	}
	feedSize, feedFinal := across(0, col)
	feed := down > 0 && 2*down+feedSize < size
	if feed {
		size, final = 2*down+feedSize, feedFinal
	}
	direct := csiSize(row + 1)
	if col > 0 {
		direct += csiSize(col+1) - 2
	}

	switch {
	case !p.relative && direct <= size:
		p.position(col, row)
		return
	case feed:
		for range down {
			p.put("\r\n")
		}
		p.col = 0
	case down > 0:
		p.csi(down, 'B')
	case down < 0:
		p.csi(-down, 'A')
	}
	switch final {
	case '\r', '\b':
		p.buf = append(p.buf, final)
	case 'C':
		p.csi(col-p.col, final)
	case 'D':
		p.csi(p.col-col, final)
	case 'G':
		p.csi(col+1, final)
	}
	p.col, p.row = col, row
}

func (p *painter) position(col, row int) {
	if col == 0 {
		p.csi(row+1, 'H')
	} else {
		p.put("\x1b[")
		if row > 0 {
			p.number(row + 1)
		}
		p.put(";")
		p.number(col + 1)
		p.put("H")
	}
	p.col, p.row = col, row
}

// across returns the size and the final byte of the shortest move between two columns.
func across(from, to int) (size int, final byte) {
	absolute := csiSize(to + 1)
	switch {
	case from == to:
		return 0, 0
	case to == 0:
		return 1, '\r'
	case from == unknownCol:
	case to == from-1:
		return 1, '\b'
	case to > from && csiSize(to-from) < absolute:
		return csiSize(to - from), 'C'
	case to < from && csiSize(from-to) < absolute:
		return csiSize(from - to), 'D'
	}
	return absolute, 'G'
}
