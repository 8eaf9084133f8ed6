package widget

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// inWord reports whether r makes the segment that holds it a word, and not a gap between words.
func inWord(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark, unicode.So)
}

func inGap(r rune) bool { return !inWord(r) }

// segmentAround returns the word boundaries (UAX #29) on either side of the byte at an offset.
// Like clusterAround, it reads only as far back as it must.
func segmentAround(line string, at int) (start, end int) {
	const unsure = 2 // segments at the start, which what comes before them may join
	for back := 64; ; back *= 4 {
		from := clusterFloor(line, max(at-back, 0))
		count, state := 0, -1
		for end = from; end <= at; count++ {
			var segment string
			segment, _, state = uniseg.FirstWordInString(line[end:], state)
			start, end = end, end+len(segment)
		}
		if from == 0 || count > unsure {
			return clusterFloor(line, start), clusterCeil(line, end)
		}
	}
}

// wordStart returns the start of the last word that starts before an offset.
func wordStart(line string, at int) int {
	if at = len(strings.TrimRightFunc(line[:at], inGap)); at > 0 {
		at, _ = segmentAround(line, at-1)
	}
	return at
}

// wordEnd returns the end of the first word that ends after an offset.
func wordEnd(line string, at int) int {
	if at = len(line) - len(strings.TrimLeftFunc(line[at:], inGap)); at < len(line) {
		_, at = segmentAround(line, at)
	}
	return at
}

// wordAround returns the word at an offset, or else the one that ends there, or else nothing.
func wordAround(line string, at int) (start, end int) {
	for _, near := range []int{at, at - 1} {
		if near < 0 || near >= len(line) {
			continue
		}
		if start, end = segmentAround(line, near); strings.ContainsFunc(line[start:end], inWord) {
			return start, end
		}
	}
	return at, at
}

// spaceBefore returns the end of the last space that has text between it and an offset.
func spaceBefore(line string, at int) int {
	before := strings.TrimRightFunc(line[:at], unicode.IsSpace)
	return clusterFloor(line, len(strings.TrimRightFunc(before, func(r rune) bool { return !unicode.IsSpace(r) })))
}

// wholeLetters is the scripts in which a letter with its marks is typed and read as one.
var wholeLetters = []*unicode.RangeTable{
	unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Hangul, unicode.Hiragana, unicode.Katakana, unicode.Han, unicode.Common,
}

// lastTyped returns the start of what Backspace takes before an offset. That is a cluster, but in
// scripts such as Thai, Devanagari and Arabic, where each mark has its own key, one character.
func lastTyped(line string, at int) int {
	start := clusterFloor(line, at-1)
	base, _ := utf8.DecodeRuneInString(line[start:])
	last, size := utf8.DecodeLastRuneInString(line[:at])
	if !unicode.IsLetter(base) || unicode.In(base, wholeLetters...) || unicode.Is(unicode.Variation_Selector, last) {
		return start
	}
	return at - size
}
