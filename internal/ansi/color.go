package ansi

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
)

// ParseColor reads a colour as X11 spells it in an OSC: rgb:r/g/b, rgba:r/g/b/a or
// #rgb, with one to four hex digits a channel.
func ParseColor(spec string) (c grid.Color, ok bool) {
	space, channels, _ := strings.Cut(spec, ":")
	parts := strings.SplitN(channels, "/", 5)
	digits, hash := strings.CutPrefix(spec, "#")
	if n := len(digits) / 3; hash && len(digits)%3 == 0 {
		parts = []string{digits[:n], digits[n : 2*n], digits[2*n:]}
	} else if space != "rgb" && space != "rgba" || len(parts) != len(space) {
		return 0, false
	}
	var rgb [3]uint8
	for i, part := range parts[:3] {
		value, err := strconv.ParseUint(part, 16, 16)
		if err != nil || len(part) > 4 {
			return 0, false
		}
		if bits := 4 * len(part); hash { // the digits are the top bits
			rgb[i] = uint8(value << 8 >> bits)
		} else {
			full := uint64(1)<<bits - 1
			rgb[i] = uint8((value*255 + full/2) / full)
		}
	}
	return grid.RGB(rgb[0], rgb[1], rgb[2]), true
}

// FormatColor spells an RGB colour as xterm reports it.
func FormatColor(c grid.Color) string {
	r, g, b, _ := c.RGB()
	return fmt.Sprintf("rgb:%02x%02[1]x/%02x%02[2]x/%02x%02[3]x", r, g, b)
}
