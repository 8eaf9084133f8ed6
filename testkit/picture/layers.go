package picture

import (
	"image/color"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A drawing is the outlines of a cluster, lowest first, in the units of its font.
type drawing struct {
	face   *font.Face
	layers []layer
	paints int // how many have been followed
}

type layer struct {
	outline []font.Segment
	color   color.Color // nil for that of the text
}

func (d *drawing) addOutline(id font.GID, at affine, c color.Color) {
	if outline, _ := d.face.GlyphDataOutline(id); len(outline.Segments) > 0 {
		d.layers = append(d.layers, layer{at.transform(outline.Segments), c})
	}
}

// addPaint adds a glyph of a COLR table. At the size of a cell little is lost by
// giving a gradient its mean colour, and by leaving out blends, rotated parts and skewed ones.
func (d *drawing) addPaint(paint tables.PaintTable, at affine, depth int) {
	const maxDepth, maxPaints = 32, 4096 // a damaged font may go round in circles
	if d.paints++; depth > maxDepth || d.paints > maxPaints {
		return
	}
	switch p := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, l := range p {
			d.addOutline(font.GID(l.GlyphID), at, d.mean(tables.ColorStop{PaletteIndex: l.PaletteIndex, Alpha: one}))
		}
	case tables.PaintColrLayers:
		layers, _ := d.face.COLR.LayerList.Resolve(p)
		for _, l := range layers {
			d.addPaint(l, at, depth+1)
		}
	case tables.PaintColrGlyph:
		other, _ := d.face.COLR.Search(p.GlyphID)
		d.addPaint(other, at, depth+1)
	case tables.PaintGlyph:
		d.addOutline(font.GID(p.GlyphID), at, d.mean(stopsOf(p.Paint)...))
	case tables.PaintComposite:
		d.addPaint(p.BackdropPaint, at, depth+1)
		if p.CompositeMode == tables.CompositeSrcOver {
			d.addPaint(p.SourcePaint, at, depth+1)
		}
	default:
		if inner, move := transformOf(paint); inner != nil {
			d.addPaint(inner, at.after(move), depth+1)
		}
	}
}

// one is 1 in the fixed point of a COLR table.
const one = 1 << 14

func stopsOf(paint tables.PaintTable) []tables.ColorStop {
	switch p := paint.(type) {
	case tables.PaintSolid:
		return []tables.ColorStop{{PaletteIndex: p.PaletteIndex, Alpha: p.Alpha}}
	case tables.PaintLinearGradient:
		return p.ColorLine.ColorStops
	case tables.PaintRadialGradient:
		return p.ColorLine.ColorStops
	case tables.PaintSweepGradient:
		return p.ColorLine.ColorStops
	}
	if inner, _ := transformOf(paint); inner != nil {
		return stopsOf(inner)
	}
	return nil
}

func (d *drawing) mean(stops ...tables.ColorStop) color.Color {
	var r, g, b, a float32
	for _, stop := range stops {
		c := tables.ColorRecord{Alpha: 0xff}
		if palettes := d.face.CPAL; len(palettes) > 0 && int(stop.PaletteIndex) < len(palettes[0]) {
			c = palettes[0][stop.PaletteIndex]
		}
		share := float32(c.Alpha) / 0xff * min(max(float32(stop.Alpha)/one, 0), 1) / float32(len(stops))
		r, g, b, a = r+share*float32(c.Red), g+share*float32(c.Green), b+share*float32(c.Blue), a+share*0xff
	}
	return color.RGBA{uint8(r), uint8(g), uint8(b), uint8(a)}
}

// transformOf returns what a paint moves or scales, and how. It returns nil for any other paint.
func transformOf(paint tables.PaintTable) (tables.PaintTable, affine) {
	scaling := func(x, y tables.Fixed214, centerX, centerY int16) affine {
		sx, sy := float32(x)/one, float32(y)/one
		return affine{Xx: sx, Yy: sy, Dx: (1 - sx) * float32(centerX), Dy: (1 - sy) * float32(centerY)}
	}
	switch p := paint.(type) {
	case tables.PaintTransform:
		return p.Paint, affine(p.Transform)
	case tables.PaintTranslate:
		return p.Paint, translation(float32(p.Dx), float32(p.Dy))
	case tables.PaintScale:
		return p.Paint, scaling(p.ScaleX, p.ScaleY, 0, 0)
	case tables.PaintScaleAroundCenter:
		return p.Paint, scaling(p.ScaleX, p.ScaleY, p.CenterX, p.CenterY)
	case tables.PaintScaleUniform:
		return p.Paint, scaling(p.Scale, p.Scale, 0, 0)
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, scaling(p.Scale, p.Scale, p.CenterX, p.CenterY)
	}
	return nil, affine{}
}

type affine tables.Affine2x3

func translation(x, y float32) affine { return affine{Xx: 1, Yy: 1, Dx: x, Dy: y} }

func (a affine) after(b affine) affine {
	return affine{
		Xx: a.Xx*b.Xx + a.Xy*b.Yx, Xy: a.Xx*b.Xy + a.Xy*b.Yy, Dx: a.Xx*b.Dx + a.Xy*b.Dy + a.Dx,
		Yx: a.Yx*b.Xx + a.Yy*b.Yx, Yy: a.Yx*b.Xy + a.Yy*b.Yy, Dy: a.Yx*b.Dx + a.Yy*b.Dy + a.Dy,
	}
}

func (a affine) transform(outline []font.Segment) []font.Segment {
	moved := slices.Clone(outline)
	for i := range moved {
		for j, p := range moved[i].ArgsSlice() {
			moved[i].Args[j] = font.SegmentPoint{X: a.Xx*p.X + a.Xy*p.Y + a.Dx, Y: a.Yx*p.X + a.Yy*p.Y + a.Dy}
		}
	}
	return moved
}
