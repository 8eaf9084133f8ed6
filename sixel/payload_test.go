package sixel_test

import (
	"errors"
	"image"
	"testing"

	"github.com/flipbook/flipbook/sixel"
)

// The backgrounds are as xterm 379 draws them.
var payloadCases = []struct {
	name, payload, want string
	raster, painted     image.Point
	transparent         bool
}{
	{"opaque", `q"1;1;3;2` + primaries + "#1@", "rkk kkk", image.Pt(3, 2), image.Pt(1, 1), false},
	{"transparent", `0;1q"1;1;3;2` + primaries + "#1@", "r.. ...", image.Pt(3, 2), image.Pt(1, 1), true},
	{"first parameter 1", `1q"1;1;2;1` + primaries + "#1@", "rk", image.Pt(2, 1), image.Pt(1, 1), false},
	{"register 0 defined late", `;2q"1;1;2;1` + primaries + "#1@#0;2;0;0;100", "rb", image.Pt(2, 1), image.Pt(1, 1), false},
	{"painted past the raster", `q"1;1;1;1` + primaries + "#1??A", "k.. ..r", image.Pt(1, 1), image.Pt(3, 2), false},
	{"no raster", "q" + primaries + "#1?@", ".r", image.Point{}, image.Pt(2, 1), false},
	{"only blanks", `q"1;1;2;1?`, "kk", image.Pt(2, 1), image.Point{}, false},
	{"no data", `q"1;1;2;1`, "..", image.Pt(2, 1), image.Point{}, false},
	{"raster after the data", "q" + primaries + `#1@"1;1;3;1@`, "rr.", image.Pt(3, 1), image.Pt(2, 1), false},
}

func TestDecodePayload(t *testing.T) {
	for _, c := range payloadCases {
		t.Run(c.name, func(t *testing.T) {
			g, err := sixel.DecodePayload([]byte(c.payload), image.Pt(3, 2))
			if err != nil {
				t.Fatal(err)
			}
			if got := spell(g.Image); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if g.Raster != c.raster || g.Painted != c.painted || g.Transparent != c.transparent {
				t.Errorf("raster, painted and transparent are %v %v %v, want %v %v %v",
					g.Raster, g.Painted, g.Transparent, c.raster, c.painted, c.transparent)
			}
		})
	}
}

func TestDecodePayloadErrors(t *testing.T) {
	for payload, want := range map[string]error{
		"":            sixel.ErrFormat,
		"q":           sixel.ErrFormat,
		"$qm":         sixel.ErrFormat,
		"+q544e":      sixel.ErrFormat,
		"tmux;\x90q~": sixel.ErrFormat,
		"q~#1;7;0;0":  sixel.ErrFormat,
		"q!11~":       sixel.ErrTooLarge,
		"q~-~":        sixel.ErrTooLarge,
		`q"1;1;1;11`:  sixel.ErrTooLarge,
		"q!99999~":    sixel.ErrTooLarge,
	} {
		if _, err := sixel.DecodePayload([]byte(payload), image.Pt(10, 10)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", payload, err, want)
		}
	}
}

func FuzzDecodePayload(f *testing.F) {
	for _, c := range payloadCases {
		f.Add(c.payload)
	}
	f.Fuzz(func(t *testing.T, payload string) {
		g, err := sixel.DecodePayload([]byte(payload), image.Pt(200, 200))
		if err != nil {
			return
		}
		want := image.Rect(0, 0, max(g.Raster.X, g.Painted.X), max(g.Raster.Y, g.Painted.Y))
		if g.Image.Rect != want {
			t.Fatalf("bounds are %v, want %v", g.Image.Rect, want)
		}
		if g.Transparent {
			requireSamePixels(t, g.Image, mustDecode(t, []byte("\x1bP"+payload+"\x1b\\")))
		}
	})
}
