package goldenfile_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

func screen(output string, options ...vt.Option) cell.Frame {
	terminal := vt.New(12, 4, options...)
	_, _ = terminal.WriteString("\x1b[?25l" + output)
	return terminal.Frame()
}

const redImage = "\x1bPq\"1;1;30;24#1;2;100;0;0#1!30~-!30~-!30~-!30~\x1b\\"

// everything uses each part of the format.
func everything() cell.Frame {
	return screen("\x1b]2;a \"title\"\a\x1b[1;32mcount\x1b[m 世|\r\n\x1b[1;32mabove\x1b[m" +
		"\x1b]8;;https://example.com/A\a\x1b[4:3;58;5;200;48;2;1;2;3mx\x1b[m\x1b]8;;\a\r\n" +
		"🇺\x1b[3;3H🇸\x1b[3;7H" + redImage + "\x1b[3;8H▒\x1b[4;2H\x1b[6 q\x1b[?25h")
}

// The file is as release 1 wrote it. It must always pass, and is never rewritten.
func TestVersion1(t *testing.T) {
	golden, err := goldenfile.Read("testdata/version1.txt")
	if err != nil {
		t.Fatal(err)
	}
	if err := goldenfile.Compare(golden, everything()); err != nil {
		t.Error(err)
	}
}

func TestAFileAsItGetsSaved(t *testing.T) {
	clean := string(goldenfile.Encode(everything()))
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":             "\ufeff" + clean,
		"no last newline": strings.TrimSpace(clean),
		"blank lines":     strings.ReplaceAll("\n"+clean, "\n", " \n\n"),
		"letter case":     strings.NewReplacer("flipbook", "Flipbook", "size", "SIZE", "styles", "Styles", "fg=green", "FG=Green", "hash", "Hash").Replace(clean),
	} {
		if err := goldenfile.Compare([]byte(text), everything()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestADamagedFile(t *testing.T) {
	clean := string(goldenfile.Encode(everything()))
	for _, tt := range []struct{ old, new, want string }{
		{clean, "", "empty"},
		{clean, "\xff\xfef\x00", "UTF-16"},
		{"flipbook", "other", "line 1: it is not a golden"},
		{"flipbook ", "flipbook\u00a0", `not "flipbook\u00a0golden 1"`},
		{"golden 1", "golden 2", "in format 2"},
		{"styles:", "<<<<<<< HEAD", "merge conflict"},
		{"12x4", "12x5", "gives 5 rows, but there are 4"},
		{"12x4", "12x3", "there are more"},
		{"12x4", "99999x4", "at most 4096"},
		{"size: 12x4", "", "before the size"},
		{"size", "sighs", "unknown header"},
		{"title", "cursor", "twice"},
		{"bold", "bald", "unknown style"},
		{"|count", "|counter", "line 6: the row is 14 columns wide"},
		{"|\n|🇺", "\n|🇺", "does not end in |"},
		{", bar", ", pole", "the cursor"},
		{"fg=green", "fg=grean", "unknown colour"},
		{"rows 0-1", "rows 0-4", "not on the 12x4 screen"},
		{"rows 0-1", "rows 1-0", "not on the 12x4 screen"},
		{"cols 0-4, rows 0-1", "cols 0-11, rows 0-3", "overlap"},
		{"cols 0-4", "columns", "not a place"},
		{"pixels", "dots", "not like"},
		{`"\U0001f1f8"`, `"\x1b"`, "printable"},
	} {
		err := goldenfile.Compare([]byte(strings.Replace(clean, tt.old, tt.new, 1)), everything())
		if errors.As(err, new(*goldenfile.Mismatch)) || err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.20q → %q: got %v, want %q", tt.old, tt.new, err, tt.want)
		}
	}
}

func TestChanges(t *testing.T) {
	for _, tt := range []struct{ want, got, change string }{
		{"\x1b[32ma", "\x1b[31ma", "col 0, row 0: fg green → red"},
		{"a\r\nb", "\x1b[41ma\r\nb", "col 0, rows 0-1: bg default → red"},
		{"one", "\x1b[1;4mtwo", `cols 0-2, row 0: text "one" → "two", attributes none → bold+underline`},
		{"世", "界", `cols 0-1, row 0: text "世" → "界"`},
		{"世", "ab", `cols 0-1, row 0: text "世" → "ab"`},
		{"a", "\x1b]8;;x\aa", `col 0, row 0: link "" → "x"`},
		{"", "\x1b[?25h", "cursor: hidden → col 0, row 0"},
		{"", "\x1b]2;t\a", `title: "" → "t"`},
		{"▒▒▒\r\n▒▒▒", redImage, "cols 0-2, rows 0-1: content text → image (cols 0-2, rows 0-1: 30x24 pixels, hash "},
		{redImage, strings.Replace(redImage, "100;0;0", "99;0;0", 1), "cols 0-2, rows 0-1: content image ("},
	} {
		var m *goldenfile.Mismatch
		if err := goldenfile.Compare(goldenfile.Encode(screen(tt.want)), screen(tt.got)); !errors.As(err, &m) || len(m.Changes) != 1 || !strings.HasPrefix(m.Changes[0], tt.change) {
			t.Errorf("%q → %q: got %v, want %s", tt.want, tt.got, err, tt.change)
		}
	}
}

func TestTheMessageMarksCells(t *testing.T) {
	err := goldenfile.Compare(goldenfile.Encode(screen("same\r\n世 count: 1")), screen("same\r\n世 count: 2").Crop(cell.Rect{Width: 11, Height: 4}))
	want := "size: 12x4 → 11x4\ncol 10, row 1: text \"1\" → \"2\"\n\nrow 1\nwant |世 count: 1 |\ngot  |世 count: 2|\n                ^"
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}

	stripes := func(row string) cell.Frame { return testkit.Render(tui.Text(strings.Repeat(row+"\n", 100)), 2, 100) }
	numbered := testkit.Render(tui.Draw(func(c tui.Canvas) {
		for row := range 100 {
			c.Set(0, row, rune('a'+row%2), tui.Style{})
		}
	}), 2, 100)
	if text := goldenfile.Compare(goldenfile.Encode(stripes("x")), numbered).Error(); !strings.Contains(text, "and 80 more") || !strings.Contains(text, "from row 30 on") {
		t.Errorf("a long message is not cut short:\n%s", text)
	}
}

func TestTheHashIsOfWhatShows(t *testing.T) {
	respelled := "\x1bPq\"1;1;30;24#7;2;100;0;0#7!15~!15~-!30~-!30~-!30~\x1b\\"
	red := image.NewNRGBA(image.Rect(0, 0, 30, 24))
	for i := 0; i < len(red.Pix); i += 4 {
		red.Pix[i], red.Pix[i+3] = 255, 255
	}
	drawn := func() cell.Frame {
		return testkit.Render(tui.Draw(func(c tui.Canvas) {
			c.Draw(tui.Rect{Width: 3, Height: 2}, tui.Image(red))
		}), 12, 4)
	}
	golden := goldenfile.Encode(screen(redImage))
	if err := errors.Join(goldenfile.Compare(golden, screen(respelled)), goldenfile.Compare(golden, drawn())); err != nil {
		t.Error(err)
	}
	if red.Pix[len(red.Pix)-2] = 9; goldenfile.Compare(golden, drawn()) == nil {
		t.Error("a change of one pixel passed")
	}
}

func TestOnlyToleranceLetsAPhotoOutlastItsEncoder(t *testing.T) {
	photo := image.NewNRGBA(image.Rect(0, 0, 130, 60))
	for y := range 60 {
		for x := range 130 {
			photo.SetNRGBA(x, y, color.NRGBA{uint8(x * 2), uint8(y * 4), uint8(x * y / 32), 255})
		}
	}
	shown := func(left int, options *sixel.Options) cell.Frame {
		var out strings.Builder
		if err := sixel.Encode(&out, photo.SubImage(image.Rect(left, 0, left+120, 60)), options); err != nil {
			t.Fatal(err)
		}
		return screen(out.String())
	}
	golden, err := goldenfile.Read("testdata/version1-photo.txt") // never rewritten
	if err != nil {
		t.Fatal(err)
	}
	if err := goldenfile.Compare(golden, shown(0, nil)); err != nil {
		t.Errorf("the same photo: %v", err)
	}
	if goldenfile.Compare(golden, shown(0, &sixel.Options{Dither: true})) == nil {
		t.Error("other pixels passed without tolerance")
	}
	for _, options := range []*sixel.Options{nil, {Dither: true}, {Colors: 200}} {
		if err := goldenfile.CompareTolerant(golden, shown(0, options)); err != nil {
			t.Errorf("with %+v: %v", options, err)
		}
	}
	if goldenfile.CompareTolerant(golden, shown(10, nil)) == nil {
		t.Error("another crop passed")
	}
	draw.Draw(photo, image.Rect(2, 2, 7, 7), image.White, image.Point{}, draw.Src)
	if goldenfile.CompareTolerant(golden, shown(0, nil)) == nil {
		t.Error("a mark of 5x5 pixels passed")
	}
}

func TestEveryCellIsReadBack(t *testing.T) {
	pieces := []string{
		"a", "|", " ", "?", "▒", "世", "e\u0301", "\u0301", "👩‍🚀", "👍🏽", "🏽", "🇺", "❤️", "\u0600", "\u1100", "\u1161", "क्", "ष", "\u00a0", "\u3000", "\xff",
		"\r\n", "\b", "\x1b[C", "\x1b[H", "\x1b[31;7m", "\x1b[m", "\x1b[4:2m", "\x1b]8;;a: \"b\"\a", "\x1b]8;;\a", "\x1b[P", redImage,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 1500 {
		var output string
		for range 25 {
			output += pieces[random.IntN(len(pieces))]
		}
		frame := screen(output, [][]vt.Option{nil, {vt.CodePointWidths()}}[i%2]...)
		golden := goldenfile.Encode(frame)
		read, err := goldenfile.Parse(golden)
		if err != nil {
			t.Fatalf("%q: %v\n%s", output, err, golden)
		}
		for at := range 12 * 4 {
			if got, want := read.Cell(at%12, at/12), frame.Cell(at%12, at/12); got != want {
				t.Fatalf("%q: cell %d is %+v, want %+v\n%s", output, at, got, want, golden)
			}
		}
	}
	for _, empty := range []cell.Frame{{}, testkit.Render(nil, 0, 2), testkit.Render(nil, 2, 0)} {
		if err := goldenfile.Compare(append(goldenfile.Encode(empty), '\n'), empty); err != nil {
			t.Error(err)
		}
	}
}

func FuzzCompare(f *testing.F) {
	golden, err := os.ReadFile("testdata/version1.txt")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(golden)
	frame := everything()
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := goldenfile.Compare(data, frame); err != nil && err.Error() == "" {
			t.Error("the error is empty")
		}
		if read, err := goldenfile.Parse(data); err == nil {
			again, err := goldenfile.Parse(goldenfile.Encode(read))
			if err != nil || again.String() != read.String() {
				t.Errorf("%v\nbecame\n%v\n%v", read, again, err)
			}
		}
	})
}
