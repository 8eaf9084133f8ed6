package grid

// The emulator marks the cells that erasing must spare, and takes the marks off in its
// snapshots. A cell has no bit left, so the mark is one that its underline colour is not using.
func (c Cell) protectionBit() uint64 {
	if Pen(c).UnderlineColor()&rgbFlag != 0 {
		return uint64(paletteFlag) << ulShift
	}
	return 1 << 8 << ulShift
}

// Protected returns p with the mark of protection. Change its colours before, not after.
func (p Pen) Protected() Pen { return Pen{p.lo, p.hi | Cell(p).protectionBit()} }

// IsProtected reports whether c was made by a [Pen.Protected].
func (c Cell) IsProtected() bool { return c.hi&c.protectionBit() != 0 }

// Unprotected returns c without the mark of protection.
func (c Cell) Unprotected() Cell { return Cell{c.lo, c.hi &^ c.protectionBit()} }
