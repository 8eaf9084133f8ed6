package ansi

import (
	"math/bits"

	"github.com/flipbook/flipbook/internal/grid"
)

// IsSGR reports whether the CSI that p has just read sets the style.
func (p *Parser) IsSGR() bool { return p.Final == 'm' && p.Prefix|p.Intermediate == 0 }

// The attributes that SGR n turns on and SGR 20+n turns off.
var (
	attrsOn  = [10]grid.Attrs{1: grid.Bold, 2: grid.Dim, 3: grid.Italic, 5: grid.Blink, 6: grid.Blink, 7: grid.Reverse, 8: grid.Hidden, 9: grid.Strike}
	attrsOff = [10]grid.Attrs{2: grid.Bold | grid.Dim, 3: grid.Italic, 5: grid.Blink, 7: grid.Reverse, 8: grid.Hidden, 9: grid.Strike}
)

const (
	singleUnderline grid.Underline = 1
	doubleUnderline grid.Underline = 2
	lastUnderline   grid.Underline = 5
)

// ApplySGR returns pen as changed by an SGR. It skips what it does not know, and
// leaves the link alone.
func ApplySGR(pen grid.Pen, params *Params) grid.Pen {
	values := params.values[:max(params.n, 1)]
	for i := 0; i < len(values); {
		code := values[i]
		i++
		subs := bits.TrailingZeros64(^(params.colons >> i))
		switch {
		case code == 38 || code == 48 || code == 58:
			var c grid.Color
			if subs > 0 {
				c = colonColor(values[i : i+subs])
			} else {
				c, subs = extendedColor(values[i:])
			}
			switch {
			case c == 0:
			case code == 38:
				pen = pen.WithFg(c)
			case code == 48:
				pen = pen.WithBg(c)
			default:
				pen = pen.WithUnderlineColor(c)
			}
		case subs > 0:
			if code == 4 && values[i] <= int32(lastUnderline) {
				pen = pen.WithUnderline(grid.Underline(values[i]))
			}
		case code == 0:
			pen = grid.Pen{}.WithLink(pen.Link())
		case code >= 30 && code <= 37:
			pen = pen.WithFg(grid.Palette(uint8(code - 30)))
		case code >= 40 && code <= 47:
			pen = pen.WithBg(grid.Palette(uint8(code - 40)))
		case code >= 90 && code <= 97:
			pen = pen.WithFg(grid.Palette(uint8(code - 90 + 8)))
		case code >= 100 && code <= 107:
			pen = pen.WithBg(grid.Palette(uint8(code - 100 + 8)))
		case code == 39:
			pen = pen.WithFg(0)
		case code == 49:
			pen = pen.WithBg(0)
		case code == 59:
			pen = pen.WithUnderlineColor(0)
		case code == 4:
			pen = pen.WithUnderline(singleUnderline)
		case code == 21:
			pen = pen.WithUnderline(doubleUnderline)
		case code == 24:
			pen = pen.WithUnderline(0)
		case code < 10:
			pen = pen.WithAttrs(pen.Attrs() | attrsOn[code])
		case code > 20 && code < 30:
			pen = pen.WithAttrs(pen.Attrs() &^ attrsOff[code-20])
		}
		i += subs
	}
	return pen
}

// extendedColor reads 5;n or 2;r;g;b, and returns the colour, which is zero if it
// is malformed, and how many values belong to it.
func extendedColor(v []int32) (c grid.Color, used int) {
	switch {
	case len(v) >= 4 && v[0] == 2:
		return rgb(v[1], v[2], v[3]), 4
	case len(v) >= 2 && v[0] == 5:
		if v[1] <= 255 {
			c = grid.Palette(uint8(v[1]))
		}
		return c, 2
	case len(v) > 0 && v[0] == 2:
		return 0, len(v)
	}
	return 0, 1
}

// colonColor also takes 2:space:r:g:b, the form in the standard.
func colonColor(v []int32) grid.Color {
	if len(v) >= 5 && v[0] == 2 {
		return rgb(v[2], v[3], v[4])
	}
	c, _ := extendedColor(v)
	return c
}

func rgb(r, g, b int32) grid.Color {
	if r|g|b > 255 {
		return 0
	}
	return grid.RGB(uint8(r), uint8(g), uint8(b))
}
