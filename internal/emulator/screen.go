package emulator

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// A line is a row of the screen or of the scrollback.
type line struct {
	cells   []grid.Cell
	used    int       // the cells from here on are zero, which keeps scrolling cheap
	wrap    grid.Wrap // how text ran on into the next line
	changed bool      // since frozen was made
	frozen  []grid.Cell
}

// blankRow stands for every blank line in every snapshot.
var blankRow [MaxSize]grid.Cell

func newLine(width int) *line { return &line{cells: make([]grid.Cell, width), changed: true} }

// linesOf returns the rows of a snapshot as lines, for reading.
func linesOf(s *grid.Screen) []*line {
	lines := make([]*line, s.Height)
	for i, cells := range s.Rows {
		lines[i] = &line{cells: cells, used: len(cells), wrap: s.WrapOf(i)}
	}
	return lines
}

// snapshot returns a copy of the cells that never changes. Frames know nothing of protection,
// so set unprotect if a cell may have it.
func (l *line) snapshot(unprotect bool) []grid.Cell {
	if l.used == 0 {
		return blankRow[:len(l.cells):len(l.cells)]
	}
	if l.changed && !grid.RowsEqual(l.cells, l.frozen) {
		l.frozen = slices.Clone(l.cells)
		for i := 0; unprotect && i < l.used; i++ {
			l.frozen[i] = l.frozen[i].Unprotected()
		}
	}
	l.changed = false
	return l.frozen
}

// content returns the cells up to the last that is not a plain blank.
func (l *line) content() []grid.Cell {
	end := l.used
	for end > 0 && l.cells[end-1] == (grid.Cell{}) {
		end--
	}
	return l.cells[:end]
}

// touch records a change to cells before the column end.
func (l *line) touch(end int) {
	l.used, l.changed = max(l.used, end), true
	if end > l.wrap.End { // the text no longer stops where it wrapped
		l.wrap = grid.Wrap{}
	}
}

// span returns the cells between two columns for overwriting, with no wide glyph
// across either edge.
func (l *line) span(from, to int) []grid.Cell {
	grid.Split(l.cells, from)
	grid.Split(l.cells, to)
	l.touch(to)
	return l.cells[from:to]
}

func (l *line) fill(from, to int, c grid.Cell) {
	if to >= l.wrap.End {
		l.wrap = grid.Wrap{}
	}
	switch {
	case c != (grid.Cell{}) || to < l.used:
		grid.Fill(l.span(from, to), c)
	case from < l.used:
		grid.Split(l.cells, from)
		clear(l.cells[from:l.used])
		l.used, l.changed = from, true
	}
}

func (l *line) erase(blank grid.Cell) { l.fill(0, len(l.cells), blank) }

// copyFrom takes another line's cells between two columns, and its wrap if that lies between them.
func (l *line) copyFrom(other *line, from, to int) {
	if end := min(to, max(l.used, other.used)); from < end {
		grid.Split(other.cells, from)
		grid.Split(other.cells, end)
		other.changed = true
		copy(l.span(from, end), other.cells[from:end])
	}
	if l.wrap = other.wrap; !l.wrap.Crop(from, to).Wraps() {
		l.wrap = grid.Wrap{}
	}
}

// shift moves the cells between two columns n places to the right, or to the left if
// n is negative.
func (l *line) shift(from, to, n int, blank grid.Cell) {
	if n < 0 || to > l.wrap.End {
		l.wrap = grid.Wrap{}
	}
	if blank == (grid.Cell{}) { // blanks need not move
		if from >= l.used {
			return
		}
		to = min(to, l.used+max(n, 0))
	}
	cells := l.span(from, to)
	if n > 0 {
		n = min(n, len(cells))
		grid.Split(cells, len(cells)-n)
		copy(cells[n:], cells)
		grid.Fill(cells[:n], blank)
	} else {
		n = min(-n, len(cells))
		grid.Split(cells, n)
		grid.Fill(cells[copy(cells, cells[n:]):], blank)
	}
}

func (l *line) resize(width int) {
	if width == len(l.cells) {
		return
	}
	wrap := l.wrap.Crop(0, width)
	if width < len(l.cells) {
		l.fill(width, len(l.cells), grid.Cell{})
	}
	l.cells = slices.Grow(l.cells, max(width-len(l.cells), 0))[:width]
	l.wrap, l.changed = wrap, true
}

// A screen is the main or the alternate one.
type screen struct {
	lines      []*line
	saved      cursor
	kitty      int // the keyboard flags
	kittyStack []int
	graphics   graphics
}

func newScreen(width, height int) *screen {
	s := &screen{lines: make([]*line, height)}
	lines := make([]line, height)
	for i, cells := range grid.NewRows(width, height) {
		lines[i].cells = cells
		s.lines[i] = &lines[i]
	}
	return s
}

func (s *screen) reset() {
	*s = screen{lines: s.lines}
	eraseLines(s.lines, grid.Cell{})
}

func eraseLines(lines []*line, blank grid.Cell) {
	for _, l := range lines {
		l.erase(blank)
	}
}

// maxHistoryCells holds the scrollback to 512 MiB, however wide it is.
const maxHistoryCells = 1 << 25

// A history is the scrollback.
type history struct {
	ring   []*line
	oldest int
	lost   int // the lines, as they were written, that have been dropped from the top
}

// countEnds returns how many of rows end a line as it was written.
func countEnds(rows ...*line) (n int) {
	for _, l := range rows {
		n += bit(!l.wrap.Wraps())
	}
	return n
}

// push keeps l, and returns a line to use in its place: the oldest, once there are limit.
func (h *history) push(l *line, limit int) *line {
	if len(h.ring) < limit && (len(h.ring)+1)*len(l.cells) <= maxHistoryCells {
		h.ring = append(h.ring, l)
		return newLine(len(l.cells))
	}
	if limit > 0 {
		l, h.ring[h.oldest] = h.ring[h.oldest], l
		if h.oldest++; h.oldest == len(h.ring) {
			h.oldest = 0
		}
	}
	h.lost += countEnds(l)
	return l
}

// latest returns the line that was pushed last, or nil.
func (h *history) latest() *line {
	if len(h.ring) == 0 {
		return nil
	}
	return h.ring[(h.oldest+len(h.ring)-1)%len(h.ring)]
}

// all returns the lines, oldest first. The result is valid until the next push.
func (h *history) all() []*line {
	rotate(h.ring, h.oldest)
	h.oldest = 0
	return h.ring
}

// fit drops the oldest lines, if they would be too many at a new width.
func (h *history) fit(width int) {
	h.ring = slices.Delete(h.all(), 0, max(len(h.ring)-maxHistoryCells/width, 0))
}

// take removes and returns the latest lines, up to n of them.
func (h *history) take(n int) []*line {
	keep := max(len(h.ring)-n, 0)
	taken := slices.Clone(h.all()[keep:])
	h.ring = h.ring[:keep]
	return taken
}

// rotate moves the first n lines to the end.
func rotate(lines []*line, n int) {
	switch n {
	case 0:
	case 1:
		first := lines[0]
		lines[copy(lines, lines[1:])] = first
	default:
		slices.Reverse(lines[:n])
		slices.Reverse(lines[n:])
		slices.Reverse(lines)
	}
}
