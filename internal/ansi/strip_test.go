package ansi

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/grid"
)

func FuzzStrip(f *testing.F) {
	f.Add("a\x1b[1mb\x1b]8;;u\ac\n\x1bPq\n\x1b\\\u009b2Jd\x1b[3\n\x1b]0;\ne°\x1b[1\x7fm")
	f.Fuzz(func(t *testing.T, s string) {
		plain := Strip(s)
		if utf8.ValidString(s) && (Has(plain) || !utf8.ValidString(plain)) {
			t.Errorf("Strip gives %q", plain)
		}
		var runs []string
		Runs(s, nil, func(text string, _ grid.Pen) bool {
			runs = append(runs, text)
			return true
		})
		if strings.Join(runs, "") != plain {
			t.Errorf("Strip gives %q, and Runs %q", plain, runs)
		}
	})
}

func TestPlainTextIsNotCopied(t *testing.T) {
	if n := testing.AllocsPerRun(1, func() { Strip("20 °C · 世界\nnext") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
