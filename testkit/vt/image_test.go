package vt_test

import (
	"fmt"
	"image"
	"image/color"
	"runtime"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit/vt"
)

func TestImageCells(t *testing.T) {
	const (
		square  = `^Pq"1;1;20;40#1~^\`        // two cells by two
		overlay = `^P0;1q"1;1;20;40#1~^\`     // which paints only the first
		ended   = `^Pq"1;1;20;40#1~-~-~-~-^\` // with a graphics newline on its last row
	)
	for _, tt := range []struct{ name, output, want string }{
		{"at the cursor", "a" + square, "a##| ##|| 1,1"},
		{"cut at the edge", "^[5G" + square, "    #|    #|| 4,1"},
		{"scrolls to fit", "^[4Ha" + square, "||a##| ## 1,3"},
		{"reaches the last row", "^[3Ha" + square, "||a##| ## 1,3"},
		{"a graphics newline there scrolls", "^[3Ha" + ended, "|a##| ##| 1,2"},
		{"scrolls within the margins", "^[3Hz^[1;2r^[2H" + square, "##|##|z| 0,1"},
		{"text takes a cell", square + "x", "##|x#|| 1,1"},
		{"erasure takes cells", square + "^[H^[X^[2;2H^[K", " #|#|| 1,1"},
		{"moves with its cells", square + "^[@^[T", "|##| ##| 0,1"},
		{"covers text", full + "^[H" + square, "##cde|##HIJ|klmno|PQRST 0,1"},
		{"text shows through", "abc\r" + overlay, "#bc|##|| 0,1"},
		{"splits a wide glyph", "世界^[2G" + square, " ##| ##|| 1,1"},
		{"belongs to its screen", square + "^[?1049h", "||| 0,1"},
		{"display mode", "^[?80h^[3;3H" + square, "##|##|| 2,2"},
		{"cursor to the right", "^[?8452h" + square, "##|##|| 2,1"},
		{"too large", `^Pq"1;1;99999;1~^\a`, "a||| 1,0"},
		{"cancelled", "^Pq~\x18a", "a||| 1,0"},
	} {
		if got := sketch(play(5, 4, tt.output).Frame()); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
	if got := sketch(play(5, 1, square, vt.NoSixel()).Frame()); got != " 0,0" {
		t.Errorf("without Sixel: got %q", got)
	}
}

func TestSixels(t *testing.T) {
	const sequence = "\x1bPq\"1;1;100;50#0;2;100;0;0#0~\x1b\\"
	term := play(80, 24, "^[10;10H"+sequence)
	loaded, err := vt.Load(strings.NewReader(string(term.State())))
	if err != nil {
		t.Fatal(err)
	}
	for _, term := range []*vt.Terminal{term, loaded} {
		region, ok := term.Sixels().At(9, 9)
		if !ok || term.Sixels().Count() != 1 {
			t.Fatalf("got %v", term.Sixels())
		}
		pixels := region.Pixels()
		if pixels.Bounds() != image.Rect(0, 0, 100, 50) || pixels.At(0, 5) != (color.NRGBA{R: 255, A: 255}) || string(region.Raw()) != sequence {
			t.Errorf("got %v, %v, %q", pixels.Bounds(), pixels.At(0, 5), region.Raw())
		}
		term.WriteString("\x1b[12;18H\x1b[1J")
		alive := term.Sixels().Count()
		term.WriteString("\x1b[K")
		if alive != 1 || !term.Sixels().IsEmpty() {
			t.Errorf("got %d images with one cell left, and %d with none", alive, term.Sixels().Count())
		}
	}
}

func TestUnpaintedPixels(t *testing.T) {
	for header, want := range map[string]color.NRGBA{"q": {B: 255, A: 255}, "0;1q": {}} {
		region, _ := play(5, 4, "^P"+header+`"1;1;20;40#0;2;0;0;100#1~^\`).Sixels().At(0, 0)
		if got := region.Pixels().NRGBAAt(19, 39); got != want {
			t.Errorf("after %q: got %v, want %v", header, got, want)
		}
	}
}

func TestMemoryFollowsWhatShows(t *testing.T) {
	for _, header := range []string{"^Pq", "^P0;1q"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		term := vt.New(80, 24)
		for col := range 80 {
			term.WriteString(escaped(fmt.Sprintf("^[1;%dH%s\"1;1;16384;460#1~^\\", col+1, header)))
		}
		regions := term.Sixels().Regions()
		for _, region := range regions {
			region.Pixels()
		}
		runtime.ReadMemStats(&after)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; len(regions) != 80 || used > 200 {
			t.Errorf("%s: %d images took %d MiB", header, len(regions), used)
		}
	}
}
