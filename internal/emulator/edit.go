package emulator

import (
	"image"
	"slices"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

func (t *Terminal) fullWidth() bool { return t.right-t.left == t.width }

// endWrapInto parts a row from the line above, whose text it no longer continues.
func (t *Terminal) endWrapInto(row int) {
	if row > 0 {
		t.lines[row-1].wrap = grid.Wrap{}
	} else if above := t.scrollback.latest(); above != nil && t.screen == t.main {
		above.wrap = grid.Wrap{}
	}
}

// scrollUp moves the rows from top to the bottom margin up by n.
func (t *Terminal) scrollUp(top, n int) {
	lines := t.lines[top:t.bottom]
	n = min(n, len(lines))
	if top == 0 && t.screen == t.main && t.fullWidth() {
		for i, l := range lines[:n] {
			lines[i] = t.scrollback.push(l, t.scrollbackLimit)
		}
	} else {
		t.endWrapInto(top)
	}
	if t.fullWidth() {
		rotate(lines, n)
	} else {
		for i, l := range lines[n:] {
			lines[i].copyFrom(l, t.left, t.right)
		}
	}
	t.eraseWithinMargins(lines[len(lines)-n:])
}

// scrollDown moves the rows from top to the bottom margin down by n.
func (t *Terminal) scrollDown(top, n int) {
	lines := t.lines[top:t.bottom]
	n = min(n, len(lines))
	if t.fullWidth() {
		rotate(lines, len(lines)-n)
	} else {
		for i, l := range slices.Backward(lines[n:]) {
			l.copyFrom(lines[i], t.left, t.right)
		}
	}
	t.eraseWithinMargins(lines[:n])
	t.endWrapInto(top)
	t.endWrapInto(t.bottom)
}

// makeRoom does at once the scrolling of a cursor that is about to go down by rows, as far as
// the cursor's own line stays within the margins. Row by row, each would cost the whole region.
func (t *Terminal) makeRoom(rows int) {
	if n := min(rows, t.bottom-t.top-1); n > 1 && t.row == t.bottom-1 && t.withinColumns() {
		t.scroll(n)
		t.row -= n
	}
}

func (t *Terminal) eraseWithinMargins(lines []*line) {
	for _, l := range lines {
		l.fill(t.left, t.right, t.blank())
	}
}

// shiftLines is IL, or DL if n is negative.
func (t *Terminal) shiftLines(n int) {
	if !t.withinRows() || !t.withinColumns() {
		return
	}
	if n > 0 {
		t.scrollDown(t.row, n)
	} else {
		t.endWrapInto(t.bottom)
		t.scrollUp(t.row, -n)
	}
	t.carriageReturn()
}

// shiftCells is ICH, or DCH if n is negative.
func (t *Terminal) shiftCells(n int) {
	if t.withinColumns() {
		t.lines[t.row].shift(t.col, t.right, n, t.blank())
		t.pendingWrap = false
	}
}

// shiftColumns moves the columns from col to the right margin, on every row within the margins.
func (t *Terminal) shiftColumns(col, n int) {
	if t.withinRows() && t.withinColumns() {
		for _, l := range t.lines[t.top:t.bottom] {
			l.shift(col, t.right, n, t.blank())
		}
	}
}

// addressable returns the cells that a program can name: those within the margins, in origin mode.
func (t *Terminal) addressable() image.Rectangle {
	if t.origin {
		return image.Rect(t.left, t.top, t.right, t.bottom)
	}
	return image.Rect(0, 0, t.width, t.height)
}

// rectangle reads top, left, bottom and right from parameter i on.
func (t *Terminal) rectangle(p *ansi.Params, i int) image.Rectangle {
	bounds := t.addressable()
	r := image.Rectangle{Min: image.Pt(p.Count(i+1)-1, p.Count(i)-1), Max: bounds.Size()}
	if bottom := p.At(i + 2); bottom > 0 {
		r.Max.Y = bottom
	}
	if right := p.At(i + 3); right > 0 {
		r.Max.X = right
	}
	return r.Add(bounds.Min).Intersect(bounds)
}

func (t *Terminal) fillRectangle(r image.Rectangle, c grid.Cell) {
	for _, l := range t.lines[r.Min.Y:r.Max.Y] {
		l.fill(r.Min.X, r.Max.X, c)
	}
}

// copyRectangle is DECCRA.
func (t *Terminal) copyRectangle(p *ansi.Params) {
	from := t.rectangle(p, 0)
	col, row := t.home()
	corner := image.Pt(col+p.Count(6)-1, row+p.Count(5)-1)
	to := from.Sub(from.Min).Add(corner).Intersect(t.addressable())
	// A column more on each side tells whether an edge cuts a wide glyph.
	left, right := max(from.Min.X-1, 0), min(from.Min.X+to.Dx()+1, t.width)
	rows := make([][]grid.Cell, to.Dy())
	for i := range rows {
		rows[i] = slices.Clone(t.lines[from.Min.Y+i].cells[left:right])
		grid.Split(rows[i], from.Min.X-left)
		grid.Split(rows[i], from.Min.X-left+to.Dx())
	}
	for i, cells := range rows {
		copy(t.lines[to.Min.Y+i].span(to.Min.X, to.Max.X), cells[from.Min.X-left:])
	}
}
