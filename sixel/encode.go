package sixel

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

// Options are the encoding parameters. The zero value gives the defaults.
type Options struct {
	// Colors is the most colour registers to use; transparency takes none.
	// Zero, or anything over 256, means 256.
	Colors int

	// Dither spreads each pixel's error over its neighbours (Floyd–Steinberg).
	// It hides banding when colours are few, at the cost of time and bytes, and
	// does nothing to an image whose colours all fit.
	Dither bool
}

// Encode writes img to w as one Sixel sequence, from ESC P to ESC \, in a
// single Write. A nil o gives the defaults. The same pixels and options always
// give the same bytes.
//
// An image with no more colours than the options allow keeps them, to the whole
// percentages in which Sixel states a colour. Pixels less than half opaque are
// left unpainted, and the rest are painted fully opaque.
//
// It returns an error, having written nothing, if img is nil or empty, if
// o.Colors is negative, or, wrapping [ErrTooLarge], if img is over [MaxSide] or
// [MaxPixels]. Any other error is w's.
func Encode(w io.Writer, img image.Image, o *Options) error {
	var options Options
	if o != nil {
		options = *o
	}
	if options.Colors < 0 {
		return fmt.Errorf("sixel: Options.Colors is %d, and must not be negative", options.Colors)
	}
	if options.Colors == 0 || options.Colors > maxColors {
		options.Colors = maxColors
	}
	if img == nil || img.Bounds().Empty() {
		return errors.New("sixel: the image to encode has no pixels")
	}
	if err := checkSize(img.Bounds().Dx(), img.Bounds().Dy()); err != nil {
		return err
	}

	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.load(img)
	e.quantize(options)
	e.writeHeader()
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

func (e *encoder) writeHeader() {
	introducer := "\x1bPq"
	if e.transparent {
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
