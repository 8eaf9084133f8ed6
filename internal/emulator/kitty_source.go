package emulator

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/flipbook/flipbook/internal/kitty"
	"github.com/flipbook/flipbook/internal/sixelcodec"
)

const (
	maxUploadBytes = 4 * sixelcodec.MaxPixels

	// Deflate shrinks data about a thousand times at most, which bounds the work that a byte can ask
	// for. A PNG that is compressed again is held to the same.
	maxPixelsPerByte = 1024
	freePixels       = 1 << 20
)

// A source is the data of an image as it was sent, which is decoded only while someone needs pixels.
type source struct {
	format      uint32
	compression byte
	size        image.Point
	data        []byte
	pixels      func() *bitmap
}

// A bitmap is a decoded image in the form that its format gives, which may take a quarter of the memory of another.
type bitmap struct{ croppable }

type croppable interface {
	image.Image
	SubImage(image.Rectangle) image.Image
}

// add takes the payload of a chunk.
func (u *upload) add(payload string) (err error) {
	limit := int64(maxUploadBytes)
	switch u.Format = cmp.Or(u.Format, kitty.RGBA); {
	case !u.Inline():
		return errors.New("EBADF:files and shared memory are never read")
	case u.Compression != 0 && u.Compression != 'z':
		return errors.New("EINVAL:unknown compression")
	case u.Format == kitty.PNG:
	case u.Format != kitty.RGB && u.Format != kitty.RGBA:
		return errors.New("EINVAL:unknown format")
	default:
		if err := checkImageSize(int(u.Width), int(u.Height)); err != nil {
			return err
		}
		if u.Compression == 0 {
			const spare = 10 // as in kitty
			limit = u.rawBytes() + spare
		}
	}
	if u.data, err = kitty.AppendPayload(u.data, payload); err != nil {
		return errors.New("EINVAL:the payload is not base64")
	}
	if int64(len(u.data)) > limit {
		return errors.New("EFBIG:too much data")
	}
	return nil
}

func (u *upload) rawBytes() int64 { return int64(u.Width) * int64(u.Height) * int64(u.Format/8) }

func checkImageSize(width, height int) error {
	if width == 0 || height == 0 {
		return errors.New("EINVAL:the image has no width or no height")
	}
	if sixelcodec.CheckSize(width, height) != nil {
		return fmt.Errorf("EINVAL:the image is over %d pixels a side or %d in all", sixelcodec.MaxSide, sixelcodec.MaxPixels)
	}
	return nil
}

// newSource checks the data of an upload without keeping any pixels.
func newSource(u *upload) (*source, error) {
	s := &source{format: u.Format, compression: u.Compression, size: image.Pt(int(u.Width), int(u.Height)), data: u.data}
	s.pixels = whileHeld(func() *bitmap { return &bitmap{s.decode()} })
	r, err := s.open()
	if err != nil {
		return nil, errNotZlib
	}
	if s.format == kitty.PNG {
		return s, s.measurePNG(r)
	}
	switch n, err := io.Copy(io.Discard, io.LimitReader(r, u.rawBytes()+1)); {
	case err != nil:
		return nil, errNotZlib
	case n != u.rawBytes() && s.compression != 0:
		return nil, errors.New("EINVAL:the inflated data is not of the image's size")
	case n < u.rawBytes():
		return nil, errors.New("ENODATA:too little data")
	}
	return s, nil
}

var errNotZlib = errors.New("EINVAL:the data does not inflate")

func (s *source) open() (io.Reader, error) {
	if s.compression == 0 {
		return bytes.NewReader(s.data), nil
	}
	r, err := zlib.NewReader(bytes.NewReader(s.data))
	return io.LimitReader(r, maxUploadBytes+1), err
}

// measurePNG sets the size of a PNG that has a header and an end.
func (s *source) measurePNG(r io.Reader) error {
	const end = "IEND\xae\x42\x60\x82"
	config, err := png.DecodeConfig(r)
	if err != nil || s.compression == 0 && !bytes.Contains(s.data, []byte(end)) {
		return errors.New("EBADPNG:the data is not a whole PNG")
	}
	if err := checkImageSize(config.Width, config.Height); err != nil {
		return err
	}
	const pixelsPerRawByte = 8
	limit := int64(len(s.data)) * maxPixelsPerByte
	if s.compression == 0 {
		limit *= pixelsPerRawByte
	}
	if int64(config.Width*config.Height) > freePixels+limit {
		return errors.New("EBADPNG:too little data for a PNG of this size")
	}
	s.size = image.Pt(config.Width, config.Height)
	return nil
}

// decode returns the pixels. Those of a PNG that is damaged past its header are transparent.
func (s *source) decode() croppable {
	bounds := image.Rectangle{Max: s.size}
	if s.format == kitty.RGBA && s.compression == 0 {
		return &image.NRGBA{Pix: s.data, Stride: 4 * s.size.X, Rect: bounds}
	}
	r, err := s.open()
	must(err) // newSource has read as far
	if s.format == kitty.PNG {
		decoded, _ := png.Decode(r)
		if pixels, ok := decoded.(croppable); ok {
			return pixels
		}
		return image.NewAlpha(bounds)
	}
	pixels := image.NewNRGBA(bounds)
	count, pix := s.size.X*s.size.Y, pixels.Pix
	_, err = io.ReadFull(r, pix[:count*int(s.format/8)])
	must(err)
	for i := count - 1; s.format == kitty.RGB && i >= 0; i-- {
		pix[4*i], pix[4*i+1], pix[4*i+2], pix[4*i+3] = pix[3*i], pix[3*i+1], pix[3*i+2], 0xff
	}
	return pixels
}
