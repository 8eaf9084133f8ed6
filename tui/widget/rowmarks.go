package widget

import "slices"

// rowMarks is the marks of a list or table, with what their indexes and keys come from. It never
// changes once it is made.
type rowMarks[T any] struct {
	markSet
	order *rowOrder[T]
	key   func(T) string
}

// foundMarks is marks, and what they became in another source or with another Key.
type foundMarks[T any] struct{ from, to *rowMarks[T] }

func (r *rowSet[T]) marked() markSet {
	if r.marks == nil {
		return markSet{}
	}
	return r.marks.markSet
}

func (r *rowSet[T]) marksHold(m *rowMarks[T]) bool {
	return m.order.source == r.order.source && sameFunc(m.key, r.key) && (r.key != nil || m.order.sameColumns(r.order.rowQuery))
}

// trackMarks keeps the marks on their items.
func (r *rowSet[T]) trackMarks() {
	old := r.marks
	if old == nil || r.marksHold(old) {
		return
	}
	switch found := r.latest.marks.Load(); {
	case found != nil && found.from == old && r.marksHold(found.to):
		r.marks = found.to
		return
	case old.order.source == r.order.source:
		r.marks = &rowMarks[T]{old.renamed(r.order.source.Len(), r.nameAt), r.order, r.key}
	default:
		r.marks = &rowMarks[T]{old.foundIn(r.order.source.Len(), r.nameAt), r.order, r.key}
	}
	r.latest.marks.Store(&foundMarks[T]{old, r.marks})
}

// markIndexes sorts them in place.
func (r *rowSet[T]) markIndexes(indexes []int, marked bool) {
	indexes = slices.DeleteFunc(indexes, func(index int) bool { return index < 0 || index >= r.order.source.Len() })
	r.marks = &rowMarks[T]{r.marked().with(indexes, marked, r.nameAt), r.order, r.key}
}

func (r *rowSet[T]) markRows(from, to int, marked bool) {
	indexes := make([]int, to-from)
	for i := range indexes {
		indexes[i] = r.order.index(from + i)
	}
	r.markIndexes(indexes, marked)
}

func (r *rowSet[T]) markAll(marked bool) {
	r.finish()
	r.markRows(0, r.order.count(), marked)
}

func (r *rowSet[T]) markCount() int { return r.marked().count }
func (r *rowSet[T]) clearMarks()    { r.marks, r.ranging = nil, false }

// Marked returns the indexes in Items that are marked, in order, even those that the filter hides.
func (l List[T]) Marked() []int { return l.arranged().marked().indexes() }

// Marked is as [List.Marked].
func (t Table[T]) Marked() []int { return t.arranged().marked().indexes() }

// MarkCount returns how many items are marked.
func (l List[T]) MarkCount() int { return l.arranged().markCount() }

// MarkCount is as [List.MarkCount].
func (t Table[T]) MarkCount() int { return t.arranged().markCount() }

// SetMarked marks or unmarks some indexes of Items.
func (l *List[T]) SetMarked(marked bool, indexes ...int) {
	l.arranged().markIndexes(slices.Clone(indexes), marked)
}

// SetMarked is as [List.SetMarked].
func (t *Table[T]) SetMarked(marked bool, indexes ...int) {
	t.arranged().markIndexes(slices.Clone(indexes), marked)
}

// MarkAll marks the items that pass the filter.
func (l *List[T]) MarkAll() { l.arranged().markAll(true) }

// MarkAll is as [List.MarkAll].
func (t *Table[T]) MarkAll() { t.arranged().markAll(true) }

// ClearMarks unmarks every item.
func (l *List[T]) ClearMarks() { l.rows.clearMarks() }

// ClearMarks is as [List.ClearMarks].
func (t *Table[T]) ClearMarks() { t.rows.clearMarks() }
