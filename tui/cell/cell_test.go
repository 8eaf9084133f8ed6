package cell_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

func TestColorSpelling(t *testing.T) {
	for spelling, want := range map[string]cell.Color{
		"default": cell.Default, "red": cell.Red, "bright-white": cell.BrightWhite, "200": cell.Palette(200), "#0a0b0c": cell.RGB(10, 11, 12),
	} {
		if got, err := cell.ParseColor(strings.ToUpper(spelling)); got != want || err != nil || want.String() != spelling {
			t.Errorf("%q parses as %v, %v, and is written %q", spelling, got, err, want)
		}
	}
	if got, _ := cell.ParseColor("#f80"); got != cell.Hex(0xff8800) {
		t.Errorf("#f80 = %v", got)
	}
	for _, bad := range []string{"", "256", "#12345", "#gggggg", "reddish"} {
		if _, err := cell.ParseColor(bad); err == nil {
			t.Errorf("ParseColor(%q) gave no error", bad)
		}
	}
}

func TestPaletteValues(t *testing.T) {
	for index, want := range map[uint8]uint32{1: 0xcd0000, 16: 0, 67: 0x5f87af, 231: 0xffffff, 232: 0x080808, 255: 0xeeeeee} {
		if got := cell.RGB(cell.Palette(index).RGB()); got != cell.Hex(want) {
			t.Errorf("colour %d = %v, want %06x", index, got, want)
		}
	}
}

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{
		"": 0, "abc": 3, "世界": 4, "e\u0301": 1, "👩‍👩‍👧": 2, "🇯🇵": 2, "❤\ufe0f": 2, "±…": 2, "a\tb": 9, "\x1b\u200b": 0,
	} {
		if got := cell.Width(text); got != want {
			t.Errorf("Width(%+q) = %d, want %d", text, got, want)
		}
	}
}

func TestTruncate(t *testing.T) {
	for width, want := range []string{"", "…", "a…", "a…", "a世…", "a世界"} {
		if got := cell.Truncate("a世界", width, "…"); got != want {
			t.Errorf("at width %d: got %q, want %q", width, got, want)
		}
	}
}

func TestBreakLineLosesOnlySpaces(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "word", " ", "  ", "-", "/", "\t", "世界。", "\u0301", "👩‍👩‍👧", "\xff"})
	proptest.Check(t, func(t *rapid.T) {
		line, width := strings.Join(rapid.SliceOfN(pieces, 1, 12).Draw(t, "line"), ""), rapid.IntRange(0, 12).Draw(t, "width")
		first, rest := cell.BreakLine(line, width)
		if len(rest) >= len(line) || !strings.HasPrefix(line, first) || !strings.HasSuffix(line, rest) ||
			strings.Trim(line[len(first):len(line)-len(rest)], " ") != "" {
			t.Fatalf("got %+q and %+q", first, rest)
		}
		if width >= 8 && cell.Width(first) > width {
			t.Fatalf("%+q is too wide", first)
		}
	})
}

func TestRect(t *testing.T) {
	a, b, touching := cell.Rect{Width: 4, Height: 4}, cell.Rect{Col: 2, Row: 3, Width: 4, Height: 4}, cell.Rect{Col: 4, Width: 1, Height: 1}
	if got := a.Intersect(b).String(); got != "2x1 at col 2, row 3" {
		t.Errorf("Intersect = %s", got)
	}
	if got := a.Union(b); got != (cell.Rect{Width: 6, Height: 7}) || !b.Within(got) || b.Within(a) {
		t.Errorf("Union = %v", got)
	}
	if a.Overlaps(touching) || a.Contains(4, 0) || !a.Contains(3, 3) {
		t.Error("a Rect is not half-open")
	}
}

func TestFind(t *testing.T) {
	frame := testkit.Render(tui.Text("世界 abab\n     cd e\u0301"), 12, 3)
	for text, want := range map[string][]cell.Rect{
		"界":        {{Col: 2, Width: 2, Height: 1}},
		"ab":       {{Col: 5, Width: 2, Height: 1}, {Col: 7, Width: 2, Height: 1}},
		"aba\ncd":  {{Col: 5, Width: 3, Height: 2}},
		"e":        nil,
		"e\u0301":  {{Col: 8, Row: 1, Width: 1, Height: 1}},
		"d \u00e9": {{Col: 6, Row: 1, Width: 3, Height: 1}},
		"":         nil,
	} {
		if got := frame.FindAll(text); !slices.Equal(got, want) || frame.Contains(text) != (want != nil) {
			t.Errorf("FindAll(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestFindTakesEitherEncodingOfALetter(t *testing.T) {
	forms := []string{"caf\u00e9 \ud55c", "cafe\u0301 \u1112\u1161\u11ab"}
	for _, shown := range forms {
		for _, sought := range forms {
			if got, _ := testkit.Render(tui.Text(shown), 9, 1).Find(sought); got != (cell.Rect{Width: 7, Height: 1}) {
				t.Errorf("%+q is at %v in %+q", sought, got, shown)
			}
		}
	}
}

func TestFindTakesWhatLooksTheSame(t *testing.T) {
	forms := []string{"⚠ 3:04 PM re-run", "⚠\ufe0f\u00a03:04\u202fPM re\u2011run", "⚠\ufe0e 3:04 P\u200bM re\u2010run"}
	for _, shown := range forms {
		for _, sought := range append(forms, "4 PM re-r") {
			if !testkit.Render(tui.Text(shown), 20, 1).Contains(sought) {
				t.Errorf("%+q is not in %+q", sought, shown)
			}
		}
	}
	for shown, sought := range map[string]string{"a\u3000b": "a b", "a–b": "a-b", "👩‍👩‍👧": "👩👩👧", "a": "\u200b"} {
		if testkit.Render(tui.Text(shown), 20, 1).Contains(sought) {
			t.Errorf("%+q is in %+q", sought, shown)
		}
	}
}

func TestCrop(t *testing.T) {
	frame := testkit.Render(tui.Cursor(2, 1, cell.CursorBar, tui.Text("one\n世界你")), 6, 3)
	crop := frame.Crop(cell.Rect{Col: 1, Row: 1, Width: 4, Height: 9})
	if got := crop.String(); got != "| 界 |\n|    |" {
		t.Errorf("the crop is\n%s", got)
	}
	testkit.Assert(t, crop, testkit.CursorAt(1, 0))
	if frame.Text() != "one\n世界你" || frame.Crop(cell.Rect{Width: 1, Height: 1}).Cursor().Visible {
		t.Error("cropping changed the frame, or kept a cursor that is outside")
	}
}

func TestNothingFitsInANegativeWidth(t *testing.T) {
	for _, line := range []string{"", "a", "ab", "世"} {
		if got := cell.Truncate(line, -2, "…"); got != "" {
			t.Errorf("Truncate(%q, -2) = %q", line, got)
		}
	}
	if first, rest := cell.BreakLine("a", -2); first != "a" || rest != "" {
		t.Errorf("BreakLine gives %q and %q", first, rest)
	}
}
