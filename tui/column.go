package tui

import "github.com/flipbook/flipbook/internal/stage"

// A long column is measured to learn its height, and then needs its children's to be drawn. This
// file lets the drawing start from the measuring.

// A columnKey names a column that has been measured at a width.
type columnKey struct {
	first             *Node
	count, gap, width int
}

// A measuredColumn is the slots of such a column. The zero value knows nothing.
type measuredColumn struct {
	slots  []slot
	height int  // that the slots came to
	final  bool // the slots can be drawn as they are
}

// contents returns what the child of a slot holds.
func (c *measuredColumn) contents(index int) contents {
	if c.slots == nil {
		return registers
	}
	return c.slots[index].found
}

// holds reports whether the child of a slot has the size that it measured.
func (c *measuredColumn) holds(index int) bool { return c.slots != nil && c.slots[index].settled }

// longColumn is how many children make a column's slots worth keeping.
const longColumn = 8

func (s *StackNode) key(space Space) (key columnKey, ok bool) {
	if !s.vertical || len(s.children) < longColumn || space.env == nil || space.env.surface.order.Care == stage.Uncached {
		return key, false
	}
	return columnKey{&s.children[0], len(s.children), s.gap(), space.Width}, true
}

// keep saves the slots of a column, which is likely to be drawn at the height that it has measured.
func (s *StackNode) keep(space Space, slots []slot, height int) {
	if key, ok := s.key(space); ok {
		final := true
		for i := range slots {
			sl := &slots[i]
			sl.settled = sl.found.settledIn(space.Height)
			final = final && sl.settled && sl.shares == 0 && !sl.percent
		}
		surface := space.env.surface
		surface.kept = append(surface.kept, slots...)
		surface.columns[key] = measuredColumn{surface.kept[len(surface.kept)-len(slots):], height, final}
	}
}

// asMeasured returns the measuring of a column that is given just the height that it came to.
func (s *StackNode) asMeasured(space Space) measuredColumn {
	if key, ok := s.key(space); ok {
		if column := space.env.surface.columns[key]; column.height == space.Height {
			return column
		}
	}
	return measuredColumn{}
}
