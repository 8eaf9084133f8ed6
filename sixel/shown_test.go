package sixel_test

import (
	"strings"
	"testing"

	"github.com/flipbook/flipbook/sixel"
)

// The backgrounds are as xterm 379 draws them.
var shownCases = []struct{ name, payload, want string }{
	{"opaque", `q"1;1;3;2` + primaries + "#1@", "rkk kkk"},
	{"transparent", `0;1q"1;1;3;2` + primaries + "#1@", "r.. ..."},
	{"first parameter 1", `1q"1;1;2;1` + primaries + "#1@", "rk"},
	{"register 0 defined late", `;2q"1;1;2;1` + primaries + "#1@#0;2;0;0;100", "rb"},
	{"painted past the raster", `q"1;1;1;1` + primaries + "#1??A", "k.. ..r"},
	{"no raster", "q" + primaries + "#1?@", ".r"},
	{"only blanks", `q"1;1;2;1?`, "kk"},
	{"no data", `q"1;1;2;1`, ".."},
	{"raster after the data", "q" + primaries + `#1@"1;1;3;1@`, "rr."},
}

func TestDecodeShown(t *testing.T) {
	for _, c := range shownCases {
		img, err := sixel.DecodeShown(strings.NewReader("\x1bP" + c.payload + "\x1b\\"))
		if err != nil {
			t.Fatal(c.name, err)
		}
		if got := spell(img); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzDecodeShown(f *testing.F) {
	for _, c := range shownCases {
		f.Add(c.payload)
	}
	f.Fuzz(func(t *testing.T, payload string) {
		sequence := "\x1bP" + payload + "\x1b\\"
		config, err := sixel.DecodeConfig(strings.NewReader(sequence))
		if err != nil || config.Width*config.Height > 1<<16 {
			return
		}
		img, err := sixel.DecodeShown(strings.NewReader(sequence))
		if err != nil || img.Bounds().Dx() != config.Width || img.Bounds().Dy() != config.Height {
			t.Fatalf("got the error %v, or another size than %dx%d", err, config.Width, config.Height)
		}
	})
}
