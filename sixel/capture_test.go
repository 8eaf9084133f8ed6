package sixel_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui/cell"
)

// Sequences of 3×2 cells.
const (
	redBlock  = "\x1bPq\"1;1;30;36#1;2;100;0;0#1!30~-!30~-!30~-!30~-!30~-!30~\x1b\\"
	blueBlock = "\x1bPq\"1;1;30;36#1;2;0;0;100#1!30~-!30~-!30~-!30~-!30~-!30~\x1b\\"
)

func screenOf(output string) cell.Frame {
	terminal := vt.New(40, 16)
	_, _ = terminal.WriteString(output)
	return terminal.Frame()
}

func imagesOf(output string) sixel.Capture { return sixel.CaptureFrame(screenOf(output)) }

func TestASequenceBecomesARegion(t *testing.T) {
	const sequence = "\x1bPq\"1;1;100;50#0~\x1b\\"
	images := imagesOf("\x1b[10;10H" + sequence)
	region, ok := images.At(9, 9)
	if _, atOrigin := images.At(0, 0); !ok || atOrigin || region.PixelWidth != 100 || region.PixelHeight != 50 {
		t.Fatalf("got %v", images.Regions())
	}
	region.Raw()[0] = 0
	if got := string(region.Raw()); got != sequence {
		t.Errorf("the sequence is %q", got)
	}
}

func TestARegionIsWhatIsLeft(t *testing.T) {
	for output, want := range map[string]string{
		redBlock + "\x1b[H   ":                       "3x1 at col 0, row 1 (30x16 pixels)",
		redBlock + "\x1b[S":                          "3x1 at col 0, row 0 (30x16 pixels)",
		redBlock + "\x1b[1;2Hx":                      "3x2 at col 0, row 0 (30x36 pixels)",
		redBlock + "\x1b[2;1H\x1b[L":                 "3x3 at col 0, row 0 (30x56 pixels)",
		"\x1b[1;39H" + redBlock:                      "2x2 at col 38, row 0 (20x36 pixels)",
		redBlock + "\x1b[H" + blueBlock + "\x1b[9Hx": "3x2 at col 0, row 0 (30x36 pixels)",
	} {
		if got := imagesOf(output).Regions(); len(got) != 1 || got[0].String() != want {
			t.Errorf("%q: got %v, want %s", output, got, want)
		}
	}
}

func TestAHoleInARegion(t *testing.T) {
	images := imagesOf(redBlock + "\x1b[1;2Hx")
	region, hole := images.Regions()[0], cell.Rect{Col: 1, Width: 1, Height: 1}
	clear(region.Pixels().Pix)
	if pixels := region.Pixels(); pixels.NRGBAAt(15, 5).A != 0 || pixels.NRGBAAt(15, 25) != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("in the hole is %v, and below it %v", pixels.NRGBAAt(15, 5), pixels.NRGBAAt(15, 25))
	}
	if err := images.AssertNoOverlap(hole); err != nil {
		t.Error(err)
	}
	if region.Col++; !region.Overlaps(hole) {
		t.Error("the hole did not move with the region")
	}
}

func TestComparingCaptures(t *testing.T) {
	literal := sixel.NewCapture(sixel.Region{Width: 3, Height: 2, PixelWidth: 30, PixelHeight: 36})
	before := imagesOf(redBlock)
	for _, tt := range []struct {
		name             string
		earlier, later   sixel.Capture
		differs, cleared bool
	}{
		{"itself", before, before, false, false},
		{"sent again", before, imagesOf(redBlock), false, false},
		{"moved", before, imagesOf("\n" + redBlock), true, false},
		{"added", before, imagesOf(redBlock + "\n" + blueBlock), true, false},
		{"added to none", sixel.Capture{}, before, true, false},
		{"replaced", before, imagesOf(blueBlock), true, true},
		{"replaced by a smaller", before, imagesOf("\x1bPq~\x1b\\"), true, true},
		{"erased", before, imagesOf(redBlock + "\x1b[2J"), true, true},
		{"none", sixel.Capture{}, sixel.Capture{}, false, true},
		{"literals", literal, literal, false, false},
		{"a literal has no pixels", literal, before, true, false},
	} {
		if differs, cleared := tt.later.DiffersFrom(tt.earlier), tt.later.ClearedSince(tt.earlier); differs != tt.differs || cleared != tt.cleared {
			t.Errorf("%s: differs %v and cleared %v, want %v and %v", tt.name, differs, cleared, tt.differs, tt.cleared)
		}
	}

	terminal := vt.New(10, 4)
	_, _ = terminal.WriteString(redBlock)
	whole := terminal.Sixels()
	if _, _ = terminal.WriteString("\x1b[H   \r\n  "); terminal.Sixels().ClearedSince(whole) {
		t.Error("one cell of the image is left, yet it counts as cleared")
	}
}

func TestNewRegionRefuses(t *testing.T) {
	dot := image.NewGray(image.Rect(0, 0, 1, 1))
	if _, err := sixel.NewRegion(0, 0, dot, 0, 6); err == nil {
		t.Error("a cell of no width was accepted")
	}
	if _, err := sixel.NewRegion(0, 0, nil, 8, 6); err == nil {
		t.Error("a nil image was accepted")
	}
	if _, err := sixel.NewRegion(0, 0, image.Black, 8, 6); !errors.Is(err, sixel.ErrTooLarge) {
		t.Errorf("an endless image gave %v", err)
	}
	if literal := (sixel.Region{Width: 1, Height: 1}); literal.Pixels() != nil || literal.Raw() != nil {
		t.Error("a literal has pixels")
	}
	region, _ := sixel.NewRegion(0, 0, dot, 8, 6)
	if img, err := sixel.Decode(bytes.NewReader(region.Raw())); err != nil || img.Bounds() != dot.Rect {
		t.Errorf("its sequence gives %v, %v", img, err)
	}
}

func TestAreaErrorMeasuresEverySide(t *testing.T) {
	images := sixel.NewCapture(sixel.Region{Col: 1, Row: 1, Width: 10, Height: 10})
	if err := images.AssertWithin(cell.Rect{Col: 1, Row: 1, Width: 10, Height: 10}); err != nil {
		t.Error(err)
	}
	var stray *sixel.AreaError
	if !errors.As(images.AssertWithin(cell.Rect{Col: 2, Row: 3, Width: 6, Height: 4}), &stray) {
		t.Fatal("there is no AreaError")
	}
	if o := stray.Offenders[0]; [4]int{o.Left, o.Top, o.Right, o.Bottom} != [4]int{1, 2, 3, 4} {
		t.Errorf("got %v", stray)
	}
}

func TestConditions(t *testing.T) {
	none, two := screenOf(""), screenOf(redBlock+"\n"+blueBlock)
	for _, tt := range []struct {
		condition cell.Condition
		frame     cell.Frame
		want      string
	}{
		{sixel.AnyImage(), two, ""},
		{sixel.AnyImage(), none, "0 images"},
		{sixel.ImageCount(2), two, ""},
		{sixel.ImageCount(1), two, "2 images"},
		{sixel.AllWithin(two.Bounds()), two, ""},
		{sixel.AllWithin(none.Bounds()), none, "0 images"},
		{sixel.AllWithin(cell.Rect{Width: 3, Height: 3}), two, "2 images, with 1 of 2 images outside"},
		{sixel.Cleared(), none, ""},
		{sixel.Cleared(), two, "2 images"},
		{sixel.ClearedSince(imagesOf(redBlock)), screenOf(blueBlock), ""},
		{sixel.ClearedSince(imagesOf(redBlock)), two, "2 images"},
	} {
		if err := tt.condition.Check(tt.frame); (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.condition.Want, err, tt.want)
		}
	}
}
