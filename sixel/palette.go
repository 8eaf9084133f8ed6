package sixel

// keepColors gives each of the image's colours a register of its own, and
// reports whether there were enough.
func (e *encoder) keepColors(limit int) bool {
	// An open hash table, never more than a quarter full.
	const slotBits = 10
	var colors [1 << slotBits]pixel
	var registers [1 << slotBits]uint8

	e.palette = e.palette[:0]
	var previous pixel
	var register uint8
	for i, p := range e.pixels {
		if p != previous && p != 0 {
			previous, p = p, p.snapped()
			slot := p * 0x9e3779b1 >> (32 - slotBits)
			for colors[slot] != p && colors[slot] != 0 {
				slot = (slot + 1) % (1 << slotBits)
			}
			if colors[slot] == 0 {
				if len(e.palette) == limit {
					return false
				}
				colors[slot], registers[slot] = p, uint8(len(e.palette))
				e.palette = append(e.palette, p)
			}
			register = registers[slot]
		}
		e.registers[i] = register
	}
	return true
}

// quantize chooses a palette for an image with too many colours, and a register
// for each pixel.
func (e *encoder) quantize(o Options) {
	h := &e.histogram
	h.count(e.pixels)
	e.palette = h.cluster(e.palette[:0], o.Colors)
	if o.Dither {
		h.clear()
		e.dither()
		return
	}
	for _, s := range h.samples {
		h.cells[s.cell] = uint32(s.register)
	}
	cells, registers := h.cells, e.registers[:len(e.pixels)]
	for i, p := range e.pixels {
		registers[i] = uint8(cells[p.cell()])
	}
	h.clear()
}
