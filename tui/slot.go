package tui

// A slot is one child's share of the line. It has no pointers, so that the collector can ignore thousands.
type slot struct {
	child            int // of the stack's
	length           int
	weight, min, max int // weight is zero once length is final
	shares           int // the weight that it began with
	size             Size

	found    contents // as far as it is known
	measured bool     // size is known
	percent  bool
	settled  bool // in a column that is kept: its size holds at the column's own height too
}

func (sl *slot) within(length int) int { return min(max(length, sl.min), sl.max) }

// node returns the child of a slot, without its rule.
func (s *StackNode) node(sl *slot) Node {
	child := s.children[sl.child]
	if item, ok := child.(Item); ok {
		return item.node
	}
	return child
}

// slots gives each child its length along the line, except those that fill, and returns the
// room left for them. It takes what it can from an earlier measuring. The caller releases the slots.
func (s *StackNode) slots(space Space, earlier measuredColumn) (slots []slot, free int) {
	room := s.room(space)
	count := 0
	for _, child := range s.children {
		if child != nil {
			count++
		}
	}
	if room < Unbounded {
		room = max(room-s.gap()*max(count-1, 0), 0)
	}
	slots, free = space.reserve(count), room
	next := 0
	for i, child := range s.children {
		if child == nil {
			continue
		}
		item, ok := child.(Item)
		if !ok {
			item.max = Unbounded
		}
		sl := &slots[next]
		next++
		sl.child, sl.min, sl.max = i, int(item.min), int(max(item.max, item.min))
		sl.found = earlier.contents(next - 1)
		switch {
		case item.rule == fixed:
			sl.length = int(item.amount)
		case item.rule == percent && room < Unbounded:
			sl.length, sl.percent = room*int(item.amount)/100, true
		case item.rule == fill:
			sl.weight = int(item.amount)
		default:
			limit := min(room, sl.max)
			if !s.vertical { // text wraps in what the children before it leave
				limit = min(limit, max(free+s.gap()*(count-next), sl.min))
			}
			if earlier.holds(next - 1) {
				sl.size, sl.measured = earlier.slots[next-1].size, true
				space.declare(sl.found)
			} else {
				s.measure(sl, space, limit)
			}
			sl.length = sl.size.Width
			if sl.size.FillWidth && item.rule == auto {
				sl.weight = 1
			}
		}
		if item.rule == percent && s.vertical {
			sl.found |= stretches
			space.declare(stretches)
		}
		if sl.shares = sl.weight; sl.weight == 0 {
			if sl.length = sl.within(sl.length); room < Unbounded {
				free -= sl.length
			}
		}
	}
	return slots, free
}

// Share returns the width that each item would get in a Row that has the space, for a layout of
// your own. Together they are wider than the space if their rules call for that.
func (s Space) Share(items ...Item) []int {
	row := Row(Each(items, func(_ int, item Item) Node { return item })...)
	slots, free := row.slots(s, measuredColumn{})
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
	if free >= Unbounded {
		for i := range slots {
			if sl := &slots[i]; sl.weight > 0 {
				sl.length = sl.max
			}
		}
		return
	}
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
				excess += sl.within(sl.length) - sl.length
			}
		}
		// Settle the slots whose bounds err on the stronger side, and share again.
		for i := range slots {
			sl := &slots[i]
			within := sl.within(sl.length)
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
