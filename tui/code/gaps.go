package code

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A gap is bytes of a text that its lexer is not given. Many lexers search to the end of a run of
// similar characters from each one of them, which takes the square or the cube of its length.
type gap struct {
	start, end int
	period     int // each byte is of the kind that is so many before it; 0 if the text does not repeat
}

// How many bytes of a run a lexer is given.
const (
	longestRepeat = 64 // of up to longestUnit bytes over and over
	longestUnit   = 16
	longestSpace  = 64
	longestWords  = 1 << 10
)

// inTypes has the lexers that take any run of words for the types before a method's name, with the
// punctuation that does not end the run. In other languages a word may end a string, so none is left out.
var inTypes = map[string]string{
	"Ballerina": "_.[]$<>", "Ceylon": "_.[]$<>", "D": "_.[]$<>", "Java": "_.[]$<>", "Thrift": "_.[]$<>",
	"Groovy": "_", // its imports need no semicolons
}

// withoutRuns returns a valid text with its long runs cut short, and the gaps that this leaves.
func withoutRuns(text, lexer string) (string, []gap) {
	punctuation, searchesWords := inTypes[lexer]
	isWordOrSpace := func(char rune) bool {
		return searchesWords && (unicode.IsLetter(char) || unicode.IsDigit(char) || unicode.IsSpace(char) || strings.ContainsRune(punctuation, char))
	}
	var (
		short         strings.Builder
		gaps          []gap
		from          int // the end of the last gap
		spaces, words int // the lengths of the runs so far
	)
	skip := func(g gap) {
		if g.start < g.end {
			short.WriteString(text[from:g.start])
			gaps, from = append(gaps, g), g.end
		}
	}
	for at, char := range text {
		if at < from {
			continue
		}
		spaces, words = lengthen(spaces, char, unicode.IsSpace), lengthen(words, char, isWordOrSpace)
		within := unicode.IsSpace
		switch {
		case spaces > longestSpace:
			spaces = 0
		case words > longestWords:
			within, words = isWordOrSpace, 0
		default:
			if at-from >= longestRepeat {
				skip(repeatAt(text, at))
			}
			continue
		}
		// The first and last line ends stay, since they may end a comment or a paragraph.
		run := text[at : len(text)-len(strings.TrimLeftFunc(text[at:], within))]
		first := lineEnd(run, 0)
		skip(gap{start: at, end: at + first})
		skip(gap{start: at + first + 1, end: at + strings.LastIndexByte(run, '\n')})
	}
	if gaps == nil {
		return text, nil
	}
	short.WriteString(text[from:])
	return short.String(), gaps
}

func lengthen(run int, char rune, within func(rune) bool) int {
	if within(char) {
		return run + utf8.RuneLen(char)
	}
	return 0
}

// repeatAt returns the gap, often empty, in which a text goes on repeating what is before a byte.
func repeatAt(text string, at int) gap {
	before := text[at-longestRepeat : at]
	for unit := 1; unit <= longestUnit; unit++ {
		if text[at] != text[at-unit] || before[unit:] != before[:len(before)-unit] {
			continue
		}
		end := at
		for end < len(text) && text[end] == text[end-unit] {
			end++
		}
		// Quotes and escapes come in twos and threes, and what follows may change the last units.
		length := max(end-at-2*unit, 0)
		return gap{at, at + length - length%(6*unit), 2 * unit}
	}
	return gap{}
}
