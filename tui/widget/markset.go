package widget

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// A markSet is the marked indexes of a source, each with its item's key. It holds the keys since
// the old items may be changed in place. It never changes once it is made.
type markSet struct {
	words sparse[markWord] // none empty
	count int
}

// A markWord is 64 indexes, so that a large set takes little memory.
type markWord struct {
	first int
	bits  uint64
	keys  []string // one for each bit that is set
}

const wordBits = 64

func (w markWord) key(bit int) string { return w.keys[bits.OnesCount64(w.bits&(1<<bit-1))] }

func (s markSet) has(index int) bool {
	w := s.words.at(index / wordBits)
	return w != nil && index >= 0 && w.bits>>(index%wordBits)&1 != 0
}

// all yields each index and its key, in order.
func (s markSet) all() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for _, w := range s.words.all() {
			left := w.bits
			for _, key := range w.keys {
				if !yield(w.first+bits.TrailingZeros64(left), key) {
					return
				}
				left &= left - 1
			}
		}
	}
}

func (s markSet) indexes() []int {
	indexes := slices.Grow([]int(nil), s.count)
	for index := range s.all() {
		indexes = append(indexes, index)
	}
	return indexes
}

// with returns the set with some indexes marked or not. It sorts them in place.
func (s markSet) with(indexes []int, marked bool, key func(index int) string) markSet {
	slices.Sort(indexes)
	for len(indexes) > 0 {
		place := indexes[0] / wordBits
		old := *cmp.Or(s.words.at(place), &markWord{first: place * wordBits})
		var mask uint64
		for ; len(indexes) > 0 && indexes[0]-old.first < wordBits; indexes = indexes[1:] {
			mask |= 1 << (indexes[0] - old.first)
		}
		set := old.bits &^ mask
		if marked {
			set |= mask
		}
		var w *markWord
		if set != 0 {
			w = new(old.withBits(set, key))
		}
		s.words, s.count = s.words.with(place, w), s.count+bits.OnesCount64(set)-len(old.keys)
	}
	return s
}

func (w markWord) withBits(set uint64, key func(index int) string) markWord {
	if set == w.bits {
		return w
	}
	next := markWord{w.first, set, make([]string, 0, bits.OnesCount64(set))}
	for ; set != 0; set &= set - 1 {
		if bit := bits.TrailingZeros64(set); w.bits>>bit&1 != 0 {
			next.keys = append(next.keys, w.key(bit))
		} else {
			next.keys = append(next.keys, key(w.first+bit))
		}
	}
	return next
}

// renamed returns the same indexes, of count, with other keys.
func (s markSet) renamed(count int, key func(index int) string) markSet {
	return markSet{}.with(slices.DeleteFunc(s.indexes(), func(index int) bool { return index >= count }), true, key)
}

// foundIn returns the marks of the items that are among count new ones. It reads those that were
// marked, and then outwards from the first that has moved until it has found them all.
func (s markSet) foundIn(count int, key func(index int) string) markSet {
	var left, found []int
	sought := map[string]int{} // how many have each key
	for index, was := range s.all() {
		if index >= count || key(index) != was {
			left = append(left, index)
			sought[was]++
		}
	}
	if left == nil {
		return s
	}
	s = s.with(left, false, key)
	start := min(left[0], count-1)
	for distance := 0; len(found) < len(left) && (start-distance >= 0 || start+distance+1 < count); distance++ {
		for _, near := range [...]int{start - distance, start + distance + 1} {
			if near < 0 || near >= count {
				continue
			}
			if name := key(near); sought[name] > 0 && !s.has(near) {
				sought[name]--
				found = append(found, near)
			}
		}
	}
	return s.with(found, true, key)
}
