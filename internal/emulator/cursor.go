package emulator

import "github.com/flipbook/flipbook/internal/grid"

// A cursor is what DECSC saves. The zero cursor is at home, in the default style.
type cursor struct {
	col, row    int
	pendingWrap bool // the cell under the cursor is filled, and the next character wraps
	origin      bool // DECOM: positions count from the margins
	protected   bool // from erasure, by DECSCA or SPA
	pen         grid.Pen
	charsets    [4]charset
	shifted     uint8 // which of the charsets is in use
}

const tabWidth = grid.TabWidth

func clamp(v, lo, hi int) int { return max(lo, min(v, hi)) }

// home returns the position from which a program counts.
func (t *Terminal) home() (col, row int) {
	if t.origin {
		return t.left, t.top
	}
	return 0, 0
}

// moveTo goes to the nearest position on the screen, or within the margins in origin mode.
func (t *Terminal) moveTo(col, row int) {
	if t.origin {
		col, row = clamp(col, t.left, t.right-1), clamp(row, t.top, t.bottom-1)
	}
	t.col, t.row, t.pendingWrap = clamp(col, 0, t.width-1), clamp(row, 0, t.height-1), false
}

// lineStart and lineEnd are the columns that bound the cursor: a margin stops it only
// from the inside.
func (t *Terminal) lineStart() int {
	if t.col < t.left {
		return 0
	}
	return t.left
}

func (t *Terminal) lineEnd() int {
	if t.col >= t.right {
		return t.width
	}
	return t.right
}

func (t *Terminal) withinColumns() bool { return t.col >= t.left && t.col < t.right }
func (t *Terminal) withinRows() bool    { return t.row >= t.top && t.row < t.bottom }

func (t *Terminal) up(n int) {
	if t.row >= t.top {
		n = min(n, t.row-t.top)
	}
	t.moveTo(t.col, t.row-n)
}

func (t *Terminal) down(n int) {
	if t.row < t.bottom {
		n = min(n, t.bottom-1-t.row)
	}
	t.moveTo(t.col, t.row+n)
}

func (t *Terminal) forward(n int) { t.moveTo(min(t.col+n, t.lineEnd()-1), t.row) }

func (t *Terminal) back(n int) {
	start, col, row := t.lineStart(), t.col-n, t.row
	if t.modes.has(reverseWrap | autoWrap) {
		if t.pendingWrap {
			col++
		}
		for ; col < start && row > 0 && t.lines[row-1].wrap.Wraps(); row-- {
			col += t.right - start
		}
	}
	t.moveTo(max(col, start), row)
}

func (t *Terminal) carriageReturn() { t.col, t.pendingWrap = t.lineStart(), false }

// index moves down a row, and scrolls at the bottom margin.
func (t *Terminal) index() {
	t.pendingWrap = false
	switch {
	case t.row != t.bottom-1:
		t.row = min(t.row+1, t.height-1)
	case t.withinColumns():
		t.scroll(1)
	}
}

func (t *Terminal) reverseIndex() {
	if t.row == t.top && t.withinColumns() {
		t.scroll(-1)
	}
	t.up(1)
}

// tab and backTab leave a pending wrap pending, as in xterm.
func (t *Terminal) tab(n int) {
	for last := t.lineEnd() - 1; n > 0 && t.col < last; {
		if t.col++; t.tabs[t.col] {
			n--
		}
	}
}

func (t *Terminal) backTab(n int) {
	col := t.col
	for n > 0 && col > 0 {
		if col--; t.tabs[col] {
			n--
		}
	}
	first, _ := t.home()
	t.col = max(col, first)
}

// resizeTabs gives new columns the default stops.
func resizeTabs(tabs []bool, width int) []bool {
	for col := len(tabs); col < width; col++ {
		tabs = append(tabs, col%tabWidth == 0)
	}
	return tabs[:width]
}

// saveCursor leaves out the link, which is no part of a style in xterm's sense.
func (t *Terminal) saveCursor() {
	t.saved = t.cursor
	t.saved.pen = t.pen.WithLink(0)
}

func (t *Terminal) restoreCursor() {
	link := t.pen.Link()
	t.cursor = t.saved
	t.moveTo(t.col, t.row)
	t.pen, t.pendingWrap = t.pen.WithLink(link), t.saved.pendingWrap
}

func (t *Terminal) resetMargins() { t.top, t.bottom, t.left, t.right = 0, t.height, 0, t.width }

// setMargins takes the 1-based parameters of DECSTBM or DECSLRM.
func (t *Terminal) setMargins(from, to *int, first, last, size int) {
	if last == 0 || last > size {
		last = size
	}
	if first < last {
		*from, *to = first-1, last
		t.moveTo(t.home())
	}
}
