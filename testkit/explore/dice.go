package explore

import (
	"math/bits"
	"math/rand/v2"
)

// dice make all of a walk's choices.
type dice struct{ *rand.Rand }

func oneOf[T any](d dice, items []T) T { return items[d.IntN(len(items))] }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// between draws from low to high, with a liking for the ends and for what is near low.
func (d dice) between(low, high int) int {
	if d.oneIn(8) {
		return high
	}
	n := high - low + 1
	return low + d.IntN(min(n, 2<<d.IntN(bits.Len(uint(n))+1)))
}

// indexWhere draws an index below n, as [dice.between] does, among those that suit if any does.
func (d dice) indexWhere(n int, suits func(int) bool) int {
	var suitable []int
	for i := range n {
		if suits(i) {
			suitable = append(suitable, i)
		}
	}
	if len(suitable) == 0 {
		return d.between(0, n-1)
	}
	return suitable[d.between(0, len(suitable)-1)]
}

// signed draws from -limit to limit, with a liking for the ends and for what is near 0.
func (d dice) signed(limit int) int { return d.between(0, limit) * oneOf(d, []int{1, -1}) }

// weighted draws an index, with a chance in proportion to its weight.
func (d dice) weighted(weights []float64) int {
	var sum float64
	for _, weight := range weights {
		sum += weight
	}
	at := d.Float64() * sum
	for i, weight := range weights {
		if at -= weight; at < 0 {
			return i
		}
	}
	return len(weights) - 1
}

// fuzzed gives a draw for each byte of the fuzzer's input, so that inputs stay small, and noise when
// that ends, so that every input is a whole walk.
type fuzzed struct {
	input []byte
	drawn int
	noise rand.PCG
}

func (f *fuzzed) Uint64() uint64 {
	if f.drawn < len(f.input) {
		f.noise.Seed(uint64(f.input[f.drawn]), uint64(f.drawn))
	}
	f.drawn++
	return f.noise.Uint64()
}
