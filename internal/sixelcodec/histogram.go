package sixelcodec

// percents and levels are toPercent and fromPercent as tables.
var percents, levels = func() (percents, levels [256]uint8) {
	for i := range percents {
		percents[i], levels[i] = uint8(toPercent(i)), uint8(fromPercent(i))
	}
	return percents, levels
}()

// steps is how many percentages a channel can take.
const steps = 101

// A cube holds a number for each colour that Sixel can name. It is stored as
// lines along the blue axis, each made when first used, so that a small image
// does not pay for a million colours.
type cube struct {
	ordinals [steps * steps]uint16 // by red and green; zero until the line is made
	lines    []uint16              // the inverse of ordinals
	values   []uint32              // the lines, end to end
}

func (c *cube) reset() {
	for _, line := range c.lines {
		c.ordinals[line] = 0
	}
	c.lines, c.values = c.lines[:0], c.values[:0]
}

func lineOf(p pixel) int { return int(percents[uint8(p)])*steps + int(percents[uint8(p>>8)]) }

// index returns p's place in c.values, which is negative until its line is made.
func (c *cube) index(p pixel) int {
	return (int(c.ordinals[lineOf(p)])-1)*steps + int(percents[uint8(p>>16)])
}

// extend makes p's line, and returns p's place in c.values.
func (c *cube) extend(p pixel) int {
	c.lines = append(c.lines, uint16(lineOf(p)))
	c.values = append(c.values, make([]uint32, steps)...)
	c.ordinals[lineOf(p)] = uint16(len(c.lines))
	return c.index(p)
}

// A sample stands for the pixels of one colour, or of a block of close colours.
type sample struct {
	color    [3]uint8
	register uint8
	weight   uint32 // how many there are
	index    uint32 // its place in the cube
}

func (s *sample) pixel() pixel { return rgb(int(s.color[0]), int(s.color[1]), int(s.color[2])) }

// histogram counts the opaque pixels, and appends a sample for each colour.
func (c *cube) histogram(samples []sample, pixels []pixel) []sample {
	c.reset()
	for _, p := range pixels {
		if p == 0 {
			continue
		}
		i := c.index(p)
		if i < 0 {
			i = c.extend(p)
		}
		c.values[i]++
	}
	for i, line := range c.lines {
		weights := (*[steps]uint32)(c.values[i*steps:])
		// Listing the blues in use first saves a branch that cannot be predicted.
		var blues [128]uint8
		n := uint(0)
		for blue, weight := range weights {
			blues[n%128] = uint8(blue)
			n += uint(-weight >> 31)
		}
		r, g := levels[line/steps], levels[line%steps]
		for _, blue := range blues[:n] {
			samples = append(samples, sample{})
			s := &samples[len(samples)-1]
			s.color[0], s.color[1], s.color[2] = r, g, levels[blue]
			s.weight, s.index = weights[blue], uint32(i*steps+int(blue))
		}
	}
	return samples
}

// A merger groups samples into blocks of close colours. An image with very many
// colours loses far more to its palette than to that, and is clustered much sooner.
type merger struct {
	cube   cube // each block's ordinal
	places []uint32
	totals []total
	blocks []sample
}

// merge returns a sample for each block, 2^shift levels a side, that holds any.
func (m *merger) merge(samples []sample, shift int) []sample {
	m.cube.reset()
	m.places = resized(m.places, len(samples))
	totals, blocks := m.totals[:0], m.blocks[:0]
	corner := 0x010101 * (0xff << shift & pixel(0xff))
	for j := range samples {
		s := &samples[j]
		key := s.pixel() & corner
		i := m.cube.index(key)
		if i < 0 {
			i = m.cube.extend(key)
		}
		if m.cube.values[i] == 0 {
			totals, blocks = append(totals, total{}), append(blocks, sample{index: uint32(i)})
			m.cube.values[i] = uint32(len(totals))
		}
		totals[m.cube.values[i]-1].add(s)
		m.places[j] = uint32(i)
	}
	for i := range totals {
		t := &totals[i]
		blocks[i].weight = uint32(t.weight)
		for axis, sum := range t.sum {
			blocks[i].color[axis] = uint8((sum + t.weight/2) / t.weight)
		}
	}
	m.totals, m.blocks = totals, blocks
	return blocks
}

// share gives each of the merged samples its block's register.
func (m *merger) share(samples []sample) {
	for _, block := range m.blocks {
		m.cube.values[block.index] = uint32(block.register)
	}
	for j, place := range m.places {
		samples[j].register = uint8(m.cube.values[place])
	}
}
