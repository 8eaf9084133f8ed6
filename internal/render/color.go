package render

import (
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// Reduce returns pen as it is written to a terminal with the given colour depth.
func Reduce(pen grid.Pen, depth tui.ColorDepth) grid.Pen {
	switch depth {
	case tui.NoColor:
		return pen.WithFg(0).WithBg(0).WithUnderlineColor(0)
	case tui.Colors16:
		// An underline colour has no short form, and such terminals misread the long one.
		return pen.WithFg(to16(pen.Fg())).WithBg(to16(pen.Bg())).WithUnderlineColor(0)
	case tui.Colors256:
		return pen.WithFg(to256(pen.Fg())).WithBg(to256(pen.Bg())).WithUnderlineColor(to256(pen.UnderlineColor()))
	}
	return pen
}

// to256 returns the nearest entry of the colour cube and the grey ramp. The first sixteen
// are left out, since users choose those.
func to256(c grid.Color) grid.Color {
	r, g, b, ok := c.RGB()
	if !ok {
		return c
	}
	distance := func(r2, g2, b2 int) int {
		dr, dg, db := int(r)-r2, int(g)-g2, int(b)-b2
		return dr*dr + dg*dg + db*db
	}
	ri, gi, bi := cubeStep(r), cubeStep(g), cubeStep(b)
	step := min(max(int(r)+int(g)+int(b)-9, 0)/30, 23)
	if gray := 8 + 10*step; distance(gray, gray, gray) < distance(cubeLevels[ri], cubeLevels[gi], cubeLevels[bi]) {
		return grid.Palette(uint8(232 + step))
	}
	return grid.Palette(16 + 36*ri + 6*gi + bi)
}

var cubeLevels = [6]int{0, 95, 135, 175, 215, 255}

func cubeStep(v uint8) uint8 {
	if v < 48 {
		return 0
	}
	return max((v-35)/40, 1)
}

// to16 goes by hue, since the nearest of sixteen colours to most pastels is a grey.
func to16(c grid.Color) grid.Color {
	if index, ok := c.Index(); c == 0 || ok && index < 16 {
		return c
	}
	r, g, b := cell.Color(c).RGB()
	lo, hi := int(min(r, g, b)), int(max(r, g, b))
	mid := (lo + hi) / 2
	if hi-lo < 48 {
		switch {
		case mid < 64:
			return grid.Color(cell.Black)
		case mid < 178:
			return grid.Color(cell.BrightBlack)
		case mid < 242:
			return grid.Color(cell.White)
		}
		return grid.Color(cell.BrightWhite)
	}
	var index uint8
	for bit, channel := range [3]uint8{r, g, b} {
		if int(channel) > mid {
			index |= 1 << bit
		}
	}
	if hi > 238 {
		index += 8
	}
	return grid.Palette(index)
}
