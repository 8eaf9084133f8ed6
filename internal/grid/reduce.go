package grid

// Depth is how many colours a terminal has. It is numbered as tui.ColorDepth is.
type Depth uint8

// The depths.
const (
	NoColor Depth = iota
	Colors16
	Colors256
	TrueColor
)

// Reduce returns p as it is written to a terminal of the given depth.
func (p Pen) Reduce(depth Depth) Pen {
	switch depth {
	case NoColor:
		return p.WithFg(0).WithBg(0).WithUnderlineColor(0)
	case Colors16:
		// An underline colour has no short form, and such terminals misread the long one.
		return p.WithFg(p.Fg().to16()).WithBg(p.Bg().to16()).WithUnderlineColor(0)
	case Colors256:
		return p.WithFg(p.Fg().to256()).WithBg(p.Bg().to256()).WithUnderlineColor(p.UnderlineColor().to256())
	}
	return p
}

// Extended returns the channels of a palette entry from 16 up: the colour cube and the grey ramp.
func Extended(index uint8) (r, g, b uint8) {
	if index < 232 {
		index -= 16
		return cubeLevels[index/36], cubeLevels[index/6%6], cubeLevels[index%6]
	}
	gray := 8 + 10*(index-232)
	return gray, gray, gray
}

var cubeLevels = [6]uint8{0, 95, 135, 175, 215, 255}

// to256 returns the nearest entry of the colour cube and the grey ramp. The first sixteen
// are left out, since users choose those.
func (c Color) to256() Color {
	r, g, b, ok := c.RGB()
	if !ok {
		return c
	}
	distance := func(r2, g2, b2 uint8) int {
		dr, dg, db := int(r)-int(r2), int(g)-int(g2), int(b)-int(b2)
		return dr*dr + dg*dg + db*db
	}
	ri, gi, bi := cubeStep(r), cubeStep(g), cubeStep(b)
	step := uint8(min(max(int(r)+int(g)+int(b)-9, 0)/30, 23))
	if gray := 8 + 10*step; distance(gray, gray, gray) < distance(cubeLevels[ri], cubeLevels[gi], cubeLevels[bi]) {
		return Palette(232 + step)
	}
	return Palette(16 + 36*ri + 6*gi + bi)
}

func cubeStep(v uint8) uint8 {
	if v < 48 {
		return 0
	}
	return max((v-35)/40, 1)
}

// to16 goes by hue, since the nearest of sixteen colours to most pastels is a grey.
func (c Color) to16() Color {
	const black, white, bright = 0, 7, 8
	r, g, b, _ := c.RGB()
	if index, ok := c.Index(); c == 0 || ok && index < 16 {
		return c
	} else if ok {
		r, g, b = Extended(index)
	}
	lo, hi := int(min(r, g, b)), int(max(r, g, b))
	mid := (lo + hi) / 2
	if hi-lo < 48 {
		switch {
		case mid < 64:
			return Palette(black)
		case mid < 178:
			return Palette(bright + black)
		case mid < 242:
			return Palette(white)
		}
		return Palette(bright + white)
	}
	var index uint8
	for bit, channel := range [3]uint8{r, g, b} {
		if int(channel) > mid {
			index |= 1 << bit
		}
	}
	if hi > 238 {
		index += bright
	}
	return Palette(index)
}
