package grid

import "testing"

func TestAnEmojiSelectorWidensOnlyWhatShows(t *testing.T) {
	for text, want := range map[string]int{"\ufe0f\ufe0f": 0, "\u0301\ufe0f": 0, "\u200d\ufe0f": 0, "❤\ufe0f": 2} {
		if cluster, width := NextCluster(text); cluster != text || width != want {
			t.Errorf("%+q gives %+q of width %d, want %d", text, cluster, width, want)
		}
	}
}
