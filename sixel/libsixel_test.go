package sixel_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os/exec"
	"testing"

	"github.com/flipbook/flipbook/sixel"
)

func TestLibsixelReadsTheSamePixels(t *testing.T) {
	tool, err := exec.LookPath("sixel2png")
	if err != nil {
		t.Skip("sixel2png is not installed")
	}
	gradient := grainyGradient(131, 47)
	stripes := paintEach(1500, 13, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x / 300 * 60), uint8(y / 5 * 99), 0, 255} })
	for _, c := range []struct {
		name    string
		img     image.Image
		options *sixel.Options
	}{
		{"gradient", gradient, nil},
		{"dithered", gradient, &sixel.Options{Colors: 16, Dither: true}},
		{"one pixel", gradient.SubImage(image.Rect(50, 9, 51, 10)), nil},
		{"noise", colorNoise(64, 36), nil},
		{"long runs", stripes, nil},
		{"transparent", withHoles(gradient), &sixel.Options{Colors: 200}},
	} {
		t.Run(c.name, func(t *testing.T) {
			data := mustEncode(t, c.img, c.options)
			command := exec.Command(tool)
			command.Stdin = bytes.NewReader(data)
			out, err := command.Output()
			if err != nil {
				t.Fatal(err)
			}
			theirs, err := png.Decode(bytes.NewReader(out))
			if err != nil {
				t.Fatal(err)
			}

			// libsixel has no transparency, and gives unpainted pixels one colour.
			ours := mustDecode(t, data)
			requireSamePixels(t, theirs, paintEach(ours.Rect.Dx(), ours.Rect.Dy(), func(x, y int) color.NRGBA {
				if ours.RGBAAt(x, y).A == 0 {
					return colorAt(theirs, 0, 0)
				}
				return colorAt(ours, x, y)
			}))
		})
	}
}
