package stage

import (
	"image"

	"github.com/flipbook/flipbook/internal/grid"
)

// A seam is a soft wrap of a terminal in the view. It holds while nothing is drawn over its glyphs.
type seam struct {
	grid.Seam
	glyphs [2]grid.Cell
}

// AddSeam notes a soft wrap in what has just been drawn.
func (r *Record) AddSeam(at grid.Seam) { r.seams = append(r.seams, seam{at, r.glyphsAt(at)}) }

func (r *Record) glyphsAt(at grid.Seam) [2]grid.Cell {
	rows := r.Screen.Rows
	return [...]grid.Cell{rows[at.Row][at.End-1].WithPen(grid.Pen{}), rows[at.Row+1][at.Next].WithPen(grid.Pen{})}
}

// Seams returns the soft wraps that still show.
func (r *Record) Seams() (shown []grid.Seam) {
	for _, s := range r.seams {
		if s.In(image.Rect(0, 0, r.Screen.Width, r.Screen.Height)) && r.glyphsAt(s.Seam) == s.glyphs {
			shown = append(shown, s.Seam)
		}
	}
	return shown
}
