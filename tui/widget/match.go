package widget

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A matcher finds the text of a filter or a search, in any letter case.
type matcher struct{ folded string }

func newMatcher(text string) matcher { return matcher{strings.Map(foldRune, text)} }

func foldRune(r rune) rune {
	switch {
	case r >= utf8.RuneSelf:
		return unicode.ToLower(unicode.ToUpper(r))
	case 'A' <= r && r <= 'Z':
		return r + 'a' - 'A'
	}
	return r
}

// narrows reports whether all that m matches is also matched by wider.
func (m matcher) narrows(wider matcher) bool { return strings.Contains(m.folded, wider.folded) }

func (m matcher) in(text string) bool {
	start, _ := m.find(text)
	return start >= 0
}

// find returns the bytes of the first match in text, or -1. An empty matcher finds nothing.
func (m matcher) find(text string) (start, end int) {
	first, size := utf8.DecodeRuneInString(m.folded)
	if size == 0 {
		return -1, -1
	}
next:
	for start, r := range text {
		if r < utf8.RuneSelf && r|' ' != first|' ' || foldRune(r) != first { // the first test is only for speed
			continue
		}
		end = start
		for _, want := range m.folded {
			got, size := utf8.DecodeRuneInString(text[end:])
			if size == 0 || foldRune(got) != want {
				continue next
			}
			end += size
		}
		return start, end
	}
	return -1, -1
}

// startsWith is strings.HasPrefix in any letter case.
func startsWith(text, prefix string) bool {
	for _, want := range prefix {
		got, size := utf8.DecodeRuneInString(text)
		if size == 0 || foldRune(got) != foldRune(want) {
			return false
		}
		text = text[size:]
	}
	return true
}

// highlight lays style over the matches in a line that was drawn from the top left of c.
func (m matcher) highlight(c tui.Canvas, line string, style tui.Style) {
	m.highlightPart(c, line, 0, len(line), style)
}

// highlightPart is highlight for a row that shows only the bytes of line from one offset to another.
func (m matcher) highlightPart(c tui.Canvas, line string, from, to int, style tui.Style) {
	reach := utf8.UTFMax * len(m.folded) // of a match that lies partly on another row
	line = line[:min(to+reach, len(line))]
	for at := max(from-reach, 0); ; {
		start, end := m.find(line[at:])
		if start < 0 {
			return
		}
		col := cell.Width(line[from:clamp(at+start, from, to)])
		if at += end; col >= c.Visible().Right() {
			return
		}
		c.Restyle(tui.Rect{Col: col, Width: cell.Width(line[from:clamp(at, from, to)]) - col, Height: 1}, style)
	}
}

// matchStyle marks what a filter has matched.
var matchStyle = tui.Style{Bold: true, Underline: cell.UnderlineSingle}
