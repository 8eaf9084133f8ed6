package selection

import (
	"cmp"
	"strings"

	"github.com/flipbook/flipbook/tui/cell"
)

// A Selection is text in a pane, between the unit that was pressed and the one that the pointer
// has reached. The zero Selection is none.
type Selection struct {
	Pane string // the path of its zone
	Unit Unit

	// While the button is held, the pointer's cell from the pane's top left corner.
	Held     bool
	Col, Row int

	Anchored bool // the pressed unit has been found
	Shown    bool // it is more than a click

	anchor, reach unit
}

// A unit is a span of the leaf that has an index among those of its part.
type unit struct {
	part, index int
	Span
	text string // of the leaf, by which it is found again
}

// A point is a place between two bytes of a pane's text.
type point struct{ part, index, offset int }

func (p point) compare(other point) int {
	return cmp.Or(cmp.Compare(p.part, other.part), cmp.Compare(p.index, other.index), cmp.Compare(p.offset, other.offset))
}

func (s *Selection) bounds() (from, to point) {
	a, r := s.anchor, s.reach
	from, to = point{a.part, a.index, a.Start}, point{a.part, a.index, a.End}
	if start := (point{r.part, r.index, r.Start}); start.compare(from) < 0 {
		from = start
	}
	if end := (point{r.part, r.index, r.End}); end.compare(to) > 0 {
		to = end
	}
	return from, to
}

// HasText reports whether anything is selected.
func (s *Selection) HasText() bool {
	from, to := s.bounds()
	return s.Anchored && s.Shown && from != to
}

// SameText reports whether two selections of a pane have the same ends.
func (s *Selection) SameText(other *Selection) bool {
	from, to := s.bounds()
	otherFrom, otherTo := other.bounds()
	return from == otherFrom && to == otherTo
}

// Leaves are the texts that were drawn in a pane, in order. Those of one part are together.
type Leaves []Leaf

// each calls yield with each leaf and its index in its part.
func (leaves Leaves) each(yield func(index int, l *Leaf) bool) {
	for i, index := 0, 0; i < len(leaves); i, index = i+1, index+1 {
		if i > 0 && leaves[i].Part != leaves[i-1].Part {
			index = 0
		}
		if !yield(index, &leaves[i]) {
			return
		}
	}
}

// Follow keeps the selection on its text in a new drawing of its pane, and moves its end to the
// pointer. If the text has gone, so has the selection.
func (s *Selection) Follow(leaves Leaves, pane cell.Rect) {
	if s.Anchored && (!s.anchor.find(leaves) || !s.reach.find(leaves) && !s.Held) {
		*s = Selection{}
	}
	if !s.Held {
		return
	}
	if reach, ok := leaves.unitAt(pane.Col+s.Col, pane.Row+s.Row, s.Unit); ok {
		s.reach = reach
		if !s.Anchored {
			s.anchor, s.Anchored = reach, true
		}
	} else {
		s.reach = s.anchor
	}
}

// unitAt returns the unit that is nearest to a cell: on its row, or else at the end of the last
// text above it, or else at the start of the first.
func (leaves Leaves) unitAt(col, row int, size Unit) (u unit, ok bool) {
	const above, below = 1 << 20, 1 << 30 // distances that lose to any on the row
	nearest := 0
	for index, l := range leaves.each {
		distance, span := below, Span{}
		switch {
		case l.bottom() <= row:
			distance, span = above+min(row-l.bottom(), above), Span{len(l.Text), len(l.Text)}
		case l.Top <= row:
			distance, span = l.distance(col, row), l.unitAt(col, row, size)
		}
		if !ok || distance < nearest || distance == nearest && distance >= above && distance < below {
			u, ok, nearest = unit{l.Part, index, span, l.Text}, true, distance
		}
	}
	return u, ok
}

// find moves u to where its text is now, and reports whether that is anywhere. A part that was not
// drawn is taken to be as it was.
func (u *unit) find(leaves Leaves) bool {
	var same, grown *Leaf
	drawn, grownIndex := false, 0
	for index, l := range leaves.each {
		if l.Part != u.part {
			continue
		}
		drawn = true
		if index == u.index {
			same = l
		}
		if strings.HasPrefix(l.Text, u.text) && (u.text != "" || index == u.index) &&
			(grown == nil || abs(index-u.index) < abs(grownIndex-u.index)) {
			grown, grownIndex = l, index
		}
	}
	switch {
	case grown != nil:
		u.index, u.text = grownIndex, grown.Text
		return true
	case same != nil:
		return u.findIn(same.Text)
	}
	return !drawn
}

// findIn looks for u, with some of what was around it, in a text that has been edited.
func (u *unit) findIn(text string) bool {
	const context = 32
	before, after := max(u.Start-context, 0), min(u.End+context, len(u.text))
	for _, around := range []Span{{0, u.End}, {before, after}, {u.Start, after}, {before, u.End}} {
		if at := strings.Index(text, u.text[around.Start:around.End]); at >= 0 && around.Start < around.End {
			shift := at - around.Start
			u.Span, u.text = Span{u.Start + shift, u.End + shift}, text
			return true
		}
	}
	return false
}

func abs(n int) int { return max(n, -n) }

// spans calls yield with each leaf that has any of the selection, and the span that it has.
func (s *Selection) spans(leaves Leaves, yield func(*Leaf, Span)) {
	from, to := s.bounds()
	for index, l := range leaves.each {
		start, end := point{l.Part, index, 0}, point{l.Part, index, len(l.Text)}
		if end.compare(from) < 0 || start.compare(to) > 0 {
			continue
		}
		span := Span{0, len(l.Text)}
		if start.compare(from) < 0 {
			span.Start = from.offset
		}
		if end.compare(to) > 0 {
			span.End = to.offset
		}
		yield(l, span)
	}
}

// Cells calls yield with the rectangles that show the selection.
func (s *Selection) Cells(leaves Leaves, yield func(cell.Rect)) {
	s.spans(leaves, func(l *Leaf, span Span) { l.cells(span, yield) })
}

// Text returns the selection as it was written. part gives the leaves of each part that it touches.
func (s Selection) Text(part func(index int) Leaves) string {
	if !s.anchor.find(part(s.anchor.part)) || !s.reach.find(part(s.reach.part)) {
		return ""
	}
	var (
		text []byte
		last Leaf
	)
	from, to := s.bounds()
	for index := from.part; index <= to.part; index++ {
		s.spans(part(index), func(l *Leaf, span Span) {
			if last.Row != nil {
				text = append(text, last.separator(l)...)
			}
			text, last = l.appendText(text, span), *l
		})
	}
	return string(text)
}
