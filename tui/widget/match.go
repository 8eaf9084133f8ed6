package widget

import (
	"iter"
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A matcher finds the text of a filter or a search, once both are folded. An empty one finds nothing.
type matcher struct{ folded string }

func newMatcher(text string) matcher { return matcher{fold(text)} }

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
				start, end = places[start].Start, places[end-1].End
			}
			if !yield(start, end) {
				return
			}
		}
	}
}

// clusterPlaces returns the grapheme clusters of text that each byte of its folded form comes
// from, or nil if the offsets are the same in both.
func clusterPlaces(text string) (places []ByteRange) {
	if isASCII(text) {
		return nil
	}
	var place ByteRange
	from := 0
	for to, piece := range foldedPieces(text) {
		for place.End < to {
			if place.End <= from {
				place.Start = place.End
			}
			cluster, _ := firstCluster(text[place.End:])
			place.End += len(cluster)
		}
		for range len(piece) {
			places = append(places, place)
		}
		from = to
	}
	return places
}

// matchesIn returns the bytes of the matches in text that start before an offset.
func (m matcher) matchesIn(text string, before int) (found []ByteRange) {
	const maxShrink = 12 // from the bytes of a letter and its marks to those of its folded form
	for start, end := range m.all(text[:min(before+maxShrink*(len(m.folded)+1), len(text))]) {
		if start >= before {
			break
		}
		found = append(found, ByteRange{start, end})
	}
	return found
}

// highlight lays style over the matches in a row that shows the bytes of line from one offset to
// another, from the top left of c.
func highlight(c tui.Canvas, matches []ByteRange, line string, from, to int, style tui.Style) {
	col := 0
	for _, match := range matches {
		if match.Start >= to || col >= c.Visible().Right() {
			return
		}
		if start, end := max(match.Start, from), min(match.End, to); start < end {
			col += cell.Width(line[from:start])
			width := cell.Width(line[start:end])
			link.Highlight(c, tui.Rect{Col: col, Width: width, Height: 1}, style)
			col, from = col+width, end
		}
	}
}

// matchStyle marks what a filter has matched.
var matchStyle = tui.Style{Bold: true, Underline: cell.UnderlineSingle}
