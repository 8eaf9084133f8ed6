package widget

import (
	"iter"
	"slices"
)

// A branch is an open node of a tree, or the place of its roots. It holds only what is open, so
// its size does not depend on the number of rows. It never changes once it is made.
type branch[T any] struct {
	key      string // for finding the node again when the data has changed
	children Source[T]
	open     *openSpan[T]
	picks    *branchPicks[T] // nil unless a filter has chosen the children
}

// branchPicks says where the children of a filtered branch are from. All else in a branch counts
// them by their places as they show.
type branchPicks[T any] struct {
	source  Source[T]
	indexes []int
}

func (b *branch[T]) source() Source[T] {
	if b.picks != nil {
		return b.picks.source
	}
	return b.children
}

func (b *branch[T]) sourceIndex(place int) int {
	if b.picks != nil {
		return b.picks.indexes[place]
	}
	return place
}

// placesOf turns a path of the source into one of places, or reports that the filter hides it.
func (b *branch[T]) placesOf(path []int) (places []int, shows bool) {
	places = slices.Clone(path)
	for depth := 0; depth < len(path) && b != nil && b.picks != nil; depth++ {
		places[depth] = slices.Index(b.picks.indexes, path[depth])
		if places[depth] < 0 {
			return nil, false
		}
		b, _ = b.child(places[depth])
	}
	return places, true
}

// An openSpan holds the open ones of a range of children, in halves, so that opening one copies
// only the way to it. It is nil if none is open.
type openSpan[T any] struct {
	below     int // the rows that show under these children
	low, high *openSpan[T]
	only      *branch[T] // in a range of one
}

func (s *openSpan[T]) rows() int {
	if s == nil {
		return 0
	}
	return s.below
}

func joinSpans[T any](low, high *openSpan[T]) *openSpan[T] {
	if low == nil && high == nil {
		return nil
	}
	return &openSpan[T]{below: low.rows() + high.rows(), low: low, high: high}
}

// with returns the span of count children with one of them replaced. A nil child is closed.
func (s *openSpan[T]) with(count, index int, child *branch[T]) *openSpan[T] {
	var low, high *openSpan[T]
	if s != nil {
		low, high = s.low, s.high
	}
	switch half := count / 2; {
	case count == 1 && child == nil:
		return nil
	case count == 1:
		return &openSpan[T]{below: child.rows(), only: child}
	case index < half:
		return joinSpans(low.with(half, index, child), high)
	default:
		return joinSpans(low, high.with(count-half, index-half, child))
	}
}

func (s *openSpan[T]) each(first, count int, yield func(int, *branch[T]) bool) bool {
	switch {
	case s == nil:
		return true
	case count == 1:
		return yield(first, s.only)
	}
	return s.low.each(first, count/2, yield) && s.high.each(first+count/2, count-count/2, yield)
}

// rows returns how many show below the node.
func (b *branch[T]) rows() int { return b.children.Len() + b.open.rows() }

// with returns the branch with a child open, or closed for nil.
func (b *branch[T]) with(index int, child *branch[T]) *branch[T] {
	return &branch[T]{b.key, b.children, b.open.with(b.children.Len(), index, child), b.picks}
}

// openChildren yields them in order, each after its index.
func (b *branch[T]) openChildren() iter.Seq2[int, *branch[T]] {
	return func(yield func(int, *branch[T]) bool) { b.open.each(0, b.children.Len(), yield) }
}

// child returns a child's branch, or nil if it is closed, and its row among those of b.
func (b *branch[T]) child(index int) (child *branch[T], row int) {
	row = index
	for s, count := b.open, b.children.Len(); s != nil; {
		switch half := count / 2; {
		case count == 1:
			return s.only, row
		case index < half:
			s, count = s.low, half
		default:
			row += s.low.rows()
			s, count, index = s.high, count-half, index-half
		}
	}
	return nil, row
}

// A treeStep is one link in the way from the roots to a node.
type treeStep[T any] struct {
	parent *branch[T]
	index  int
	own    *branch[T] // nil if the node is closed
}

func (s treeStep[T]) item() T          { return s.parent.children.At(s.index) }
func (s treeStep[T]) sourceIndex() int { return s.parent.sourceIndex(s.index) }
func (s treeStep[T]) isOpen() bool     { return s.own != nil }

func (s treeStep[T]) rowsBelow() int {
	if s.own == nil {
		return 0
	}
	return s.own.rows()
}

// appendWay appends the way to the node on a row, which must be one of the branch's.
func (b *branch[T]) appendWay(way []treeStep[T], row int) []treeStep[T] {
	first := 0
	for s, count := b.open, b.children.Len(); s != nil; {
		switch half := count / 2; {
		case count == 1 && row == 0:
			return append(way, treeStep[T]{b, first, s.only})
		case count == 1:
			return s.only.appendWay(append(way, treeStep[T]{b, first, s.only}), row-1)
		case row < half+s.low.rows():
			s, count = s.low, half
		default:
			row -= half + s.low.rows()
			s, count, first = s.high, count-half, first+half
		}
	}
	return append(way, treeStep[T]{parent: b, index: first + row})
}

// rowOf returns the row of the node at a path, or of its nearest ancestor that shows.
func (b *branch[T]) rowOf(path []int) int {
	if len(path) == 0 || b.children.Len() == 0 {
		return -1
	}
	child, row := b.child(clamp(path[0], 0, b.children.Len()-1))
	if child != nil {
		row += 1 + child.rowOf(path[1:])
	}
	return row
}

// pathOf returns the indexes in the source along a way.
func pathOf[T any](way []treeStep[T]) []int {
	path := make([]int, len(way))
	for i, step := range way {
		path[i] = step.sourceIndex()
	}
	return path
}
