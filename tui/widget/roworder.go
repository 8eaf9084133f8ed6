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
	sorter(column int, descending bool) *sorter[T]
}

// A rowJob works out the answer to a query, a slice at a time. Copies of a widget may share one,
// since they all want the same answer.
type rowJob[T any] struct {
	answer *rowOrder[T] // whole once step has returned true
	rules  rowRules[T]
	filter matcher
	from   *rowOrder[T] // the rows to read
	read   int
	sorter *sorter[T] // nil if from is in order
}

// start reads nothing. The job will read every row if the query filters or sorts, or only those
// of the last answer if it merely narrows that one's filter.
func (q rowQuery[T]) start(last *rowOrder[T], rules rowRules[T]) *rowJob[T] {
	j := &rowJob[T]{answer: &rowOrder[T]{rowQuery: q}, rules: rules, filter: newMatcher(q.filter)}
	switch {
	case j.filter.folded == "" && q.sortBy == 0:
		return j
	case last != nil && last.source == q.source && last.sortsAs(q) && j.filter.narrows(newMatcher(last.filter)):
		j.from = last
	default:
		j.from = &rowOrder[T]{rowQuery: rowQuery[T]{source: q.source}}
		if q.sortBy > 0 {
			j.sorter = rules.sorter(q.sortBy-1, q.descending)
		}
	}
	j.answer.indexes = []int{}
	return j
}

func (q rowQuery[T]) sortsAs(other rowQuery[T]) bool {
	return q.sortBy == other.sortBy && q.descending == other.descending
}

// step does a slice of the work, and reports whether all is done.
func (j *rowJob[T]) step() (done bool) {
	a := j.answer
	for end := min(j.read+sliceRows, j.from.count()); j.read < end; j.read++ {
		index := j.from.index(j.read)
		switch item := a.source.At(index); {
		case j.filter.folded != "" && !j.rules.matches(item, j.filter):
		case j.sorter != nil:
			j.sorter.add(index, item)
		default:
			a.indexes = append(a.indexes, index)
		}
	}
	if done = j.read == j.from.count(); j.sorter != nil {
		if j.sorter.endRun(); done {
			a.indexes, done = j.sorter.merge(a.indexes, sliceRows)
		}
	}
	return done
}
