package widget

import (
	"slices"
)

// A rowQuery is all that decides which rows show, and in what order.
type rowQuery[T any] struct {
	source     Source[T]
	filter     string
	sortBy     int // the column plus one, or 0
	descending bool
}

// A rowOrder is the answer to a query. It never changes.
type rowOrder[T any] struct {
	rowQuery[T]
	indexes []int // into the source; nil for all the rows as they come
}

func (o *rowOrder[T]) count() int {
	switch {
	case o == nil:
		return 0
	case o.indexes == nil:
		return o.source.Len()
	}
	return len(o.indexes)
}

func (o *rowOrder[T]) index(row int) int {
	if o.indexes == nil {
		return row
	}
	return o.indexes[row]
}

// rowOf returns the row that shows an index of the source, or -1.
func (o *rowOrder[T]) rowOf(index int) int {
	if o.indexes != nil {
		return slices.Index(o.indexes, index)
	}
	return min(index, o.source.Len()-1)
}

// rowRules is how a widget filters and sorts its items.
type rowRules[T any] interface {
	matches(item T, filter matcher) bool
	// sort returns the places of items in their order by a column.
	sort(items []T, column int, descending bool) []int
}

// answer reads every row if the query filters or sorts, or only those of the last answer if it
// merely narrows that one's filter.
func (q rowQuery[T]) answer(last *rowOrder[T], rules rowRules[T]) *rowOrder[T] {
	order := &rowOrder[T]{rowQuery: q}
	if q.filter == "" && q.sortBy == 0 {
		return order
	}
	from, filter := &rowOrder[T]{rowQuery: rowQuery[T]{source: q.source}}, newMatcher(q.filter)
	if last != nil && last.source == q.source && last.sortBy == q.sortBy && last.descending == q.descending &&
		filter.narrows(newMatcher(last.filter)) {
		from = last
	}
	var items []T
	order.indexes = []int{}
	if q.filter == "" {
		items, order.indexes = make([]T, 0, from.count()), make([]int, 0, from.count())
	}
	for row := range from.count() {
		index := from.index(row)
		if item := q.source.At(index); q.filter == "" || rules.matches(item, filter) {
			order.indexes = append(order.indexes, index)
			if from.sortBy != q.sortBy {
				items = append(items, item)
			}
		}
	}
	if len(items) > 0 {
		places := rules.sort(items, q.sortBy-1, q.descending)
		for i, place := range places {
			places[i] = order.indexes[place]
		}
		order.indexes = places
	}
	return order
}
