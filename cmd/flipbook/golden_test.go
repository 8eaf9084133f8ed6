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

func TestKittyGraphics(t *testing.T) {
	const (
		// The program shows a picture only if the answer to its query comes before that to DA1.
		program = `stty raw -echo; printf '\033_Gi=1,a=q,f=24,s=1,v=1;AAAA\033\\\033[c'
case $(dd bs=1 count=3 2>/dev/null) in *G) printf '\033_Ga=T,f=24,s=1,v=1,c=3,r=2;/wAA\033\\';; *) printf none;; esac`
		start = "size 20x5\ntimeout 1h\n"
	)
	f := newFolder(t, "a.flip", start+"run sh ask.sh\nwait none\nkitty-graphics\nrun sh ask.sh\nwait-images 1\ngolden shown\n")
	f.write("ask.sh", program)
	f.expect(updating(f.flipbook("test", "a.flip")), 0, "wrote")
	f.expect(f.flipbook("test", "a.flip"), 0, "ok")
	f.expect(f.flipbook("snapshot", "--kitty-graphics", "--format", "json", "--", "sh", "ask.sh"), 0, `"width":3,"height":2,"pixelWidth":30`)

	f.write("a.flip", start+`run printf '\033_Ga=T,f=24,s=1,v=1,m=1;\033\\\033_Gm=0;/wAA\033\\'; read x`+"\nwait-gone loading\n")
	f.expect(f.flipbook("test", "a.flip"), 0, "ok") // an image alone counts as drawing
}
