// Package grid is the storage beneath a cell.Frame: 16-byte cells without
// pointers, which rows can copy, clear and compare as plain memory, and a table
// for the few things that do not fit in one.
package grid

import (
	"bytes"
	"unsafe"
)

// A Cell is a glyph and its [Pen]. The zero Cell is an unstyled space. Cells
// that look the same are equal, provided that they refer to the same [Table].
type Cell struct{ lo, hi uint64 }

// The glyph is 21 bits of content and 3 of kind. A rune is stored XOR ' ', so
// that zeroed memory is blank.
const (
	contentMask = 1<<21 - 1
	glyphMask   = 1<<24 - 1
	kindMask    = glyphMask &^ contentMask

	clusterBit = 1 << 21 // content indexes Refs.clusters
	wideBit    = 1 << 22
	otherBit   = 1 << 23 // not text
	kindTail   = otherBit
	kindImage  = otherBit | clusterBit // content indexes Refs.images

	tileBits = 13
	tileMask = 1<<tileBits - 1
)

// Blank returns a space in the style p.
func (p Pen) Blank() Cell { return Cell(p) }

// Narrow returns the printable rune r, one column wide, in the style p.
func (p Pen) Narrow(r rune) Cell { return Cell{p.lo | uint64(r^' '), p.hi} }

// Wide returns the first half of the two-column rune r in the style p. The next
// cell must be p.Tail().
func (p Pen) Wide(r rune) Cell { return Cell{p.lo | wideBit | uint64(r^' '), p.hi} }

// Tail returns the second half of a wide glyph in the style p.
func (p Pen) Tail() Cell { return Cell{p.lo | kindTail, p.hi} }

// Pen returns c's style. An image cell has none.
func (c Cell) Pen() Pen {
	if c.IsImage() {
		return Pen{}
	}
	return Pen{c.lo &^ glyphMask, c.hi}
}

// WithPen returns c's glyph in the style p. An image cell is unchanged.
func (c Cell) WithPen(p Pen) Cell {
	if c.IsImage() {
		return c
	}
	return Cell{p.lo | c.lo&glyphMask, p.hi}
}

// IsBlank reports whether c is a space, in any style.
func (c Cell) IsBlank() bool { return c.lo&glyphMask == 0 }

// IsWide reports whether c is the first half of a wide glyph.
func (c Cell) IsWide() bool { return c.lo&wideBit != 0 }

// IsTail reports whether c is the second half of a wide glyph.
func (c Cell) IsTail() bool { return c.lo&kindMask == kindTail }

// IsCluster reports whether c's text is more than one rune.
func (c Cell) IsCluster() bool { return c.lo&(otherBit|clusterBit) == clusterBit }

// IsImage reports whether an image owns c.
func (c Cell) IsImage() bool { return c.lo&kindMask == kindImage }

// Rune returns c's text if that is a single rune.
func (c Cell) Rune() (r rune, ok bool) {
	return rune(c.lo&contentMask) ^ ' ', c.lo&(otherBit|clusterBit) == 0
}

// Width returns 2 for a wide glyph, 0 for its second half, and otherwise 1.
func (c Cell) Width() int {
	switch {
	case c.IsWide():
		return 2
	case c.IsTail():
		return 0
	}
	return 1
}

// Tile returns the cell that shows the given column and row of an image. Both
// are below 8192.
func (id ImageID) Tile(col, row int) Cell {
	return Cell{kindImage | uint64(id) | uint64(col&tileMask|row&tileMask<<tileBits)<<fgShift, 0}
}

// Tile returns the image that owns c, and the column and row of it that c
// shows. It is meaningful only if c.IsImage().
func (c Cell) Tile() (id ImageID, col, row int) {
	at := int(c.lo >> fgShift)
	return ImageID(c.lo & contentMask), at & tileMask, at >> tileBits & tileMask
}

// Bytes returns the memory of row, for hashing.
func Bytes(row []Cell) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(row))), len(row)*int(unsafe.Sizeof(Cell{})))
}

// RowsEqual reports whether two rows over the same Table hold the same cells.
func RowsEqual(a, b []Cell) bool { return bytes.Equal(Bytes(a), Bytes(b)) }

// Fill sets every cell of row to c.
func Fill(row []Cell, c Cell) {
	if c == (Cell{}) {
		clear(row)
		return
	}
	for i := range row {
		row[i] = c
	}
}

// Split turns a wide glyph that lies across the left edge of column col into two
// spaces. Call it for both ends of a range before overwriting or moving it.
func Split(row []Cell, col int) {
	if col > 0 && col < len(row) && row[col].IsTail() {
		row[col-1].lo &^= glyphMask
		row[col].lo &^= glyphMask
	}
}
