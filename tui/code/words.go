package code

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui/cell"
)

// Limits on the search for changed words, whose cost is the product of two lengths.
const (
	maxWords    = 400 // in a line
	maxDistance = 8   // in added lines, at which a removed one looks for its new form
)

// markWords pairs each removed line with an added one that is much like it, and marks in their
// spans the words that differ. The lines have their signs, and the spans do not.
func markWords(removed, added []string, removedSpans, addedSpans [][]span) {
	next := 0
	for i, line := range removed {
		old := words(withoutSign(line))
		for j := next; j < min(next+maxDistance, len(added)); j++ {
			now := words(withoutSign(added[j]))
			if oldKept, nowKept, alike := commonWords(old, now); alike {
				removedSpans[i], addedSpans[j] = marked(removedSpans[i], old, oldKept), marked(addedSpans[j], now, nowKept)
				next = j + 1
				break
			}
		}
	}
}

// words splits a line into names, runs of spaces, and single other characters. Chinese and Japanese
// have no spaces, so each wide character stands alone.
func words(line string) (all []string) {
	const other, name, space = 0, 1, 2
	start, at, last := 0, 0, other
	for cluster, width := range cell.Graphemes(line) {
		kind := other
		switch r, _ := utf8.DecodeRuneInString(cluster); {
		case unicode.IsSpace(r):
			kind = space
		case width == 1 && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)):
			kind = name
		}
		if at > 0 && (kind == other || kind != last) {
			all, start = append(all, line[start:at]), at
		}
		at, last = at+len(cluster), kind
	}
	if at > 0 {
		all = append(all, line[start:])
	}
	return all
}

// commonWords tells which words of each line are in their longest common subsequence. The lines are
// alike if those are a good share of their text.
func commonWords(a, b []string) (aKept, bKept []bool, alike bool) {
	if len(a) > maxWords || len(b) > maxWords {
		return nil, nil, false
	}
	// longest[i*width+j] is the length for a[i:] and b[j:].
	width := len(b) + 1
	longest := make([]uint16, (len(a)+1)*width)
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			if at := i*width + j; a[i] == b[j] {
				longest[at] = longest[at+width+1] + 1
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	aKept, bKept = make([]bool, len(a)), make([]bool, len(b))
	common := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case a[i] == b[j]:
			aKept[i], bKept[j], common = true, true, common+ink(a[i])
			i, j = i+1, j+1
		case longest[at+width] >= longest[at+1]:
			i++
		default:
			j++
		}
	}
	return aKept, bKept, common > 0 && 5*common >= ink(a...)+ink(b...)
}

// ink returns how many bytes of words are not spaces.
func ink(words ...string) (count int) {
	for _, word := range words {
		count += len(strings.TrimSpace(word))
	}
	return count
}

// marked returns spans cut at the edges of the words that are not kept. A space between two of
// those goes with them.
func marked(spans []span, words []string, kept []bool) (cut []span) {
	end := 0
	for i, word := range words {
		end += len(word)
		changed := !kept[i] || ink(word) == 0 && i > 0 && i+1 < len(kept) && !kept[i-1] && !kept[i+1]
		for len(spans) > 0 && spans[0].end < end {
			cut, spans = extend(cut, span{spans[0].end, spans[0].class, changed}), spans[1:]
		}
		last := span{end: end, changed: changed}
		if len(spans) > 0 {
			last.class = spans[0].class
		}
		cut = extend(cut, last)
	}
	return cut
}
