package sixelcodec

import (
	"math"
	"slices"
)

// A finder finds the register nearest to any colour. Its swatches are in order
// of brightness, so a search stops where brightness alone is too far off.
type finder struct {
	swatches []swatch
	starts   [3*0xff + 1]uint8 // by brightness, the swatch to begin at
}

func (s *swatch) brightness() int32 { return s.r + s.g + s.b }

func newFinder(all []swatch) *finder {
	f := &finder{swatches: slices.Clone(all)}
	slices.SortFunc(f.swatches, func(a, b swatch) int { return int(a.brightness() - b.brightness()) })
	i := 0
	for brightness := range f.starts {
		for i < len(all)-1 && f.swatches[i].brightness() < int32(brightness) {
			i++
		}
		f.starts[brightness] = uint8(i)
	}
	return f
}

func (f *finder) nearest(r, g, b int32) uint8 {
	best, brightness := int32(math.MaxInt32), r+g+b
	for _, step := range [...]int{1, -1} {
		for i := int(f.starts[brightness]) + min(step, 0); uint(i) < uint(len(f.swatches)); i += step {
			s := &f.swatches[i]
			// The squared distance is at least a third of the gap's square.
			if gap := s.brightness() - brightness; gap*gap > 3*(best>>8) {
				break
			}
			best = min(best, s.rank(r, g, b))
		}
	}
	return uint8(best)
}

// A residue is an error in three channels, each a signed 16-bit lane, so that one
// multiplication shares out all three.
type residue int64

func newResidue(r, g, b int32) residue { return residue(r) + residue(g)<<16 + residue(b)<<32 }

// correct adds a residue, in sixteenths, to a pixel's channels.
func (e residue) correct(p pixel) (r, g, b int32) {
	const bias = 0x1000 // keeps each lane from borrowing from the next
	e += (bias + 8) * 0x100010001
	channel := func(level pixel, lane residue) int32 {
		return max(0, min(0xff, int32(level&0xff)+int32(lane&0xffff)>>4-bias>>4))
	}
	return channel(p, e), channel(p>>8, e>>16), channel(p>>16, e>>32)
}

// dither chooses each pixel's register by Floyd–Steinberg error diffusion.
func (e *encoder) dither() {
	var all [maxColors]swatch
	finder := newFinder(swatches(&all, e.palette))

	// Close colours share a search; what that misses by is diffused too.
	e.found = resized(e.found, 1<<18)
	found := (*[1 << 18]uint16)(e.found) // the nearest register, plus one
	clear(found[:])

	// A row of residues has a spare entry at each end.
	current, next := make([]residue, e.width+2), make([]residue, e.width+2)
	for start := 0; start < len(e.pixels); start += e.width {
		registers, carried := e.registers[start:start+e.width], residue(0)
		for x, p := range e.pixels[start : start+e.width] {
			if p == 0 {
				registers[x], carried = 0, 0
				continue
			}
			r, g, b := (current[x+1] + carried).correct(p)
			entry := &found[r>>2<<12|g>>2<<6|b>>2]
			if *entry == 0 {
				*entry = 1 + uint16(finder.nearest(r, g, b))
			}
			registers[x] = uint8(*entry - 1)
			got := &all[registers[x]]
			miss := newResidue(r-got.r, g-got.g, b-got.b)
			carried = 7 * miss
			next[x] += 3 * miss
			next[x+1] += 5 * miss
			next[x+2] += miss
		}
		current, next = next, current
		clear(next)
	}
}
