package widget

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// fold returns the form in which texts are matched. It is the same for texts that differ only in
// letter case, in how a letter is encoded, or in characters that do not show.
func fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	var folded strings.Builder
	folded.Grow(len(text))
	for _, piece := range foldedPieces(text) {
		folded.WriteString(piece)
	}
	return folded.String()
}

// foldedPieces yields where each letter of text ends, with its marks, and its folded form.
func foldedPieces(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			size := 1
			if !isASCII(text[at:min(at+2, len(text))]) {
				size = max(norm.NFKC.NextBoundaryInString(text[at:], true), 1)
			}
			at += size
			if !yield(at, foldPiece(text[at-size:at])) {
				return
			}
		}
	}
}

func foldPiece(piece string) string {
	r, size := utf8.DecodeRuneInString(piece)
	switch {
	case size == len(piece) && r < alphabetsEnd:
		return foldedAlphabets()[r]
	case size == len(piece) && unicode.Is(unicode.Lo, r) && norm.NFKC.IsNormalString(piece):
		return piece // of a script without case
	}
	return foldFully(piece)
}

// alphabetsEnd is the code point after Latin, Greek and Cyrillic.
const alphabetsEnd = 0x530

// foldedAlphabets spares most letters that have a case the cost of foldFully.
var foldedAlphabets = sync.OnceValue(func() []string {
	folded := make([]string, alphabetsEnd)
	for r := range rune(alphabetsEnd) {
		folded[r] = foldFully(string(r))
	}
	return folded
})

var caseFolder = cases.Fold()

func foldFully(text string) string {
	return norm.NFKC.String(caseFolder.String(strings.Map(plainRune, norm.NFKC.String(text))))
}

// plainRune drops what does not show, and lets i stand for the Turkish İ and ı as it does for I, and - for a hyphen.
func plainRune(r rune) rune {
	switch {
	case r == 'İ' || r == 'ı':
		return 'i'
	case r == '\u2010': // which the hyphen that does not break has become
		return '-'
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	}
	return r
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// startsWith is strings.HasPrefix on folded texts, without the escape sequences of text.
func startsWith(text, prefix string) bool {
	rest := fold(prefix)
	for _, piece := range foldedPieces(plainLine(text)) {
		if len(rest) <= len(piece) || !strings.HasPrefix(rest, piece) {
			return strings.HasPrefix(piece, rest)
		}
		rest = rest[len(piece):]
	}
	return rest == ""
}
