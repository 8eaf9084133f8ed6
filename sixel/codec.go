package sixel

import (
	"image"
	"io"

	"github.com/flipbook/flipbook/internal/sixelcodec"
)

// The largest image that the codec reads or writes. An 8K screen fits.
const (
	MaxSide   = sixelcodec.MaxSide   // pixels in a row or a column: 2¹⁴
	MaxPixels = sixelcodec.MaxPixels // pixels in all: 2²⁵
)

// Errors of the codec. It wraps them with the cause, so match them with [errors.Is].
var (
	// ErrFormat means that the input holds no image, or a malformed one.
	ErrFormat = sixelcodec.ErrFormat

	// ErrTooLarge means that an image is over one of the codec's limits.
	ErrTooLarge = sixelcodec.ErrTooLarge
)

func init() {
	image.RegisterFormat("sixel", "\x1bP", Decode, DecodeConfig)
	image.RegisterFormat("sixel", "\x90", Decode, DecodeConfig)
}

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
//
// The output has 7-bit controls, RGB colours and the raster attributes "1;1;W;H, and sets no terminal
// mode. Terminals have lower limits of their own, which they report through XTSMGRAPHICS.
func Encode(w io.Writer, img image.Image, o *Options) error {
	if o == nil {
		o = new(Options)
	}
	return sixelcodec.Encode(w, img, sixelcodec.Options{Colors: o.Colors, Dither: o.Dither})
}

// Decode reads the first Sixel image in r and returns it as an [*image.RGBA]
// with its origin at (0, 0). It skips any text and other sequences before the
// image, and may read past its end.
//
// The image is as large as its raster attributes or its painted pixels,
// whichever is larger. Pixels are square, and those never painted are
// transparent. As on a VT340, redefining a register recolours what it has
// already painted.
//
// The error wraps [ErrFormat] if r holds no image or a malformed one, and also
// [io.ErrUnexpectedEOF] if r ends inside the image. It wraps [ErrTooLarge] if
// the image is over [MaxSide] or [MaxPixels], names a register over 65535, or
// repaints itself with more than 2²⁷ repeated characters. Any other error is
// r's. The image is allocated only once all of it has been checked.
//
// It reads unusual input as follows:
//   - Controls may be 7-bit or 8-bit, the latter raw or in UTF-8. Any escape sequence ends the image.
//   - Line breaks, spaces and unknown bytes in the image are ignored, even inside a number.
//   - CAN, SUB, and a colour with no components or in an unknown system are malformed.
//   - A missing component of a colour is 0, and a percentage over 100 is 100.
//   - HLS is the double cone of DEC's manuals: hue 0 is blue, 120 red and 240 green. xterm 379 snaps a
//     hue to a multiple of 60°, and libsixel 1.10.3 goes wrong above 50% lightness, so both can show
//     other colours.
//   - Of registers never defined, 0 to 15 are the VT340's and the rest libsixel's: a colour cube, greys
//     from 232, and white from 256. Register 15 paints until another is selected.
//   - The colours of a sequence without pixels carry over to the next.
func Decode(r io.Reader) (image.Image, error) { return sixelcodec.Decode(r) }

// DecodeShown is [Decode] with the background that xterm gives an image. Unless
// the sequence's second parameter is 1, unpainted pixels have register 0's
// colour, within the size declared before the first data character. Its errors
// are those of Decode.
func DecodeShown(r io.Reader) (image.Image, error) { return sixelcodec.DecodeShown(r) }

// DecodeConfig returns the size and colour model of the image that [Decode]
// would return, without allocating it. It reads the whole image, because
// raster attributes may be missing or too small. Its errors are those of Decode.
func DecodeConfig(r io.Reader) (image.Config, error) { return sixelcodec.DecodeConfig(r) }
