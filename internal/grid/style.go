package grid

import "unsafe"

// styleFields is the shape of a cell.Style, which this package cannot name.
type styleFields[C ~uint32, U ~uint8] = struct {
	Fg, Bg         C
	UnderlineColor C
	Underline      U

	Bold, Dim, Italic, Reverse, Strike, Blink, Hidden bool

	Link string
}

const lastUnderline = 5 // dashed

// Pack returns all of a cell.Style but its link, which needs a table.
func Pack[S ~styleFields[C, U], C ~uint32, U ~uint8](style *S) Pen {
	s := (*styleFields[C, U])(unsafe.Pointer(style)) // the constraint makes that sound; a copy slows a frame of RGB cells by half
	pen := Pen{}.WithFg(Color(s.Fg)).WithBg(Color(s.Bg))
	if !s.Bold && !s.Dim && !s.Italic && !s.Reverse && !s.Strike && !s.Blink && !s.Hidden && s.Underline == 0 && s.UnderlineColor == 0 {
		return pen // most styles are only colours
	}
	attrs := flag(s.Bold)*Bold | flag(s.Dim)*Dim | flag(s.Italic)*Italic | flag(s.Reverse)*Reverse |
		flag(s.Strike)*Strike | flag(s.Blink)*Blink | flag(s.Hidden)*Hidden
	return pen.WithUnderlineColor(Color(s.UnderlineColor)).WithUnderline(Underline(min(s.Underline, lastUnderline))).WithAttrs(attrs)
}

func flag(on bool) Attrs {
	if on {
		return 1
	}
	return 0
}
