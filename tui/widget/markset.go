package widget

import (
	"iter"
	"math/bits"
	"slices"
)

// A markSet is the marked indexes of a source, each with its item's key. It holds the keys since
// the old items may be changed in place. It never changes once it is made.
type markSet struct {
	words []markWord // in order, and none empty
	count int
}

// A markWord is 64 indexes, so that marking one more copies little of a large set.
type markWord struct {
	first int
	bits  uint64
	keys  []string // one for each bit that is set
}

const wordBits = 64

func (w markWord) key(bit int) string { return w.keys[bits.OnesCount64(w.bits&(1<<bit-1))] }

func findWord(words []markWord, index int) (at int, ok bool) {
	return slices.BinarySearchFunc(words, index-index%wordBits, func(w markWord, first int) int { return w.first - first })
}

func (s markSet) has(index int) bool {
	at, ok := findWord(s.words, index)
	return ok && index >= 0 && s.words[at].bits>>(index%wordBits)&1 != 0
}

// all yields each index and its key, in order.
func (s markSet) all() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for _, w := range s.words {
			for _, key := range w.keys {
				if !yield(w.first+bits.TrailingZeros64(w.bits), key) {
					return
				}
				w.bits &= w.bits - 1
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
	rest, next := s.words, markSet{make([]markWord, 0, len(s.words)+1), s.count}
	for len(indexes) > 0 {
		old := markWord{first: indexes[0] - indexes[0]%wordBits}
		at, ok := findWord(rest, old.first)
		next.words, rest = append(next.words, rest[:at]...), rest[at:]
		if ok {
			old, rest = rest[0], rest[1:]
		}
		var mask uint64
		for ; len(indexes) > 0 && indexes[0]-old.first < wordBits; indexes = indexes[1:] {
			mask |= 1 << (indexes[0] - old.first)
		}
		set := old.bits &^ mask
		if marked {
			set |= mask
		}
		w := old.withBits(set, key)
		next.count += len(w.keys) - len(old.keys)
		if w.bits != 0 {
			next.words = append(next.words, w)
		}
	}
	next.words = append(next.words, rest...)
	return next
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
