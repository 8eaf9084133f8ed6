package sixelcodec

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
)

// A bandWriter turns six rows of registers into data characters. It visits only
// the columns in which a register appears, not every column for every register.
type bandWriter struct {
	// A column has a byte for the register of each row and, in its top byte, a
	// bit for each row that is to be painted.
	columns []uint64

	// present has, for each stretch of 64 columns and each register, a bit for
	// each column that uses the register. It is all zero between bands.
	present [][maxColors]uint64
	colors  int
	visits  []uint16
}

const paintedShift = 56

func (w *bandWriter) load(registers []uint8, width, colors int) {
	w.columns = resized(w.columns, width)
	w.visits = resized(w.visits, width)
	w.present = resized(w.present, (width+63)/64)
	w.colors = colors

	height := len(registers) / width
	row := func(y int) []uint8 { return registers[min(y, height-1)*width:][:width] }
	r0, r1, r2, r3, r4, r5 := row(0), row(1), row(2), row(3), row(4), row(5)
	painted := uint64(1<<height-1) << paintedShift
	columns := w.columns[:width]
	for x := range columns {
		columns[x] = painted | uint64(r0[x]) | uint64(r1[x])<<8 | uint64(r2[x])<<16 |
			uint64(r3[x])<<24 | uint64(r4[x])<<32 | uint64(r5[x])<<40
	}
}

// hide leaves the band's transparent pixels unpainted.
func (w *bandWriter) hide(pixels []pixel) {
	for y := 0; len(pixels) > 0; y++ {
		for x, p := range pixels[:len(w.columns)] {
			w.columns[x] &^= uint64(^p>>31) << (paintedShift + y)
		}
		pixels = pixels[len(w.columns):]
	}
}

// sixelOf returns the rows of a column that hold a register, given in each of six bytes.
func sixelOf(column, register uint64) uint64 {
	const low = 0x7f7f7f7f7f7f
	differs := column ^ register
	same := ^(differs&low + low | differs) & 0x808080808080
	// The multiplication gathers each byte's top bit into the top byte.
	return (same * 0x0002040810204081 & column) >> paintedShift
}

func (w *bandWriter) append(out []byte) []byte {
	for i := range w.present {
		present, bit := &w.present[i], uint64(1)
		for _, c := range w.columns[i*64 : min(i*64+64, len(w.columns))] {
			if c>>paintedShift != 0 {
				present[uint8(c)] |= bit
				present[uint8(c>>8)] |= bit
				present[uint8(c>>16)] |= bit
				present[uint8(c>>24)] |= bit
				present[uint8(c>>32)] |= bit
				present[uint8(c>>40)] |= bit
			}
			bit <<= 1
		}
	}

	start := len(out)
	for register := range w.colors {
		visits, n := w.visits, 0
		for i := range w.present {
			word := &w.present[i][uint8(register)]
			for set := *word; set != 0; set &= set - 1 {
				visits[n] = uint16(i*64 + bits.TrailingZeros64(set))
				n++
			}
			*word = 0
		}
		if n == 0 {
			continue
		}
		if len(out) > start {
			out = append(out, '$')
		}
		out = appendCommand(out, '#', register)
		out = appendPass(out, w.columns, visits[:n], uint64(register)*0x010101010101)
	}
	return out
}

// minRepeat is the shortest run that a repeat writes in fewer bytes.
const minRepeat = 4

// gaps holds the text that skips each number of columns, with its length in the top byte.
var gaps [1024]uint64

// fillGaps waits for the first encoder, since every app links this package.
var fillGaps = sync.OnceFunc(func() {
	for n := range gaps {
		var text [8]byte
		text[7] = byte(len(appendRun(text[:0], '?', n)))
		gaps[n] = binary.LittleEndian.Uint64(text[:])
	}
})

func appendRun(out []byte, c byte, count int) []byte {
	if count >= minRepeat {
		return append(appendCommand(out, '!', count), c)
	}
	return append(out, c, c, c)[:len(out)+count]
}

// appendPass appends one register's way across the band.
func appendPass(out []byte, columns []uint64, visits []uint16, register uint64) []byte {
	n := len(out)
	out = slices.Grow(out, 8*len(visits)+8)
	out = out[:cap(out)]
	next, previous, repeats := 0, uint64(0), 0
	for i := 0; i < len(visits); i++ {
		x := int(visits[i])
		sixel := sixelOf(columns[x], register)
		gap := x - next
		if uint(gap) < uint(len(gaps)) {
			binary.LittleEndian.PutUint64(out[n:n+8], gaps[gap])
			n += int(gaps[gap] >> 56)
		} else {
			n = len(appendRun(out[:n], '?', gap))
		}
		out[n] = byte(sixel) + '?'
		n++
		next = x + 1

		repeats++
		if uint64(gap)|(sixel^previous) != 0 {
			repeats = 1
		}
		previous = sixel
		if repeats == minRepeat {
			for i+1 < len(visits) && int(visits[i+1]) == next && sixelOf(columns[next], register) == sixel {
				i, next, repeats = i+1, next+1, repeats+1
			}
			n = len(appendRun(out[:n-minRepeat], byte(sixel)+'?', repeats))
		}
	}
	return out[:n]
}
