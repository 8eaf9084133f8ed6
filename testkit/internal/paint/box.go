package paint

import "image"

// boxArms gives the arms of U+2500 to U+257F, five bytes each: up, right, down and left, as light,
// heavy or double. Arcs and diagonals have none.
const boxArms = "" +
	"-l-l -h-h l-l- h-h- -l-l -h-h l-l- h-h- -l-l -h-h l-l- h-h- -ll- -hl- -lh- -hh- " +
	"--ll --lh --hl --hh ll-- lh-- hl-- hh-- l--l l--h h--l h--h lll- lhl- hll- llh- " +
	"hlh- hhl- lhh- hhh- l-ll l-lh h-ll l-hl h-hl h-lh l-hh h-hh -lll -llh -hll -hlh " +
	"-lhl -lhh -hhl -hhh ll-l ll-h lh-l lh-h hl-l hl-h hh-l hh-h llll lllh lhll lhlh " +
	"hlll llhl hlhl hllh hhll llhh lhhl hhlh lhhh hlhh hhhl hhhh -l-l -h-h l-l- h-h- " +
	"-d-d d-d- -dl- -ld- -dd- --ld --dl --dd ld-- dl-- dd-- l--d d--l d--d ldl- dld- " +
	"ddd- l-ld d-dl d-dd -dld -ldl -ddd ld-d dl-l dd-d ldld dldl dddd ---- ---- ---- " +
	"---- ---- ---- ---- ---l l--- -l-- --l- ---h h--- -h-- --h- -h-l l-h- -l-h h-l- "

var boxDashes = map[rune]int{
	'╌': 2, '╍': 2, '╎': 2, '╏': 2, '┄': 3, '┅': 3, '┆': 3, '┇': 3, '┈': 4, '┉': 4, '┊': 4, '┋': 4,
}

// halfWidth returns half the thickness of an arm, in pixels.
func halfWidth(arm byte) int {
	switch arm {
	case 'l':
		return 1
	case 'h':
		return 2
	case 'd':
		return 3
	}
	return 0
}

// armRect returns the band from an edge of the cell to some pixels past its centre.
func armRect(direction, half, past int) image.Rectangle {
	const x, y = CellWidth / 2, CellHeight / 2
	return [...]image.Rectangle{
		image.Rect(x-half, 0, x+half, y+past),
		image.Rect(x-past, y-half, CellWidth, y+half),
		image.Rect(x-half, y-past, x+half, CellHeight),
		image.Rect(0, y-half, x+past, y+half),
	}[direction]
}

// drawBox draws a double arm as a wide band and hollows it out, and then lays the others on top.
func drawBox(mask *image.Alpha, char rune) {
	arms := boxArms[5*(char-'─'):][:4]
	crossing := func(i int) (a, b byte) { return arms[(i+1)%4], arms[(i+3)%4] }
	for i := range 4 {
		if a, b := crossing(i); arms[i] == 'd' {
			Fill(mask, armRect(i, 3, max(halfWidth(a), halfWidth(b))), 0xff)
		}
	}
	for i := range 4 {
		if arms[i] == 'd' {
			Fill(mask, armRect(i, 1, 1), 0)
		}
	}
	for i := range 4 {
		if arms[i] == '-' || arms[i] == 'd' {
			continue
		}
		a, b := crossing(i)
		past := max(halfWidth(a), halfWidth(b))
		if a == 'd' && b == 'd' && arms[(i+2)%4] == '-' {
			past = -1 // a tee stops at the nearer line
		}
		Fill(mask, armRect(i, halfWidth(arms[i]), past), 0xff)
	}
	for i, dashes := 0, boxDashes[char]; i < dashes; i++ {
		x, y := (i+1)*CellWidth/dashes, (i+1)*CellHeight/dashes
		if arms[0] == '-' {
			Fill(mask, image.Rect(x-1, 0, x, CellHeight), 0)
		} else {
			Fill(mask, image.Rect(0, y-2, CellWidth, y), 0)
		}
	}
}

// drawBlock draws U+2580 to U+259F.
func drawBlock(mask *image.Alpha, char rune) {
	eighths := func(left, top, right, bottom rune) {
		x := func(n rune) int { return (int(n)*CellWidth + 4) / 8 }
		y := func(n rune) int { return (int(n)*CellHeight + 4) / 8 }
		Fill(mask, image.Rect(x(left), y(top), x(right), y(bottom)), 0xff)
	}
	switch {
	case char == '▀':
		eighths(0, 0, 8, 4)
	case char <= '█':
		eighths(0, '█'-char, 8, 8)
	case char <= '▏':
		eighths(0, 0, '▐'-char, 8)
	case char == '▐':
		eighths(4, 0, 8, 8)
	case char <= '▓':
		Fill(mask, mask.Rect, uint8(char-'▐')*0x40)
	case char == '▔':
		eighths(0, 0, 8, 1)
	case char == '▕':
		eighths(7, 0, 8, 8)
	default:
		quadrants := [...]byte{0b0100, 0b1000, 0b0001, 0b1101, 0b1001, 0b0111, 0b1011, 0b0010, 0b0110, 0b1110}[char-'▖']
		for i := range rune(4) {
			if quadrants>>i&1 != 0 {
				eighths(i%2*4, i/2*4, i%2*4+4, i/2*4+4)
			}
		}
	}
}

// drawBraille spaces the dots evenly, so that a plot runs on from cell to cell.
func drawBraille(mask *image.Alpha, char rune) {
	for bit, dot := range [...]image.Point{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}} {
		if char>>bit&1 != 0 {
			Fill(mask, image.Rect(1, 1, 4, 4).Add(image.Pt(dot.X*CellWidth/2, dot.Y*CellHeight/4)), 0xff)
		}
	}
}

// Fill sets an area of a mask.
func Fill(mask *image.Alpha, area image.Rectangle, alpha uint8) {
	area = area.Intersect(mask.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			mask.Pix[mask.PixOffset(x, y)] = alpha
		}
	}
}
