package widget

import (
	"bytes"
	"cmp"
	"container/heap"
	"encoding/binary"
	"math"
	"slices"
)

// A sorter orders rows in work that can be cut into slices: it sorts short runs, and then merges
// them. Equal rows keep their order.
type sorter[T any] struct {
	compare    func(a, b T) int // nil to go by text
	text       labeler[T]
	descending bool

	collator collator
	open     sortRun[T]
	entries  []sortEntry    // of open
	heads    []*sortHead[T] // of the runs that are sorted; a heap
	count    int            // of the rows in those
}

// A sortRun is rows, each at a place.
type sortRun[T any] struct {
	indexes []int // into the source
	items   []T   // for compare
	keys    []byte
	ends    []int // of each key
}

// A sortHead is the first row of a run that has not been merged.
type sortHead[T any] struct {
	run          *sortRun[T]
	place, index int
	key          []byte
}

type sortEntry struct {
	chunk uint64 // eight bytes of the key, which compare far faster in place than through a pointer
	place int
}

func (r *sortRun[T]) head(place int) sortHead[T] {
	h := sortHead[T]{run: r, place: place, index: r.indexes[place]}
	if len(r.ends) > 0 {
		h.key = r.key(place)
	}
	return h
}

func (r *sortRun[T]) key(place int) []byte {
	if place == 0 {
		return r.keys[:r.ends[0]]
	}
	return r.keys[r.ends[place-1]:r.ends[place]]
}

// inOrder returns a copy in the order of entries, which a merge can read from end to end.
func (r *sortRun[T]) inOrder(entries []sortEntry) *sortRun[T] {
	sorted := &sortRun[T]{make([]int, len(entries)), make([]T, len(r.items)), make([]byte, 0, len(r.keys)), make([]int, len(r.ends))}
	for i, e := range entries {
		if sorted.indexes[i] = r.indexes[e.place]; len(r.items) > 0 {
			sorted.items[i] = r.items[e.place]
		} else {
			sorted.keys = append(sorted.keys, r.key(e.place)...)
			sorted.ends[i] = len(sorted.keys)
		}
	}
	return sorted
}

func (s *sorter[T]) add(index int, item T) {
	r := &s.open
	s.entries = append(s.entries, sortEntry{place: len(r.indexes)})
	if r.indexes = append(r.indexes, index); s.compare != nil {
		r.items = append(r.items, item)
	} else {
		r.keys = s.collator.appendNatural(r.keys, plainLine(s.text.text(item)))
		r.ends = append(r.ends, len(r.keys))
	}
}

// addScored is add for rows that go by falling score, and then by index.
func (s *sorter[T]) addScored(index, score int) {
	r := &s.open
	s.entries = append(s.entries, sortEntry{place: len(r.indexes)})
	r.keys = binary.BigEndian.AppendUint64(r.keys, math.MaxInt64-uint64(score))
	r.keys = binary.BigEndian.AppendUint64(r.keys, uint64(index))
	r.indexes, r.ends = append(r.indexes, index), append(r.ends, len(r.keys))
}

// endRun sorts the rows that were added since it was last called.
func (s *sorter[T]) endRun() {
	r := &s.open
	switch {
	case len(s.entries) == 0:
		return
	case s.compare == nil:
		s.sortByKey(r, s.entries, 0)
	default:
		slices.SortFunc(s.entries, func(a, b sortEntry) int {
			return s.directed(s.compare(r.items[a.place], r.items[b.place]), a.place-b.place)
		})
	}
	s.count += len(s.entries)
	heap.Push(s, new(r.inOrder(s.entries).head(0)))
	s.open, s.entries = sortRun[T]{r.indexes[:0], r.items[:0], r.keys[:0], r.ends[:0]}, s.entries[:0]
}

// sortByKey orders entries whose keys agree in their first depth bytes.
func (s *sorter[T]) sortByKey(r *sortRun[T], entries []sortEntry, depth int) {
	more := false
	for i, e := range entries {
		var chunk [8]byte
		key := r.key(e.place)
		copy(chunk[:], key[min(depth, len(key)):])
		more = more || len(key) > depth+len(chunk)
		if entries[i].chunk = binary.BigEndian.Uint64(chunk[:]); s.descending {
			entries[i].chunk = ^entries[i].chunk
		}
	}
	slices.SortFunc(entries, func(a, b sortEntry) int {
		if a.chunk != b.chunk {
			return cmp.Compare(a.chunk, b.chunk)
		}
		return a.place - b.place
	})
	for more && len(entries) > 1 {
		tied := 1
		for tied < len(entries) && entries[tied].chunk == entries[0].chunk {
			tied++
		}
		if tied > 1 {
			s.sortByKey(r, entries[:tied], depth+8)
		}
		entries = entries[tied:]
	}
}

// directed turns a comparison the way of the sort, and breaks a tie.
func (s *sorter[T]) directed(order, tie int) int {
	switch {
	case order == 0:
		return tie
	case order < 0 != s.descending:
		return -1
	}
	return 1
}

// Len, Less, Swap, Push and Pop implement heap.Interface on the heads.
func (s *sorter[T]) Len() int      { return len(s.heads) }
func (s *sorter[T]) Swap(i, j int) { s.heads[i], s.heads[j] = s.heads[j], s.heads[i] }
func (s *sorter[T]) Push(head any) { s.heads = append(s.heads, head.(*sortHead[T])) }

func (s *sorter[T]) Pop() any {
	last := s.heads[len(s.heads)-1]
	s.heads = s.heads[:len(s.heads)-1]
	return last
}

func (s *sorter[T]) Less(i, j int) bool {
	a, b := s.heads[i], s.heads[j]
	if s.compare != nil {
		return s.directed(s.compare(a.run.items[a.place], b.run.items[b.place]), a.index-b.index) < 0
	}
	return s.directed(bytes.Compare(a.key, b.key), a.index-b.index) < 0
}

// merge appends the indexes of up to limit more rows, and reports whether those were the last.
func (s *sorter[T]) merge(indexes []int, limit int) (_ []int, done bool) {
	indexes = slices.Grow(indexes, s.count)
	for ; limit > 0 && s.count > 0; limit, s.count = limit-1, s.count-1 {
		first := s.heads[0]
		indexes = append(indexes, first.index)
		if first.place+1 < len(first.run.indexes) {
			*first = first.run.head(first.place + 1)
			heap.Fix(s, 0)
		} else {
			heap.Pop(s)
		}
	}
	return indexes, s.count == 0
}
