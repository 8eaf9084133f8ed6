package widget

import "slices"

// treeMarks is the marks among some siblings and below them. It never changes once it is made.
type treeMarks struct {
	own   markSet
	below []marksBelow // in order, and none empty
	count int
}

// marksBelow is the marks below one sibling.
type marksBelow struct {
	index int
	key   string
	marks *treeMarks
}

// newTreeMarks takes below in any order, and of two with one index the first.
func newTreeMarks(own markSet, below []marksBelow) *treeMarks {
	slices.SortStableFunc(below, func(a, b marksBelow) int { return a.index - b.index })
	below = slices.CompactFunc(below, func(a, b marksBelow) bool { return a.index == b.index })
	m := &treeMarks{own, slices.DeleteFunc(below, func(b marksBelow) bool { return b.marks.count == 0 }), own.count}
	for _, b := range m.below {
		m.count += b.marks.count
	}
	return m
}

func (m treeMarks) under(index int) treeMarks {
	if at, ok := slices.BinarySearchFunc(m.below, index, func(b marksBelow, index int) int { return b.index - index }); ok {
		return *m.below[at].marks
	}
	return treeMarks{}
}

func (m treeMarks) has(path []int) bool {
	for _, index := range path[:len(path)-1] {
		m = m.under(index)
	}
	return m.own.has(path[len(path)-1])
}

// appendPaths appends those of the marks, each after prefix, with a node before its children.
func (m treeMarks) appendPaths(paths [][]int, prefix []int) [][]int {
	prefix, below := slices.Clip(prefix), m.below
	for index := range m.own.all() {
		for ; len(below) > 0 && below[0].index < index; below = below[1:] {
			paths = below[0].marks.appendPaths(paths, append(prefix, below[0].index))
		}
		paths = append(paths, append(prefix, index))
	}
	for _, b := range below {
		paths = b.marks.appendPaths(paths, append(prefix, b.index))
	}
	return paths
}

// Marked returns the paths of the nodes that are marked, in order, even those that do not show.
func (t Tree[T]) Marked() [][]int {
	t.sync()
	return t.marks.appendPaths(nil, nil)
}

// MarkCount returns how many nodes are marked.
func (t Tree[T]) MarkCount() int {
	t.sync()
	return t.marks.count
}

// SetMarked marks or unmarks the nodes at some paths, and not their children.
func (t *Tree[T]) SetMarked(marked bool, paths ...[]int) {
	t.sync()
	t.marks = *t.withPaths(t.marks, t.Roots, paths, marked)
}

// MarkAll marks the nodes that are not inside a closed one, or under a filter those that it matches.
func (t *Tree[T]) MarkAll() {
	t.sync()
	t.markAll(true)
}

// ClearMarks unmarks every node.
func (t *Tree[T]) ClearMarks() { t.clearMarks() }

func (t *Tree[T]) clearMarks()    { t.marks, t.rows.ranging = treeMarks{}, false }
func (t *Tree[T]) markCount() int { return t.marks.count }

func (t *Tree[T]) markRows(from, to int, marked bool) {
	t.marks = *t.withRows(t.marks, t.top, from, to, marked, Pattern{})
}

func (t *Tree[T]) markAll(marked bool) {
	t.marks = *t.withRows(t.marks, t.top, 0, t.top.rows(), marked, t.Matcher.pattern(t.Filter()))
}

// withRows returns m with those of some rows of a branch that match marked, or not.
func (t *Tree[T]) withRows(m treeMarks, b *branch[T], from, to int, marked bool, only Pattern) *treeMarks {
	if from >= to {
		return &m
	}
	var own []int
	var below []marksBelow
	for place := b.appendWay(nil, from)[0].index; place < b.children.Len(); place++ {
		child, row := b.child(place)
		if row >= to {
			break
		}
		index := b.sourceIndex(place)
		if row >= from && (only.Score == nil || only.matches(t.label(b.children.At(place)))) {
			own = append(own, index)
		}
		if child != nil {
			marks := t.withRows(m.under(index), child, max(from-row-1, 0), min(to-row-1, child.rows()), marked, only)
			below = append(below, marksBelow{index, child.key, marks})
		}
	}
	return newTreeMarks(m.own.with(own, marked, t.keys(b.source())), append(below, m.below...))
}

// withPaths returns m with some paths from nodes marked, or not.
func (t *Tree[T]) withPaths(m treeMarks, nodes Source[T], paths [][]int, marked bool) *treeMarks {
	var own []int
	var below []marksBelow
	deeper := map[int][][]int{}
	for _, path := range paths {
		switch {
		case len(path) == 0 || path[0] < 0 || path[0] >= nodes.Len():
		case len(path) == 1:
			own = append(own, path[0])
		default:
			deeper[path[0]] = append(deeper[path[0]], path[1:])
		}
	}
	for index, rest := range deeper {
		node := nodes.At(index)
		below = append(below, marksBelow{index, t.key().text(node), t.withPaths(m.under(index), t.childrenOf(node), rest, marked)})
	}
	return newTreeMarks(m.own.with(own, marked, t.keys(nodes)), append(below, m.below...))
}

// refind returns m for new nodes. They are found by their keys, unless they cannot have moved.
func (t *Tree[T]) refind(m treeMarks, nodes Source[T], moved bool) *treeMarks {
	var below []marksBelow
	finder := childFinder[T]{children: nodes, key: t.key()}
	for _, was := range m.below {
		if index, found := finder.find(was.key, was.index, moved); found {
			node := nodes.At(index)
			below = append(below, marksBelow{index, t.key().text(node), t.refind(*was.marks, t.childrenOf(node), moved)})
		}
	}
	if moved {
		return newTreeMarks(m.own.foundIn(nodes.Len(), t.keys(nodes)), below)
	}
	return newTreeMarks(m.own.renamed(nodes.Len(), t.keys(nodes)), below)
}
