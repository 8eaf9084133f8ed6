package sixelcodec

// quantize chooses the palette, and a register for each pixel.
func (e *encoder) quantize(o Options) {
	e.samples = e.cube.histogram(e.samples[:0], e.pixels)
	e.palette = e.palette[:0]
	switch {
	case len(e.samples) <= o.Colors:
		for i := range e.samples {
			e.samples[i].register = uint8(i)
			e.palette = append(e.palette, e.samples[i].pixel())
		}
	case o.Dither:
		e.cluster(o.Colors)
		e.dither()
		return
	default:
		e.cluster(o.Colors)
	}

	cube, values, registers := &e.cube, e.cube.values, e.registers[:len(e.pixels)]
	for _, s := range e.samples {
		values[s.index] = uint32(s.register)
	}
	for i, p := range e.pixels {
		if p == 0 {
			registers[i] = 0
		} else {
			registers[i] = uint8(values[cube.index(p)])
		}
	}
}

// manySamples is where merging samples starts to pay. A block holds at most 64
// colours, so more than maxColors blocks remain.
const manySamples = 40_000

// cluster chooses limit colours, and a register for each sample.
func (e *encoder) cluster(limit int) {
	samples := e.samples
	if len(samples) > manySamples {
		samples = e.merger.merge(samples, 3)
		defer e.merger.share(e.samples)
	}
	e.boxes = partition(e.boxes[:0], samples, limit)
	e.palette = refine(e.palette, e.boxes)
}
