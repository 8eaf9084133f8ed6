package render

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// overlays tracks patches that a terminal keeps or loses only as a whole, whatever text is written
// in their cells. No two overlap.
type overlays struct {
	r      *Renderer
	placed []overlay
	remove func(overlay) // takes one off the terminal
}

type overlay struct {
	patch
	imageID, placementID uint32 // for kitty graphics
}

// review removes the overlays of which text is to take a cell, and marks all the cells of those that
// are wrong in any, so that they are replaced as a whole.
func (o *overlays) review(s *grid.Screen) {
	r := o.r
	o.removeIf(func(p overlay) bool {
		area, right := p.cells(), true
		if !area.In(r.bounds()) {
			return true
		}
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				want, have := s.Rows[y][x], r.shown[y][x]
				if !want.IsImage() || !have.IsImage() {
					return true
				}
				right = right && want == have
			}
		}
		if !right {
			r.record(area, outdated)
		}
		return false
	})
}

// makeWay removes the overlays that p would overlap.
func (o *overlays) makeWay(p patch) {
	o.removeIf(func(old overlay) bool { return old.cells().Overlaps(p.cells()) })
}

func (o *overlays) removeIf(doomed func(overlay) bool) {
	o.placed = slices.DeleteFunc(o.placed, func(p overlay) bool {
		if !doomed(p) {
			return false
		}
		o.remove(p)
		o.r.record(p.cells(), unknown)
		return true
	})
}
