package stage

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// undrawn is the glyph of a part's cells through which what lies below shows. It is a control
// character, which no drawn cell holds.
const undrawn = 0

// NewPart returns a record to draw a part of a view into, with none of its cells drawn.
func NewPart(width, height int) Record {
	rows := grid.NewRows(width, height)
	for _, row := range rows {
		grid.Fill(row, grid.Pen{}.Narrow(undrawn))
	}
	screen := grid.Screen{Width: width, Height: height, Rows: rows, Untouched: make([]bool, height)}
	return Record{Screen: screen, runs: make([][]run, height)}
}

// IsPart reports whether NewPart made the record.
func (r *Record) IsPart() bool { return r.runs != nil }

// Place adds a part as if its node were drawn again: with the part's first cell at col and row,
// clipped, and below a node of the tree. The cells of both must refer to the same table, and
// the part must not be drawn on again.
func (r *Record) Place(part *Record, col, row int, clip cell.Rect, parent int) {
	moved := func(area cell.Rect) cell.Rect {
		area.Col, area.Row = area.Col+col, area.Row+row
		return area
	}
	area := moved(cell.Rect{Width: part.Screen.Width, Height: part.Screen.Height}).Intersect(clip)
	for y, to := range r.Rows(area) {
		partRow := area.Row - row + y
		for _, run := range part.runsOf(partRow) {
			if start, end := max(run.start, area.Col-col), min(run.end, area.Right()-col); start < end {
				placeRun(to, col+start, part.Screen.Rows[partRow][start:end])
			}
		}
	}
	for _, s := range part.seams {
		r.seams = append(r.seams, seam{s.Moved(col, row), s.glyphs})
	}

	first := len(r.Tree)
	index := func(node int) int {
		if node < 0 {
			return parent
		}
		return first + node
	}
	for _, n := range part.Tree {
		n.Parent, n.ModalEnd = index(n.Parent), first+n.ModalEnd
		n.Rect, n.Layer, n.Visible = moved(n.Rect), moved(n.Layer), moved(n.Visible).Intersect(clip)
		r.Add(n)
	}
	for _, c := range part.Cursors {
		c.Col, c.Row, c.Node = c.Col+col, c.Row+row, index(c.Node)
		if clip.Contains(c.Col, c.Row) {
			r.Cursors = append(r.Cursors, c)
		}
	}
	for _, p := range part.Popups {
		p.Node, p.Anchor, p.Visible = index(p.Node), moved(p.Anchor), moved(p.Visible).Intersect(clip)
		if !p.Visible.Empty() {
			r.Popups = append(r.Popups, p)
		}
	}
	if part.Stray.Visible && !area.Empty() {
		r.Stray = grid.Cursor{Col: part.Stray.Col + col, Row: part.Stray.Row + row, Visible: true}
	}
	r.Modes.Apply(part.Modes)
	r.Mark(parent, part.textInput, part.secret)
}

func isUndrawn(c grid.Cell) bool {
	char, ok := c.Rune()
	return ok && char == undrawn
}

// A run is cells in a row of a part that are all drawn, or all only restyled.
type run struct{ start, end int }

// runsOf returns the runs in a row of a part, which it looks for only once.
func (r *Record) runsOf(y int) []run {
	if r.runs[y] == nil {
		r.runs[y] = findRuns(r.Screen.Rows[y])
	}
	return r.runs[y]
}

func findRuns(row []grid.Cell) []run {
	runs := []run{}
	for x, c := range row {
		switch last := len(runs) - 1; {
		case c == grid.Pen{}.Narrow(undrawn):
		case last >= 0 && runs[last].end == x && isUndrawn(row[x-1]) == isUndrawn(c):
			runs[last].end++
		default:
			runs = append(runs, run{x, x + 1})
		}
	}
	return runs
}

// placeRun copies the cells of a run to row, from col on. Those that were only restyled restyle
// the cells below them.
func placeRun(row []grid.Cell, col int, from []grid.Cell) {
	if isUndrawn(from[0]) {
		for x, c := range from {
			Restyle(row, col+x, c.Pen())
		}
		return
	}
	last := len(from) - 1
	grid.Split(row, col)
	grid.Split(row, col+last+1)
	copy(row[col:], from)
	// The clip may have cut a wide glyph in two.
	if from[0].IsTail() {
		row[col] = from[0].Pen().Blank()
	}
	if from[last].IsWide() {
		row[col+last] = from[last].Pen().Blank()
	}
}

// Restyle lays pen over the glyph that starts at col.
func Restyle(row []grid.Cell, col int, pen grid.Pen) {
	for half := range row[col].Width() {
		row[col+half] = row[col+half].WithPen(pen.Over(row[col+half].Pen()))
	}
}

// Same reports whether two parts over the same table have the same cells, layout, cursors and modes.
func (r *Record) Same(other *Record) bool {
	return slices.EqualFunc(r.Screen.Rows, other.Screen.Rows, grid.RowsEqual) && (&Layout{Tree: r.Tree}).Describes(other.Tree) &&
		slices.Equal(r.Cursors, other.Cursors) && len(r.Popups) == len(other.Popups) && r.Modes == other.Modes
}
