package sixelcodec

import (
	"math"
	"slices"
)

// A total is the weighted sum of some samples.
type total struct {
	weight int64
	sum    [3]int64
}

func (t *total) add(s *sample) {
	w := int64(s.weight)
	t.weight += w
	t.sum[0] += w * int64(s.color[0])
	t.sum[1] += w * int64(s.color[1])
	t.sum[2] += w * int64(s.color[2])
}

// mean returns the colour nearest to the mean that Sixel can name.
func (t *total) mean() pixel {
	percent := func(sum int64) int { return int((sum*200 + t.weight*255) / (t.weight * 510)) }
	return percentRGB(percent(t.sum[0]), percent(t.sum[1]), percent(t.sum[2]))
}

// moments add to a total what gives the samples' spread.
type moments struct {
	total
	squares [3]int64
}

func measure(samples []sample) moments {
	var weight, r, g, b, rr, gg, bb int64
	for i := range samples {
		s := &samples[i]
		w, sr, sg, sb := int64(s.weight), int64(s.color[0]), int64(s.color[1]), int64(s.color[2])
		weight += w
		r, g, b = r+w*sr, g+w*sg, b+w*sb
		rr, gg, bb = rr+w*sr*sr, gg+w*sg*sg, bb+w*sb*sb
	}
	return moments{total{weight, [3]int64{r, g, b}}, [3]int64{rr, gg, bb}}
}

func (m moments) without(part moments) moments {
	m.weight -= part.weight
	for axis := range m.sum {
		m.sum[axis] -= part.sum[axis]
		m.squares[axis] -= part.squares[axis]
	}
	return m
}

// A box is the samples that will share a register.
type box struct {
	moments
	samples []sample
	axis    int   // the channel in which they differ most
	spread  int64 // their squared error in it
}

func newBox(samples []sample, m moments) box {
	b := box{moments: m, samples: samples}
	for axis, sum := range m.sum {
		// This is squares - sum²/weight, arranged not to overflow.
		whole, rest := sum/m.weight, sum%m.weight
		if spread := m.squares[axis] - whole*(sum+rest) - rest*rest/m.weight; spread > b.spread {
			b.axis, b.spread = axis, spread
		}
	}
	return b
}

// split cuts b at its mean. Its spread must be positive, which leaves samples on both sides.
func (b *box) split() (low, high box) {
	samples, axis := b.samples, b.axis
	cut := int(b.sum[axis] / b.weight)
	n := 0
	for i := range samples {
		// Swapping every sample is quicker than a branch that cannot be predicted.
		below := int(uint(int(samples[i].color[axis])-cut-1) >> 31 & 1)
		samples[i], samples[n] = samples[n], samples[i]
		n += below
	}
	smaller, larger := samples[:n], samples[n:]
	if len(smaller) > len(larger) {
		smaller, larger = larger, smaller
	}
	m := measure(smaller)
	return newBox(smaller, m), newBox(larger, b.without(m))
}

// partition divides more than limit samples into limit boxes, by splitting the
// box with the largest error again and again.
func partition(boxes []box, samples []sample, limit int) []box {
	boxes = append(boxes, newBox(samples, measure(samples)))
	var ranks [maxColors]int64 // each box's spread, above its index in the low byte
	for n := 1; n < limit; n++ {
		worst := uint8(slices.Max(ranks[:n]))
		low, high := boxes[worst].split()
		boxes[worst], ranks[worst] = low, low.spread<<8|int64(worst)
		boxes, ranks[n] = append(boxes, high), high.spread<<8|int64(n)
	}
	return boxes
}

// rivalCount is how many of the nearest colours compete for a box's samples.
const rivalCount = 8

// A swatch is a palette entry, unpacked for measuring distances.
type swatch struct{ r, g, b, register int32 }

func newSwatch(p pixel, register int) swatch {
	r, g, b := p.channels()
	return swatch{int32(r), int32(g), int32(b), int32(register)}
}

// rank returns the squared distance to a colour, above the register in the low
// byte, so that the least rank names the nearest register.
func (s *swatch) rank(r, g, b int32) int32 {
	r, g, b = r-s.r, g-s.g, b-s.b
	return (r*r+g*g+b*b)<<8 | s.register
}

func swatches(all *[maxColors]swatch, palette []pixel) []swatch {
	for i, p := range palette {
		all[i] = newSwatch(p, i)
	}
	return all[:len(palette)]
}

func nearest(among []swatch, r, g, b int32) uint8 {
	best := int32(math.MaxInt32)
	for i := range among {
		best = min(best, among[i].rank(r, g, b))
	}
	return uint8(best)
}

// refine appends a colour for each box and gives each sample a register, by one
// round of k-means: a sample takes the nearest of the boxes' means, and a colour
// then moves to the mean of its samples.
func refine(palette []pixel, boxes []box) []pixel {
	for i := range boxes {
		palette = append(palette, boxes[i].mean())
	}
	all := swatches(new([maxColors]swatch), palette)
	var totals [maxColors]total
	for i := range boxes {
		var room [rivalCount]swatch
		rivals := append(room[:0], all[i])
		if len(boxes[i].samples) > rivalCount { // A smaller box gains too little to pay for the search.
			rivals = appendNearest(room[:0], all, all[i])
		}
		for j := range boxes[i].samples {
			s := &boxes[i].samples[j]
			s.register = nearest(rivals, int32(s.color[0]), int32(s.color[1]), int32(s.color[2]))
			totals[s.register].add(s)
		}
	}
	for i := range palette {
		if totals[i].weight > 0 {
			palette[i] = totals[i].mean()
		}
	}
	return palette
}

// appendNearest appends the rivalCount swatches nearest to centre.
func appendNearest(rivals, all []swatch, centre swatch) []swatch {
	var ranks [rivalCount]int32
	for i := range ranks {
		ranks[i] = math.MaxInt32
	}
	for i := range all {
		if rank := all[i].rank(centre.r, centre.g, centre.b); rank < ranks[rivalCount-1] {
			for j, held := range ranks {
				ranks[j], rank = min(held, rank), max(held, rank)
			}
		}
	}
	for _, rank := range ranks[:min(rivalCount, len(all))] {
		rivals = append(rivals, all[uint8(rank)])
	}
	return rivals
}
