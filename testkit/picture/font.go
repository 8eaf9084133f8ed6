package picture

import (
	"fmt"
	"image"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/gomonobolditalic"
	"golang.org/x/image/font/gofont/gomonoitalic"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/flipbook/flipbook/testkit/internal/paint"
	"github.com/flipbook/flipbook/tui/cell"
)

const baseline = 15

type variant struct{ bold, italic bool }

type glyph struct {
	text  string
	width int
	variant
}

func (g glyph) bounds() image.Rectangle { return image.Rect(0, 0, g.width*CellWidth, CellHeight) }

// A typesetter draws each glyph of one picture once.
type typesetter struct {
	faces    map[variant]font.Face
	sprites  map[glyph]image.Image
	fallback *fallback // nil without the system's fonts
}

func newTypesetter(s settings) (*typesetter, error) {
	t := &typesetter{faces: map[variant]font.Face{}, sprites: map[glyph]image.Image{}}
	if !s.noSystemFonts {
		t.fallback = newFallback()
	}
	for v, ttf := range map[variant][]byte{
		{}:                         gomono.TTF,
		{bold: true}:               gomonobold.TTF,
		{italic: true}:             gomonoitalic.TTF,
		{bold: true, italic: true}: gomonobolditalic.TTF,
	} {
		parsed, err := opentype.Parse(ttf)
		if err != nil {
			return nil, err
		}
		if t.faces[v], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: paint.FontSize, DPI: 72}); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// sprite returns a cell's glyph as an *image.Alpha, or in colours of its own as an *image.RGBA.
func (t *typesetter) sprite(c cell.Cell) image.Image {
	g := glyph{c.Text, c.Width, variant{c.Style.Bold, c.Style.Italic}}
	if t.sprites[g] == nil {
		t.sprites[g] = t.draw(g)
	}
	return t.sprites[g]
}

func (t *typesetter) draw(g glyph) image.Image {
	if char, ok := paint.JoiningRune(g.text); ok {
		return paint.JoiningMask(char)
	}
	mask := image.NewAlpha(g.bounds())
	// The built-in font has accented letters, but no combining marks.
	composed := strings.TrimSuffix(norm.NFC.String(g.text), string(textSelector))
	char, size := utf8.DecodeRuneInString(composed)
	face := t.faces[g.variant]
	_, found := face.GlyphAdvance(char)
	if found {
		pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P((g.width-1)*CellWidth/2, baseline)}
		pen.DrawString(string(char))
	} else {
		found = paint.DrawSymbol(mask, char)
	}
	if t.fallback != nil && (!found || size < len(composed)) {
		if drawn := t.fallback.draw(g); drawn != nil {
			return drawn
		}
	}
	if !found {
		drawCodePoint(mask, char)
	}
	return mask
}

// hexDigits is 0 to F in 3×5 pixels, one octal digit a row.
var hexDigits = [16]uint16{
	0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122,
	0o75757, 0o75717, 0o25755, 0o65656, 0o34443, 0o65556, 0o74747, 0o74744,
}

// drawCodePoint stands in for a missing glyph with its number in a box, so that different characters
// still look different.
func drawCodePoint(mask *image.Alpha, char rune) {
	paint.Fill(mask, image.Rect(0, 1, mask.Rect.Dx()-1, CellHeight), 0x50)
	digits, perRow := fmt.Sprintf("%04X", char), 2
	if len(digits) > 4 {
		digits, perRow = fmt.Sprintf("%06X", char), 1+mask.Rect.Dx()/CellWidth
	}
	corner := image.Pt((mask.Rect.Dx()-4*perRow)/2, (CellHeight+2-6*len(digits)/perRow)/2)
	for i := range len(digits) {
		digit := hexDigits[char>>(4*(len(digits)-1-i))&15]
		for bit := range 15 {
			if digit>>(14-bit)&1 != 0 {
				paint.Fill(mask, image.Rect(0, 0, 1, 1).Add(corner).Add(image.Pt(i%perRow*4+bit%3, i/perRow*6+bit/3)), 0xff)
			}
		}
	}
}
