package grid

import (
	"math"
	"slices"
)

// HalfBlock returns the text that stands for a tile on a terminal of the given depth: two pixels, one
// above the other. The image must have Halves.
func (m *Image) HalfBlock(col, row int, depth Depth) Cell {
	halves := m.Halves()
	colorAt := func(y int) Color {
		switch p := halves.NRGBAAt(col, y); {
		case p.A < 0x80:
			return 0
		case depth == Colors256:
			return pictureTo256(p.R, p.G, p.B)
		default:
			return RGB(p.R, p.G, p.B)
		}
	}
	behind := m.Blank().Pen()
	switch upper, lower := colorAt(2*row), colorAt(2*row+1); {
	case upper != 0 && lower != 0:
		return behind.WithFg(upper).WithBg(lower).Narrow('▀')
	case upper != 0:
		return behind.WithFg(upper).Narrow('▀')
	case lower != 0:
		return behind.WithFg(lower).Narrow('▄')
	}
	return behind.Blank()
}

// WithHalfBlocks returns s with half blocks in place of its image cells. It shares the other rows with s.
func (s *Screen) WithHalfBlocks(depth Depth) *Screen {
	if !s.Refs.HasImages() {
		return s
	}
	out := *s
	out.Rows = slices.Clone(s.Rows)
	for y, row := range s.Rows {
		if !slices.ContainsFunc(row, Cell.IsImage) {
			continue
		}
		out.Rows[y] = slices.Clone(row)
		for x, c := range row {
			if id, col, row := c.Tile(); c.IsImage() {
				out.Rows[y][x] = s.Refs.Image(id).HalfBlock(col, row, depth)
			}
		}
	}
	return &out
}

// pictureTo256 returns the palette entry that stands best for a pixel. By plain distance that is a grey
// for most dark or dull colours, since the cube is coarse and the ramp is fine. So a wrong hue or lost
// colour counts four times as much as a wrong lightness or added colour. Dithering would not help, with
// pixels this large.
func pictureTo256(r, g, b uint8) Color {
	want := toneOf(r, g, b)
	best, least := uint8(0), math.MaxInt
	try := func(index uint8) {
		have := toneOf(Extended(index))
		light, blue, red, added := want.light-have.light, want.blue-have.blue, want.red-have.red, max(have.chroma-want.chroma, 0)
		if distance := light*light + 4*(blue*blue+red*red) - 3*added*added; distance < least {
			best, least = index, distance
		}
	}
	try(232 + uint8(min(max(want.light/toneScale-3, 0)/10, 23)))
	below := func(level uint8) uint8 { return min((max(level, 55)-55)/40, 4) }
	corner := 16 + 36*below(r) + 6*below(g) + below(b)
	for _, step := range [...]uint8{0, 1, 6, 7, 36, 37, 42, 43} { // the corners of the cube's cell around it
		try(corner + step)
	}
	return Palette(best)
}

// A tone is a colour as its lightness, its two differences from grey, and their length. They are whole
// numbers, toneScale to a level, so that every CPU picks the same entry.
type tone struct{ light, blue, red, chroma int }

const toneScale = 20

func toneOf(r, g, b uint8) tone {
	light := 6*int(r) + 12*int(g) + 2*int(b)
	blue, red := (toneScale*int(b)-light)*14/20, (toneScale*int(r)-light)*17/20
	return tone{light, blue, red, int(math.Sqrt(float64(blue*blue + red*red)))}
}
