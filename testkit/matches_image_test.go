package testkit_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

func TestMatchesSeesAnotherPicture(t *testing.T) {
	picture := func(colors int, marked bool) image.Image {
		img := image.NewNRGBA(image.Rect(0, 0, 40, 60))
		for i := range 40 * 60 {
			img.SetNRGBA(i%40, i/40, color.NRGBA{uint8(i % colors % 40 * 6), uint8(i % colors / 40 * 4), 0, 255})
		}
		if marked {
			img.Set(5, 5, color.White)
		}
		return img
	}
	drawn := func(img image.Image) tui.Frame {
		return testkit.Render(tui.Draw(func(c tui.Canvas) { c.Draw(tui.Rect{Width: 4, Height: 3}, tui.Image(img)) }), 6, 5)
	}
	sent := func(img image.Image) tui.Frame {
		terminal := vt.New(6, 5)
		terminal.WriteString("\x1b[?25l")
		if err := sixel.Encode(terminal, img, nil); err != nil {
			t.Fatal(err)
		}
		return terminal.Frame()
	}
	const few, many = 20, 2400
	for name, tt := range map[string]struct {
		colors    int
		want, got func(image.Image) tui.Frame
		sees      bool
	}{
		"two drivers":                 {many, drawn, drawn, true},
		"two terminals":               {many, sent, sent, true},
		"a driver and a terminal":     {few, drawn, sent, true},
		"a photo through one encoder": {many, drawn, sent, false},
	} {
		matches := testkit.Matches(tt.want(picture(tt.colors, false)))
		if err := matches.Check(tt.got(picture(tt.colors, false))); err != nil {
			t.Errorf("%s, the same picture: %v", name, err)
		}
		if err := matches.Check(tt.got(picture(tt.colors, true))); (err != nil) != tt.sees {
			t.Errorf("%s, another pixel: got %v", name, err)
		}
	}
}
