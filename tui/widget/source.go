package widget

// A Source is the rows of a [List], [Table], [Tree] or [Log], which read only those that they
// show. [Items] and [Lazy] make one, at no cost, and the zero Source is empty.
//
// When the data changes, give the widget a new Source: that is how it knows to filter and sort
// again.
type Source[T any] struct{ rows *sourceRows[T] }

type sourceRows[T any] struct {
	count int
	at    func(int) T
}

// Items returns a source of the given items. Items(slice...) does not copy the slice.
func Items[T any](items ...T) Source[T] {
	return Lazy(len(items), func(i int) T { return items[i] })
}

// Lazy returns a source of count rows, which calls at for a row each time that it is needed.
func Lazy[T any](count int, at func(index int) T) Source[T] {
	return Source[T]{&sourceRows[T]{max(count, 0), at}}
}

// Len returns the number of rows.
func (s Source[T]) Len() int {
	if s.rows == nil {
		return 0
	}
	return s.rows.count
}

// At returns a row. index must be less than Len.
func (s Source[T]) At(index int) T { return s.rows.at(index) }
