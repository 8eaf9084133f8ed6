package emulator

import (
	"image"

	"github.com/flipbook/flipbook/internal/grid"
)

// A protection says which erasures spare the protected cells. As in xterm, the last
// control to protect anything decides for all of them.
type protection uint8

const (
	protectOff protection = iota
	protectDEC            // DECSCA: the selective ones
	protectISO            // SPA: ED, EL and ECH as well
)

// protect sets whether the characters that follow are protected.
func (t *Terminal) protect(kind protection, on bool) {
	t.protection, t.protected, t.hasProtected = kind, on, t.hasProtected || on
}

// ink is the pen that characters are printed with.
func (t *Terminal) ink() grid.Pen {
	if t.protected {
		return t.pen.Protected()
	}
	return t.pen
}

// blank is what erasing leaves: a space in the current background colour.
func (t *Terminal) blank() grid.Cell { return grid.Pen{}.WithBg(t.pen.Bg()).Blank() }

// erase blanks the cells of a line between two columns. Like every erasure that starts from
// the cursor, it cancels a pending wrap, so that the next character replaces the last.
func (t *Terminal) erase(l *line, from, to int, selective bool) {
	t.pendingWrap = false
	if t.protection == protectISO || t.protection == protectDEC && selective {
		for col := from; col < min(to, l.used); col++ {
			if l.cells[col].IsProtected() {
				if from < col {
					l.fill(from, col, t.blank())
				}
				from = col + 1
			}
		}
	}
	if from < to {
		l.fill(from, to, t.blank())
	}
}

func (t *Terminal) eraseRows(lines []*line, selective bool) {
	for _, l := range lines {
		t.erase(l, 0, t.width, selective)
	}
}

// eraseInLine is EL, or DECSEL if selective.
func (t *Terminal) eraseInLine(which int, selective bool) {
	switch l := t.lines[t.row]; which {
	case 0:
		t.erase(l, t.col, t.width, selective)
	case 1:
		t.erase(l, 0, t.col+1, selective)
	case 2:
		t.erase(l, 0, t.width, selective)
	}
}

// eraseInDisplay is ED, or DECSED if selective.
func (t *Terminal) eraseInDisplay(which int, selective bool) {
	switch which {
	case 0:
		t.eraseInLine(0, selective)
		t.eraseRows(t.lines[t.row+1:], selective)
	case 1:
		t.eraseInLine(1, selective)
		t.eraseRows(t.lines[:t.row], selective)
	case 2:
		t.eraseRows(t.lines, selective)
		t.graphics.clearScreen()
	case 3:
		t.scrollback = history{lost: t.scrollback.lost + countEnds(t.scrollback.ring...)}
		t.dropLostPlacements(t.main)
	}
	if which == 1 || which == 2 || which == 0 && t.col == 0 && t.row == 0 {
		t.endWrapInto(0)
	}
}

// fillScreen replaces every cell, protected or not.
func (t *Terminal) fillScreen(c grid.Cell) {
	t.pendingWrap = false
	t.endWrapInto(0)
	eraseLines(t.lines, c)
	t.graphics.clearScreen()
}

// alignmentTest is DECALN.
func (t *Terminal) alignmentTest() {
	t.origin = false
	t.resetMargins()
	t.moveTo(0, 0)
	t.fillScreen(grid.Pen{}.Narrow('E'))
}

// wipeRectangle is DECSERA, which leaves each cell its style.
func (t *Terminal) wipeRectangle(r image.Rectangle) {
	for _, l := range t.lines[r.Min.Y:r.Max.Y] {
		for col := r.Min.X; col < min(r.Max.X, l.used); col++ {
			if c := l.cells[col]; !c.IsBlank() && (t.protection != protectDEC || !c.IsProtected()) {
				l.fill(col, col+1, c.Pen().Blank())
			}
		}
	}
}
