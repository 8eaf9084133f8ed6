// Package paint holds what every picture of a frame shares: colours, sizes and the characters that are
// drawn without a font. It also writes frames as HTML, so that reports link no font library.
package paint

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

// FontSize is the size of text, in pixels.
const FontSize = 16

// A Ground is the background of the terminal that a picture shows. The zero Ground is dark.
type Ground cell.Color

// Bg returns the background of a cell that sets none.
func (g Ground) Bg() cell.Color { return cmp.Or(cell.Color(g), cell.Hex(0x14161b)) }

// Fg returns the colour of text that sets none.
func (g Ground) Fg() cell.Color {
	if grid.IsLight(g.Bg().RGB()) {
		return cell.Hex(0x1a1a1a)
	}
	return cell.Hex(0xe5e5e5)
}

// RGBA returns a colour in xterm's palette.
func RGBA(c cell.Color) color.RGBA {
	r, g, b := c.RGB()
	return color.RGBA{r, g, b, 0xff}
}

// Colors returns the colours that a style comes to, once reverse, dim and hidden are applied.
func (g Ground) Colors(s cell.Style) (fg, bg, underline color.RGBA) {
	fg, bg = RGBA(cmp.Or(s.Fg, g.Fg())), RGBA(cmp.Or(s.Bg, g.Bg()))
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
		return fg, bg, RGBA(s.UnderlineColor)
	}
	return fg, bg, fg
}

// Pixels returns the place in a picture of a rectangle of cells.
func Pixels(cells image.Rectangle) image.Rectangle {
	return Rescale(cells, image.Pt(1, 1))
}

// Rescale returns the place in a picture of a rectangle on a screen with cells of another size.
func Rescale(r image.Rectangle, cellSize image.Point) image.Rectangle {
	x := func(n int) int { return (n*CellWidth + cellSize.X - 1) / cellSize.X }
	y := func(n int) int { return (n*CellHeight + cellSize.Y - 1) / cellSize.Y }
	return image.Rect(x(r.Min.X), y(r.Min.Y), x(r.Max.X), y(r.Max.Y))
}

// CursorRect returns the pixels that the cursor inverts, which are none if it is hidden.
func CursorRect(frame cell.Frame) image.Rectangle {
	c := frame.Cursor()
	if !c.Visible || !frame.Bounds().Contains(c.Col, c.Row) {
		return image.Rectangle{}
	}
	area := Pixels(image.Rect(c.Col, c.Row, c.Col+max(frame.Cell(c.Col, c.Row).Width, 1), c.Row+1))
	switch c.Shape {
	case cell.CursorUnderline, cell.CursorBlinkingUnderline:
		area.Min.Y = area.Max.Y - 2
	case cell.CursorBar, cell.CursorBlinkingBar:
		area.Max.X = area.Min.X + 2
	}
	return area
}
