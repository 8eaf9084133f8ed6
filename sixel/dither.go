package sixel

// dither chooses each pixel's register by Floyd–Steinberg error diffusion.
func (e *encoder) dither() {
	h := &e.histogram
	all := swatches(new([maxColors]swatch), e.palette)

	// The histogram's cells now remember their nearest register, plus one.
	h.samples = h.samples[:0]
	defer h.clear()

	// Errors are in sixteenths, with a spare entry at each end of a row.
	current, next := make([][3]int32, e.width+2), make([][3]int32, e.width+2)
	for start := 0; start < len(e.pixels); start += e.width {
		for x, p := range e.pixels[start : start+e.width] {
			if p == 0 {
				continue
			}
			var want [3]int32
			for axis := range want {
				want[axis] = max(0, min(0xff, int32(p>>(8*axis)&0xff)+(current[x+1][axis]+8)>>4))
			}
			cell := rgb(int(want[0]), int(want[1]), int(want[2])).cell()
			if h.cells[cell] == 0 {
				h.cells[cell] = 1 + uint32(nearest(all, want[0], want[1], want[2]))
				h.samples = append(h.samples, sample{cell: cell})
			}
			got := all[h.cells[cell]-1]
			e.registers[start+x] = uint8(got.register)
			for axis, miss := range [3]int32{want[0] - got.r, want[1] - got.g, want[2] - got.b} {
				current[x+2][axis] += 7 * miss
				next[x][axis] += 3 * miss
				next[x+1][axis] += 5 * miss
				next[x+2][axis] += miss
			}
		}
		current, next = next, current
		clear(next)
	}
}
