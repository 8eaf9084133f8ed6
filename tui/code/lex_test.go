package code

import (
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2/lexers"
)

func TestEachLineHasItsSpansAcrossWindows(t *testing.T) {
	for _, unit := range []string{"/*\n" + strings.Repeat(strings.Repeat("x", 999)+"\n\n", 9) + "*/\n\n", "// " + strings.Repeat("x", 999) + "\n"} {
		text := strings.Repeat(unit, window*3/2/len(unit)) + strings.Repeat("x", window) + "\n// end"
		lines, all := strings.Split(text, "\n"), slices.Collect(lexText(text, "go"))
		if len(all) != len(lines) {
			t.Fatalf("%d lines have spans, of %d", len(all), len(lines))
		}
		for i, line := range lines {
			var want []span
			if line != "" && len(line) <= maxStyledLine {
				want = []span{{end: len(line), class: comment}}
			}
			if !slices.Equal(all[i], want) {
				t.Fatalf("line %d has %v, want %v", i, all[i], want)
			}
		}
	}
}

func TestALexerIsTheOneThatChromaFinds(t *testing.T) {
	for _, language := range []string{
		"go", "GoLang", "vb.net", "yml", "h", "a/b.h", "x.m", "Makefile", "Makefile.am", "Dockerfile.dev", "CMakeLists.txt", "notes.txt",
		".bashrc", "a.py.orig", "a.c~", "ls.1", "a.php5", "a.html.tmpl", "go.mod", "a.go/b", "no such", "[", "A.GO",
	} {
		if got, want := findLexer(language), lexers.Get(language); got != want {
			t.Errorf("%q finds %v, want %v", language, got, want)
		}
	}
}
