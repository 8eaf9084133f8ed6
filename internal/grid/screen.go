package grid

import "slices"

// MaxSize is the largest width or height of a screen, in cells.
const MaxSize = 4096

// The pixels of a cell, where no terminal says otherwise.
const (
	CellWidth  = 10
	CellHeight = 20
)

// Cursor is the state of the text cursor. Shape is numbered as in DECSCUSR.
type Cursor struct {
	Col, Row int
	Visible  bool
	Shape    uint8
}

// A Screen is a matrix of cells, with what they refer to.
type Screen struct {
	Width, Height int
	Rows          [][]Cell // Height rows of Width cells
	Refs          Refs
	Cursor        Cursor
	Title         string

	// Wraps tells which rows a terminal ran on into the next. It may be shorter than Rows. It is
	// for finding text: screens that differ only in it look the same.
	Wraps []Wrap
	Seams []Seam // the same, of the terminals that are drawn in this screen

	// Untouched marks rows that are known to be blank, so that nobody need read them: after a
	// pause each is a run of cache misses. It may be shorter than Rows.
	Untouched []bool

	// Above and Below are the rest of an inline view that is taller than the terminal. They are
	// no part of a snapshot.
	Above, Below [][]Cell

	// Lent says that a snapshot has the cells, so whoever draws next needs new ones.
	Lent bool
}

// IsUntouched reports whether row y is known to be blank.
func (s *Screen) IsUntouched(y int) bool { return y < len(s.Untouched) && s.Untouched[y] }

// NewRows returns height blank rows that share one allocation.
func NewRows(width, height int) [][]Cell {
	cells := make([]Cell, width*height)
	rows := make([][]Cell, height)
	for i := range rows {
		rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}

// Snapshot returns a copy of s that later changes to s do not affect. Rows that are
// the same in the earlier snapshot prev are shared with it.
func (s *Screen) Snapshot(prev Snapshot) Snapshot {
	old := prev.Screen().Rows
	out := *s
	out.Rows, out.Untouched = make([][]Cell, len(s.Rows)), nil
	out.Above, out.Below, out.Lent = nil, nil, false
	for i, row := range s.Rows {
		if i < len(old) && RowsEqual(row, old[i]) {
			out.Rows[i] = old[i]
		} else {
			out.Rows[i] = slices.Clone(row)
		}
	}
	return Snapshot{&out}
}

// Lend is Snapshot with nothing earlier to share, for a screen whose owner heeds Lent. It copies no cells.
func (s *Screen) Lend() Snapshot {
	if len(s.Above)+len(s.Below) > 0 { // the rows belong to a taller screen, which would not be told
		return s.Snapshot(Snapshot{})
	}
	s.Lent = true
	return s.Snapshot(Freeze(s))
}

// A Snapshot is a Screen that nobody changes. It is the underlying type of
// cell.Frame, so the two convert freely. The zero Snapshot is an empty screen.
type Snapshot struct{ screen *Screen }

// Freeze returns s as a Snapshot. The caller must not change s afterwards.
func Freeze(s *Screen) Snapshot { return Snapshot{s} }

var empty Screen

// Screen returns the snapshot's contents, for reading.
func (s Snapshot) Screen() *Screen {
	if s.screen == nil {
		return &empty
	}
	return s.screen
}
