package explore

import (
	"math/bits"

	"pgregory.net/rapid"
)

// A tally counts how often the walks have made each choice. Without one, they would press the
// first few of an editor's fifty keys again and again, and most of them never.
type tally[K comparable] struct{ counts map[K]int }

// draw returns the index of a choice, which two times in three is one of the least made.
func (y *tally[K]) draw(t *rapid.T, choices []K) int {
	if y.counts == nil {
		y.counts = map[K]int{}
	}
	var least []int
	for i, choice := range choices {
		if len(least) > 0 && y.counts[choice] < y.counts[choices[least[0]]] {
			least = least[:0]
		}
		if len(least) == 0 || y.counts[choice] == y.counts[choices[least[0]]] {
			least = append(least, i)
		}
	}
	i := between(t, 0, len(choices)-1)
	if evenly(t, 3) > 0 {
		i = least[evenly(t, len(least))]
	}
	y.counts[choices[i]]++
	return i
}

// evenly draws a number below n, without rapid's liking for small ones.
func evenly(t *rapid.T, n int) int {
	const spread = 0x9e3779b97f4a7c15 // scatters small numbers over all 64 bits
	mixed := (rapid.Uint64().Draw(t, "")*spread + rapid.Uint64().Draw(t, "") + 1) * spread
	high, _ := bits.Mul64(mixed, uint64(n))
	return int(high)
}
