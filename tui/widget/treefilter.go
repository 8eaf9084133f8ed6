package widget

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
)

// A treeFilter is the answer to a tree's filter. It never changes once it is made.
type treeFilter[T any] struct {
	text           string
	rules          treeRules[T]
	found          *branch[T] // the matches and their ancestors, which are open
	best           int        // the row in found
	matches, nodes int
	cut            bool // the tree is larger than what was read
}

// Filter returns the text of the filter.
func (t Tree[T]) Filter() string { return t.box.text() }

// SetFilter shows only the nodes whose label matches text, and their ancestors. It reads every
// node, up to the limits of [Tree.ExpandAll].
//
// Clearing the filter brings back the nodes that were open, and opens the way to the cursor.
func (t *Tree[T]) SetFilter(text string) {
	t.sync()
	t.box.field.SetValue(text)
	t.refilter()
}

// refilter takes up a change in the box. Clearing it brings back the nodes that were open, and
// opens the way to the cursor.
func (t *Tree[T]) refilter() {
	last := t.filter
	if last == nil && t.Filter() == "" || last != nil && last.text == t.Filter() {
		return
	}
	if last != nil && (last.cut || !t.Matcher.narrows(t.Filter(), last.text)) {
		last = nil
	}
	path := t.Path()
	t.top, t.unfiltered = cmp.Or(t.unfiltered, t.top), nil
	t.search(last)
	t.rows.scroll.offset = 0
	if t.filter == nil {
		t.Select(path...)
		return
	}
	t.rows.moveTo(t.filter.best)
	t.hold()
}

// search puts the matches, if there is a filter, in the place of an unfiltered top. It reads only
// those of wider, if that is set.
func (t *Tree[T]) search(wider *treeFilter[T]) {
	pattern := t.Matcher.pattern(t.Filter())
	if pattern.Score == nil {
		t.filter = nil
		return
	}
	if t.latest == nil {
		t.latest = new(atomic.Pointer[treeFilter[T]])
	}
	t.filter = t.latest.Load()
	if f := t.filter; f == nil || f.text != t.Filter() || f.found.source() != t.Roots || !f.rules.same(t.rules) {
		t.filter = t.answer(pattern, wider)
		t.latest.Store(t.filter)
	}
	t.top, t.unfiltered = t.filter.found, t.top
}

func (t *Tree[T]) answer(pattern Pattern, wider *treeFilter[T]) *treeFilter[T] {
	s := treeSearch[T]{tree: t, pattern: pattern}
	var all treeHit[T]
	if wider == nil {
		all = s.among(t.Roots, nil, maxExpandedDepth)
	} else {
		all = s.among(t.Roots, wider.found, maxExpandedDepth)
		s.read = wider.nodes
	}
	found := cmp.Or(all.below, &branch[T]{picks: &branchPicks[T]{source: t.Roots}})
	return &treeFilter[T]{t.Filter(), t.rules, found, max(all.best-1, 0), s.matches, s.read, s.cut}
}

type treeSearch[T any] struct {
	tree          *Tree[T]
	pattern       Pattern
	read, matches int
	cut           bool
}

// A treeHit is a node that matches, or has matches below it.
type treeHit[T any] struct {
	index       int
	below       *branch[T] // nil if none match
	score, best int        // of the best match; how many rows below the node that is
}

// among returns the hit for the parent of some nodes. It reads only those in within, if that is set.
func (s *treeSearch[T]) among(nodes Source[T], within *branch[T], levels int) treeHit[T] {
	var hits []treeHit[T]
	from := cmp.Or(within, &branch[T]{children: nodes})
	for place := range from.children.Len() {
		if s.read == maxExpandedRows || levels < 0 {
			s.cut = true
			break
		}
		s.read++
		node, hit := from.children.At(place), treeHit[T]{}
		if within == nil {
			hit = s.among(s.tree.childrenOf(node), nil, levels-1)
		} else if child, _ := within.child(place); child != nil {
			hit = s.among(child.source(), child, levels-1)
		}
		score, matches := s.pattern.Score(s.tree.label(node))
		if matches {
			s.matches++
		}
		if matches && (hit.below == nil || score >= hit.score) {
			hit.score, hit.best = score, 0
		}
		if hit.below != nil {
			hit.below.key = s.tree.key().text(node)
		}
		if matches || hit.below != nil {
			hit.index = from.sourceIndex(place)
			hits = append(hits, hit)
		}
	}
	if hits == nil {
		return treeHit[T]{}
	}
	slices.SortFunc(hits, func(a, b treeHit[T]) int { return cmp.Or(cmp.Compare(b.score, a.score), a.index-b.index) })
	indexes := make([]int, len(hits))
	for i, hit := range hits {
		indexes[i] = hit.index
	}
	picked := Lazy(len(indexes), func(i int) T { return nodes.At(indexes[i]) })
	below := &branch[T]{children: picked, open: spanOf(hits), picks: &branchPicks[T]{nodes, indexes}}
	return treeHit[T]{below: below, score: hits[0].score, best: 1 + hits[0].best}
}

func spanOf[T any](hits []treeHit[T]) *openSpan[T] {
	if len(hits) == 1 {
		return (*openSpan[T])(nil).with(1, 0, hits[0].below)
	}
	return joinSpans(spanOf(hits[:len(hits)/2]), spanOf(hits[len(hits)/2:]))
}

func (f *treeFilter[T]) status() tui.TextNode {
	switch {
	case f == nil:
		return tui.Text("")
	case f.cut:
		return tui.Textf("%d/first %d", f.matches, f.nodes)
	}
	return tui.Textf("%d/%d", f.matches, f.nodes)
}
