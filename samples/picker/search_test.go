package main

import "testing"

func TestTextThatLooksTheSameMatchesTheSame(t *testing.T) {
	lines := []string{"caf\u00e9", "CAFE\u0301", "cafe", "Straße", "ﬁle"}
	for query, want := range map[string]int{"f\u00e9": 2, "fe\u0301": 2, "cafe": 1, "STRASSE": 1, "file": 1} {
		r, err := result{}.extend(t.Context(), query, lines)
		if err != nil || len(r.matches) != want {
			t.Errorf("%q: got %v and %v, want %d matches", query, r.matches, err, want)
		}
	}
}
