package widget

// A glimpse is a copy of the items around a row, which costs less to take than their texts. It never
// changes once it is made.
type glimpse[T any] struct {
	first int // the row of items[0]
	items []T
}

func (g glimpse[T]) end() int         { return g.first + len(g.items) }
func (g glimpse[T]) has(row int) bool { return row >= g.first && row < g.end() }
func (g glimpse[T]) at(row int) T     { return g.items[row-g.first] }

// around returns a glimpse of the same count rows at another place. It reads only those that g lacks.
func (g glimpse[T]) around(row, count, reach int, at func(row int) T) glimpse[T] {
	first, end := max(row-reach, 0), min(row+reach+1, count)
	if first >= g.first && end <= g.end() {
		return g
	}
	moved := glimpse[T]{first, make([]T, end-first)}
	for i := range moved.items {
		if g.has(first + i) {
			moved.items[i] = g.at(first + i)
		} else {
			moved.items[i] = at(first + i)
		}
	}
	return moved
}
