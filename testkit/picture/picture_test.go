package picture_test

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"regexp"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/picture"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

const redImage = "\x1bPq\"1;1;20;12#1;2;100;0;0#1!20~-!20~\x1b\\"

var red = color.RGBA{R: 255, A: 255}

func screen(output string, options ...vt.Option) cell.Frame {
	terminal := vt.New(12, 3, options...)
	_, _ = terminal.WriteString("\x1b[?25l" + output)
	return terminal.Frame()
}

func draw(t *testing.T, output string, options ...vt.Option) *image.RGBA {
	t.Helper()
	img, err := picture.Image(screen(output, options...), picture.NoSystemFonts())
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestLinesJoinUp(t *testing.T) {
	for _, pair := range strings.Fields("╭─ ─╮ ╰╯ ┌┬ ├┼ ┼┤ ━╋ ┏┓ ╔═ ╠╬ ╤╗ ╟─ ██ ▀▀ ▄▟") {
		img := draw(t, "\x1b[91m"+pair)
		met := false
		for y := range picture.CellHeight {
			left, right := img.RGBAAt(picture.CellWidth-1, y) == red, img.RGBAAt(picture.CellWidth, y) == red
			met = met || left && right
		}
		if !met {
			t.Errorf("%s has a gap", pair)
		}
	}
	for _, pair := range strings.Fields("╭│ │╯ ┬┴ ┃┛ ╔║ ╬╝ ╥╜ ▌▌") {
		img := draw(t, "\x1b[91m"+strings.Join(strings.Split(pair, ""), "\r\n"))
		above, below := img.Pix[img.PixOffset(0, picture.CellHeight-1):][:40], img.Pix[img.PixOffset(0, picture.CellHeight):][:40]
		if !bytes.Equal(above, below) || !bytes.Contains(above, []byte{255, 0, 0, 255}) {
			t.Errorf("%s, one above the other, do not meet", pair)
		}
	}
}

func TestEverythingLooksDifferent(t *testing.T) {
	outputs := []string{"", "a", "é", "e", "Ж", "世", "界", "😀", "✓", "✗", "⠁", "⢀", "a\x1b[?25h", "a\x1b[?25h\x1b[4 q", "a\x1b[?25h\x1b[6 q"}
	for _, sgr := range strings.Fields("1 2 3 1;3 4 4:2 4:3 4:4 4:5 4;58;5;1 7 9 31 41") {
		outputs = append(outputs, "\x1b["+sgr+"ma")
	}
	for char := '─'; char <= '▟'; char++ {
		outputs = append(outputs, string(char))
	}
	seen := map[string]string{}
	for _, output := range outputs {
		pixels := string(draw(t, output).Pix)
		if other, ok := seen[pixels]; ok {
			t.Errorf("%q looks like %q", output, other)
		}
		seen[pixels] = output
	}
	for output, like := range map[string]string{"\x1b[8;4ma": "", "e\u0301": "é"} {
		if got, ok := seen[string(draw(t, output).Pix)]; !ok || got != like {
			t.Errorf("%q does not look like %q", output, like)
		}
	}
}

func TestImagesKeepToTheirCells(t *testing.T) {
	img := draw(t, "\x1b[2;2H"+redImage+"\x1b[2;2H ")
	if img.RGBAAt(19, 25) == red || img.RGBAAt(20, 20) != red || img.RGBAAt(29, 31) != red || img.RGBAAt(29, 32) == red {
		t.Error("the image is not in just the cell that it owns")
	}
	img = draw(t, redImage, vt.CellSize(5, 6))
	if img.RGBAAt(39, 39) != red || img.RGBAAt(40, 39) == red || img.RGBAAt(39, 40) == red {
		t.Error("an image from smaller cells does not cover its 4x2")
	}
}

func TestBackgroundGivesTheDefaultColours(t *testing.T) {
	frame, cream := screen("█ \x1b[7m \x1b[0;48;2;255;0;0m "), picture.Background(cell.Hex(0xfdf6e3))
	img, err := picture.Image(frame, cream)
	if err != nil {
		t.Fatal(err)
	}
	ink := color.RGBA{0x1a, 0x1a, 0x1a, 0xff}
	for col, want := range []color.RGBA{ink, {0xfd, 0xf6, 0xe3, 0xff}, ink, red} {
		if got := img.RGBAAt(col*picture.CellWidth+5, 10); got != want {
			t.Errorf("column %d is %v, want %v", col, got, want)
		}
	}
	var page strings.Builder
	if err := picture.HTML(&page, frame, cream); err != nil {
		t.Fatal(err)
	}
	sheet := picture.NewSheet(cream)
	sheet.Element(frame)
	for _, css := range []string{page.String(), sheet.CSS()} {
		if !strings.Contains(css, "{color:#1a1a1a;background:#fdf6e3") || strings.Contains(css, "#14161b") || strings.Contains(css, "#e5e5e5") {
			t.Errorf("the rules are not those of a light terminal:\n%s", css)
		}
	}
}

func TestPNGRefusesWhatItCannotDraw(t *testing.T) {
	for _, frame := range []cell.Frame{{}, testkit.Render(nil, 1024, 257)} {
		var out bytes.Buffer
		if err := picture.PNG(&out, frame); err == nil || out.Len() > 0 {
			t.Errorf("%v: got %v and %d bytes", frame.Bounds(), err, out.Len())
		}
	}
}

func TestTextStaysTextInHTML(t *testing.T) {
	frame := screen("\x1b]2;</title><script>\a<script>&\r\n\x1b]8;;javascript:go()\a世─\x1b]8;;https://a.example/\"><i\a\x1b[1;3;4;9mx\x1b]8;;\a\x1b[2;9H" + redImage)
	var out strings.Builder
	if err := picture.HTML(&out, frame); err != nil {
		t.Fatal(err)
	}
	page := out.String()
	for _, markup := range []string{"<script", "javascript:", "<i"} {
		if strings.Contains(page, markup) {
			t.Errorf("the page has %s", markup)
		}
	}
	for _, want := range []string{`href="https://a.example/`, `role="img" style="left:80px;top:20px;width:20px;height:12px"`, "data:image/png"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	text := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page[strings.Index(page, "<pre"):], ""))
	if got, want := strings.Fields(text), strings.Fields(frame.Text()); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the text is %q, want %q", got, want)
	}
}

func ExamplePNG() {
	frame := testkit.Render(tui.Box(tui.Text("hello")), 20, 3)

	var file bytes.Buffer
	if err := picture.PNG(&file, frame); err != nil {
		fmt.Println(err)
	}

	config, _ := png.DecodeConfig(&file)
	fmt.Println(config.Width, config.Height)
	// Output: 200 60
}

func ExampleSheet() {
	frame := testkit.Render(tui.Image(image.NewGray(image.Rect(0, 0, 8, 8))), 20, 3)

	var sheet picture.Sheet
	body := sheet.Element(frame) + sheet.Element(frame)
	page := "<style>" + sheet.CSS() + "</style>" + body

	fmt.Println(strings.Count(page, "data:image/png"))
	// Output: 1
}
