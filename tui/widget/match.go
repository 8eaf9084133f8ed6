package widget

import (
	"iter"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A matcher finds the text of a filter or a search, once both are folded. An empty one finds nothing.
type matcher struct{ folded string }

func newMatcher(text string) matcher { return matcher{fold(text)} }

// narrows reports whether all that m matches is also matched by wider.
func (m matcher) narrows(wider matcher) bool { return strings.Contains(m.folded, wider.folded) }

func (m matcher) in(text string) bool {
	if !isASCII(text) {
		return m.folded != "" && strings.Contains(fold(text), m.folded)
	}
	// Folding in place spares an allocation for each row.
	for at := 0; m.folded != "" && at+len(m.folded) <= len(text); at++ {
		if text[at]|' ' == m.folded[0]|' ' && strings.EqualFold(text[at:at+len(m.folded)], m.folded) {
			return true
		}
	}
	return false
}

// all yields the bytes of each match in text, widened to whole characters as they are drawn.
func (m matcher) all(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		if !m.in(text) {
			return
		}
		folded, places := fold(text), clusterPlaces(text)
		for at := 0; ; {
			skip := strings.Index(folded[at:], m.folded)
			if skip < 0 {
				return
			}
			at += skip + len(m.folded)
			start, end := at-len(m.folded), at
			if places != nil {
				start, end = places[start].start, places[end-1].end
			}
			if !yield(start, end) {
				return
			}
		}
	}
}

type byteRange struct{ start, end int }

// clusterPlaces returns the grapheme clusters of text that each byte of its folded form comes
// from, or nil if the offsets are the same in both.
func clusterPlaces(text string) (places []byteRange) {
	if isASCII(text) {
		return nil
	}
	var place byteRange
	from := 0
	for to, piece := range foldedPieces(text) {
		for place.end < to {
			if place.end <= from {
				place.start = place.end
			}
			cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text[place.end:], -1)
			place.end += len(cluster)
		}
		for range len(piece) {
			places = append(places, place)
		}
		from = to
	}
	return places
}

// matchesIn returns the bytes of the matches in text that start before an offset.
func (m matcher) matchesIn(text string, before int) (found []byteRange) {
	const maxShrink = 12 // from the bytes of a letter and its marks to those of its folded form
	for start, end := range m.all(text[:min(before+maxShrink*(len(m.folded)+1), len(text))]) {
		if start >= before {
			break
		}
		found = append(found, byteRange{start, end})
	}
	return found
}

// highlight lays style over the matches in a row that shows the bytes of line from one offset to
// another, from the top left of c.
func highlight(c tui.Canvas, matches []byteRange, line string, from, to int, style tui.Style) {
	col := 0
	for _, match := range matches {
		if match.start >= to || col >= c.Visible().Right() {
			return
		}
		if start, end := max(match.start, from), min(match.end, to); start < end {
			col += cell.Width(line[from:start])
			width := cell.Width(line[start:end])
			c.Restyle(tui.Rect{Col: col, Width: width, Height: 1}, style)
			col, from = col+width, end
		}
	}
}

// drawMatched is drawCut with the matches marked, even one that the cut goes through.
func (m matcher) drawMatched(c tui.Canvas, text string, style tui.Style) {
	shown := drawCut(c, text, style)
	if m.folded == "" {
		return
	}
	line := plainLine(text)
	if shown != line {
		shown = strings.TrimSuffix(shown, "…")
	}
	highlight(c, m.matchesIn(line, len(shown)), line, 0, len(shown), matchStyle)
}

// matchStyle marks what a filter has matched.
var matchStyle = tui.Style{Bold: true, Underline: cell.UnderlineSingle}
