package widget

import (
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A Matcher makes the Pattern for the text of a filter, which is never empty. [Fuzzy] is one.
type Matcher func(filter string) Pattern

// A Pattern tests rows against one filter. It need not be safe for concurrent use.
type Pattern struct {
	// Score reports whether a text matches, and how well. Rows with higher scores come first, and
	// equal ones keep their order. If it is nil, every text matches.
	Score func(text string) (score int, ok bool)
	// Find, if set, returns the parts of a text to highlight.
	Find func(text string) []ByteRange
}

// A ByteRange is the part text[Start:End] of a text.
type ByteRange struct{ Start, End int }

// Highlight returns text as one line, with its matches marked as a list marks them.
func (p Pattern) Highlight(text string) tui.TextNode {
	line, at := plainLine(text), 0
	var spans []tui.TextNode
	for _, match := range p.find(line) {
		spans = append(spans, tui.Text(line[at:match.Start]), tui.Text(line[match.Start:match.End]).Style(matchStyle))
		at = match.End
	}
	return tui.Spans(append(spans, tui.Text(line[at:]))...)
}

func (p Pattern) matches(line string) bool {
	_, ok := p.Score(line)
	return ok
}

func (p Pattern) find(line string) []ByteRange {
	if p.Find == nil {
		return nil
	}
	return wholeRanges(line, p.Find(line))
}

// wholeRanges returns any ranges in order, apart from each other and on whole characters of line.
func wholeRanges(line string, ranges []ByteRange) (found []ByteRange) {
	matches := slices.SortedFunc(slices.Values(ranges), func(a, b ByteRange) int { return a.Start - b.Start })
	var cluster ByteRange
	clusterAt := func(offset int) ByteRange {
		for cluster.End <= offset {
			next, _ := firstCluster(line[cluster.End:])
			cluster = ByteRange{cluster.End, cluster.End + len(next)}
		}
		return cluster
	}
	for _, match := range matches {
		start, end := max(match.Start, 0), min(match.End, len(line))
		if start >= end {
			continue
		}
		match = ByteRange{clusterAt(start).Start, clusterAt(end - 1).End}
		if last := len(found) - 1; last >= 0 && match.Start <= found[last].End {
			found[last].End = match.End
		} else {
			found = append(found, match)
		}
	}
	return found
}

// draw is drawCut with the matches marked, even one that the cut goes through.
func (p Pattern) draw(c *tui.Canvas, area tui.Rect, line string, style *tui.Style) {
	if shown := drawCut(c, area, line, style); p.Find != nil {
		highlight(c.Sub(area), p.find(line), line, 0, shown, matchStyle)
	}
}

// pattern is a call of m, where a nil one looks for the filter as it stands. The zero Pattern is
// for no filter.
func (m Matcher) pattern(filter string) Pattern {
	if m != nil && filter != "" {
		return m(filter)
	}
	plain := newMatcher(filter)
	if plain.folded == "" {
		return Pattern{}
	}
	const widestRow = 4096 // bytes, beyond which no match shows
	return Pattern{
		Score: func(text string) (int, bool) { return 0, plain.in(text) },
		Find:  func(text string) []ByteRange { return plain.matchesIn(text, widestRow) },
	}
}

// narrows reports whether all that a filter matches is sure to be matched by wider.
func (m Matcher) narrows(filter, wider string) bool {
	if m == nil {
		return strings.Contains(fold(filter), fold(wider))
	}
	return sameFunc(m, Fuzzy) && strings.HasPrefix(fold(filter), fold(wider))
}
