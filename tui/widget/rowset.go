package widget

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
)

// Selected is the message for the user moving the cursor of a [List], [Table], [Tree] or [Tabs].
type Selected struct {
	ID    string
	Index int // in the source, however the rows are filtered or sorted
}

// Activated is the message for Enter or a double click on a row of a [List], [Table] or [Tree].
type Activated struct {
	ID    string
	Index int // in the source, however the rows are filtered or sorted
}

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

// A rowRules is how a widget filters and sorts its items.
type rowRules[T any] interface {
	matches(item T, filter matcher) bool
	compareBy(column int) func(a, b T) int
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
	for row := range from.count() {
		index := from.index(row)
		if item := q.source.At(index); q.filter == "" || rules.matches(item, filter) {
			order.indexes = append(order.indexes, index)
			if from.sortBy != q.sortBy {
				items = append(items, item)
			}
		}
	}
	if items != nil {
		sortIndexes(order.indexes, items, rules.compareBy(q.sortBy-1), q.descending)
	}
	return order
}

// sortIndexes orders indexes by the items that stand beside them. Equal items keep their order.
func sortIndexes[T any](indexes []int, items []T, compare func(a, b T) int, descending bool) {
	places := make([]int, len(items))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int {
		if descending {
			return cmp.Or(compare(items[b], items[a]), a-b)
		}
		return cmp.Or(compare(items[a], items[b]), a-b)
	})
	for i, place := range places {
		places[i] = indexes[place]
	}
	copy(indexes, places)
}

// A rowSet is the state that a list and a table share: a selection among the rows of a source,
// filtered and sorted.
type rowSet[T any] struct {
	selection
	order *rowOrder[T]
	// latest spares Draw, which cannot change the widget, from answering the same query each
	// frame until Handle next runs. Copies of the widget share it.
	latest *atomic.Pointer[rowOrder[T]]
}

func (r *rowSet[T]) stale(q rowQuery[T]) bool { return r.order == nil || r.order.rowQuery != q }

// arrange answers q. The cursor stays on its item if that still shows.
func (r *rowSet[T]) arrange(q rowQuery[T], rules rowRules[T]) {
	if r.latest == nil {
		r.latest = new(atomic.Pointer[rowOrder[T]])
	}
	old, order := r.order, r.latest.Load()
	if order == nil || order.rowQuery != q {
		order = q.answer(old, rules)
		r.latest.Store(order)
	}
	if r.order = order; r.cursor < old.count() {
		r.cursor = max(order.rowOf(old.index(r.cursor)), 0)
	}
	if old != nil && (old.filter != q.filter || old.sortBy != q.sortBy || old.descending != q.descending) {
		r.scroll.offset, r.detached = 0, false
	}
}

// index returns where in the source the cursor is, or -1 if no row shows.
func (r *rowSet[T]) index() int {
	if r.order.count() == 0 {
		return -1
	}
	return r.order.index(min(r.cursor, r.order.count()-1))
}

func (r *rowSet[T]) item() (item T, ok bool) {
	if index := r.index(); index >= 0 {
		return r.order.source.At(index), true
	}
	return item, false
}

func (r *rowSet[T]) selectIndex(index int) {
	if row := r.order.rowOf(index); row >= 0 {
		r.moveTo(row)
	}
}

// handle gives a key or mouse event to the selection, whose rows were drawn in area.
func (r *rowSet[T]) handle(ctx tui.Ctx, msg tui.Msg, area tui.Rect) gesture {
	switch msg := msg.(type) {
	case tui.Key:
		return r.handleKey(arrowFor(msg))
	case tui.Mouse:
		return r.handleMouse(ctx, msg, area)
	}
	return gestureNone
}

// events returns the messages for a gesture that found the cursor at the index before.
func (r *rowSet[T]) events(id string, before int, g gesture) tui.Cmd {
	var moved, activated tui.Cmd
	if index := r.index(); index != before && index >= 0 {
		moved = tui.Send(Selected{id, index})
	}
	if g == gestureActivate {
		activated = tui.Send(Activated{id, r.index()})
	}
	return tui.Batch(moved, activated)
}

// arrowFor lets j and k stand for Down and Up.
func arrowFor(key tui.Key) tui.Key {
	switch key {
	case 'j':
		return tui.KeyDown
	case 'k':
		return tui.KeyUp
	}
	return key
}

// These bindings have no message: they list a widget's keys for help and exploration.
var (
	moveKeys     = tui.On(nil, "up", "down").Help("move")
	pageKeys     = tui.On(nil, "pgup", "pgdown", "home", "end").Detail("jump")
	letterKeys   = tui.On(nil, "k", "j")
	activateKeys = tui.On(nil, "enter").Help("open")
)

// rowsWidth is the width that rows ask for, since measuring them would mean reading them all.
const rowsWidth = 40

func measureRows(height int) tui.Size {
	return tui.Size{Width: rowsWidth, Height: max(height, 1), FillWidth: true, FillHeight: true}
}

// drawEmpty says why no rows show.
func drawEmpty(c tui.Canvas, text string, filtered bool) {
	if filtered {
		text = "No matches"
	}
	c.Draw(c.Bounds(), tui.Pad(tui.Text(text).Style(c.Theme().Muted).Ellipsis(), 0, 1))
}
