package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"golang.org/x/image/draw"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// MaxCells is the number of cells in the largest frame that [Image] draws, which takes 200 MiB.
const MaxCells = 1 << 18

// PNG writes what [Image] draws to w. It returns Image's errors, having written nothing, or w's.
func PNG(w io.Writer, frame cell.Frame) error {
	img, err := Image(frame)
	if err != nil {
		return err
	}
	return png.Encode(w, img)
}

// Image draws a frame in Go Mono, which has the Latin, Greek and Cyrillic scripts. A character that it
// lacks, such as an emoji, is shown as its code point in a box. Image returns an error if the frame has
// no cells or more than [MaxCells].
func Image(frame cell.Frame) (*image.RGBA, error) {
	if cells := frame.Width() * frame.Height(); cells == 0 || cells > MaxCells {
		return nil, fmt.Errorf("picture: a frame of %dx%d cannot be drawn: it must have from 1 to %d cells", frame.Width(), frame.Height(), MaxCells)
	}
	glyphs, err := newTypesetter()
	if err != nil {
		return nil, fmt.Errorf("picture: loading the font: %w", err)
	}
	dst := image.NewRGBA(pixels(image.Rect(0, 0, frame.Width(), frame.Height())))
	for row := range frame.Height() {
		for col := range frame.Width() {
			if c := frame.Cell(col, row); c.Width > 0 {
				drawCell(dst, pixels(image.Rect(col, row, col+c.Width, row+1)), c, glyphs)
			}
		}
	}
	for _, p := range grid.Snapshot(frame).Screen().Placements() {
		drawPlacement(dst, &p)
	}
	invert(dst, cursorRect(frame))
	return dst, nil
}

func paint(dst *image.RGBA, area image.Rectangle, c color.RGBA) {
	draw.Draw(dst, area, image.NewUniform(c), image.Point{}, draw.Src)
}

func drawCell(dst *image.RGBA, area image.Rectangle, c cell.Cell, glyphs *typesetter) {
	fg, bg, underline := colors(c.Style)
	paint(dst, area, bg)
	if c.Text != " " {
		draw.DrawMask(dst, area, image.NewUniform(fg), image.Point{}, glyphs.mask(c), image.Point{}, draw.Over)
	}
	for x := area.Min.X; x < area.Max.X; x++ {
		if c.Style.Strike {
			dst.SetRGBA(x, area.Min.Y+CellHeight/2, fg)
		}
		for y, rows := area.Min.Y+baseline+1, underlineRows(c.Style.Underline, x); rows != 0; y, rows = y+1, rows>>1 {
			if rows&1 != 0 {
				dst.SetRGBA(x, y, underline)
			}
		}
	}
}

// underlineRows returns which of the rows of pixels below the baseline an underline paints at x.
func underlineRows(u cell.Underline, x int) byte {
	switch {
	case u == cell.UnderlineDouble:
		return 0b101
	case u == cell.UnderlineCurly:
		return [...]byte{0b001, 0b001, 0b010, 0b100, 0b010}[x%5]
	case u == cell.UnderlineSingle, u == cell.UnderlineDotted && x%2 == 0, u == cell.UnderlineDashed && x%5 < 3:
		return 0b010
	}
	return 0
}

func drawPlacement(dst *image.RGBA, p *grid.Placement) {
	src := p.Pixels()
	area := rescale(src.Rect, p.Image.CellSize).Add(pixels(p.Bounds).Min)
	if area.Size() != src.Rect.Size() {
		scaled := image.NewNRGBA(image.Rectangle{Max: area.Size()})
		draw.ApproxBiLinear.Scale(scaled, scaled.Rect, src, src.Rect, draw.Src, nil)
		src = scaled
	}
	for _, strip := range p.Strips {
		cells := pixels(strip.Cells())
		paint(dst, cells, rgba(cmp.Or(cell.Color(p.Image.Background), defaultBg)))
		draw.Draw(dst, cells, src, cells.Min.Sub(area.Min), draw.Over)
	}
}

func invert(dst *image.RGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := dst.RGBAAt(x, y)
			dst.SetRGBA(x, y, color.RGBA{^c.R, ^c.G, ^c.B, c.A})
		}
	}
}
