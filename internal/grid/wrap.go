package grid

import (
	"image"
	"iter"
	"slices"
)

// A Wrap says that a row's text stops before the column End, and runs on in the column Next of the
// row below. End is short of the width after a wide glyph that did not fit, at a side margin, and
// once the screen has been widened. The zero Wrap is a row that does not run on.
type Wrap struct{ End, Next int }

// Wraps reports whether the row runs on.
func (w Wrap) Wraps() bool { return w.End > 0 }

// Crop returns w for the columns between left and right. A row that loses text does not run on.
func (w Wrap) Crop(left, right int) Wrap {
	if w.End <= left || w.End > right || w.Next < left || w.Next >= right {
		return Wrap{}
	}
	return Wrap{w.End - left, w.Next - left}
}

// WrapOf returns how a row runs on.
func (s *Screen) WrapOf(row int) Wrap {
	if row < len(s.Wraps) {
		return s.Wraps[row]
	}
	return Wrap{}
}

// A Seam is a soft wrap on a row that may have several, since terminals are drawn side by side there.
type Seam struct {
	Row int
	Wrap
}

// Moved returns the seam some columns further right and some rows further down.
func (s Seam) Moved(cols, rows int) Seam {
	return Seam{s.Row + rows, Wrap{s.End + cols, s.Next + cols}}
}

// In reports whether area holds the cells on both sides of the seam.
func (s Seam) In(area image.Rectangle) bool {
	return image.Pt(s.End-1, s.Row).In(area) && image.Pt(s.Next, s.Row+1).In(area)
}

// SeamsIn yields the Wraps and Seams that lie in area.
func (s *Screen) SeamsIn(area image.Rectangle) iter.Seq[Seam] {
	return func(yield func(Seam) bool) {
		for row := area.Min.Y; row < min(area.Max.Y, len(s.Wraps)); row++ {
			if seam := (Seam{row, s.Wraps[row]}); seam.In(area) && !yield(seam) {
				return
			}
		}
		for _, seam := range s.Seams {
			if seam.In(area) && !yield(seam) {
				return
			}
		}
	}
}

// runsOn reports whether any text of a row goes on in the next.
func (s *Screen) runsOn(row int) bool {
	return s.WrapOf(row).Wraps() || slices.ContainsFunc(s.Seams, func(seam Seam) bool { return seam.Row == row })
}

// wrapAt returns the Wrap or Seam of a row whose text stops before a column, if there is one.
func (s *Screen) wrapAt(end, row int) Wrap {
	for _, seam := range s.Seams {
		if seam.Row == row && seam.End == end {
			return seam.Wrap
		}
	}
	if wrap := s.WrapOf(row); wrap.End == end {
		return wrap
	}
	return Wrap{}
}
