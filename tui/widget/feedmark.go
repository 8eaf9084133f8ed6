package widget

import (
	"cmp"
	"reflect"
	"slices"
)

// A feedMark remembers an item so that it can be found in a new source: by a bookmark of keys, or
// without a Key by the values around it. It never changes once it is made.
type feedMark[T any] struct {
	index int // which may be past the end
	keys  bookmark

	values glimpse[T]
	count  int // how many items there were
}

// newFeedMark marks an item of a feed that shows some at once.
func newFeedMark[T any](items Source[T], key func(T) string, index, shown int) feedMark[T] {
	m := feedMark[T]{index: index, count: items.Len()}
	switch {
	case index >= m.count:
	case key != nil:
		m.keys = bookmarkKeys(items, index, m.count, max(bookmarkReach, shown), func(i int) string { return key(items.At(i)) })
	default:
		m.values = m.values.around(index, m.count, max(textReach, shown), items.At)
	}
	return m
}

func (m feedMark[T]) isSet() bool { return m.index < m.count }

// find returns the index of the item, or else of its neighbour.
func (m feedMark[T]) find(items Source[T], key func(T) string) (index int, kept bool) {
	count := items.Len()
	switch {
	case !m.isSet():
		return m.index, true
	case key == nil || !m.keys.isSet():
		index, kept = m.findByValue(items)
		return clamp(index, 0, count-1), kept && index < count
	}
	if index := m.index + count - m.count; m.hasKey(items, key, 0, index) && !m.hasKey(items, key, 0, m.index) {
		return index, true // all that changed is above it
	}
	return m.keys.find(count, func(i int) string { return key(items.At(i)) })
}

// findPlace is find for a reader's place, which stays with the neighbours of an item that leaves
// them. That also spares a search of the whole source. The index may be past the end.
func (m feedMark[T]) findPlace(items Source[T], key func(T) string) (index int, kept bool) {
	if key == nil || !m.keys.isSet() {
		return m.findByValue(items)
	}
	// closesUp reports whether the items on each side of a run that holds the marked one now meet at an index.
	closesUp := func(index, from, to int) bool {
		return (index == 0 || m.hasKey(items, key, from-1-m.index, index-1)) &&
			(to == m.count && index == items.Len() || m.hasKey(items, key, to-m.index, index))
	}
	if closesUp(m.index, m.index, m.index+1) {
		return m.index, false
	}
	removed := m.count - items.Len()
	for from := max(m.index-removed+1, m.keys.first); from <= m.index; from++ {
		if closesUp(from, from, from+removed) {
			return from, false
		}
	}
	index, kept = m.find(items, key)
	if !kept && index < items.Len() && slices.Contains(m.keys.names[:m.index-m.keys.first], key(items.At(index))) {
		index++ // nothing that followed it is left
	}
	return index, kept
}

// hasKey reports whether the item that was some places after the marked one is now at index.
func (m feedMark[T]) hasKey(items Source[T], key func(T) string, after, index int) bool {
	at := m.index + after - m.keys.first
	return at >= 0 && at < len(m.keys.names) && index >= 0 && index < items.Len() && key(items.At(index)) == m.keys.names[at]
}

// findByValue takes the change for items that are added, or else removed, so that each of the others has
// moved by no more than their number. Most often they are one run, and it has moved by that or not at all.
func (m feedMark[T]) findByValue(items Source[T]) (index int, kept bool) {
	grown := items.Len() - m.count
	if grown == 0 || !m.values.has(m.index) {
		return m.index, true
	}
	stays, moves := m.hasMoved(items, m.index, 0), m.hasMoved(items, m.index, grown)
	if !stays && !moves {
		if by, ok := m.shiftOf(items, m.index); ok {
			return m.index + by, true
		}
		if grown < 0 {
			return m.findGap(items)
		}
	}
	if stays == moves { // it has a twin or has been edited, so its neighbours decide
		votes := 0
		for was := max(m.index-textReach, 0); was < min(m.index+textReach+1, m.count); was++ {
			if m.hasMoved(items, was, grown) {
				votes++
			}
			if m.hasMoved(items, was, 0) {
				votes--
			}
		}
		moves = votes > 0
	}
	if moves {
		return m.index + grown, true
	}
	return m.index, true
}

// findGap is for an item that is not among fewer items. It has been edited if the nearest that are
// left on each side of it are as far apart as they were.
func (m feedMark[T]) findGap(items Source[T]) (index int, kept bool) {
	nearest := func(step, byAtTheEnd int) (was, by int, ok bool) {
		for was = m.index + step; m.values.has(was); was += step {
			if by, ok = m.shiftOf(items, was); ok {
				return was, by, true
			}
		}
		return was, byAtTheEnd, was < 0 || was == m.count
	}
	next, nextBy, hasNext := nearest(1, items.Len()-m.count)
	last, lastBy, hasLast := nearest(-1, 0)
	switch {
	case hasNext && (nextBy == 0 || hasLast && lastBy == nextBy):
		return m.index + nextBy, true
	case hasNext:
		return next + nextBy, false
	case hasLast:
		return last + lastBy + 1, false
	}
	return m.index, true
}

// shiftOf returns how far a remembered item has moved. It tries the least and the most first.
func (m feedMark[T]) shiftOf(items Source[T], was int) (by int, ok bool) {
	grown, tries := items.Len()-m.count, textSlack
	if items.isCheap() {
		tries = 1000
	}
	step := cmp.Compare(grown, 0)
	for i := range min(grown*step/2+1, tries) {
		for _, by := range [...]int{i * step, grown - i*step} {
			if m.hasMoved(items, was, by) {
				return by, true
			}
		}
	}
	return 0, false
}

func (m feedMark[T]) hasMoved(items Source[T], was, by int) bool {
	return was+by >= 0 && was+by < items.Len() && reflect.DeepEqual(m.values.at(was), items.At(was+by))
}
