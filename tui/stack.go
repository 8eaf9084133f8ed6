package tui

// A StackNode lays its children out in a line. [Row] and [Column] make one, and its methods
// return a changed copy.
//
// A child gets the size that it measures, or a share of what is left if it fills (see [Size]).
// Wrap it in [Fixed], [Percent], [Fill] or [Fit] to decide otherwise. When there is too little
// room, the last children lose it.
type StackNode struct {
	children []Node
	stackLine
}

// A stackLine is one word, so that the compiler keeps a whole StackNode in registers.
type stackLine struct {
	spacing        int32
	vertical       bool
	align, justify Align
}

func (l stackLine) gap() int { return int(l.spacing) }

// Row lays nodes out from left to right.
func Row(children ...Node) StackNode { return StackNode{children: children} }

// Column lays nodes out from top to bottom.
func Column(children ...Node) StackNode { return StackNode{children, stackLine{vertical: true}} }

// Gap leaves n cells between children.
func (s StackNode) Gap(n int) StackNode {
	s.spacing = bounded(n, Unbounded)
	return s
}

// Align places each child across the line: vertically in a Row, horizontally in a Column.
// The default stretches it.
func (s StackNode) Align(a Align) StackNode {
	s.align = a
	return s
}

// Justify places the children along the line when they leave room over.
func (s StackNode) Justify(a Align) StackNode {
	s.justify = a
	return s
}

// Style returns the stack in a box without a border that gives it a style.
func (s StackNode) Style(style Style) BoxNode { return Styled(style, s) }

// orient swaps the sides of a Column, so that Width is always along the line. It is its own inverse.
func (s *StackNode) orient(size Size) Size {
	if s.vertical {
		return Size{size.Height, size.Width, size.FillHeight, size.FillWidth}
	}
	return size
}

// room returns the length of the line.
func (s *StackNode) room(space Space) int {
	if s.vertical {
		return space.Height
	}
	return space.Width
}

// within returns space with so many cells along the line.
func (s *StackNode) within(space Space, length int) Space {
	if s.vertical {
		space.Height = length
	} else {
		space.Width = length
	}
	return space
}

// area returns the rectangle that has a place and a length along the line, and others across it.
func (s *StackNode) area(at, length, offset, across int) Rect {
	if s.vertical {
		return Rect{Col: offset, Row: at, Width: across, Height: length}
	}
	return Rect{Col: at, Row: offset, Width: length, Height: across}
}

// measure gives a slot the oriented size of its child when that has length cells along the line.
func (s *StackNode) measure(sl *slot, space Space, length int) {
	size, found := s.within(space, length).measure(s.node(sl))
	sl.size, sl.found, sl.measured = s.orient(size), found, true
}

// Measure implements [Node]. Each child is measured at the length that it would be drawn at, so
// that text which wraps there has the rows that it needs.
func (s StackNode) Measure(space Space) Size {
	if s.mayBeRigid(space) {
		if size, ok := s.measureRigid(space); ok {
			return size
		}
	}
	return s.measureSlots(space)
}

func (s *StackNode) measureSlots(space Space) Size {
	room := s.room(space)
	slots, free := s.slots(space, measuredColumn{})
	defer space.release(slots)
	share(slots, free)

	var total Size
	left, widest, itsShares := room, 0, 1
	for i := range slots {
		sl := &slots[i]
		if room < Unbounded {
			sl.length = min(sl.length, left)
			left = max(left-sl.length-s.gap(), 0)
		}
		if !sl.measured || !s.vertical && sl.length < sl.size.Width {
			s.measure(sl, space, sl.length)
		}
		if sl.length == 0 && sl.size.Height > 1 {
			space.declare(stretches)
			if free <= 0 {
				sl.size.Height = 1 // it is not shown, however it wraps
			}
		}
		if sl.size.Width = min(sl.size.Width, sl.length); sl.shares > 0 && sl.size.Width*itsShares > widest*sl.shares {
			widest, itsShares = sl.size.Width, sl.shares
		}
		total.Height, total.FillHeight = max(total.Height, sl.size.Height), total.FillHeight || sl.size.FillHeight
	}

	// The line must be so long that no share of it is less than its child has measured.
	total.Width = s.gap() * max(len(slots)-1, 0)
	for i := range slots {
		switch sl := &slots[i]; {
		case (sl.percent || sl.shares > 0) && s.vertical && space.asksLeast():
			total.Width += sl.min
		case sl.percent:
			total.Width, total.FillWidth = room, true
		case sl.shares > 0:
			total.Width += sl.within((widest*sl.shares + itsShares - 1) / itsShares)
			total.FillWidth = true
		default:
			total.Width += sl.length
		}
	}
	if free >= 0 && !space.asksLeast() {
		s.keep(space, slots, total.Width)
	}
	return s.orient(total)
}

// Draw implements [Node].
func (s StackNode) Draw(c Canvas) {
	if !s.mayBeRigid(c.Space()) || !s.drawRigid(&c) {
		s.drawSlots(&c)
	}
}

func (s *StackNode) drawSlots(c *Canvas) {
	space := c.Space()
	measured := s.asMeasured(space)
	slots := measured.slots
	if !measured.final {
		var free int
		slots, free = s.slots(space, measured)
		defer space.release(slots)
		share(slots, free)
	}
	room := s.orient(Size{Width: space.Width, Height: space.Height})
	used := s.gap() * max(len(slots)-1, 0)
	for i := range slots {
		used += slots[i].length
	}
	at, _ := s.justify.place(used, room.Width)
	visible := c.Visible()
	first, end := visible.Col, visible.Right()
	if s.vertical {
		first, end = visible.Row, visible.Bottom()
	}
	for i := range slots {
		sl := &slots[i]
		length := min(sl.length, room.Width-at)
		if at < end && at+length > first || !c.surface.skips(sl.found) {
			s.drawChild(c, sl, at, length, room.Height)
		}
		at = min(at+length+s.gap(), room.Width)
	}
}

// drawChild draws the child of a slot at a place along the line, in a line that is so many cells across.
func (s *StackNode) drawChild(c *Canvas, sl *slot, at, length, across int) {
	offset := 0
	if s.align != AlignStretch {
		if !sl.measured || length != sl.size.Width {
			s.measure(sl, c.Space(), length)
		}
		if !sl.size.FillHeight {
			offset, across = s.align.place(sl.size.Height, across)
		}
	}
	c.draw(s.area(at, length, offset, across), s.node(sl))
}
