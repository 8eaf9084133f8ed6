package widget

import (
	"bytes"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fuzzy is the [Matcher] for texts that have the letters of each word of the filter in order,
// with anything between them. Letters score more where they stand together or start a word, a part
// of a path or a hump of camelCase, and of two texts that score the same the shorter wins. Every
// text matches a filter with no words, and equally well.
//
// It has no operators such as ^ or !. Like every filter, search and type-ahead, it ignores letter case
// and how a character is encoded: é in one code point or two, ß and ss, ﬁ and fi, and full-width and
// plain letters match each other. Accents count.
func Fuzzy(filter string) Pattern {
	f := &fuzzy{}
	for word := range strings.FieldsSeq(fold(filter)) {
		f.words = append(f.words, bytes.Split([]byte(word), nil))
	}
	if f.words == nil {
		return Pattern{Score: func(string) (int, bool) { return 0, true }}
	}
	return Pattern{Score: f.score, Find: f.find}
}

// The points of a fuzzy match. A word's start is worth a gap of about eight bytes.
const (
	startPoints     = 10 // for a letter at the start of the text or after a space
	pathPoints      = 9  // after a slash or the like
	wordPoints      = 8  // after other punctuation, or being punctuation
	humpPoints      = 7  // a capital after a small letter, or a digit after a letter
	runPoints       = 4  // the least for a letter that follows the last one directly
	gapPenalty      = 2  // and one more for each byte of the gap
	longestTieBreak = 1023

	// maxPlaces is how many places are tried for each letter, which bounds the work on a huge line.
	maxPlaces = 256
)

// A fuzzy is a filter, with the text that it is looking at and room to work in.
type fuzzy struct {
	words [][][]byte // the folded letters of each

	text    string
	folded  []byte
	origins []int // where in text each byte of folded comes from; empty if at the same offset
	places  []fuzzyPlace
}

// A fuzzyPlace is somewhere that a letter can match, with the best way to get there.
type fuzzyPlace struct {
	start, end int // in folded
	points     int
	run        int // what each letter of the run that ends here is worth
	previous   int // the place of the letter before, or -1
}

func (f *fuzzy) score(text string) (score int, ok bool) {
	f.read(text)
	for _, word := range f.words {
		last := f.align(word)
		if last < 0 {
			return 0, false
		}
		score += f.places[last].points
	}
	return score*(longestTieBreak+1) - min(utf8.RuneCountInString(text), longestTieBreak), true
}

func (f *fuzzy) find(text string) (found []ByteRange) {
	f.read(text)
	for _, word := range f.words {
		last := f.align(word)
		if last < 0 {
			return nil
		}
		for at := last; at >= 0; at = f.places[at].previous {
			found = append(found, f.inText(f.places[at].start))
		}
	}
	return wholeRanges(text, found)
}

// read folds a text.
func (f *fuzzy) read(text string) {
	f.text, f.folded, f.origins = text, append(f.folded[:0], text...), f.origins[:0]
	var seen byte
	for i, b := range f.folded {
		seen |= b
		f.folded[i] = lowerASCII[b]
	}
	if seen < utf8.RuneSelf {
		return
	}
	f.folded = f.folded[:0]
	from := 0
	for to, piece := range foldedPieces(text) {
		f.folded = append(f.folded, piece...)
		for range len(piece) {
			f.origins = append(f.origins, from)
		}
		from = to
	}
}

var lowerASCII = func() (lower [256]byte) {
	for b := range utf8.RuneSelf {
		lower[b] = byte(unicode.ToLower(rune(b)))
	}
	return lower
}()

// inText returns the first byte of the letter that an offset in folded comes from.
func (f *fuzzy) inText(at int) ByteRange {
	if len(f.origins) > 0 {
		at = f.origins[at]
	}
	return ByteRange{at, at + 1}
}

// align finds the best places for the letters of a word. It returns that of the last, or -1.
func (f *fuzzy) align(word [][]byte) int {
	rest := f.folded
	for _, letter := range word { // most texts end here, at a fraction of the cost
		skip := bytes.Index(rest, letter)
		if skip < 0 {
			return -1
		}
		rest = rest[skip+len(letter):]
	}
	f.places = f.places[:0]
	first := 0
	for _, letter := range word {
		before := first
		first = len(f.places)
		f.addPlaces(letter, before)
	}
	best := first
	for at := first; at < len(f.places); at++ {
		if f.places[at].points > f.places[best].points {
			best = at
		}
	}
	return best
}

// addPlaces adds those of a letter, given where those of the letter before it begin.
func (f *fuzzy) addPlaces(letter []byte, before int) {
	own, from := len(f.places), 0
	if own > 0 {
		from = f.places[before].end
	}
	leap := before // of the places that end before this one starts, the best to leave a gap after
	for len(f.places)-own < maxPlaces {
		skip := bytes.Index(f.folded[from:], letter)
		if skip < 0 {
			return
		}
		start := from + skip
		from = start + len(letter)
		worth := f.worth(start)
		place := fuzzyPlace{start, from, 2 * worth, worth, -1} // the first letter counts double
		if own > 0 {
			place.points = math.MinInt
			for ; before < own && f.places[before].end < start; before++ {
				if a, b := f.places[before], f.places[leap]; a.points+a.end >= b.points+b.end {
					leap = before
				}
			}
			if p := f.places[leap]; p.end < start {
				place.points, place.previous = p.points+worth-gapPenalty-(start-p.end), leap
			}
			if before < own && f.places[before].end == start {
				p := f.places[before]
				if run := max(p.run, worth, runPoints); p.points+run >= place.points {
					place.points, place.run, place.previous = p.points+run, run, before
				}
			}
		}
		f.places = append(f.places, place)
	}
}

// worth returns the points for matching the letter at an offset in folded.
func (f *fuzzy) worth(at int) int {
	if at == 0 {
		return startPoints
	}
	at = f.inText(at).Start
	before, _ := utf8.DecodeLastRuneInString(f.text[:at])
	letter, _ := utf8.DecodeRuneInString(f.text[at:])
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }
	switch {
	case inWord(before) && inWord(letter):
		if unicode.IsLower(before) && unicode.IsUpper(letter) || !unicode.IsNumber(before) && unicode.IsNumber(letter) {
			return humpPoints
		}
		return 0
	case unicode.IsSpace(before):
		return startPoints
	case strings.ContainsRune(`/\:,;|`, before):
		return pathPoints
	}
	return wordPoints
}
