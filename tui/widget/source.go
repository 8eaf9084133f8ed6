package widget

// A Source is the rows of a [List], [Table], [Tree], [Log] or [Feed], which read only those that they
// show and a screenful on each side of the cursor. [Items] and [Lazy] make one, at no cost, and the zero
// Source is empty.
//
// When the data changes, give the widget a new Source: that is how it knows to filter and sort again. A
// new Label, Text, Compare, Children or Matcher function counts as one too.
//
// These read more rows:
//   - Filtering and sorting read every row once, and so does a new source while either is on. Typing
//     more of a filter reads only its matches, except with a Matcher of the app's own.
//   - Searching a log reads the lines up to the match.
//   - Following the cursor by a Key reads the first and last rows too, and seeks them if all around the
//     cursor has gone. A Lazy source is spared both.
//   - Marking, or a new source while there are marks, reads the marked rows.
//   - A new source in which the cursor's item, a marked one or an open node has moved or gone reads up
//     to every row, or every sibling, once.
//
// When the user filters, sorts or searches more than 10,000 rows, except in a tree, that is done 10,000
// at a time on the app's clock, and the latest request wins. Meanwhile the earlier rows stay, with "…"
// for the count or the sort mark, and Item and Count describe those. A key that is typed ahead, such as
// Enter, first finishes the work. All the rest, SetFilter and SetSort included, is done at once.
type Source[T any] struct{ rows *sourceRows[T] }

type sourceRows[T any] struct {
	count    int
	at       func(int) T
	inMemory bool
}

// Items returns a source of the given items. Items(slice...) does not copy the slice.
func Items[T any](items ...T) Source[T] {
	return Source[T]{&sourceRows[T]{len(items), func(i int) T { return items[i] }, true}}
}

// Lazy returns a source of count rows, which calls at for a row each time that it is needed.
func Lazy[T any](count int, at func(index int) T) Source[T] {
	return Source[T]{&sourceRows[T]{max(count, 0), at, false}}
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

// isCheap reports whether a row far from the cursor can be read without making the app fetch it.
func (s Source[T]) isCheap() bool { return s.rows != nil && s.rows.inMemory }
