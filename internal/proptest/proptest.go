// Package proptest runs this module's property tests with a fixed seed, so that a run never flakes.
// Search further with RAPID_SEED and RAPID_CHECKS.
package proptest

import (
	"flag"
	"math/rand/v2"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

var setDefaults = sync.OnceFunc(func() {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		_ = seed.Set("1")
	}
	_ = flag.Set("rapid.nofailfile", "true")
})

// Check is rapid.Check with the fixed seed.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	setDefaults()
	rapid.Check(t, property)
}

// Random checks a property that makes its own inputs, for rounds in each of rapid's checks.
func Random(t *testing.T, rounds int, property func(*rapid.T, *rand.Rand)) {
	t.Helper()
	Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))
		for range rounds {
			property(t, random)
		}
	})
}
