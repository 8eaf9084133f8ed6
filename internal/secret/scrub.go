package secret

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// minScrubbed is the fewest characters that Scrub looks for. Fewer occur in any text, and the
// gaps would tell what they were.
const minScrubbed = 3

// Scrub replaces each secret in text with bullets, also where it is quoted. It is for text that
// cannot be withheld whole, such as that of a panic.
func Scrub(text string, secrets []string) string {
	hidden := make([]bool, len(text)) // by byte, since secrets may overlap
	for _, s := range secrets {
		if s = strings.TrimSpace(s); utf8.RuneCountInString(s) >= minScrubbed {
			quoted := strconv.Quote(s)
			markAll(hidden, text, s)
			markAll(hidden, text, quoted[1:len(quoted)-1])
		}
	}
	var scrubbed strings.Builder
	for at, r := range text {
		if hidden[at] {
			r = '•'
		}
		scrubbed.WriteRune(r)
	}
	return scrubbed.String()
}

func markAll(marks []bool, text, part string) {
	at := 0
	for before := range strings.SplitAfterSeq(text, part) {
		if at += len(before); strings.HasSuffix(before, part) {
			for i := at - len(part); i < at; i++ {
				marks[i] = true
			}
		}
	}
}
