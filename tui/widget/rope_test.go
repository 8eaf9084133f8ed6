package widget

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestRopeAgreesWithAString(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text string
	var r rope
	for range 400 {
		from := random.IntN(len(text) + 1)
		to := min(from+random.IntN(1<<random.IntN(12)), len(text))
		added := strings.Repeat([]string{"a", "\n", "bc\n", "\nd"}[random.IntN(4)], random.IntN(1<<random.IntN(11)))
		start, end := textPos{}.past(text[:from]), textPos{}.past(text[:to])
		edited := r.replace(start, end, added)
		if r.slice(textPos{}, r.end()) != text || r.slice(start, end) != text[from:to] {
			t.Fatalf("the rope differs from the string after replacing %v to %v in a copy", start, end)
		}
		r, text = edited, text[:from]+added+text[to:]
	}
	if len(r) < 3 {
		t.Errorf("the text grew to only %d blocks", len(r))
	}
}

func FuzzClusterBoundariesAgreeWithAScan(f *testing.F) {
	for _, seed := range []string{
		"a👨\u200d👩\u200d👧👍🏽b", "🇩🇪🇫🇷🇯x🇯🇵", "क्षिक्\u200dष", "e\u0301\u0301 \u0301", "각\u1100\u1161\u11a8", "\u0600a1️⃣", "a\xff\u0301\xe2\x82日", "\t\u0301\x1b\u200d❤",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		line = strings.ReplaceAll(line, "\n", "")
		bounds := []int{0}
		for rest := line; rest != ""; {
			cluster, _ := firstCluster(rest)
			rest = rest[len(cluster):]
			bounds = append(bounds, bounds[len(bounds)-1]+len(cluster))
		}
		for at := range len(line) + 1 {
			i, exact := slices.BinarySearch(bounds, at)
			floor := bounds[i]
			if !exact {
				floor = bounds[i-1]
			}
			if clusterFloor(line, at) != floor || clusterCeil(line, at) != bounds[i] {
				t.Fatalf("%+q at %d: got %d to %d, want %d to %d", line, at, clusterFloor(line, at), clusterCeil(line, at), floor, bounds[i])
			}
		}
	})
}
