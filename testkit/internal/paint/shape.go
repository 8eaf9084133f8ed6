package paint

import (
	"image"
	"image/color"
	"unicode/utf8"
)

// A shape says whether it covers a point of the cell. Its unit is an eighth of a pixel, which keeps
// the arithmetic whole and so the same on every CPU.
type shape func(x, y int) bool

const unit = 8

// stroke returns a line two pixels wide through points, given in pixels as x, y, x, y…
func stroke(points ...int) shape {
	return func(x, y int) bool {
		for p := points; len(p) >= 4; p = p[2:] {
			px, py, dx, dy := x-p[0]*unit, y-p[1]*unit, (p[2]-p[0])*unit, (p[3]-p[1])*unit
			along, across, length := px*dx+py*dy, px*dy-py*dx, dx*dx+dy*dy
			if along >= 0 && along <= length && across*across <= unit*unit*length || px*px+py*py <= unit*unit {
				return true
			}
		}
		return false
	}
}

// polygon returns the inside of a convex outline, given clockwise in pixels.
func polygon(p ...int) shape {
	return func(x, y int) bool {
		for i := 0; i < len(p); i += 2 {
			j := (i + 2) % len(p)
			if (p[j]-p[i])*(y-p[i+1]*unit) < (p[j+1]-p[i+1])*(x-p[i]*unit) {
				return false
			}
		}
		return true
	}
}

func union(a, b shape) shape { return func(x, y int) bool { return a(x, y) || b(x, y) } }

// arc returns a rounded corner whose arms go right (1) or left (-1), and down (1) or up (-1).
func arc(right, down int) shape {
	const radius = CellWidth / 2 * unit
	return func(x, y int) bool {
		x, y = radius-(x-CellWidth/2*unit)*right, max(radius-(y-CellHeight/2*unit)*down, 0)
		return x*x+y*y >= (radius-unit)*(radius-unit) && x*x+y*y <= (radius+unit)*(radius+unit)
	}
}

// joining holds the shapes that reach the edges of their cell.
var joining = map[rune]shape{
	'╭': arc(1, 1), '╮': arc(-1, 1), '╯': arc(-1, -1), '╰': arc(1, -1),
	'╱': stroke(0, 20, 10, 0), '╲': stroke(0, 0, 10, 20), '╳': union(stroke(0, 20, 10, 0), stroke(0, 0, 10, 20)),
	// The separators of powerline prompts.
	'\ue0b0': polygon(0, 0, 10, 10, 0, 20), '\ue0b1': stroke(0, 0, 9, 10, 0, 20),
	'\ue0b2': polygon(10, 0, 10, 20, 0, 10), '\ue0b3': stroke(10, 0, 1, 10, 10, 20),
}

// symbols holds marks that interfaces often use and the font lacks.
var symbols = map[rune]shape{
	'✓': stroke(1, 11, 4, 14, 9, 5), '✔': stroke(1, 11, 4, 14, 9, 5),
	'✗': cross, '✘': cross, '✕': cross, '✖': cross,
	'❯': stroke(3, 5, 7, 10, 3, 15), '❮': stroke(7, 5, 3, 10, 7, 15),
	'▶': polygon(1, 5, 10, 10, 1, 15), '◀': polygon(9, 5, 9, 15, 0, 10),
	'▸': polygon(2, 7, 8, 10, 2, 13), '◂': polygon(8, 7, 8, 13, 2, 10),
	'▴': polygon(5, 7, 9, 13, 1, 13), '▾': polygon(1, 8, 9, 8, 5, 14),
	'◆': polygon(5, 5, 10, 10, 5, 15, 0, 10), '◇': stroke(5, 6, 9, 10, 5, 14, 1, 10, 5, 6),
	'☐': square, '☑': union(square, stroke(3, 10, 5, 12, 9, 4)), '☒': union(square, cross),
}

var (
	cross  = union(stroke(2, 7, 8, 13), stroke(8, 7, 2, 13))
	square = stroke(1, 6, 9, 6, 9, 14, 1, 14, 1, 6)
)

// DrawSymbol draws a common mark that the built-in font lacks, and reports whether char is one.
func DrawSymbol(mask *image.Alpha, char rune) bool {
	symbol, ok := symbols[char]
	if ok {
		symbol.draw(mask)
	}
	return ok
}

// draw shades each pixel by sixteen samples.
func (s shape) draw(mask *image.Alpha) {
	for y := range CellHeight {
		for x := range CellWidth {
			covered := 0
			for i := range 16 {
				if s(x*unit+i%4*2+1, y*unit+i/4*2+1) {
					covered++
				}
			}
			mask.SetAlpha(x, y, color.Alpha{A: uint8(covered * 0xff / 16)})
		}
	}
}

// JoiningRune returns the character of a cluster that has to meet its neighbours exactly, which no
// font can be trusted to do.
func JoiningRune(text string) (char rune, ok bool) {
	char, size := utf8.DecodeRuneInString(text)
	return char, size == len(text) && char >= '─' && (char <= '▟' || char>>8 == 0x28 || joining[char] != nil)
}

// JoiningMask draws a character that JoiningRune accepts.
func JoiningMask(char rune) *image.Alpha {
	mask := image.NewAlpha(image.Rect(0, 0, CellWidth, CellHeight))
	switch {
	case joining[char] != nil:
		joining[char].draw(mask)
	case char < '▀':
		drawBox(mask, char)
	case char <= '▟':
		drawBlock(mask, char)
	default:
		drawBraille(mask, char)
	}
	return mask
}
