package grid

import (
	"cmp"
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
			return dither256(p.R, p.G, p.B, col, y)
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

// dither256 returns one of four palette entries whose mean is near a colour, by the pixel's place in a
// square of four. The single nearest entry to a dark or dull colour is a grey, since the cube is coarse
// and the ramp is fine. A fixed pattern keeps the still parts of an animation still.
func dither256(r, g, b uint8, x, y int) Color {
	type entry struct {
		color Color
		light int
	}
	var mix [4]entry
	var owed [3]int
	for i := range mix {
		level := func(channel uint8, owed int) uint8 { return uint8(min(max(int(channel)+owed, 0), 0xff)) }
		color := RGB(level(r, owed[0]), level(g, owed[1]), level(b, owed[2])).to256()
		index, _ := color.Index()
		r2, g2, b2 := Extended(index)
		owed = [3]int{owed[0] + int(r) - int(r2), owed[1] + int(g) - int(g2), owed[2] + int(b) - int(b2)}
		mix[i] = entry{color, 3*int(r2) + 6*int(g2) + int(b2)}
	}
	slices.SortFunc(mix[:], func(a, b entry) int { return cmp.Compare(a.light, b.light) })
	return mix[[2][2]int{{0, 2}, {3, 1}}[y%2][x%2]].color
}
