package sixel_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/flipbook/flipbook/sixel"
)

// primaries defines registers 1, 2 and 3 as red, green and blue.
const primaries = "#1;2;100;0;0#2;2;0;100;0#3;2;0;0;100"

func sequence(body string) string { return "\x1bPq" + primaries + body + "\x1b\\" }

var decodeCases = []struct{ name, input, want string }{
	{"bits run down from the top", sequence("#1@AC#2GO_"), "r..... .r.... ..r... ...g.. ....g. .....g"},
	{"repeat", sequence("#1!3@#2@!12@"), "rrrggggggggggggg"},
	{"repeat of nothing or zero is one", sequence("#1!@#2!0@#3!0001@"), "rgb"},
	{"repeat with no character", sequence("#1@!5$#2@!7"), "g"},
	{"carriage return paints over", sequence("#1BBB$#2?A$#3??@"), "rrb rgr"},
	{"next band", sequence("#1@-#2?@"), "r. .. .. .. .. .. .g"},
	{"blanks at the edges add nothing", sequence("#1@!20???--!9?-"), "r"},
	{"blanks beyond the limit add nothing", sequence("#1@!99999???$" + strings.Repeat("-", 3000)), "r"},

	{"raster larger than the pixels", "\x1bPq\"1;1;3;2" + primaries + "#1@\x1b\\", "r.. ..."},
	{"raster smaller than the pixels", sequence(`"1;1;1;1#1BBB`), "rrr rrr"},
	{"raster wider but shorter", sequence(`"1;1;3;1#1B`), "r.. r.."},
	{"raster without a size", sequence(`"1;1#1@`), "r"},
	{"raster without pixels", sequence(`"1;1;2;1`), ".."},
	{"aspect ratio is ignored", "\x1bP2;0;6q\"5;1;1;1" + primaries + "#1@\x1b\\", "r"},

	{"no colour selected", "\x1bPq@\x1b\\", "w"},
	{"a definition selects", sequence("#9;2;0;100;0@"), "g"},
	{"redefinition recolours", sequence("#1@#2@#1;2;0;0;100@"), "bgb"},
	{"high registers", sequence("#255;2;100;0;0#1023;2;0;100;0#65535;2;0;0;100#255@#1023@#65535@"), "rgb"},
	{"a register's number left out", sequence("#1@#@@@@@@@@@@"), "rkkkkkkkkkk"},
	{"a selection with a spare semicolon", sequence("#1;@"), "r"},
	{"components left out", sequence("#4;2;100@#5;2;;100;@"), "rg"},
	{"components to spare", sequence("#4;2;100;0;0;7;7;7;7@"), "r"},

	{"8-bit controls", "\x90q" + primaries + "#1@\x9c", "r"},
	{"8-bit controls in UTF-8", "\u0090q" + primaries + "#1@\u009c", "r"},
	{"text around", "\ufeffa quick line\r\n" + sequence("#1@") + "more ~~~ text", "r"},
	{"text with 0x90 in a character", "┐q~~ Аq~~ 🌐q~~ 吀q~~" + sequence("#1@"), "r"},
	{"sequences before", "\x1b[2 I\x1b[1 q\x1b]0;quit\a\x1b\\" + sequence("#1@"), "r"},
	{"other DCS strings before", "\x1bP$qm\x1b\\\x1bP+q544e\x1b\\\x1bP//~TITLE=q~\x1b\\" + sequence("#1@"), "r"},
	{"a cancelled header before", "\x1bP0\x18q~~" + sequence("#1@"), "r"},
	{"a palette sent first", sequence("--") + "\x1bPq#2@\x1b\\", "g"},
	{"only the first image", sequence("#1@") + sequence("#2@@"), "r"},
	{"ended by another sequence", "\x1bPq" + primaries + "#1@\x1b[0m", "r"},
	{"line breaks", "\x1b\r\nP0;\n1q\r\n#1;2;1\r\n00;0;0\n#\n1!1\n0\n@ \t\x00@\r\n\x1b\\", "rrrrrrrrrrr"},
}

func TestDecode(t *testing.T) {
	for _, c := range decodeCases {
		t.Run(c.name, func(t *testing.T) {
			if got := spell(mustDecode(t, []byte(c.input))); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestDecodeColors(t *testing.T) {
	for command, want := range map[string]color.NRGBA{
		"#0;2;20;50;99":   {51, 128, 252, 255},
		"#0;2;101;999;0":  {255, 255, 0, 255},
		"#0;1;0;50;100":   {0, 0, 255, 255},
		"#0;1;120;50;100": {255, 0, 0, 255},
		"#0;1;180;50;100": {255, 255, 0, 255},
		"#0;1;240;50;100": {0, 255, 0, 255},
		"#0;1;360;50;100": {0, 0, 255, 255},
		"#0;1;200;30;60":  {92, 122, 31, 255},
		"#0;1;50;50;0":    {128, 128, 128, 255},
		"#0;1;155;56;39":  {187, 150, 99, 255}, // libsixel 1.10.3 is wrong above 50% lightness
		"#0;1;50;200;200": {255, 255, 255, 255},
		"#0":              {0, 0, 0, 255},
		"#1":              {51, 51, 204, 255},
		"#2":              {204, 33, 33, 255},
		"#15":             {204, 204, 204, 255},
		"#17":             {0, 0, 51, 255},
		"#100":            {102, 102, 0, 255},
		"#233":            {11, 11, 11, 255},
		"#5000":           {255, 255, 255, 255},
	} {
		if got := colorAt(mustDecode(t, []byte("\x1bPq"+command+"@\x1b\\")), 0, 0); got != want {
			t.Errorf("%s is %v, want %v", command, got, want)
		}
	}
}

var refusedCases = []struct {
	name, input string
	want        error
	cause       string
}{
	{"nothing", "", sixel.ErrFormat, "no image"},
	{"plain text", "q#1~~~", sixel.ErrFormat, "no image"},
	{"no pixels", sequence("#1???-"), sixel.ErrFormat, "no image"},
	{"cut short", "\x1bPq#1~~", io.ErrUnexpectedEOF, "no terminator"},
	{"cut short under a large raster", "\x1bPq\"1;1;5000;5000#1~~", sixel.ErrFormat, "no terminator"},
	{"cancelled", sequence("#1~\x18~"), sixel.ErrFormat, "0x18"},
	{"unknown colour system", sequence("#1;3;0;0;0~"), sixel.ErrFormat, "system 3"},
	{"colour without components", sequence("#1;2$~"), sixel.ErrFormat, "no components"},
	{"register", sequence("#65536~"), sixel.ErrTooLarge, "register 65536"},
	{"raster width", sequence(`"1;1;16385;1`), sixel.ErrTooLarge, "16385×1"},
	{"raster height", sequence(`"1;1;1;16385`), sixel.ErrTooLarge, "1×16385"},
	{"raster area", sequence(`"1;1;8192;4097`), sixel.ErrTooLarge, "8192×4097"},
	{"raster past any integer", sequence(`"1;1;18446744073709551617;1`), sixel.ErrTooLarge, "a side"},
	{"painted width", sequence("!16384?@"), sixel.ErrTooLarge, "16385×1"},
	{"painted height", sequence(strings.Repeat("-", 2731) + "@"), sixel.ErrTooLarge, "a side"},
	{"painted area", sequence(strings.Repeat("!16000~-", 400)), sixel.ErrTooLarge, "16000×2100"},
	{"raster and painted area", sequence(`"1;1;1;16000!16000@`), sixel.ErrTooLarge, "16000×16000"},
}

func TestDecodeRefusesBeforeAllocating(t *testing.T) {
	for _, c := range refusedCases {
		t.Run(c.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			img, err := sixel.Decode(strings.NewReader(c.input))
			runtime.ReadMemStats(&after)
			if img != nil || !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("got error %v, want %v naming %q, and no image", err, c.want, c.cause)
			}
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 4<<20 {
				t.Errorf("allocated %d bytes", allocated)
			}
		})
	}
}

func TestDecodeAcceptsItsLimits(t *testing.T) {
	for body, want := range map[string]image.Point{
		`"1;1;8192;4096`:                {8192, 4096},
		"!16383?@":                      {sixel.MaxSide, 1},
		strings.Repeat("-", 2730) + "G": {1, sixel.MaxSide},
	} {
		config, err := sixel.DecodeConfig(strings.NewReader(sequence(body)))
		if got := image.Pt(config.Width, config.Height); err != nil || got != want {
			t.Errorf("got %v and error %v, want %v", got, err, want)
		}
	}
}

func TestDecodeReportsReadErrors(t *testing.T) {
	broken := errors.New("broken")
	_, err := sixel.Decode(io.MultiReader(strings.NewReader("\x1bPq~"), iotest.ErrReader(broken)))
	if !errors.Is(err, broken) || errors.Is(err, sixel.ErrFormat) {
		t.Errorf("got %v, want only %v", err, broken)
	}
}

func TestDecodeKeepsNothingFromEarlierInput(t *testing.T) {
	for _, earlier := range []string{sequence("#0;2;100;0;0!9~"), "\x1bPq#0;2;100;0;0!9~$~~#1;2"} {
		_, _ = sixel.Decode(strings.NewReader(earlier))
		if got := spell(mustDecode(t, []byte("\x1bPq#0??@\x1b\\"))); got != "..k" {
			t.Errorf("after %q, got %q", earlier, got)
		}
	}
}

func TestFormatIsRegistered(t *testing.T) {
	for _, input := range []string{"\x1bPq@\x1b\\", "\x90q@\x9c"} {
		img, format, err := image.Decode(strings.NewReader(input))
		if err != nil || format != "sixel" || spell(img) != "w" {
			t.Errorf("%q: got format %q and error %v", input, format, err)
		}
	}
}

// FuzzDecode compares every way of reading one input. A byte at a time never
// takes the decoder's short cut, so that checks the short cut too.
func FuzzDecode(f *testing.F) {
	for _, c := range decodeCases {
		f.Add([]byte(c.input))
	}
	for _, c := range refusedCases {
		f.Add([]byte(c.input))
	}
	f.Add(mustEncode(f, withHoles(grainyGradient(30, 8)), &sixel.Options{Colors: 12}))

	f.Fuzz(func(t *testing.T, data []byte) {
		config, err := sixel.DecodeConfig(bytes.NewReader(data))
		if err != nil && !errors.Is(err, sixel.ErrFormat) && !errors.Is(err, sixel.ErrTooLarge) {
			t.Fatalf("undocumented error %v", err)
		}
		if config.Width*config.Height > 1<<16 {
			return
		}
		whole, wholeErr := sixel.Decode(bytes.NewReader(data))
		split, splitErr := sixel.Decode(iotest.OneByteReader(bytes.NewReader(data)))
		if fmt.Sprint(wholeErr) != fmt.Sprint(err) || fmt.Sprint(splitErr) != fmt.Sprint(err) {
			t.Fatalf("errors differ: config %v, whole %v, split %v", err, wholeErr, splitErr)
		}
		if err != nil {
			return
		}
		if want := image.Rect(0, 0, config.Width, config.Height); whole.Bounds() != want || whole.ColorModel() != config.ColorModel {
			t.Fatalf("bounds are %v, want %v", whole.Bounds(), want)
		}
		requireSamePixels(t, split, whole)
	})
}
