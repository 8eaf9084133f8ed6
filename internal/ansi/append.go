package ansi

import (
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/flipbook/flipbook/internal/grid"
)

// An sgrBuffer holds two of the longest SGR. Its size lets a byte index it unchecked.
type sgrBuffer [256 + 8]byte

// A piece is up to seven bytes of an SGR, with their number in the top byte.
type piece uint64

func pieceOf(s string) piece {
	var b [8]byte
	b[7] = byte(copy(b[:7], s))
	return piece(binary.LittleEndian.Uint64(b[:]))
}

func (b *sgrBuffer) put(at uint8, p piece) uint8 {
	binary.LittleEndian.PutUint64(b[int(at):int(at)+8], uint64(p))
	return at + uint8(p>>56)
}

// codes[n] is n and a semicolon.
var codes = func() (t [256]piece) {
	for i := range t {
		t[i] = pieceOf(strconv.Itoa(i) + ";")
	}
	return t
}()

// A layer is how the text or background colour is spelt.
type layer struct {
	base         uint8
	indexed, rgb piece
}

var (
	introducer = pieceOf("\x1b[")
	rgbStart   = pieceOf("\x1b[38;2;")
	fgLayer    = layer{30, pieceOf("38;5;"), pieceOf("38;2;")}
	bgLayer    = layer{40, pieceOf("48;5;"), pieceOf("48;2;")}
)

// AppendSGR appends the shortest SGR that changes the style from one pen to
// another, or nothing if they differ only in their links.
func AppendSGR(dst []byte, from, to grid.Pen) []byte {
	if from == to {
		return dst
	}
	// Write in place where there is room, but never grow dst for the scratch space.
	if room := dst[len(dst):cap(dst)]; len(room) >= len(sgrBuffer{}) {
		return dst[:len(dst)+int((*sgrBuffer)(room).shortest(from, to))]
	}
	return appendCopy(dst, from, to)
}

// AppendRGB is [AppendSGR] for a pen that [grid.Pen.Recolors] the one before, as in each cell of
// a gradient or of a picture in half blocks. It is twice as fast.
func AppendRGB(dst []byte, to grid.Pen) []byte {
	dst = slices.Grow(dst, len(sgrBuffer{}))
	b, fg, bg := (*sgrBuffer)(dst[len(dst):cap(dst)]), to.Fg(), to.Bg()
	at := b.put(b.put(b.put(b.put(0, rgbStart), codes[uint8(fg>>16)]), codes[uint8(fg>>8)]), codes[uint8(fg)])
	at = b.put(b.put(b.put(b.put(at, bgLayer.rgb), codes[uint8(bg>>16)]), codes[uint8(bg>>8)]), codes[uint8(bg)])
	b[at-1] = 'm'
	return dst[:len(dst)+int(at)]
}

func appendCopy(dst []byte, from, to grid.Pen) []byte {
	var b sgrBuffer
	n := int(b.shortest(from, to))
	return append(dst, b[:n]...)
}

// shortest writes the SGR and returns its length.
func (b *sgrBuffer) shortest(from, to grid.Pen) uint8 {
	start := b.put(0, introducer)
	end, clears := b.changes(start, from, to)
	if end == start {
		return 0
	}
	if clears { // starting afresh may be shorter
		first := b.put(end, codes[0])
		last, _ := b.changes(first, grid.Pen{}, to)
		if last == first {
			end = start + 1
		} else if last-end < end-start {
			end = start + uint8(copy(b[start:], b[end:last]))
		}
	}
	b[end-1] = 'm'
	return end
}

// changes writes a parameter for each difference, and reports whether any of them
// turns something off.
func (b *sgrBuffer) changes(at uint8, from, to grid.Pen) (end uint8, clears bool) {
	if from.Attrs() != to.Attrs() || from.Underline() != to.Underline() || from.UnderlineColor() != to.UnderlineColor() {
		at, clears = b.decorations(at, from, to)
	}
	if c := to.Fg(); c != from.Fg() {
		at, clears = b.color(at, c, &fgLayer), clears || c == 0
	}
	if c := to.Bg(); c != from.Bg() {
		at, clears = b.color(at, c, &bgLayer), clears || c == 0
	}
	return at, clears
}

func (b *sgrBuffer) color(at uint8, c grid.Color, l *layer) uint8 {
	if red, green, blue, ok := c.RGB(); ok {
		return b.put(b.put(b.put(b.put(at, l.rgb), codes[red]), codes[green]), codes[blue])
	}
	switch i, ok := c.Index(); {
	case !ok:
		return b.put(at, codes[l.base+9])
	case i < 8:
		return b.put(at, codes[l.base+i])
	case i < 16:
		return b.put(at, codes[l.base+60+i-8])
	default:
		return b.put(b.put(at, l.indexed), codes[i])
	}
}

// decorations uses colons for underlines, so that a terminal without them skips
// the whole parameter instead of reading its parts as attributes.
func (b *sgrBuffer) decorations(at uint8, from, to grid.Pen) (end uint8, clears bool) {
	have, want := from.Attrs(), to.Attrs()
	for code, attrs := range &attrsOff {
		if have&^want&attrs != 0 {
			at, have, clears = b.put(at, codes[20+code]), have&^attrs, true
		}
	}
	for code, attr := range &attrsOn {
		if want&^have&attr != 0 {
			at, have = b.put(at, codes[code]), have|attr
		}
	}
	switch u := to.Underline(); u {
	case from.Underline():
	case 0:
		at, clears = b.put(at, codes[24]), true
	case singleUnderline:
		at = b.put(at, codes[4])
	default:
		at = b.colons(at, 4, uint8(u))
	}
	if c := to.UnderlineColor(); c != from.UnderlineColor() {
		if red, green, blue, ok := c.RGB(); ok {
			at = b.colons(b.put(at, pieceOf("58:2::")), red, green, blue)
		} else if i, ok := c.Index(); ok {
			at = b.colons(at, 58, 5, i)
		} else {
			at, clears = b.put(at, codes[59]), true
		}
	}
	return at, clears
}

func (b *sgrBuffer) colons(at uint8, values ...uint8) uint8 {
	for _, v := range values {
		at = b.put(at, codes[v])
		b[at-1] = ':'
	}
	b[at-1] = ';'
	return at
}
