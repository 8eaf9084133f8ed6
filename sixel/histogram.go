package sixel

// The colour cube is divided into cells four levels a side, which is about as
// fine as the percentages of a Sixel colour.
const cellCount = 1 << 18

func (p pixel) cell() uint32 { return uint32(p>>2&0x3f | p>>4&0xfc0 | p>>6&0x3f000) }

// A tally counts the pixels in a cell and sums their offsets within it, two
// figures to a word.
type tally struct{ redGreen, blueCount uint64 }

// A sample stands for the pixels in one cell.
type sample struct {
	color    [3]uint8 // their mean
	register uint8
	weight   uint32
	cell     uint32
}

// A histogram is an image's colours by cell. Its cost follows the cells in use,
// so a small image does not pay for the whole cube.
type histogram struct {
	cells   *[cellCount]uint32 // all zero between images
	tallies []tally
	samples []sample
	boxes   []box
}

// count makes a sample for each cell that holds an opaque pixel.
func (h *histogram) count(pixels []pixel) {
	if h.cells == nil {
		h.cells = new([cellCount]uint32)
	}
	cells, tallies, samples := h.cells, h.tallies[:0], h.samples[:0]
	for _, p := range pixels {
		if p == 0 {
			continue
		}
		cell := p.cell()
		ordinal := cells[cell]
		if ordinal == 0 {
			tallies, samples = append(tallies, tally{}), append(samples, sample{cell: cell})
			ordinal = uint32(len(tallies))
			cells[cell] = ordinal
		}
		t := &tallies[ordinal-1]
		t.redGreen += uint64(p&3) | uint64(p&0x300)<<24
		t.blueCount += uint64(p>>16&3) | 1<<32
	}
	for i, t := range tallies {
		s := &samples[i]
		s.weight = uint32(t.blueCount >> 32)
		for axis, sum := range [3]uint32{uint32(t.redGreen), uint32(t.redGreen >> 32), uint32(t.blueCount)} {
			s.color[axis] = uint8(s.cell>>(6*axis)<<2 + (sum+s.weight/2)/s.weight)
		}
	}
	h.tallies, h.samples = tallies, samples
}

func (h *histogram) clear() {
	for _, s := range h.samples {
		h.cells[s.cell] = 0
	}
}
