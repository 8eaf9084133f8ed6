package vt_test

import (
	"bytes"
	"testing"

	"github.com/flipbook/flipbook/testkit/vt"
)

func reloaded(t *testing.T, term *vt.Terminal) *vt.Terminal {
	t.Helper()
	loaded, err := vt.Load(bytes.NewReader(term.State()))
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// The results in this file are those of xterm 379.

func TestPendingWrap(t *testing.T) {
	for want, controls := range map[string][]string{
		"012345678b| 9,0":           {"^[K", "^[J", "^[?K", "^[?J", "^[X", "^[@", "^[P", "^[C", "^[?7l", "^[?1047h^[?1047l", "^[?7l世^[?7h"},
		"         b| 9,0":           {"^[1K", "^[2K", "^[1J", "^[2J", "^[?1K", "^[?2J", "^[?1049h"},
		"0123456789|b 1,1":          {"^[3K", "^[3J", "^[Z", "\t", "^7^8", "^[!p", "^[?7l^[?7h", "^[?1049h^[?1049l"},
		"123456789|b 1,1":           {"^9", "^[ @"},
		"|b 1,1":                    {"^[$z", "^[${"},
		"01234567b9| 9,0":           {"\b", "^6"},
		"bEEEEEEEEE|EEEEEEEEEE 1,0": {"^#8"},
	} {
		for _, control := range controls {
			if got := sketch(play(10, 2, "0123456789"+control+"b").Frame()); got != want {
				t.Errorf("%q: got %q, want %q", control, got, want)
			}
		}
	}
}

func TestSelectiveErase(t *testing.T) {
	for _, tt := range []struct{ before, after, want string }{
		{`A^[1"qB^[2"qC`, "^[?2J", " B"},
		{`A^[1"qB^[0"qC`, "^[?1K", " B"},
		{`A^[1"qB^[0"qC`, "^[${", " B"},
		{`A^[1"qB^[0"qC`, "^[$z", ""},
		{`A^[1"qB`, "^[2J", ""},
		{`A^[1"qB`, "^[mC^[?2J", " BC"},
		{`A^[1"qB^7^[0"q`, "^8C^[?2J", " BC"},
		{`A^[1"qB^[!pC`, "^[?2J", ""},
		{`^[1"q^cab`, "^[?2J", ""},
		{`^[1"q^#8`, "^[?2J", ""},
		{`^[1"q^[65;1;1;1;3$x`, "^[?2J", "AAA"},
		{`^[1"q^[?1049hab`, "^[?1049h", ""},
		{"A^VB^WC", "^[2J", " B"},
		{"A^VB^WC", "^[H^[5X", " B"},
		{"A^VB^WC", "^[${", ""},
	} {
		term := play(5, 2, tt.before)
		for _, term := range []*vt.Terminal{reloaded(t, term), term} {
			if term.WriteString(escaped(tt.after)); term.Frame().Text() != tt.want {
				t.Errorf("%q and %q leave %q, want %q", tt.before, tt.after, term.Frame().Text(), tt.want)
			}
		}
	}
}

func TestProtectionDoesNotShow(t *testing.T) {
	const text = "a^[58:5:9mb^[58:2::1:2:3mc"
	got, want := play(5, 1, `^[1"q`+text).Frame(), play(5, 1, text).Frame()
	for col := range 5 {
		if got.Cell(col, 0) != want.Cell(col, 0) {
			t.Errorf("col %d: got %v, want %v", col, got.Cell(col, 0), want.Cell(col, 0))
		}
	}
}
