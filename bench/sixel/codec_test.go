// Package sixel_test measures the Sixel codec against go-sixel and x/ansi.
package sixel_test

import (
	"bytes"
	"image"
	"image/draw"
	"io"
	"math"
	"testing"

	ansisixel "github.com/charmbracelet/x/ansi/sixel"
	gosixel "github.com/mattn/go-sixel"

	"github.com/flipbook/flipbook/sixel"
)

// Each encoder is made once and reused, which lets go-sixel keep its buffers.
var encoders = []struct {
	name string
	new  func(io.Writer) func(image.Image) error
}{
	{"flipbook", func(w io.Writer) func(image.Image) error {
		return func(img image.Image) error { return sixel.Encode(w, img, nil) }
	}},
	{"go-sixel", func(w io.Writer) func(image.Image) error { return gosixel.NewEncoder(w).Encode }},
	{"x-ansi", func(w io.Writer) func(image.Image) error {
		return func(img image.Image) error {
			io.WriteString(w, "\x1bPq")
			defer io.WriteString(w, "\x1b\\")
			return new(ansisixel.Encoder).Encode(w, img)
		}
	}},
}

func BenchmarkSixelEncode(b *testing.B) { benchmarkEncode(b, photo(b)) }

// BenchmarkSixelEncodeCrop encodes four cells by two, as a renderer does to repair an image.
func BenchmarkSixelEncodeCrop(b *testing.B) {
	img := photo(b)
	crop := image.NewRGBA(image.Rect(0, 0, 40, 40))
	draw.Draw(crop, crop.Rect, img, img.Rect.Max.Div(2), draw.Src)
	benchmarkEncode(b, crop)
}

func benchmarkEncode(b *testing.B, img image.Image) {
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
			decoded, err := sixel.Decode(&out)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(requirePSNR(b, decoded, img, 25), "dB")
		})
	}
}

// BenchmarkSixelDecode decodes this package's encoding of the photo.
func BenchmarkSixelDecode(b *testing.B) { benchmarkDecode(b, encoders[0].new) }

// BenchmarkSixelDecodeForeign decodes go-sixel's encoding of it.
func BenchmarkSixelDecodeForeign(b *testing.B) { benchmarkDecode(b, encoders[1].new) }

func benchmarkDecode(b *testing.B, newEncoder func(io.Writer) func(image.Image) error) {
	var data bytes.Buffer
	if err := newEncoder(&data)(photo(b)); err != nil {
		b.Fatal(err)
	}
	peer := func(r io.Reader) (img image.Image, err error) {
		err = gosixel.NewDecoder(r).Decode(&img)
		return img, err
	}
	run := func(name string, decode, other func(io.Reader) (image.Image, error)) {
		b.Run(name, func(b *testing.B) {
			want, err := other(bytes.NewReader(data.Bytes()))
			if err != nil {
				b.Fatal(err)
			}
			b.SetBytes(int64(data.Len()))
			var got image.Image
			for b.Loop() {
				if got, err = decode(bytes.NewReader(data.Bytes())); err != nil {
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
