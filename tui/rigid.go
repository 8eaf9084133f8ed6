package tui

import "github.com/flipbook/flipbook/internal/stage"

// A view may have thousands of small stacks, such as a table's rows or a message under its heading.
// Most have nothing to share out, and this file lays those out in one pass, without slots.

// mayBeRigid reports whether the stack is worth trying as such.
func (s *StackNode) mayBeRigid(space Space) bool {
	return (!s.vertical || len(s.children) < longColumn) && space.env != nil && space.env.surface.order.Care != stage.Uncached
}

// fixedLength returns the length of an item that has no other rule than Fixed.
func (i *Item) fixedLength() (length int, ok bool) {
	return int(i.amount), i.rule == fixed && i.min == 0 && i.max == Unbounded
}

// measureRigid measures a stack whose children all fit, each at a fixed length or at its own.
func (s *StackNode) measureRigid(space Space) (total Size, ok bool) {
	room, at := s.room(space), 0
	for _, child := range s.children {
		item, isItem := child.(Item)
		length, isFixed := item.fixedLength()
		switch {
		case isFixed:
			child = item.node
		case isItem || child == nil || s.gap() > 0 && room < Unbounded:
			return Size{}, false
		case s.vertical || room >= Unbounded:
			length = room
		default:
			length = room - at
		}
		size, _ := s.within(space, length).measure(child)
		if size = s.orient(size); !isFixed {
			length = size.Width
		}
		if length == 0 || at+length > room || size.FillWidth && !isFixed {
			return Size{}, false
		}
		total.Width, at = at+length, at+length+s.gap()
		total.Height, total.FillHeight = max(total.Height, size.Height), total.FillHeight || size.FillHeight
	}
	return s.orient(total), true
}

// drawRigid draws a stack whose children all have fixed lengths, and reports whether it is one.
func (s *StackNode) drawRigid(c *Canvas) bool {
	if s.align != AlignStretch || s.justify > AlignStart {
		return false
	}
	for _, child := range s.children {
		item, _ := child.(Item)
		if _, isFixed := item.fixedLength(); !isFixed {
			return false
		}
	}
	room, at := s.orient(Size{Width: c.rect.Width, Height: c.rect.Height}), 0
	for _, child := range s.children {
		item := child.(Item)
		length := min(int(item.amount), room.Width-at)
		c.draw(s.area(at, length, 0, room.Height), item.node)
		at = min(at+length+s.gap(), room.Width)
	}
	return true
}
