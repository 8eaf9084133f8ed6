package cell

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
)

// A Color is the default colour, an entry of the terminal's 256-colour palette, or
// an RGB value. It is reduced to what a terminal can show only when it is written.
type Color uint32

// Default is the zero Color. In a view it takes the parent's colour, and in a Frame
// it is the terminal's own.
const Default Color = 0

// The first sixteen colours of the palette.
const (
	Black Color = 1<<24 + iota
	Red
	Green
	Yellow
	Blue
	Magenta
	Cyan
	White
	BrightBlack
	BrightRed
	BrightGreen
	BrightYellow
	BrightBlue
	BrightMagenta
	BrightCyan
	BrightWhite
)

var colorNames = [16]string{
	"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white",
	"bright-black", "bright-red", "bright-green", "bright-yellow",
	"bright-blue", "bright-magenta", "bright-cyan", "bright-white",
}

// Palette returns the colour at an index of the 256-colour palette.
func Palette(index uint8) Color { return Color(grid.Palette(index)) }

// RGB returns a 24-bit colour.
func RGB(r, g, b uint8) Color { return Color(grid.RGB(r, g, b)) }

// Hex returns the 24-bit colour 0xRRGGBB.
func Hex(rgb uint32) Color { return RGB(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb)) }

// ParseColor reads what [Color.String] writes, in any letter case, and also "#rgb"
// and the indexes "0" to "15".
func ParseColor(s string) (Color, error) {
	name := strings.ToLower(s)
	if name == "default" {
		return Default, nil
	}
	if i := slices.Index(colorNames[:], name); i >= 0 {
		return Palette(uint8(i)), nil
	}
	if i, err := strconv.ParseUint(name, 10, 8); err == nil {
		return Palette(uint8(i)), nil
	}
	if hex, ok := strings.CutPrefix(name, "#"); ok {
		if len(hex) == 3 {
			hex = string([]byte{hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]})
		}
		if rgb, err := strconv.ParseUint(hex, 16, 24); err == nil && len(hex) == 6 {
			return Hex(uint32(rgb)), nil
		}
	}
	return Default, fmt.Errorf("unknown colour %q: want a name such as bright-red, an index up to 255, or #rrggbb", s)
}

// Index returns c's palette index, if it is a palette colour.
func (c Color) Index() (index uint8, ok bool) { return grid.Color(c).Index() }

var xtermColors = [16]uint32{
	0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
	0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
}

// RGB returns c's channels. A palette colour gives xterm's value for it, and
// Default gives black.
func (c Color) RGB() (r, g, b uint8) {
	i, ok := c.Index()
	switch {
	case !ok:
		r, g, b, _ = grid.Color(c).RGB()
		return r, g, b
	case i < 16:
		return Hex(xtermColors[i]).RGB()
	}
	return grid.Extended(i)
}

// Blend returns the RGB colour that lies a share of the way, from 0 to 1, from c to another.
func (c Color) Blend(to Color, share float64) Color {
	parts := int(math.Round(min(max(share, 0), 1) * 1000)) // whole numbers give the same colour on every CPU
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(1000-parts) + int(b)*parts + 500) / 1000) }
	r, g, b := c.RGB()
	toR, toG, toB := to.RGB()
	return RGB(mix(r, toR), mix(g, toG), mix(b, toB))
}

// String returns "default", a name such as "bright-red", a palette index from "16"
// to "255", or "#rrggbb".
func (c Color) String() string {
	i, ok := c.Index()
	switch {
	case c == Default:
		return "default"
	case !ok:
		r, g, b := c.RGB()
		return fmt.Sprintf("#%02x%02x%02x", r, g, b)
	case i < 16:
		return colorNames[i]
	}
	return strconv.Itoa(int(i))
}

// MarshalText implements encoding.TextMarshaler with [Color.String].
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler with [ParseColor].
func (c *Color) UnmarshalText(text []byte) error {
	color, err := ParseColor(strings.TrimSpace(string(text)))
	if err == nil {
		*c = color
	}
	return err
}
