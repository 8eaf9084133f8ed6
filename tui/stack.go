package tui

// A StackNode lays its children out in a line. [Row] and [Column] make one, and its methods
// return a changed copy.
//
// A child gets the size that it measures, or a share of what is left if it fills (see [Size]).
// Wrap it in [Fixed], [Percent], [Fill] or [Fit] to decide otherwise. When there is too little
// room, the last children lose it.
type StackNode struct {
	children       []Node
	gap            int
	vertical       bool
	align, justify Align
}

// Row lays nodes out from left to right.
func Row(children ...Node) StackNode { return StackNode{children: children} }

// Column lays nodes out from top to bottom.
func Column(children ...Node) StackNode { return StackNode{children: children, vertical: true} }

// Gap leaves n cells between children.
func (s StackNode) Gap(n int) StackNode {
	s.gap = min(max(n, 0), Unbounded)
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

// measure returns a child's oriented size when it has length cells along the line.
func (s *StackNode) measure(child Node, space Space, length int) Size {
	if s.vertical {
		space.Height = length
	} else {
		space.Width = length
	}
	return s.orient(space.Measure(child))
}

// A slot is one child's share of the line.
type slot struct {
	node             Node
	length           int
	weight, min, max int // weight is zero once length is final
	size             Size
	measured         bool
}

// slots gives each child its length along the line, except those that fill, and returns the
// room left for them. The caller releases the slots.
func (s *StackNode) slots(space Space) (slots []slot, free int) {
	room := s.orient(Size{Width: space.Width, Height: space.Height}).Width
	count := 0
	for _, child := range s.children {
		if child != nil {
			count++
		}
	}
	if room < Unbounded {
		room = max(room-s.gap*max(count-1, 0), 0)
	}
	slots, free = space.reserve(count), room
	space.heightOnly = space.heightOnly && s.vertical
	next := 0
	for _, child := range s.children {
		if child == nil {
			continue
		}
		item, ok := child.(Item)
		if !ok {
			item.node, item.max = child, Unbounded
		}
		sl := &slots[next]
		next++
		sl.node, sl.min, sl.max = item.node, int(item.min), int(max(item.max, item.min))
		switch {
		case item.rule == fixed:
			sl.length = int(item.amount)
		case item.rule == percent && room < Unbounded:
			sl.length = room * int(item.amount) / 100
		case item.rule == fill:
			sl.weight = int(item.amount)
		default:
			sl.size, sl.measured = s.measure(item.node, space, min(room, sl.max)), true
			sl.length = sl.size.Width
			if sl.size.FillWidth && item.rule == auto {
				sl.weight = 1
			}
		}
		if sl.weight == 0 {
			sl.length = min(max(sl.length, sl.min), sl.max)
			free -= sl.length
		}
	}
	return slots, free
}

// Share returns the width that each item would get in a Row that has the space, for a layout of
// your own. Together they are wider than the space if their rules call for that.
func (s Space) Share(items ...Item) []int {
	row := Row(Each(items, func(_ int, item Item) Node { return item })...)
	slots, free := row.slots(s)
	defer s.release(slots)
	share(slots, free)
	widths := make([]int, len(slots))
	for i := range slots {
		widths[i] = slots[i].length
	}
	return widths
}

// share divides free among the slots that fill, by weight and within their bounds.
func share(slots []slot, free int) {
	for {
		total := 0
		for i := range slots {
			total += slots[i].weight
		}
		if total == 0 {
			return
		}
		// Rounding the running sum leaves no cell over.
		room, sum, given, excess := max(free, 0), 0, 0, 0
		for i := range slots {
			if sl := &slots[i]; sl.weight > 0 {
				sum += sl.weight
				sl.length = (room*sum+total-1)/total - given
				given += sl.length
				excess += min(max(sl.length, sl.min), sl.max) - sl.length
			}
		}
		// Settle the slots whose bounds err on the stronger side, and share again.
		for i := range slots {
			sl := &slots[i]
			within := min(max(sl.length, sl.min), sl.max)
			if sl.weight > 0 && (excess == 0 || excess > 0 && within > sl.length || excess < 0 && within < sl.length) {
				sl.length, sl.weight = within, 0
				free -= within
			}
		}
	}
}

// reserve returns n empty slots from the surface's memory, which spares each stack an allocation.
func (s Space) reserve(n int) []slot {
	if s.env == nil {
		return make([]slot, n)
	}
	all := &s.env.surface.slots
	*all = append(*all, make([]slot, n)...)
	return (*all)[len(*all)-n:]
}

func (s Space) release(slots []slot) {
	if s.env != nil {
		all := &s.env.surface.slots
		*all = (*all)[:len(*all)-len(slots)]
	}
}

// Measure implements [Node].
func (s StackNode) Measure(space Space) Size {
	slots, free := s.slots(space)
	defer space.release(slots)
	total := Size{Width: s.gap * max(len(slots)-1, 0)}
	for i := range slots {
		sl := &slots[i]
		if !sl.measured {
			length, room := sl.length, space
			if sl.weight > 0 {
				length, room.heightOnly = min(max(free, sl.min), sl.max), space.heightOnly && s.vertical
			}
			sl.size = s.measure(sl.node, room, length)
		}
		if sl.weight > 0 {
			sl.length, total.FillWidth = max(sl.size.Width, sl.min), true
		}
		total.Width += sl.length
	}
	// In a row that is too narrow, text that fills wraps onto more lines.
	squeezed := !s.vertical && total.FillWidth && total.Width > space.Width
	if squeezed {
		share(slots, free)
	}
	for i := range slots {
		sl := &slots[i]
		if squeezed && sl.length < sl.size.Width {
			sl.size = s.measure(sl.node, space, sl.length)
		}
		total.Height, total.FillHeight = max(total.Height, sl.size.Height), total.FillHeight || sl.size.FillHeight
	}
	return s.orient(total)
}

// Draw implements [Node].
func (s StackNode) Draw(c Canvas) {
	space := c.Space()
	space.heightOnly = s.align == AlignStretch
	slots, free := s.slots(space)
	defer space.release(slots)
	share(slots, free)
	room := s.orient(Size{Width: space.Width, Height: space.Height})
	used := s.gap * max(len(slots)-1, 0)
	for i := range slots {
		used += slots[i].length
	}
	at, _ := s.justify.place(used, room.Width)
	for i := range slots {
		sl := &slots[i]
		length := min(sl.length, room.Width-at)
		offset, across := 0, room.Height
		if s.align != AlignStretch {
			if !sl.measured || length != sl.size.Width {
				sl.size = s.measure(sl.node, space, length)
			}
			if !sl.size.FillHeight {
				offset, across = s.align.place(sl.size.Height, room.Height)
			}
		}
		if s.vertical {
			c.Draw(Rect{Col: offset, Row: at, Width: across, Height: length}, sl.node)
		} else {
			c.Draw(Rect{Col: at, Row: offset, Width: length, Height: across}, sl.node)
		}
		at = min(at+length+s.gap, room.Width)
	}
}
