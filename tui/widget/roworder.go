package widget

import (
	"slices"
)

// A rowQuery is all that decides which rows show, and in what order.
type rowQuery[T any] struct {
	source     Source[T]
	filter     string
	matcher    Matcher
	sortBy     int // the column plus one, or 0
	descending bool
	columns    []Column[T] // whose Text and Compare filter and sort; a list has one
}

func (q rowQuery[T]) equal(other rowQuery[T]) bool {
	return q.filter == other.filter && q.readsAs(other)
}

// readsAs reports whether two queries differ at most in their filters.
func (q rowQuery[T]) readsAs(other rowQuery[T]) bool {
	return q.source == other.source && sameFunc(q.matcher, other.matcher) && q.sortsAs(other) && q.sameColumns(other)
}

func (q rowQuery[T]) sameColumns(other rowQuery[T]) bool {
	return slices.EqualFunc(q.columns, other.columns, func(a, b Column[T]) bool {
		return sameFunc(a.Text, b.Text) && sameFunc(a.Compare, b.Compare) && (a.Node == nil) == (b.Node == nil)
	})
}

// ranks reports whether the best matches come first.
func (q rowQuery[T]) ranks() bool { return q.matcher != nil && q.filter != "" && q.sortBy == 0 }

// score returns that of the column which matches best.
func (q rowQuery[T]) score(item T, filter Pattern) (best int, matches bool) {
	if filter.Score == nil {
		return 0, true
	}
	for i := range q.columns {
		score, ok := filter.Score(plainLine(q.columns[i].text(&item)))
		if ok && !q.ranks() {
			return score, true
		}
		if ok && (!matches || score > best) {
			best, matches = score, true
		}
	}
	return best, matches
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

func (o *rowOrder[T]) indexOrNone(row int) int {
	if row < 0 || row >= o.count() {
		return -1
	}
	return o.index(row)
}

// rowOf returns the row that shows an index of the source, or -1.
func (o *rowOrder[T]) rowOf(index int) int {
	if o.indexes != nil {
		return slices.Index(o.indexes, index)
	}
	return min(index, o.source.Len()-1)
}

// A rowJob works out the answer to a query, a slice at a time. Copies of a widget may share one,
// since they all want the same answer, and each counts its own steps.
type rowJob[T any] struct {
	answer *rowOrder[T] // whole once it is done
	filter Pattern
	from   *rowOrder[T] // the rows to read
	read   int
	steps  int // taken so far
	done   bool
	sorter *sorter[T] // nil if from is in order
}

// start reads nothing. The job will read every row if the query filters or sorts, or only those
// of the last answer if it merely narrows that one's filter.
func (q rowQuery[T]) start(last *rowOrder[T]) *rowJob[T] {
	q.columns = slices.Clone(q.columns) // the app may change them in place
	j := &rowJob[T]{answer: &rowOrder[T]{rowQuery: q}, filter: q.matcher.pattern(q.filter)}
	switch {
	case j.filter.Score == nil && q.sortBy == 0:
		return j
	case last != nil && last.readsAs(q) && q.matcher.narrows(q.filter, last.filter):
		j.from = last
	default:
		j.from = &rowOrder[T]{rowQuery: rowQuery[T]{source: q.source}}
		if q.sortBy > 0 {
			column := q.columns[q.sortBy-1]
			j.sorter = &sorter[T]{compare: column.Compare, text: column.Text, descending: q.descending}
		}
	}
	if q.ranks() {
		j.sorter = &sorter[T]{}
	}
	j.answer.indexes = []int{}
	return j
}

func (q rowQuery[T]) sortsAs(other rowQuery[T]) bool {
	return q.sortBy == other.sortBy && q.descending == other.descending
}

// doneAfter takes another step unless it has taken that many, and reports whether they are enough.
func (j *rowJob[T]) doneAfter(steps int) bool {
	if !j.done && j.steps < steps {
		j.steps, j.done = j.steps+1, j.step()
	}
	return j.done && j.steps <= steps
}

// step does a slice of the work, and reports whether all is done.
func (j *rowJob[T]) step() (done bool) {
	a := j.answer
	for end := min(j.read+sliceRows, j.from.count()); j.read < end; j.read++ {
		index := j.from.index(j.read)
		item := a.source.At(index)
		switch score, ok := a.score(item, j.filter); {
		case !ok:
		case a.ranks():
			j.sorter.addScored(index, score)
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
