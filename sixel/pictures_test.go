package sixel_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/sixel"
)

// inks names the colours that tests spell pictures with.
var inks = map[color.NRGBA]byte{
	{}:                   '.',
	{0, 0, 0, 255}:       'k',
	{255, 0, 0, 255}:     'r',
	{0, 255, 0, 255}:     'g',
	{0, 0, 255, 255}:     'b',
	{204, 204, 204, 255}: 'w',
}

func colorAt(img image.Image, x, y int) color.NRGBA {
	origin := img.Bounds().Min
	return color.NRGBAModel.Convert(img.At(origin.X+x, origin.Y+y)).(color.NRGBA)
}

// spell writes img as a letter a pixel, with a space between rows.
func spell(img image.Image) string {
	rows := make([]string, img.Bounds().Dy())
	for y := range rows {
		row := bytes.Repeat([]byte{'?'}, img.Bounds().Dx())
		for x := range row {
			if letter, ok := inks[colorAt(img, x, y)]; ok {
				row[x] = letter
			}
		}
		rows[y] = string(row)
	}
	return strings.Join(rows, " ")
}

func paintEach(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, at(x, y))
		}
	}
	return img
}

// grainyGradient has smooth colours under a little noise, as a photo does.
func grainyGradient(width, height int) *image.NRGBA {
	random := rand.NewPCG(1, 2)
	return paintEach(width, height, func(x, y int) color.NRGBA {
		grain := int(random.Uint64() % 8)
		return color.NRGBA{uint8(x*240/width + grain), uint8(y*240/height + grain), uint8((x+y)*100/(width+height) + grain), 255}
	})
}

// colorNoise has a different colour at almost every pixel.
func colorNoise(width, height int) *image.NRGBA {
	random := rand.NewPCG(3, 4)
	return paintEach(width, height, func(_, _ int) color.NRGBA {
		n := random.Uint64()
		return color.NRGBA{uint8(n), uint8(n >> 8), uint8(n >> 16), 255}
	})
}

// withHoles clears diagonal stripes in img.
func withHoles(img *image.NRGBA) *image.NRGBA {
	return paintEach(img.Rect.Dx(), img.Rect.Dy(), func(x, y int) color.NRGBA {
		if (x+y)%20 < 8 {
			return color.NRGBA{}
		}
		return img.NRGBAAt(x, y)
	})
}

func mustEncode(tb testing.TB, img image.Image, o *sixel.Options) []byte {
	tb.Helper()
	var out bytes.Buffer
	if err := sixel.Encode(&out, img, o); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

func mustDecode(tb testing.TB, data []byte) *image.RGBA {
	tb.Helper()
	img, err := sixel.Decode(bytes.NewReader(data))
	if err != nil {
		tb.Fatal(err)
	}
	return img.(*image.RGBA)
}

func requireSamePixels(tb testing.TB, got, want image.Image) {
	tb.Helper()
	size := want.Bounds().Size()
	if got.Bounds().Size() != size {
		tb.Fatalf("size is %v, want %v", got.Bounds().Size(), size)
	}
	for y := range size.Y {
		for x := range size.X {
			if g, w := colorAt(got, x, y), colorAt(want, x, y); g != w {
				tb.Fatalf("pixel (%d, %d) is %v, want %v", x, y, g, w)
			}
		}
	}
}

// psnr compares two images of one size, in decibels.
func psnr(got *image.RGBA, want *image.NRGBA) float64 {
	var squares float64
	for i, level := range want.Pix {
		miss := float64(got.Pix[i]) - float64(level)
		squares += miss * miss
	}
	return 10 * math.Log10(255*255*float64(len(want.Pix)/4*3)/squares)
}
