package sixelcodec

import (
	"math/rand/v2"
	"testing"
)

func TestFinderAgreesWithAFullSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, count := range []int{1, 2, 17, maxColors} {
		for _, top := range []int{8, 100, 256} {
			palette := make([]pixel, count)
			for i := range palette {
				palette[i] = rgb(random.IntN(top), random.IntN(top), random.IntN(top))
			}
			all := swatches(new([maxColors]swatch), palette)
			finder := newFinder(all)
			for range 300 {
				r, g, b := random.Int32N(256), random.Int32N(256), random.Int32N(256)
				if got, want := finder.nearest(r, g, b), nearest(all, r, g, b); got != want {
					t.Fatalf("(%d, %d, %d) among %d colours: got register %d, want %d", r, g, b, count, got, want)
				}
			}
		}
	}
}
