package picture

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/flipbook/flipbook/testkit/internal/paint"
)

// A shaper draws clusters in fonts of any kind.
type shaper struct{ harfbuzz shaping.HarfbuzzShaper }

// render returns a cluster as an *image.Alpha, or in colour as an *image.RGBA. It returns nil if the
// font has no glyph for it in a form that we draw.
func (s *shaper) render(face *font.Face, text []rune, bounds image.Rectangle) image.Image {
	shaped := s.harfbuzz.Shape(shaping.Input{
		Text: text, RunEnd: len(text), Face: face, Size: fixed.I(int(face.Upem())),
		Direction: di.DirectionLTR, Script: language.LookupScript(text[0]),
	})
	drawing, pen := drawing{face: face}, float32(0)
	for _, g := range shaped.Glyphs {
		at := translation(pen+float32(g.XOffset)/64, float32(g.YOffset)/64)
		pen += float32(g.Advance) / 64
		if g.GlyphID == 0 {
			return nil
		}
		switch data := face.GlyphData(g.GlyphID).(type) {
		case font.GlyphBitmap:
			if data.Format == font.PNG { // of a sequence that the font lacks, the first emoji stands for all
				return fitBitmap(data.Data, bounds)
			}
			drawing.addOutline(g.GlyphID, at, nil)
		case font.GlyphColor:
			drawing.addPaint(data.Paint, at, 0)
		default:
			drawing.addOutline(g.GlyphID, at, nil)
		}
	}
	if len(drawing.layers) == 0 && !isSpace(text) {
		return nil
	}
	return drawing.rasterize(pen, bounds)
}

func isSpace(text []rune) bool { return len(bytes.TrimSpace([]byte(string(text)))) == 0 }

// fitBitmap returns a PNG in the middle of bounds, as large as it fits, or nil if it is damaged.
func fitBitmap(data []byte, bounds image.Rectangle) image.Image {
	bitmap, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	from, room := bitmap.Bounds().Size(), bounds.Size()
	size := image.Pt(min(room.X, from.X*room.Y/from.Y), min(room.Y, from.Y*room.X/from.X))
	out := image.NewRGBA(bounds)
	draw.CatmullRom.Scale(out, image.Rectangle{Max: size}.Add(room.Sub(size).Div(2)), bitmap, bitmap.Bounds(), draw.Src, nil)
	return out
}

// rasterize draws the layers centred in bounds and on the baseline, as far as they fit so. What is
// too large is moved in, and then made smaller.
func (d *drawing) rasterize(advance float32, bounds image.Rectangle) image.Image {
	inf := float32(math.Inf(1))
	left, right, bottom, top, colored := inf, -inf, inf, -inf, false
	for _, l := range d.layers {
		colored = colored || l.color != nil
		for i := range l.outline {
			for _, p := range l.outline[i].ArgsSlice() {
				left, right, bottom, top = min(left, p.X), max(right, p.X), min(bottom, p.Y), max(top, p.Y)
			}
		}
	}
	width, height := float32(bounds.Dx()), float32(bounds.Dy())
	scale := paint.FontSize / float32(d.face.Upem())
	shrink := min(1, width/(scale*(right-left)), height/(scale*(top-bottom)))
	y := baseline - (1-shrink)*scale*(top+bottom)/2 // keeps the middle where it was
	scale *= shrink
	x := min(max((width-scale*advance)/2, -scale*left), width-scale*right)
	y = min(max(y, scale*top), height+scale*bottom)
	toPixels := affine{Xx: scale, Yy: -scale, Dx: x, Dy: y}

	var out draw.Image = image.NewAlpha(bounds)
	if colored {
		out = image.NewRGBA(bounds)
	}
	for _, l := range d.layers {
		ink := image.Black
		if l.color != nil {
			ink = image.NewUniform(l.color)
		}
		trace(toPixels.transform(l.outline), bounds).Draw(out, bounds, ink, image.Point{})
	}
	return out
}

func trace(outline []font.Segment, bounds image.Rectangle) *vector.Rasterizer {
	r := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, s := range outline {
		switch p := s.Args; s.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	r.ClosePath()
	return r
}
