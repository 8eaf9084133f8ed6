//go:build unix

package main

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/sixel"
)

func TestOnlyATolerantGoldenPassesAChangedPhoto(t *testing.T) {
	photo := image.NewNRGBA(image.Rect(0, 0, 120, 60))
	for i := range 120 * 60 {
		photo.SetNRGBA(i%120, i/120, color.NRGBA{uint8(i % 120 * 2), uint8(i / 120 * 4), 0, 255})
	}
	const script = "size 20x5\ntimeout 1h\nrun cat photo.six\nwait-exit\n"
	f := newFolder(t, "a.flip", script+"golden shown\n")
	save := func() {
		var out strings.Builder
		if err := sixel.Encode(&out, photo, nil); err != nil {
			t.Fatal(err)
		}
		f.write("photo.six", out.String())
	}
	save()
	f.expect(updating(f.flipbook("test", "a.flip")), 0, "wrote")

	photo.SetNRGBA(0, 0, photo.NRGBAAt(60, 30))
	save()
	f.expect(f.flipbook("test", "a.flip"), 1, "120x60 pixels")
	f.write("a.flip", script+"golden-tolerant shown\n")
	f.expect(f.flipbook("test", "a.flip"), 0, "ok")
	f.expect(updating(f.flipbook("test", "a.flip")), 0, "wrote")
}

func TestAGoldenDoesNotPassBeforeAKeyIsAnswered(t *testing.T) {
	const start = "size 20x2\ntimeout 1h\nrun stty -echo; printf ready; read x; printf broken\nwait ready\n"
	f := newFolder(t, "a.flip", start+"golden-tolerant same\n")
	f.expect(updating(f.flipbook("test", "a.flip")), 0, "wrote")
	f.write("a.flip", start+"press enter\ngolden same\n")
	f.expect(f.flipbook("test", "a.flip"), 1, "broken")
}
