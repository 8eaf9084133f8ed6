package sixelcodec

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"sync"
)

// Decode reads the first Sixel image in r. Unpainted pixels are transparent.
func Decode(r io.Reader) (image.Image, error) { return decode(r, false) }

// DecodeShown is [Decode] with the background that xterm gives an image.
func DecodeShown(r io.Reader) (image.Image, error) { return decode(r, true) }

func decode(r io.Reader, background bool) (image.Image, error) {
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	if err := d.read(r, true); err != nil {
		return nil, err
	}
	img := d.image()
	if background && !d.transparent {
		fillUnpainted(img, d.backdrop, *d.selectRegister(0))
	}
	return img, nil
}

// DecodeConfig checks and measures an image without keeping its pixels.
func DecodeConfig(r io.Reader) (image.Config, error) {
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	if err := d.read(r, false); err != nil {
		return image.Config{}, err
	}
	return image.Config{ColorModel: color.RGBAModel, Width: d.size().X, Height: d.size().Y}, nil
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

const (
	can = 0x18
	sub = 0x1a
	esc = 0x1b
	dcs = 0x90
	st  = 0x9c
)

// A place is where in the input the decoder stands.
type place uint8

const (
	inText place = iota
	afterEscape
	inHeader
	inImage
)

// A decoder is an io.Writer, so that io.Copy hands it in-memory input without a
// copy and any other input in chunks.
type decoder struct {
	canvas
	place   place
	lead    byte // the first byte of the latest UTF-8 character in the text
	awaited int  // how many bytes of that character are still to come
	command byte // '!', '#' or '"' while its parameters arrive, else 0
	params  [6]int
	last    int // the index of the parameter being read

	transparent bool        // whether the header's second parameter is 1
	started     bool        // whether a data character has come
	backdrop    image.Point // the raster size when the first one did
}

// errDone stops the copy at the end of the image.
var errDone = errors.New("sixel: end of image")

func (d *decoder) read(r io.Reader, keepPixels bool) error {
	*d = decoder{canvas: d.recycled(keepPixels)}
	switch _, err := io.Copy(d, r); {
	case errors.Is(err, errDone):
		return nil
	case err != nil:
		return err
	case d.place == inImage:
		return fmt.Errorf("%w: the image has no terminator: %w", ErrFormat, io.ErrUnexpectedEOF)
	}
	return fmt.Errorf("%w: found no image with any pixels", ErrFormat)
}

func (d *decoder) Write(p []byte) (int, error) {
	for i := 0; i < len(p); i++ {
		if d.place != inImage {
			d.seek(p[i])
			continue
		}
		if d.command == 0 && d.started {
			i += d.paintPlain(p[i : len(p)-1])
		}
		if err := d.step(p[i]); err != nil {
			return i + 1, err
		}
	}
	return len(p), nil
}

// seek takes one byte from before the image.
func (d *decoder) seek(c byte) {
	// The 8-bit introducer is also the last byte of characters such as ┐.
	endsCharacter := d.awaited == 1 && d.lead != 0xc2
	switch {
	case c >= 0xc2 && c <= 0xf4:
		d.lead, d.awaited = c, max(1, int(c>>4)-0xc)
	case c&0xc0 == 0x80:
		d.awaited = max(0, d.awaited-1)
	default:
		d.awaited = 0
	}

	switch {
	case c == esc:
		d.place = afterEscape
	case c == dcs && !endsCharacter, c == 'P' && d.place == afterEscape:
		d.place = inHeader
		d.begin(0)
	case d.place == inHeader && c == 'q':
		d.place, d.transparent = inImage, d.params[1] == 1
	case d.place == inHeader && d.parameter(c):
	case c < ' ' && c != can && c != sub: // A line break does not end a sequence.
	default:
		d.place = inText
	}
}

func (d *decoder) begin(command byte) {
	d.command, d.params, d.last = command, [len(d.params)]int{}, 0
}

// parameter takes c if it is part of a list of numbers.
func (d *decoder) parameter(c byte) bool {
	switch {
	case isDigit(c):
		// The cap is over every limit, and keeps the number from overflowing.
		d.params[d.last] = min(d.params[d.last]*10+int(c-'0'), 1e8)
	case c == ';':
		d.last = min(d.last+1, len(d.params)-1)
	default:
		return false
	}
	return true
}

func isDigit(c byte) bool { return c-'0' <= 9 }
func isData(c byte) bool  { return c-'?' < 64 }

// step takes one byte of the image. It knows the whole grammar; paintPlain is
// only a short cut through the common part.
func (d *decoder) step(c byte) error {
	if d.parameter(c) {
		return nil
	}
	if isData(c) {
		count := 1
		if d.command == '!' {
			count = max(1, d.params[0])
		}
		if err := d.finishCommand(); err != nil {
			return err
		}
		if !d.started {
			d.started, d.backdrop = true, d.raster
		}
		return d.paint(c-'?', count)
	}

	switch c {
	case can, sub:
		return fmt.Errorf("%w: control character %#x cancels the image", ErrFormat, c)
	case '!', '#', '"', '$', '-', esc, st:
		if err := d.finishCommand(); err != nil {
			return err
		}
	}
	switch c {
	case '!', '#', '"':
		d.begin(c)
	case '$':
		d.carriageReturn()
	case '-':
		return d.nextBand()
	case esc, st:
		return d.finishImage(c)
	}
	return nil // Terminals ignore the rest, line breaks included, even inside a number.
}

func (d *decoder) finishCommand() error {
	command := d.command
	d.command = 0
	switch command {
	case '#':
		return d.setColor()
	case '"':
		return d.grow(&d.raster, d.params[2], d.params[3])
	}
	return nil
}

// setColor selects a register and, given more than its number, defines it.
// Components left out are zero, as in xterm.
func (d *decoder) setColor() error {
	params := &d.params
	register := params[0]
	if register >= maxRegisters {
		return fmt.Errorf("%w: colour register %d, and the limit is %d", ErrTooLarge, register, maxRegisters-1)
	}
	color := d.selectRegister(register)
	switch {
	case d.last < 2 && params[1] == 0:
	case d.last < 2:
		return fmt.Errorf("%w: colour %d has no components", ErrFormat, register)
	case params[1] == 1:
		*color = hls(params[2], params[3], params[4])
	case params[1] == 2:
		*color = percentRGB(params[2], params[3], params[4])
	default:
		return fmt.Errorf("%w: colour %d is in system %d, not 1 (HLS) or 2 (RGB)", ErrFormat, register, params[1])
	}
	return nil
}

func (d *decoder) finishImage(terminator byte) error {
	if err := d.nextBand(); err != nil {
		return err
	}
	if size := d.size(); size.X > 0 && size.Y > 0 {
		return errDone
	}
	// A sequence without pixels only loads the palette for the next one.
	d.raster, d.y, d.started = image.Point{}, 0, false
	d.seek(terminator)
	return nil
}
