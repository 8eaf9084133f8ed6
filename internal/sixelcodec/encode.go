// Package sixelcodec is the Sixel encoder and decoder, which package sixel documents. It stands apart
// so that an app can send images without that package's registration with [image.Decode].
package sixelcodec

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"sync"
)

// maxColors is the most registers that the encoder uses. Few terminals have more.
const maxColors = 256

// Options are the encoding parameters.
type Options struct {
	Colors int // the most registers to use; zero means maxColors
	Dither bool
	// KeepBackground tells the terminal to leave unpainted pixels alone, even if the image has none.
	KeepBackground bool
}

// Encode writes img to w as one Sixel sequence, in a single Write.
func Encode(w io.Writer, img image.Image, options Options) error {
	if options.Colors < 0 {
		return fmt.Errorf("sixel: Options.Colors is %d, and must not be negative", options.Colors)
	}
	if options.Colors == 0 || options.Colors > maxColors {
		options.Colors = maxColors
	}
	if img == nil || img.Bounds().Empty() {
		return errors.New("sixel: the image to encode has no pixels")
	}
	if err := CheckSize(img.Bounds().Dx(), img.Bounds().Dy()); err != nil {
		return err
	}

	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.load(img)
	e.quantize(options)
	e.writeHeader(options.KeepBackground)
	e.writeBands()
	e.out = append(e.out, esc, '\\')
	_, err := w.Write(e.out)
	return err
}

var encoders = sync.Pool{New: func() any {
	fillGaps()
	return new(encoder)
}}

// An encoder holds the stages of one image, and keeps their memory for the next.
type encoder struct {
	width, height int
	pixels        []pixel
	transparent   bool // whether any pixel is

	palette   []pixel
	registers []uint8 // by pixel; zero for a transparent one

	cube    cube
	samples []sample
	merger  merger
	boxes   []box
	found   []uint16 // by colour, while dithering
	bands   bandWriter
	out     []byte
}

// resized returns a slice of length n and unspecified contents, in s's memory if it fits.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (e *encoder) writeHeader(keepBackground bool) {
	introducer := "\x1bPq"
	if e.transparent || keepBackground {
		introducer = "\x1bP0;1q"
	}
	e.out = appendCommand(append(e.out[:0], introducer...), '"', 1, 1, e.width, e.height)
	for register, color := range e.palette {
		r, g, b := color.channels()
		e.out = appendCommand(e.out, '#', register, 2, toPercent(r), toPercent(g), toPercent(b))
	}
}

func appendCommand(out []byte, command byte, params ...int) []byte {
	for _, param := range params {
		out = strconv.AppendInt(append(out, command), int64(param), 10)
		command = ';'
	}
	return out
}

func (e *encoder) writeBands() {
	for y := 0; y < e.height; y += bandHeight {
		if y > 0 {
			e.out = append(e.out, '-')
		}
		from, to := y*e.width, min(y+bandHeight, e.height)*e.width
		e.bands.load(e.registers[from:to], e.width, len(e.palette))
		if e.transparent {
			e.bands.hide(e.pixels[from:to])
		}
		e.out = e.bands.append(e.out)
	}
}
