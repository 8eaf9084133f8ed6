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
	"github.com/flipbook/flipbook/testkit/internal/paint"
	"github.com/flipbook/flipbook/tui/cell"
)

// MaxCells is the number of cells in the largest frame that [Image] draws, which takes 200 MiB.
const MaxCells = 1 << 18

// NoSystemFonts keeps to the built-in font, so that a picture is the same on every machine.
func NoSystemFonts() Option { return func(s *settings) { s.noSystemFonts = true } }

// PNG writes what [Image] draws to w. It returns Image's errors, having written nothing, or w's.
func PNG(w io.Writer, frame cell.Frame, options ...Option) error {
	img, err := Image(frame, options...)
	if err != nil {
		return err
	}
	return png.Encode(w, img)
}

// Image draws a frame in Go Mono, which has the Latin, Greek and Cyrillic scripts. A character that it
// lacks, such as an emoji, comes from the system's fonts, or failing those is shown as its code point in a
// box. Image returns an error if the frame has no cells or more than [MaxCells].
//
// The system's fonts are listed only when a glyph is missing, once in a process, and no cache is left
// behind. On Debian, fonts-noto-cjk, fonts-noto-color-emoji and fonts-dejavu-core cover most screens.
// Each cluster is drawn on its own, so Arabic letters do not join. Emoji in a vector font (COLR) have
// flat colours in place of gradients.
func Image(frame cell.Frame, options ...Option) (*image.RGBA, error) {
	if cells := frame.Width() * frame.Height(); cells == 0 || cells > MaxCells {
		return nil, fmt.Errorf("picture: a frame of %dx%d cannot be drawn: it must have from 1 to %d cells", frame.Width(), frame.Height(), MaxCells)
	}
	s := newSettings(options)
	glyphs, err := newTypesetter(s)
	if err != nil {
		return nil, fmt.Errorf("picture: loading the font: %w", err)
	}
	dst := image.NewRGBA(paint.Pixels(image.Rect(0, 0, frame.Width(), frame.Height())))
	for row := range frame.Height() {
		for col := range frame.Width() {
			if c := frame.Cell(col, row); c.Width > 0 {
				drawCell(dst, paint.Pixels(image.Rect(col, row, col+c.Width, row+1)), c, glyphs, s.ground)
			}
		}
	}
	for _, p := range grid.Snapshot(frame).Screen().Placements() {
		drawPlacement(dst, &p, s.ground)
	}
	invert(dst, paint.CursorRect(frame))
	return dst, nil
}

func fill(dst *image.RGBA, area image.Rectangle, c color.RGBA) {
	draw.Draw(dst, area, image.NewUniform(c), image.Point{}, draw.Src)
}

func drawCell(dst *image.RGBA, area image.Rectangle, c cell.Cell, glyphs *typesetter, ground paint.Ground) {
	fg, bg, underline := ground.Colors(c.Style)
	fill(dst, area, bg)
	if c.Text != " " && !c.Style.Hidden {
		drawGlyph(dst, area, glyphs.sprite(c), fg, c.Style.Dim)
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

func drawGlyph(dst *image.RGBA, area image.Rectangle, sprite image.Image, fg color.RGBA, dim bool) {
	var ink, mask image.Image = image.NewUniform(fg), sprite
	if _, colored := sprite.(*image.RGBA); colored {
		ink, mask = sprite, nil
		if dim {
			mask = image.NewUniform(color.Alpha{A: 0xff * 3 / 5})
		}
	}
	draw.DrawMask(dst, area, ink, image.Point{}, mask, image.Point{}, draw.Over)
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

func drawPlacement(dst *image.RGBA, p *grid.Placement, ground paint.Ground) {
	src := p.Pixels()
	area := paint.Rescale(src.Rect, p.Image.CellSize).Add(paint.Pixels(p.Bounds).Min)
	if area.Size() != src.Rect.Size() {
		scaled := image.NewNRGBA(image.Rectangle{Max: area.Size()})
		draw.ApproxBiLinear.Scale(scaled, scaled.Rect, src, src.Rect, draw.Src, nil)
		src = scaled
	}
	for _, strip := range p.Strips {
		cells := paint.Pixels(strip.Cells())
		fill(dst, cells, paint.RGBA(cmp.Or(cell.Color(p.Image.Background), ground.Bg())))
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
