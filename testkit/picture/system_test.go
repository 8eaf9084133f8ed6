package picture

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/flipbook/flipbook/testkit/vt"
)

func pictureOf(t *testing.T, output string, options ...Option) *image.RGBA {
	t.Helper()
	terminal := vt.New(8, 2)
	_, _ = terminal.WriteString("\x1b[?25l" + output)
	img, err := Image(terminal.Frame(), options...)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestNoFontIsSoughtUntilAGlyphIsMissing(t *testing.T) {
	original, sought := systemFonts, 0
	t.Cleanup(func() { systemFonts = original })
	systemFonts = func() []*systemFont {
		sought++
		return nil
	}
	pictureOf(t, "ae\u0301Жλ✓─⣿♥\ufe0e\x1b[8m世")
	boxed := pictureOf(t, "世", NoSystemFonts())
	if sought > 0 {
		t.Error("the system's fonts were listed")
	}
	if got := pictureOf(t, "世"); sought != 1 || !bytes.Equal(got.Pix, boxed.Pix) {
		t.Errorf("after %d searches that found no font, the picture is not that of the built-in font", sought)
	}
}

func needFont(t *testing.T, char rune, family string) {
	t.Helper()
	if !slices.ContainsFunc(systemFonts(), func(f *systemFont) bool { return f.Runes.Contains(char) && strings.Contains(f.Family, family) }) {
		t.Skipf("no font has %q", char)
	}
}

// survey returns the bounds of what is drawn, and whether it has strong colours.
func survey(img *image.RGBA) (ink image.Rectangle, colorful bool) {
	background := img.RGBAAt(img.Rect.Max.X-1, img.Rect.Max.Y-1)
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if c := img.RGBAAt(x, y); c != background {
				ink, colorful = ink.Union(image.Rect(x, y, x+1, y+1)), colorful || max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 0x30
			}
		}
	}
	return ink, colorful
}

func TestMissingGlyphsComeFromTheSystem(t *testing.T) {
	for _, text := range strings.Fields("世 あ 한 ệ ⌘ ★ ⚠ ❤ q̃") {
		t.Run(text, func(t *testing.T) {
			needFont(t, []rune(text)[0], "")
			needFont(t, '⌘', "")
			got := pictureOf(t, text)
			ink, colorful := survey(got)
			if bytes.Equal(got.Pix, pictureOf(t, text, NoSystemFonts()).Pix) || ink.Dx() < 6 || ink.Dy() < 6 || colorful {
				t.Errorf("it is a box, in colour, or only %v", ink)
			}
			if _, colorful := survey(pictureOf(t, "\x1b[91m"+text)); !colorful {
				t.Error("it ignores the colour of the text")
			}
		})
	}
}

func TestEmojiAreWholeAndInColor(t *testing.T) {
	needFont(t, '🚀', "coloremoji")
	seen := map[string]string{}
	for _, text := range strings.Fields("👩 🚀 👩‍🚀 👍 👍🏽 🇯🇵 🇺🇸 ❤️ ♥️ ⚠️ ⚡ \x1b[2m🚀") {
		got := pictureOf(t, text)
		if ink, colorful := survey(got); !colorful || max(ink.Dx(), ink.Dy()) < 15 {
			t.Errorf("%q has no colour, or is only %v", text, ink)
		}
		if other, ok := seen[string(got.Pix)]; ok {
			t.Errorf("%q looks like %q", text, other)
		}
		seen[string(got.Pix)] = text
	}
}

func TestLayersOfAColorGlyph(t *testing.T) {
	face, err := font.ParseTTF(bytes.NewReader(gomono.TTF))
	if err != nil {
		t.Fatal(err)
	}
	face.CPAL = font.CPAL{{{Red: 0xff, Alpha: 0xff}, {Blue: 0xff, Alpha: 0xff}}}
	block, _ := face.NominalGlyph('█')
	gradient := tables.PaintLinearGradient{ColorLine: tables.ColorLine{ColorStops: []tables.ColorStop{{Alpha: one}, {PaletteIndex: 1, Alpha: one}}}}
	d := drawing{face: face}
	d.addPaint(tables.PaintComposite{
		CompositeMode: tables.CompositeSrcOver,
		BackdropPaint: tables.PaintColrLayersResolved{{GlyphID: tables.GlyphID(block)}},
		SourcePaint:   tables.PaintTranslate{Dx: int16(face.HorizontalAdvance(block)), Paint: tables.PaintGlyph{GlyphID: uint16(block), Paint: gradient}},
	}, translation(0, 0), 0)
	got := d.rasterize(2*face.HorizontalAdvance(block), image.Rect(0, 0, 20, 20))
	if left, right := got.At(5, 10), got.At(15, 10); left != (color.RGBA{0xff, 0, 0, 0xff}) || right != (color.RGBA{0x7f, 0, 0x7f, 0xff}) {
		t.Errorf("got %v and %v", left, right)
	}
}
