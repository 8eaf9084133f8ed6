package render

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

const (
	scrollProbes = 8  // rows of a frame that are looked for elsewhere on the screen
	scrollCost   = 16 // about the bytes of a scroll, which it has to save in cells
)

// A shift moves the rows from top to bottom, exclusive, up by some lines; down if negative.
type shift struct{ top, bottom, lines int }

// scroll lets the terminal move the rows that s has elsewhere, and updates r.changed.
func (r *Renderer) scroll(s *grid.Screen) {
	// Deleting the first row of the main screen puts it into xterm's scrollback.
	first := 0
	if r.surface == inline {
		first = 1
	}
	count := 0
	for _, changed := range r.changed {
		if changed {
			count++
		}
	}
	step, seen := count/scrollProbes+1, 0
	for y := first; y < len(s.Rows); y++ {
		if !r.changed[y] {
			continue
		}
		if seen++; (seen-1)%step != 0 {
			continue
		}
		if lines := r.source(s.Rows[y], y, first); lines != 0 {
			if sh, ok := r.findShift(s, lines, first); ok {
				r.apply(s, sh)
			}
		}
	}
}

// source returns how far below y the terminal shows row, or 0 if it does not.
func (r *Renderer) source(row []grid.Cell, y, first int) int {
	// A column in which two rows differ is likely to tell the others apart too.
	x := nextChange(row, r.shown[y], 0)
	for distance := 1; distance < len(r.shown); distance++ {
		for _, from := range [2]int{y + distance, y - distance} {
			if from >= first && from < len(r.shown) && r.shown[from][x] == row[x] && grid.RowsEqual(r.shown[from], row) {
				return from - y
			}
		}
	}
	return 0
}

// findShift returns the region whose shift by lines puts the most rows right, if that pays.
// It leaves in r.matched which rows of s those would be.
func (r *Renderer) findShift(s *grid.Screen, lines, first int) (shift, bool) {
	r.matched = slices.Grow(r.matched[:0], len(s.Rows))[:len(s.Rows)]
	lo, hi := first+max(-lines, 0), len(s.Rows)-max(lines, 0)
	var best, from, to int
	for y, start, sum := lo, lo, 0; y < hi; y++ {
		r.matched[y] = grid.RowsEqual(s.Rows[y], r.shown[y+lines])
		if r.matched[y] && r.changed[y] {
			sum++
		} else if !r.matched[y] && !r.changed[y] {
			sum--
		}
		if sum < 0 {
			start, sum = y+1, 0
		} else if sum > best || sum == best && r.matched[y] && to == y {
			best, from, to = sum, start, y+1
		}
	}
	for from < to && !r.matched[from] {
		from++
	}
	sh := shift{from + min(lines, 0), to + max(lines, 0), lines}

	// Count in cells what the shift spoils, and then as much of what it saves as is needed.
	balance := -scrollCost
	for y := sh.top; y < sh.bottom; y++ {
		if y < from || y >= to {
			if !r.changed[y] {
				balance -= marked(s.Rows[y])
			}
		} else if !r.matched[y] && !r.changed[y] {
			balance -= differing(s.Rows[y], r.shown[y+lines])
		}
	}
	for y := from; y < to && balance <= 0; y++ {
		if r.matched[y] && r.changed[y] {
			balance += differing(s.Rows[y], r.shown[y]) + csiSize(y)
		}
	}
	return sh, balance > 0
}

func differing(a, b []grid.Cell) (cells int) {
	for x, c := range a {
		if c != b[x] {
			cells++
		}
	}
	return cells
}

func marked(row []grid.Cell) (cells int) {
	for _, c := range row {
		if c != (grid.Cell{}) {
			cells++
		}
	}
	return cells
}

// apply shifts a region by deleting lines at one end and inserting them at the other, which
// is shorter than setting margins and needs no absolute position.
func (r *Renderer) apply(s *grid.Screen, sh shift) {
	n := max(sh.lines, -sh.lines)
	toEnd := sh.bottom == len(r.shown) && r.surface == fullScreen
	edit := func(row int, final byte) {
		r.moveTo(0, row)
		r.csi(n, final)
	}
	if r.pen.Bg() != 0 {
		r.setPen(grid.Pen{}) // new lines take the background colour
	}
	switch {
	case sh.lines == 1 && toEnd && sh.top == 0:
		if r.row != sh.bottom-1 {
			r.moveTo(0, sh.bottom-1)
		}
		r.put("\r\n")
		r.col = 0
	case sh.lines > 0:
		edit(sh.top, 'M')
		if !toEnd {
			edit(sh.bottom-n, 'L')
		}
	default:
		if !toEnd {
			edit(sh.bottom-n, 'M')
		}
		edit(sh.top, 'L')
	}

	region := r.shown[sh.top:sh.bottom]
	cut := (sh.lines + len(region)) % len(region)
	slices.Reverse(region[:cut])
	slices.Reverse(region[cut:])
	slices.Reverse(region)
	for y := sh.top; y < sh.bottom; y++ {
		if from := y + sh.lines; from >= sh.top && from < sh.bottom {
			r.changed[y] = !r.matched[y]
		} else {
			clear(r.shown[y])
			r.changed[y] = !grid.RowsEqual(s.Rows[y], r.shown[y])
		}
	}
}
