package widget

import "strings"

// heldRows is what a rowSet remembers for finding its cursor in a new source.
type heldRows[T any] struct {
	bookmark
	inSource bookmark   // of the same item among its neighbours in the source, if there is no key
	seen     glimpse[T] // of the rows that may have shown with it, if there is no key
	view     int        // how many rows showed
	order    *rowOrder[T]
	key      func(T) string // that gave the names; nil if they are the rows' texts
}

// Texts cost more than keys, so fewer are remembered and read.
const (
	textReach = 5  // of a bookmark
	textSlack = 32 // how much further a row is sought than the change in their number explains
)

// hold bookmarks the cursor. Whatever changes the rowSet for good calls it last.
func (r *rowSet[T]) hold() {
	if r.held.order == r.order && r.held.row == r.cursor && r.held.view >= r.scroll.view && sameFunc(r.held.key, r.key) {
		return
	}
	var seen glimpse[T]
	if r.held.order == r.order {
		seen = r.held.seen
	}
	r.held = heldRows[T]{view: r.scroll.view, order: r.order, key: r.key}
	if r.key != nil {
		r.held.bookmark = bookmarkKeys(r.order.source, r.cursor, r.order.count(), max(bookmarkReach, r.scroll.view), r.name)
	} else {
		r.held.bookmark = newBookmark(r.cursor, r.order.count(), textReach, r.name)
	}
	r.held.inSource = r.held.bookmark
	if r.key != nil || !r.held.isSet() {
		return
	}
	r.held.seen = seen.around(r.cursor, r.order.count(), r.scroll.view, func(row int) T { return r.order.source.At(r.order.index(row)) })
	if r.order.indexes != nil {
		r.held.inSource = newBookmark(r.order.index(r.cursor), r.order.source.Len(), textReach, r.nameAt)
	}
}

func (r *rowSet[T]) name(row int) string { return r.nameAt(r.order.index(row)) }

func (r *rowSet[T]) nameAt(index int) string { return r.nameOf(r.order.source.At(index)) }

// nameOf identifies an item by its Key, or else by all that it shows.
func (r *rowSet[T]) nameOf(item T) string {
	if r.key != nil {
		return r.key(item)
	}
	if len(r.order.columns) == 1 {
		return r.order.columns[0].text(&item)
	}
	var name strings.Builder
	for _, column := range r.order.columns {
		name.WriteString(column.text(&item))
		name.WriteByte(0)
	}
	return name.String()
}

// relocate returns the row for the cursor now that the order has replaced old: that of its item,
// or else of that one's neighbour. A new filter that hides it leads to the first match instead.
// Among ranked rows every new filter does, and a cursor on the best match stays on the best, unless
// the filter is settled and a Key can follow the item.
func (r *rowSet[T]) relocate(old *rowOrder[T]) int {
	if r.order.ranks() && (old.filter != r.order.filter || old.ranks() && r.cursor == 0 && (r.box.open || r.key == nil)) {
		return 0
	}
	count, index := r.order.count(), old.index(r.cursor)
	row, kept := 0, false
	removed := old.source.Len() - r.order.source.Len()
	reach := min(max(removed, -removed), sliceRows) + textSlack
	switch alike := old.source != r.order.source && old.filter == r.order.filter && old.sortsAs(r.order.rowQuery); {
	case old.source != r.order.source && r.key != nil && r.held.key != nil:
		row, kept = r.held.find(count, r.name)
	case alike && (removed > 0 || r.held.inSource.hasShifted(reach, r.order.source.Len(), r.nameAt)):
		from, to := max(r.cursor-reach, 0), min(r.cursor+1, count)
		held := r.held.bookmark
		if removed > textReach && r.held.seen.has(held.row) && !held.hasAny(from, min(r.cursor+reach, count), r.name) {
			held = newBookmark(held.row, held.count, min(removed, r.held.view), func(row int) string { return r.nameOf(r.held.seen.at(row)) })
		}
		// If rows have only gone, the rest have moved up, and an equal text further down is another item's.
		if removed <= 0 || !held.hasOwnOrLater(from, to, r.name) {
			to = min(r.cursor+reach, count)
		}
		row, kept = held.findWithin(from, to, count, r.name)
		if row = min(row, to-1); kept && r.order.indexes == nil {
			row = min(index, count-1)
		}
	default:
		row = r.order.rowOf(index)
		kept = row >= 0
		if !kept && old.filter == r.order.filter {
			row, _ = nearestLeft(old.indexes, r.cursor, r.cursor, 0, count, r.order.index)
		}
	}
	if !kept && old.filter != r.order.filter && r.order.filter != "" {
		return 0
	}
	return max(row, 0)
}
