package sixel_test

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/flipbook/flipbook/sixel"
)

func TestEncodeBytes(t *testing.T) {
	red, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	for _, c := range []struct {
		name string
		img  image.Image
		want string
	}{
		{
			"padding bits stay unset", paintEach(3, 8, func(_, _ int) color.NRGBA { return red }),
			`q"1;1;3;8#0;2;100;0;0#0~~~-#0BBB`,
		},
		{
			"runs and gaps", paintEach(2004, 1, func(x, _ int) color.NRGBA { return []color.NRGBA{red, blue}[x/2000] }),
			`q"1;1;2004;1#0;2;100;0;0#1;2;0;0;100#0!2000@$#1!2000?!4@`,
		},
		{
			"transparency", paintEach(2, 1, func(x, _ int) color.NRGBA { return []color.NRGBA{{}, blue}[x] }),
			`0;1q"1;1;2;1#0;2;0;0;100#0?@`,
		},
		{"nothing to paint", image.NewNRGBA(image.Rect(0, 0, 2, 7)), `0;1q"1;1;2;7-`},
	} {
		if got, want := string(mustEncode(t, c.img, nil)), "\x1bP"+c.want+"\x1b\\"; got != want {
			t.Errorf("%s: got %q, want %q", c.name, got, want)
		}
	}
}

func TestEncodeKeepsFewColors(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	level := func() uint8 { return uint8((random.IntN(101)*255 + 50) / 100) }
	for range 40 {
		count := []int{1, 2, 5, 256}[random.IntN(4)]
		colors := make([]color.NRGBA, count, count+1)
		for i := range colors {
			colors[i] = color.NRGBA{level(), level(), level(), 255}
		}
		if random.IntN(2) == 0 {
			colors = append(colors, color.NRGBA{})
		}
		ink, runLength := colors[0], 1+random.IntN(30)
		img := paintEach(1+random.IntN(140), 1+random.IntN(20), func(_, _ int) color.NRGBA {
			if random.IntN(runLength) == 0 {
				ink = colors[random.IntN(len(colors))]
			}
			return ink
		})
		options := &sixel.Options{Colors: count, Dither: random.IntN(2) == 0}
		requireSamePixels(t, mustDecode(t, mustEncode(t, img, options)), img)
	}
}

func TestEncodeKeepsEveryGrayWithinOneLevel(t *testing.T) {
	img := paintEach(256, 1, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(x), uint8(x), uint8(x), 255} })
	got := mustDecode(t, mustEncode(t, img, nil))
	for x := range 256 {
		if level := int(got.RGBAAt(x, 0).R); level < x-1 || level > x+1 {
			t.Errorf("level %d became %d", x, level)
		}
	}
}

func TestEncodeAlpha(t *testing.T) {
	for _, img := range []draw.Image{
		image.NewNRGBA(image.Rect(0, 0, 4, 1)), image.NewRGBA(image.Rect(0, 0, 4, 1)), image.NewNRGBA64(image.Rect(0, 0, 4, 1)),
	} {
		for x, alpha := range []uint8{0, 127, 128, 255} {
			img.Set(x, 0, color.NRGBA{255, 0, 0, alpha})
		}
		if got := spell(mustDecode(t, mustEncode(t, img, nil))); got != "..rr" {
			t.Errorf("%T: got %q, want %q", img, got, "..rr")
		}
	}
}

func TestEncodeReadsEveryKindOfSubImage(t *testing.T) {
	bounds, crop := image.Rect(-7, -3, 33, 27), image.Rect(-2, 1, 25, 20)
	source := withHoles(grainyGradient(40, 30))
	filled := func(img draw.Image) image.Image {
		draw.Draw(img, bounds, source, image.Point{}, draw.Src)
		return img
	}
	ycbcr := image.NewYCbCr(bounds, image.YCbCrSubsampleRatio420)
	for _, plane := range [][]byte{ycbcr.Y, ycbcr.Cb, ycbcr.Cr} {
		copy(plane, colorNoise(20, 20).Pix)
	}
	for _, img := range []image.Image{
		filled(image.NewRGBA(bounds)), filled(image.NewNRGBA(bounds)), filled(image.NewRGBA64(bounds)),
		filled(image.NewGray(bounds)), filled(image.NewCMYK(bounds)), filled(image.NewAlpha(bounds)), ycbcr,
		filled(image.NewPaletted(bounds, append(color.Palette{color.Transparent}, palette.WebSafe...))),
	} {
		sub := img.(interface {
			SubImage(image.Rectangle) image.Image
		}).SubImage(crop)
		want := mustEncode(t, paintEach(crop.Dx(), crop.Dy(), func(x, y int) color.NRGBA { return colorAt(sub, x, y) }), nil)
		if !bytes.Equal(mustEncode(t, sub, nil), want) {
			t.Errorf("%T encodes differently from a copy of its pixels", sub)
		}
		if !bytes.Equal(mustEncode(t, struct{ image.Image }{sub}, nil), want) {
			t.Errorf("%T encodes differently behind the interface alone", sub)
		}
	}
}

// The checksums pin the output across CPUs and calls. A change to the encoder
// may change them, but should not lower the quality.
func TestEncodeManyColors(t *testing.T) {
	gradient := grainyGradient(120, 70)
	for _, c := range []struct {
		name     string
		img      *image.NRGBA
		options  sixel.Options
		colors   int
		leastDB  float64
		checksum uint32
	}{
		{"default", gradient, sixel.Options{}, 256, 36, 0xf1b40add},
		{"over 256", gradient, sixel.Options{Colors: 1024}, 256, 36, 0xf1b40add},
		{"16", gradient, sixel.Options{Colors: 16}, 16, 24, 0x546e1af4},
		{"1", gradient, sixel.Options{Colors: 1}, 1, 12, 0x0fd092ca},
		{"dither", gradient, sixel.Options{Dither: true}, 256, 33, 0xff758ba3},
		{"holes", withHoles(gradient), sixel.Options{}, 256, 38, 0xad0561f0},
		{"holes and dither", withHoles(gradient), sixel.Options{Dither: true}, 256, 35, 0x1a780b36},
		{"noise", colorNoise(220, 200), sixel.Options{}, 256, 26, 0xb7afb52c},
	} {
		t.Run(c.name, func(t *testing.T) {
			data := mustEncode(t, c.img, &c.options)
			if got := bytes.Count(data, []byte("#"+fmt.Sprint(c.colors-1)+";")); got != 1 || bytes.Contains(data, []byte("#"+fmt.Sprint(c.colors))) {
				t.Errorf("the last register is not %d", c.colors-1)
			}
			got := mustDecode(t, data)
			for i := 3; i < len(got.Pix); i += 4 {
				if got.Pix[i] != c.img.Pix[i] {
					t.Fatalf("pixel %d has alpha %d, want %d", i/4, got.Pix[i], c.img.Pix[i])
				}
			}
			if db := psnr(got, c.img); db < c.leastDB {
				t.Errorf("PSNR is %.1f dB, want at least %.1f", db, c.leastDB)
			}
			if sum := crc32.ChecksumIEEE(data); sum != c.checksum {
				t.Errorf("checksum is %#08x, want %#08x", sum, c.checksum)
			}
		})
	}
}

func TestDitherHidesBanding(t *testing.T) {
	ramp := paintEach(256, 32, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(x), uint8(x), uint8(x), 255} })
	// worst is the most that a strip's mean strays, between the darkest and lightest of four colours.
	worst := func(dither bool) (miss float64) {
		got := mustDecode(t, mustEncode(t, ramp, &sixel.Options{Colors: 4, Dither: dither}))
		for left := 48; left < 208; left += 8 {
			sum := 0
			for i := range 8 * 32 {
				sum += int(got.RGBAAt(left+i%8, i/8).R) - (left + i%8)
			}
			miss = max(miss, math.Abs(float64(sum))/(8*32))
		}
		return miss
	}
	if plain, dithered := worst(false), worst(true); plain < 20 || dithered > 4 {
		t.Errorf("strips stray by %.1f levels plain and %.1f dithered, want over 20 and under 4", plain, dithered)
	}
}

func TestCodecIsSafeForConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for i := range 4 {
		img := grainyGradient(20+9*i, 20)
		want := mustEncode(t, img, nil)
		pixels := mustDecode(t, want).Pix
		group.Go(func() {
			for range 5 {
				var out bytes.Buffer
				if err := sixel.Encode(&out, img, nil); err != nil || !bytes.Equal(out.Bytes(), want) {
					t.Errorf("the encoding changed, with error %v", err)
				}
				if got, err := sixel.Decode(&out); err != nil || !bytes.Equal(got.(*image.RGBA).Pix, pixels) {
					t.Errorf("the decoding changed, with error %v", err)
				}
			}
		})
	}
	group.Wait()
}

func TestEncodeErrors(t *testing.T) {
	dot := image.Rect(0, 0, 1, 1)
	for _, c := range []struct {
		img      image.Image
		options  *sixel.Options
		cause    string
		tooLarge bool
	}{
		{nil, nil, "no pixels", false},
		{image.Rect(0, 0, 5, 0), nil, "no pixels", false},
		{dot, &sixel.Options{Colors: -1}, "Colors is -1", false},
		{image.Rect(0, 0, sixel.MaxSide+1, 1), nil, "16385×1", true},
		{image.Rect(0, 0, 8192, 4097), nil, "8192×4097", true},
		{image.Rect(math.MinInt, 0, math.MaxInt, 1), nil, "a side", true},
		{image.Black, nil, "a side", true},
	} {
		var out bytes.Buffer
		err := sixel.Encode(&out, c.img, c.options)
		if err == nil || !strings.Contains(err.Error(), c.cause) || errors.Is(err, sixel.ErrTooLarge) != c.tooLarge || out.Len() > 0 {
			t.Errorf("got error %v and %d bytes, want an error naming %q and none", err, out.Len(), c.cause)
		}
	}

	r, w := io.Pipe()
	r.Close()
	if err := sixel.Encode(w, dot, nil); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the writer's error", err)
	}
}

// FuzzEncode checks that any pixels come back in their places, and that a second trip loses nothing more.
func FuzzEncode(f *testing.F) {
	f.Add(withHoles(colorNoise(9, 8)).Pix, uint8(8), uint8(5), true)
	f.Add(grainyGradient(20, 20).Pix, uint8(19), uint8(0), false)
	f.Fuzz(func(t *testing.T, pix []byte, lastColumn, colors uint8, dither bool) {
		width := int(lastColumn) + 1
		img := &image.NRGBA{Pix: pix, Stride: 4 * width, Rect: image.Rect(0, 0, width, len(pix)/4/width)}
		if img.Rect.Empty() {
			return
		}
		options := &sixel.Options{Colors: int(colors), Dither: dither}
		got := mustDecode(t, mustEncode(t, img, options))
		if got.Rect != img.Rect {
			t.Fatalf("bounds are %v, want %v", got.Rect, img.Rect)
		}
		for i := 3; i < len(got.Pix); i += 4 {
			if (got.Pix[i] == 255) != (pix[i] >= 128) {
				t.Fatalf("pixel %d has alpha %d, from %d", i/4, got.Pix[i], pix[i])
			}
		}
		requireSamePixels(t, mustDecode(t, mustEncode(t, got, options)), got)
	})
}
