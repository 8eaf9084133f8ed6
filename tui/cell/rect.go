package cell

import "fmt"

// A Rect is a rectangle of cells. It includes its first column and row and
// excludes Col+Width and Row+Height.
type Rect struct{ Col, Row, Width, Height int }

// Right returns the first column after r.
func (r Rect) Right() int { return r.Col + r.Width }

// Bottom returns the first row below r.
func (r Rect) Bottom() int { return r.Row + r.Height }

// Empty reports whether r has no cells.
func (r Rect) Empty() bool { return r.Width <= 0 || r.Height <= 0 }

// Contains reports whether the cell at col, row is in r.
func (r Rect) Contains(col, row int) bool {
	return col >= r.Col && col < r.Right() && row >= r.Row && row < r.Bottom()
}

// Within reports whether every cell of r is in outer.
func (r Rect) Within(outer Rect) bool { return r.Empty() || r.Intersect(outer) == r }

// Overlaps reports whether r and other share a cell.
func (r Rect) Overlaps(other Rect) bool { return !r.Intersect(other).Empty() }

// Intersect returns the cells in both r and other, or the zero Rect if there are none.
func (r Rect) Intersect(other Rect) Rect {
	col, row := max(r.Col, other.Col), max(r.Row, other.Row)
	width, height := min(r.Col+r.Width, other.Col+other.Width)-col, min(r.Row+r.Height, other.Row+other.Height)-row
	if width <= 0 || height <= 0 {
		return Rect{}
	}
	return Rect{col, row, width, height}
}

// Union returns the smallest Rect that holds the cells of r and other.
func (r Rect) Union(other Rect) Rect {
	if r.Empty() {
		return other
	}
	if other.Empty() {
		return r
	}
	col, row := min(r.Col, other.Col), min(r.Row, other.Row)
	return Rect{col, row, max(r.Right(), other.Right()) - col, max(r.Bottom(), other.Bottom()) - row}
}

// String returns text such as "15x10 at col 20, row 3".
func (r Rect) String() string {
	return fmt.Sprintf("%dx%d at col %d, row %d", r.Width, r.Height, r.Col, r.Row)
}
