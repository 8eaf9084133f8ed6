package emulator

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// rewrap breaks the lines of the main screen and the scrollback at a new width, as tmux does: the
// last rows are the screen, blank or not, and a cursor whose line has left it goes home.
func (t *Terminal) rewrap(width int, c *cursor) {
	old := slices.Concat(t.scrollback.all(), t.main.lines)
	height := len(t.main.lines)
	cursorRow := len(old) - height + c.row
	var rows []*line
	var text []grid.Cell
	at := -1 // the cursor's place in text
	for i, l := range old {
		if i == cursorRow {
			at = len(text) + c.col + bit(c.pendingWrap)
		}
		if text = append(text, l.text()...); l.wrap.Wraps() && i < len(old)-1 {
			continue
		}
		first := len(rows)
		if rows = appendWrapped(rows, text, width); at >= 0 {
			for c.row = first; c.row < len(rows)-1 && at >= rows[c.row].wrap.End; c.row++ {
				at -= rows[c.row].wrap.End
			}
			c.col, c.pendingWrap = min(at, width-1), at == width && rows[c.row].used == width
		}
		text, at = text[:0], -1
	}
	for len(rows) < height {
		rows = append(rows, newLine(width))
	}
	above := len(rows) - height
	t.main.lines = slices.Clone(rows[above:])
	dropped := max(above-min(t.scrollbackLimit, maxHistoryCells/width), 0)
	t.scrollback = history{ring: rows[dropped:above:above], lost: t.scrollback.lost + countEnds(rows[:dropped]...)}
	if c.row -= above; c.row < 0 {
		c.col, c.row, c.pendingWrap = 0, 0, false
	}
}

// text returns the cells that a reflow keeps. A blank row that a wide glyph passed over has none.
func (l *line) text() []grid.Cell {
	content := l.content()
	if l.wrap.Wraps() && (len(content) > 0 || l.wrap.End == len(l.cells)) {
		return l.cells[:l.wrap.End]
	}
	return content
}

// appendWrapped appends the rows that text takes at a width, which are at least one.
func appendWrapped(rows []*line, text []grid.Cell, width int) []*line {
	for {
		l, n := newLine(width), min(len(text), width)
		if n > 1 && text[n-1].IsWide() {
			n--
		}
		l.used = copy(l.cells, text[:n])
		rows, text = append(rows, l), text[n:]
		if n == 1 && l.cells[0].IsWide() { // it fits no row
			l.cells[0], text = l.cells[0].Pen().Blank(), text[1:]
		}
		if len(text) == 0 {
			return rows
		}
		l.wrap = grid.Wrap{End: n}
	}
}
