package sixel

import (
	"encoding/binary"
	"fmt"
	"image"
)

// A Graphic is one Sixel sequence as a terminal shows it.
type Graphic struct {
	// Image is as large as Raster or Painted, whichever is larger each way. That
	// size decides where xterm leaves the cursor. Its transparent pixels show
	// what was on the screen.
	Image *image.NRGBA

	// Raster is the size that the raster attributes declare, or zero without any.
	Raster image.Point

	// Painted is how far right and down the painted pixels reach.
	Painted image.Point

	// Transparent reports whether the sequence's second parameter is 1. If it is
	// not, the unpainted pixels of Image within Raster have register 0's colour,
	// provided that the attributes come before a data character.
	Transparent bool
}

// DecodePayload decodes the bytes between ESC P and the terminator of one
// sequence, for a terminal whose largest image is limit. It differs from
// [Decode] in that it fills the background as xterm does.
//
// The error wraps [ErrFormat] if the payload is of another kind of sequence, has
// no pixels or is malformed. It wraps [ErrTooLarge] if the image is wider or
// taller than limit, or over one of Decode's limits.
func DecodePayload(payload []byte, limit image.Point) (Graphic, error) {
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	d.reset(true)

	d.place = inHeader
	for ; len(payload) > 0 && d.place == inHeader; payload = payload[1:] {
		d.seek(payload[0])
	}
	if d.place != inImage {
		return Graphic{}, fmt.Errorf("%w: the payload is not of a Sixel sequence", ErrFormat)
	}
	_, err := d.Write(payload)
	if err == nil {
		_, err = d.Write([]byte{st})
	}
	if err := d.outcome(err); err != nil {
		return Graphic{}, err
	}
	if size := d.size(); size.X > limit.X || size.Y > limit.Y {
		return Graphic{}, fmt.Errorf("%w: %d×%d pixels, and the limit is %d×%d", ErrTooLarge, size.X, size.Y, limit.X, limit.Y)
	}

	// Each pixel is opaque or zero, so premultiplied and straight alpha agree.
	g := Graphic{Image: (*image.NRGBA)(d.image()), Raster: d.raster, Painted: d.painted, Transparent: d.transparent}
	if !g.Transparent {
		fillUnpainted(g.Image, d.backdrop, *d.selectRegister(0))
	}
	return g, nil
}

func fillUnpainted(img *image.NRGBA, size image.Point, background pixel) {
	for y := range size.Y {
		for row := img.Pix[y*img.Stride:][:4*size.X]; len(row) >= 4; row = row[4:] {
			if row[3] == 0 {
				binary.LittleEndian.PutUint32(row, uint32(background))
			}
		}
	}
}
