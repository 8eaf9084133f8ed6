package emulator

import (
	"image"
	"slices"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

// blank is what erasing leaves: a space in the current background colour.
func (t *Terminal) blank() grid.Cell { return grid.Pen{}.WithBg(t.pen.Bg()).Blank() }

func (t *Terminal) fullWidth() bool { return t.right-t.left == t.width }

// scrollUp moves the rows from top to the bottom margin up by n.
func (t *Terminal) scrollUp(top, n int) {
	lines := t.lines[top:t.bottom]
	n = min(n, len(lines))
	if t.fullWidth() {
		if top == 0 && t.screen == t.main {
			for i, l := range lines[:n] {
				lines[i] = t.scrollback.push(l, t.scrollbackLimit)
			}
		}
		rotate(lines, n)
	} else {
		for i, l := range lines[n:] {
			copy(lines[i].span(t.left, t.right), l.span(t.left, t.right))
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
			copy(l.span(t.left, t.right), lines[i].span(t.left, t.right))
		}
	}
	t.eraseWithinMargins(lines[:n])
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

func (t *Terminal) eraseCells(n int) {
	t.lines[t.row].fill(t.col, min(t.col+n, t.width), t.blank())
	t.pendingWrap = false
}

// eraseInLine takes a cursor that is about to wrap to stand past the last character.
// That is the rule of tmux and Alacritty; xterm would erase the character.
func (t *Terminal) eraseInLine(which int) {
	l := t.lines[t.row]
	t.pendingWrap = t.pendingWrap && t.modes.has(autoWrap)
	switch {
	case which == 0 && !t.pendingWrap:
		l.fill(t.col, t.width, t.blank())
	case which == 1:
		l.fill(0, t.col+1, t.blank())
	case which == 2:
		l.erase(t.blank())
	}
}

func (t *Terminal) eraseInDisplay(which int) {
	switch which {
	case 0:
		t.eraseCells(t.width)
		eraseLines(t.lines[t.row+1:], t.blank())
	case 1:
		t.pendingWrap = false
		t.eraseInLine(1)
		eraseLines(t.lines[:t.row], t.blank())
	case 2:
		t.pendingWrap = false
		eraseLines(t.lines, t.blank())
	case 3:
		t.scrollback = history{}
	}
}

// alignmentTest is DECALN. As in Alacritty, the cursor stays where it is; xterm sends it home.
func (t *Terminal) alignmentTest() {
	t.origin, t.pendingWrap = false, false
	t.resetMargins()
	eraseLines(t.lines, grid.Pen{}.Narrow('E'))
}

// rectangle reads top, left, bottom and right from parameter i on.
func (t *Terminal) rectangle(p *ansi.Params, i int) image.Rectangle {
	bounds := image.Rect(0, 0, t.width, t.height)
	if t.origin {
		bounds = image.Rect(t.left, t.top, t.right, t.bottom)
	}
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
	to := from.Sub(from.Min).Add(corner).Intersect(image.Rect(0, 0, t.width, t.height))
	rows := make([][]grid.Cell, to.Dy())
	for i := range rows {
		rows[i] = slices.Clone(t.lines[from.Min.Y+i].cells)
		grid.Split(rows[i], from.Min.X)
		grid.Split(rows[i], from.Min.X+to.Dx())
	}
	for i, cells := range rows {
		copy(t.lines[to.Min.Y+i].span(to.Min.X, to.Max.X), cells[from.Min.X:])
	}
}
