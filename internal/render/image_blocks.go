package render

import (
	"github.com/flipbook/flipbook/internal/grid"
)

// blocks shows pictures in half blocks. Those are text, so the rest of the Renderer sees no picture.
type blocks struct {
	r *Renderer

	// The last screen that had pictures, before and after. Most of the next is the same.
	refs     grid.Refs
	from, to [][]grid.Cell
	screen   grid.Screen
}

func (b *blocks) prepare(s *grid.Screen) *grid.Screen {
	if !s.Refs.HasImages() {
		return s
	}
	if !b.refs.SameTable(&s.Refs) || b.screen.Width != s.Width || len(b.from) != s.Height {
		b.refs, b.from, b.to = s.Refs, grid.NewRows(s.Width, s.Height), grid.NewRows(s.Width, s.Height)
	}
	for y, row := range s.Rows {
		from, to := b.from[y], b.to[y]
		if grid.RowsEqual(row, from) {
			continue
		}
		for x, c := range row {
			if id, col, row := c.Tile(); !c.IsImage() {
				to[x] = c
			} else if c != from[x] {
				to[x] = s.Refs.Image(id).HalfBlock(col, row, b.r.images.setup.depth)
			}
		}
		copy(from, row)
	}
	b.screen = *s
	b.screen.Rows = b.to
	return &b.screen
}

func (*blocks) paint(*grid.Screen) {}
func (*blocks) release(bool)       {}
