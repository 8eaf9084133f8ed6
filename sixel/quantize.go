package sixel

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

// dither chooses each pixel's register by Floyd–Steinberg error diffusion.
func (e *encoder) dither() {
	all := swatches(new([maxColors]swatch), e.palette)
	cache := &e.cube // the nearest register, plus one
	cache.reset()
	clear(e.registers)

	// Errors are in sixteenths, with a spare entry at each end of a row.
	current, next := make([][3]int32, e.width+2), make([][3]int32, e.width+2)
	for start := 0; start < len(e.pixels); start += e.width {
		for x, p := range e.pixels[start : start+e.width] {
			if p == 0 {
				continue
			}
			want := func(level pixel, carried int32) int32 { return max(0, min(0xff, int32(level&0xff)+(carried+8)>>4)) }
			carried := &current[x+1]
			r, g, b := want(p, carried[0]), want(p>>8, carried[1]), want(p>>16, carried[2])

			// Close colours share a search; what that misses by is diffused too.
			key := rgb(int(r), int(g), int(b)) &^ 0x030303
			i := cache.index(key)
			if i < 0 {
				i = cache.extend(key)
			}
			if cache.values[i] == 0 {
				cache.values[i] = 1 + uint32(nearest(all, r, g, b))
			}
			got := &all[cache.values[i]-1]
			e.registers[start+x] = uint8(got.register)

			diffuse := func(to *[3]int32, share int32) {
				to[0] += share * (r - got.r)
				to[1] += share * (g - got.g)
				to[2] += share * (b - got.b)
			}
			diffuse(&current[x+2], 7)
			diffuse(&next[x], 3)
			diffuse(&next[x+1], 5)
			diffuse(&next[x+2], 1)
		}
		current, next = next, current
		clear(next)
	}
}
