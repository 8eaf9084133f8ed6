package sixelcodec

// A pixel is red, green, blue and alpha from the low byte up, as an image.RGBA
// holds them. Sixel has no translucency, so it is opaque or zero.
type pixel uint32

const opaque pixel = 0xff << 24

func rgb(r, g, b int) pixel { return pixel(r) | pixel(g)<<8 | pixel(b)<<16 | opaque }

func (p pixel) channels() (r, g, b int) {
	return int(p & 0xff), int(p >> 8 & 0xff), int(p >> 16 & 0xff)
}

func toPercent(level int) int   { return (level*100 + 127) / 255 }
func fromPercent(share int) int { return (min(share, 100)*255 + 50) / 100 }

func percentRGB(r, g, b int) pixel { return rgb(fromPercent(r), fromPercent(g), fromPercent(b)) }

// hls converts DEC's hue, lightness and saturation, where hue 0 is blue, 120
// red and 240 green.
func hls(hue, lightness, saturation int) pixel {
	lightness, saturation = min(lightness, 100), min(saturation, 100)
	swing := saturation * min(lightness, 100-lightness)
	channel := func(peak int) int {
		// A channel is full within 60° of its peak, and falls to nothing at 120°.
		away := (hue + 360 - peak) % 360
		ramp := max(-30, min(30, 90-min(away, 360-away)))
		const whole = 100 * 100 * 30
		return ((lightness*100*30+swing*ramp)*255 + whole/2) / whole
	}
	return rgb(channel(120), channel(240), channel(0))
}

// vt340 is what the first registers hold until an image defines them.
var vt340 = [...]pixel{
	percentRGB(0, 0, 0), percentRGB(20, 20, 80), percentRGB(80, 13, 13), percentRGB(20, 80, 20),
	percentRGB(80, 20, 80), percentRGB(20, 80, 80), percentRGB(80, 80, 20), percentRGB(53, 53, 53),
	percentRGB(26, 26, 26), percentRGB(33, 33, 60), percentRGB(60, 26, 26), percentRGB(33, 60, 33),
	percentRGB(60, 33, 60), percentRGB(33, 60, 60), percentRGB(60, 60, 33), percentRGB(80, 80, 80),
}

// defaultColor returns what a register holds until an image defines it. No
// standard goes past the VT340's, so the rest are libsixel's: a colour cube,
// greys, and then white.
func defaultColor(register int) pixel {
	const cubeStart, grayStart = len(vt340), len(vt340) + 6*6*6
	switch {
	case register < cubeStart:
		return vt340[register]
	case register < grayStart:
		i := register - cubeStart
		return rgb(i/36*51, i/6%6*51, i%6*51)
	}
	level := min(0xff, (register-grayStart)*11)
	return rgb(level, level, level)
}
