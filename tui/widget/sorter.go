package widget

import (
	"bytes"
	"cmp"
	"container/heap"
	"encoding/binary"
	"slices"
)

// A sorter orders rows in work that can be cut into slices: it sorts short runs, and then merges
// them. Equal rows keep their order.
type sorter[T any] struct {
	compare    func(a, b T) int // nil to go by text
	text       labeler[T]
	descending bool

	open  sortRun[T]
	runs  []*sortRun[T] // a heap, by their first rows
	count int           // of the rows in runs
}

type sortRun[T any] struct {
	indexes []int // into the source, by place
	items   []T   // for compare
	keys    []byte
	ends    []int       // of each place's key
	entries []sortEntry // in order, without those that have been merged
}

type sortEntry struct {
	chunk uint64 // eight bytes of the key, which compare far faster in place than through a pointer
	place int
}

func (r *sortRun[T]) key(place int) []byte {
	if place == 0 {
		return r.keys[:r.ends[0]]
	}
	return r.keys[r.ends[place-1]:r.ends[place]]
}

func (s *sorter[T]) add(index int, item T) {
	r := &s.open
	if r.indexes = append(r.indexes, index); s.compare != nil {
		r.items = append(r.items, item)
	} else {
		r.keys = appendSortKey(r.keys, s.text.text(item))
		r.ends = append(r.ends, len(r.keys))
	}
}

// endRun sorts the rows that were added since it was last called.
func (s *sorter[T]) endRun() {
	if len(s.open.indexes) == 0 {
		return
	}
	r := s.open
	r.entries = make([]sortEntry, len(r.indexes))
	for i := range r.entries {
		r.entries[i].place = i
	}
	if s.compare != nil {
		slices.SortFunc(r.entries, func(a, b sortEntry) int { return s.order(&r, a.place, &r, b.place) })
	} else {
		s.sortByKey(&r, r.entries, 0)
	}
	s.count += len(r.entries)
	heap.Push(s, &r)
	s.open = sortRun[T]{}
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

// order compares the rows at places in two runs.
func (s *sorter[T]) order(a *sortRun[T], i int, b *sortRun[T], j int) (order int) {
	tie := a.indexes[i] - b.indexes[j]
	if s.descending {
		a, i, b, j = b, j, a, i
	}
	if s.compare != nil {
		return cmp.Or(s.compare(a.items[i], b.items[j]), tie)
	}
	return cmp.Or(bytes.Compare(a.key(i), b.key(j)), tie)
}

// merge appends the indexes of up to limit more rows, and reports whether those were the last.
func (s *sorter[T]) merge(indexes []int, limit int) (_ []int, done bool) {
	indexes = slices.Grow(indexes, s.count)
	for ; limit > 0 && s.count > 0; limit, s.count = limit-1, s.count-1 {
		r := s.runs[0]
		indexes = append(indexes, r.indexes[r.entries[0].place])
		if r.entries = r.entries[1:]; len(r.entries) == 0 {
			heap.Pop(s)
		} else {
			heap.Fix(s, 0)
		}
	}
	return indexes, s.count == 0
}

func (s *sorter[T]) Len() int      { return len(s.runs) }
func (s *sorter[T]) Swap(i, j int) { s.runs[i], s.runs[j] = s.runs[j], s.runs[i] }
func (s *sorter[T]) Push(run any)  { s.runs = append(s.runs, run.(*sortRun[T])) }

func (s *sorter[T]) Less(i, j int) bool {
	a, b := s.runs[i], s.runs[j]
	return s.order(a, a.entries[0].place, b, b.entries[0].place) < 0
}

func (s *sorter[T]) Pop() any {
	s.runs = slices.Delete(s.runs, len(s.runs)-1, len(s.runs))
	return nil
}
