package picture

import (
	"fmt"
	"image"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/gomonobolditalic"
	"golang.org/x/image/font/gofont/gomonoitalic"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/flipbook/flipbook/tui/cell"
)

const (
	fontSize = 16
	baseline = 15
)

type variant struct{ bold, italic bool }

type glyph struct {
	text  string
	width int
	variant
}

// A typesetter draws each glyph of one picture once.
type typesetter struct {
	faces map[variant]font.Face
	masks map[glyph]*image.Alpha
}

func newTypesetter() (*typesetter, error) {
	t := &typesetter{map[variant]font.Face{}, map[glyph]*image.Alpha{}}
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
		if t.faces[v], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72}); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *typesetter) mask(c cell.Cell) *image.Alpha {
	g := glyph{c.Text, c.Width, variant{c.Style.Bold, c.Style.Italic}}
	if t.masks[g] == nil {
		t.masks[g] = t.draw(g)
	}
	return t.masks[g]
}

func (t *typesetter) draw(g glyph) *image.Alpha {
	if char, ok := joiningRune(g.text); ok {
		return joiningMask(char)
	}
	mask := image.NewAlpha(image.Rect(0, 0, g.width*CellWidth, CellHeight))
	// The font has accented letters, but no combining marks.
	char, _ := utf8.DecodeRuneInString(norm.NFC.String(g.text))
	face := t.faces[g.variant]
	if _, ok := face.GlyphAdvance(char); ok {
		pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P((g.width-1)*CellWidth/2, baseline)}
		pen.DrawString(string(char))
	} else if symbol := symbols[char]; symbol != nil {
		symbol.draw(mask)
	} else {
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
	fill(mask, image.Rect(0, 1, mask.Rect.Dx()-1, CellHeight), 0x50)
	digits, perRow := fmt.Sprintf("%04X", char), 2
	if len(digits) > 4 {
		digits, perRow = fmt.Sprintf("%06X", char), 1+mask.Rect.Dx()/CellWidth
	}
	corner := image.Pt((mask.Rect.Dx()-4*perRow)/2, (CellHeight+2-6*len(digits)/perRow)/2)
	for i := range len(digits) {
		digit := hexDigits[char>>(4*(len(digits)-1-i))&15]
		for bit := range 15 {
			if digit>>(14-bit)&1 != 0 {
				fill(mask, image.Rect(0, 0, 1, 1).Add(corner).Add(image.Pt(i%perRow*4+bit%3, i/perRow*6+bit/3)), 0xff)
			}
		}
	}
}
