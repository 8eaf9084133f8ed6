package sixelcodec

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
)

// load copies img into e.pixels.
func (e *encoder) load(img image.Image) {
	bounds := img.Bounds()
	e.width, e.height = bounds.Dx(), bounds.Dy()
	e.pixels = resized(e.pixels, e.width*e.height)
	e.registers = resized(e.registers, len(e.pixels))
	e.transparent = false

	read := rowReader(img)
	for y := range e.height {
		if !read(e.pixels[y*e.width:][:e.width], bounds.Min.X, bounds.Min.Y+y) {
			e.transparent = true
		}
	}
}

// rowReader returns a function that fills a row with img's pixels from (x, y)
// on, and reports whether they are all opaque.
func rowReader(img image.Image) func(row []pixel, x, y int) bool {
	switch img := img.(type) {
	case *image.RGBA:
		return func(row []pixel, x, y int) bool { return readRow(row, img.Pix[img.PixOffset(x, y):], true) }
	case *image.NRGBA:
		return func(row []pixel, x, y int) bool { return readRow(row, img.Pix[img.PixOffset(x, y):], false) }
	case *image.Paletted:
		var palette [256]pixel
		for i, c := range img.Palette[:min(len(img.Palette), len(palette))] {
			n := color.NRGBAModel.Convert(c).(color.NRGBA)
			palette[i] = flatten(rgb(int(n.R), int(n.G), int(n.B)), int(n.A), false)
		}
		return func(row []pixel, x, y int) bool {
			all := opaque
			for i, index := range img.Pix[img.PixOffset(x, y):][:len(row)] {
				row[i] = palette[index]
				all &= row[i]
			}
			return all == opaque
		}
	}
	line := image.NewRGBA(image.Rect(0, 0, img.Bounds().Dx(), 1))
	return func(row []pixel, x, y int) bool {
		draw.Draw(line, line.Rect, img, image.Pt(x, y), draw.Src)
		return readRow(row, line.Pix, true)
	}
}

func readRow(row []pixel, pix []byte, premultiplied bool) (allOpaque bool) {
	all := opaque
	for i := range row {
		p := pixel(binary.LittleEndian.Uint32(pix[4*i : 4*i+4]))
		row[i] = p
		all &= p
	}
	if all == opaque {
		return true
	}
	all = opaque
	for i, p := range row {
		row[i] = flatten(p, int(p>>24), premultiplied)
		all &= row[i]
	}
	return all == opaque
}

// flatten makes a colour either opaque or transparent.
func flatten(p pixel, alpha int, premultiplied bool) pixel {
	if alpha < 0x80 {
		return 0
	}
	if alpha == 0xff || !premultiplied {
		return p | opaque
	}
	r, g, b := p.channels()
	straight := func(level int) int { return min(0xff, (level*0xff+alpha/2)/alpha) }
	return rgb(straight(r), straight(g), straight(b))
}
