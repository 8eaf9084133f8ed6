// Package picture draws frames, images included, as PNG and as self-contained HTML.
//
// Both show light text on a dark background with xterm's palette. Box drawing, blocks and braille
// are drawn rather than taken from a font, so that they join up.
package picture

import (
	"cmp"
	"image"
	"image/color"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// The size of a cell in a picture, in pixels.
const (
	CellWidth  = grid.CellWidth
	CellHeight = grid.CellHeight
)

var (
	defaultFg = cell.Hex(0xe5e5e5)
	defaultBg = cell.Hex(0x14161b)
)

func rgba(c cell.Color) color.RGBA {
	r, g, b := c.RGB()
	return color.RGBA{r, g, b, 0xff}
}

// colors returns the colours that a style comes to, once reverse, dim and hidden are applied.
func colors(s cell.Style) (fg, bg, underline color.RGBA) {
	fg, bg = rgba(cmp.Or(s.Fg, defaultFg)), rgba(cmp.Or(s.Bg, defaultBg))
	if s.Reverse {
		fg, bg = bg, fg
	}
	if s.Dim {
		fade := func(a, b uint8) uint8 { return uint8((3*int(a) + 2*int(b)) / 5) }
		fg = color.RGBA{fade(fg.R, bg.R), fade(fg.G, bg.G), fade(fg.B, bg.B), 0xff}
	}
	switch {
	case s.Hidden:
		return bg, bg, bg
	case s.UnderlineColor != cell.Default:
		return fg, bg, rgba(s.UnderlineColor)
	}
	return fg, bg, fg
}

// pixels returns the place in a picture of a rectangle of cells.
func pixels(cells image.Rectangle) image.Rectangle {
	return rescale(cells, image.Pt(1, 1))
}

// rescale returns the place in a picture of a rectangle on a screen with cells of another size.
func rescale(r image.Rectangle, cellSize image.Point) image.Rectangle {
	x := func(n int) int { return (n*CellWidth + cellSize.X - 1) / cellSize.X }
	y := func(n int) int { return (n*CellHeight + cellSize.Y - 1) / cellSize.Y }
	return image.Rect(x(r.Min.X), y(r.Min.Y), x(r.Max.X), y(r.Max.Y))
}

// cursorRect returns the pixels that the cursor inverts, which are none if it is hidden.
func cursorRect(frame cell.Frame) image.Rectangle {
	c := frame.Cursor()
	if !c.Visible || !frame.Bounds().Contains(c.Col, c.Row) {
		return image.Rectangle{}
	}
	area := pixels(image.Rect(c.Col, c.Row, c.Col+max(frame.Cell(c.Col, c.Row).Width, 1), c.Row+1))
	switch c.Shape {
	case cell.CursorUnderline, cell.CursorBlinkingUnderline:
		area.Min.Y = area.Max.Y - 2
	case cell.CursorBar, cell.CursorBlinkingBar:
		area.Max.X = area.Min.X + 2
	}
	return area
}
