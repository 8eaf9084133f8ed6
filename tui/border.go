package tui

import (
	"fmt"
	"slices"
	"strings"
)

// A Border is the characters that frame a box, each one column wide. A side that is zero
// is left out and takes no room.
type Border struct {
	Top, Bottom, Left, Right                   rune
	TopLeft, TopRight, BottomLeft, BottomRight rune
}

// The usual borders.
var (
	NoBorder      = Border{}
	RoundedBorder = Border{'─', '─', '│', '│', '╭', '╮', '╰', '╯'}
	SquareBorder  = Border{'─', '─', '│', '│', '┌', '┐', '└', '┘'}
	ThickBorder   = Border{'━', '━', '┃', '┃', '┏', '┓', '┗', '┛'}
	DoubleBorder  = Border{'═', '═', '║', '║', '╔', '╗', '╚', '╝'}
	ASCIIBorder   = Border{'-', '-', '|', '|', '+', '+', '+', '+'}
)

// whole returns b if it has every side, and otherwise other.
func (b Border) whole(other Border) Border {
	if b.insets() == other.insets() {
		return b
	}
	return other
}

// MarshalText implements encoding.TextMarshaler with the characters in the order of the fields.
func (b Border) MarshalText() ([]byte, error) {
	if b == NoBorder {
		return nil, nil
	}
	chars := string([]rune{b.Top, b.Bottom, b.Left, b.Right, b.TopLeft, b.TopRight, b.BottomLeft, b.BottomRight})
	return []byte(strings.ReplaceAll(chars, "\x00", " ")), nil
}

// UnmarshalText implements encoding.TextUnmarshaler. It takes rounded, square, thick, double or
// ascii, or eight characters in the order of the fields.
func (b *Border) UnmarshalText(text []byte) error {
	border, ok := map[string]Border{
		"": NoBorder, "rounded": RoundedBorder, "square": SquareBorder, "thick": ThickBorder, "double": DoubleBorder, "ascii": ASCIIBorder,
	}[strings.ToLower(string(text))]
	if c := []rune(string(text)); !ok {
		if len(c) != 8 || slices.ContainsFunc(c, func(char rune) bool { return !isNarrow(char) }) {
			return fmt.Errorf("border %q: want rounded, square, thick, double, ascii, or eight characters as in %q", text, "──││╭╮╰╯")
		}
		border = Border{c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]}
	}
	*b = border
	return nil
}

func (b *Border) insets() insets {
	if b == nil {
		return insets{}
	}
	width := func(side rune) int32 {
		if side == 0 {
			return 0
		}
		return 1
	}
	return insets{width(b.Top), width(b.Right), width(b.Bottom), width(b.Left)}
}

// draw frames the canvas. styles are for the top, right, bottom and left; corners go with
// the top and bottom.
func (b *Border) draw(c *Canvas, styles *[4]Style) {
	w, h := c.rect.Width, c.rect.Height
	side := func(area Rect, char rune, style *Style) {
		switch {
		case char == 0:
		case isNarrow(char):
			c.fill(area, c.penFor(style).Narrow(char))
		default:
			c.fill(area, c.penFor(style).Blank())
		}
	}
	edge := func(row int, left, middle, right rune, style *Style) {
		if middle == 0 {
			return
		}
		side(Rect{Row: row, Width: w, Height: 1}, middle, style)
		if b.Right != 0 {
			side(Rect{Col: w - 1, Row: row, Width: 1, Height: 1}, right, style)
		}
		if b.Left != 0 {
			side(Rect{Row: row, Width: 1, Height: 1}, left, style)
		}
	}
	side(Rect{Col: w - 1, Width: 1, Height: h}, b.Right, &styles[1])
	side(Rect{Width: 1, Height: h}, b.Left, &styles[3])
	edge(h-1, b.BottomLeft, b.Bottom, b.BottomRight, &styles[2])
	edge(0, b.TopLeft, b.Top, b.TopRight, &styles[0])
}

// insets are the cells taken from each side of a rectangle.
type insets struct{ top, right, bottom, left int32 }

// sides spreads one to four values over the top, right, bottom and left, as CSS does.
func sides[T any](method string, values []T) [4]T {
	switch len(values) {
	case 1:
		return [4]T{values[0], values[0], values[0], values[0]}
	case 2:
		return [4]T{values[0], values[1], values[0], values[1]}
	case 3:
		return [4]T{values[0], values[1], values[2], values[1]}
	case 4:
		return [4]T(values)
	}
	panic("tui: " + method + " takes one to four values")
}

func newInsets(method string, cells []int) insets {
	all := sides(method, cells)
	side := func(i int) int32 { return bounded(all[i], Unbounded/2) }
	return insets{side(0), side(1), side(2), side(3)}
}

func (in insets) plus(other insets) insets {
	return insets{in.top + other.top, in.right + other.right, in.bottom + other.bottom, in.left + other.left}
}

func (in insets) cols() int { return int(in.left + in.right) }
func (in insets) rows() int { return int(in.top + in.bottom) }

// inside returns what is left of r.
func (in insets) inside(r Rect) Rect {
	return Rect{
		Col: r.Col + min(int(in.left), r.Width), Row: r.Row + min(int(in.top), r.Height),
		Width: max(r.Width-in.cols(), 0), Height: max(r.Height-in.rows(), 0),
	}
}
