// Package sixel_test measures the Sixel codec against go-sixel and x/ansi.
package sixel_test

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"io"
	"math"
	"testing"

	ansisixel "github.com/charmbracelet/x/ansi/sixel"
	gosixel "github.com/mattn/go-sixel"

	"github.com/flipbook/flipbook/sixel"
)

// An encoder is made once and reused, which lets go-sixel keep its buffers.
type encoder struct {
	name string
	new  func(io.Writer) func(image.Image) error
}

func flipbook(dither bool) encoder {
	return encoder{"flipbook", func(w io.Writer) func(image.Image) error {
		return func(img image.Image) error { return sixel.Encode(w, img, &sixel.Options{Dither: dither}) }
	}}
}

func goSixel(dither bool) encoder {
	return encoder{"go-sixel", func(w io.Writer) func(image.Image) error {
		e := gosixel.NewEncoder(w)
		e.Dither = dither
		return e.Encode
	}}
}

var xANSI = encoder{"x-ansi", func(w io.Writer) func(image.Image) error {
	return func(img image.Image) error {
		// It writes the payload alone.
		_, before := io.WriteString(w, "\x1bPq")
		err := new(ansisixel.Encoder).Encode(w, img)
		_, after := io.WriteString(w, "\x1b\\")
		return errors.Join(before, err, after)
	}
}}

func (e encoder) encode(tb testing.TB, img image.Image) []byte {
	var out bytes.Buffer
	if err := e.new(&out)(img); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

// quality returns how well data reproduces img, in decibels.
func quality(tb testing.TB, data []byte, img image.Image) float64 {
	decoded, err := sixel.Decode(bytes.NewReader(data))
	if err != nil {
		tb.Fatal(err)
	}
	return requirePSNR(tb, decoded, img, 25)
}

func TestQualityAndSizeMatchXANSI(t *testing.T) {
	img := photo(t)
	ours, theirs := flipbook(false).encode(t, img), xANSI.encode(t, img)
	if len(ours) > len(theirs) {
		t.Errorf("%d bytes, and x/ansi takes %d", len(ours), len(theirs))
	}
	if got, want := quality(t, ours, img), quality(t, theirs, img); got < want {
		t.Errorf("%.2f dB, and x/ansi reaches %.2f", got, want)
	}
}

func BenchmarkSixelEncode(b *testing.B) {
	benchmarkEncode(b, photo(b), flipbook(false), goSixel(false), xANSI)
}

func BenchmarkSixelEncodeDither(b *testing.B) {
	benchmarkEncode(b, photo(b), flipbook(true), goSixel(true))
}

// BenchmarkSixelEncodeChart encodes flat areas of a few colours.
func BenchmarkSixelEncodeChart(b *testing.B) {
	benchmarkEncode(b, generateChart(800, 480), flipbook(false), goSixel(false))
}

// BenchmarkSixelEncodeCrop encodes four cells by two, as a renderer does to repair an image.
func BenchmarkSixelEncodeCrop(b *testing.B) {
	img := photo(b)
	crop := image.NewRGBA(image.Rect(0, 0, 40, 40))
	draw.Draw(crop, crop.Rect, img, img.Rect.Max.Div(2), draw.Src)
	benchmarkEncode(b, crop, flipbook(false), goSixel(false), xANSI)
}

func benchmarkEncode(b *testing.B, img image.Image, encoders ...encoder) {
	for _, encoder := range encoders {
		b.Run(encoder.name, func(b *testing.B) {
			var out bytes.Buffer
			encode := encoder.new(&out)
			for b.Loop() {
				out.Reset()
				if err := encode(img); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(out.Len()), "bytes")
			if db := quality(b, out.Bytes(), img); !math.IsInf(db, 1) {
				b.ReportMetric(db, "dB")
			}
		})
	}
}

// BenchmarkSixelDecode decodes this package's encoding of the photo.
func BenchmarkSixelDecode(b *testing.B) { benchmarkDecode(b, flipbook(false).encode(b, photo(b))) }

// BenchmarkSixelDecodeForeign decodes go-sixel's encoding of it.
func BenchmarkSixelDecodeForeign(b *testing.B) {
	benchmarkDecode(b, goSixel(false).encode(b, photo(b)))
}

// BenchmarkSixelDecodeNoisy decodes go-sixel's encoding of a picture with hardly a run in it.
func BenchmarkSixelDecodeNoisy(b *testing.B) {
	benchmarkDecode(b, goSixel(false).encode(b, generatePlasma(800, 480)))
}

func benchmarkDecode(b *testing.B, data []byte) {
	peer := func(r io.Reader) (img image.Image, err error) {
		err = gosixel.NewDecoder(r).Decode(&img)
		return img, err
	}
	run := func(name string, decode, other func(io.Reader) (image.Image, error)) {
		b.Run(name, func(b *testing.B) {
			want, err := other(bytes.NewReader(data))
			if err != nil {
				b.Fatal(err)
			}
			b.SetBytes(int64(len(data)))
			var got image.Image
			for b.Loop() {
				if got, err = decode(bytes.NewReader(data)); err != nil {
					b.Fatal(err)
				}
			}
			// The two round percentages differently, by one level at most: 48.1 dB.
			requirePSNR(b, got, want, 48)
		})
	}
	run("flipbook", sixel.Decode, peer)
	run("go-sixel", peer, sixel.Decode)
}

// requirePSNR returns the peak signal-to-noise ratio of two images in decibels,
// and fails if it is so low that they are not the same picture.
func requirePSNR(tb testing.TB, got, want image.Image, least float64) float64 {
	bounds := want.Bounds()
	if got.Bounds() != bounds {
		tb.Fatalf("bounds are %v, want %v", got.Bounds(), bounds)
	}
	var squares float64
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			r1, g1, b1, _ := got.At(x, y).RGBA()
			r2, g2, b2, _ := want.At(x, y).RGBA()
			for _, pair := range [][2]uint32{{r1, r2}, {g1, g2}, {b1, b2}} {
				miss := float64(pair[0]>>8) - float64(pair[1]>>8)
				squares += miss * miss
			}
		}
	}
	psnr := 10 * math.Log10(255*255*3*float64(bounds.Dx()*bounds.Dy())/squares)
	if psnr < least {
		tb.Fatalf("PSNR is %.1f dB, want at least %.0f", psnr, least)
	}
	return psnr
}
