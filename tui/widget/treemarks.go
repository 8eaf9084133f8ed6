package widget

import "slices"

// treeMarks is the marks among some siblings and below them. It never changes once it is made.
type treeMarks struct {
	own   markSet
	below sparse[marksBelow] // none empty
	count int
}

// marksBelow is the marks below one sibling.
type marksBelow struct {
	key   string
	marks treeMarks
}

func (m treeMarks) withOwn(own markSet) treeMarks {
	m.own, m.count = own, m.count-m.own.count+own.count
	return m
}

func (m treeMarks) withUnder(index int, key string, marks treeMarks) treeMarks {
	switch old := m.under(index).count; {
	case marks.count > 0:
		m.below, m.count = m.below.with(index, &marksBelow{key, marks}), m.count-old+marks.count
	case old > 0:
		m.below, m.count = m.below.with(index, nil), m.count-old
	}
	return m
}

func (m treeMarks) under(index int) treeMarks {
	if b := m.below.at(index); b != nil {
		return b.marks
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
	prefix, own := slices.Clip(prefix), m.own.indexes()
	for index, b := range m.below.all() {
		for ; len(own) > 0 && own[0] <= index; own = own[1:] {
			paths = append(paths, append(prefix, own[0]))
		}
		paths = b.marks.appendPaths(paths, append(prefix, index))
	}
	for _, index := range own {
		paths = append(paths, append(prefix, index))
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
	t.marks = t.withPaths(t.marks, t.Roots, paths, marked)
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
	t.marks = t.withRows(t.marks, t.top, from, to, marked, Pattern{})
}

func (t *Tree[T]) markAll(marked bool) {
	t.marks = t.withRows(t.marks, t.top, 0, t.top.rows(), marked, t.Matcher.pattern(t.Filter()))
}

// withRows returns m with those of some rows of a branch that match marked, or not.
func (t *Tree[T]) withRows(m treeMarks, b *branch[T], from, to int, marked bool, only Pattern) treeMarks {
	if from >= to {
		return m
	}
	var own []int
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
			m = m.withUnder(index, child.key, marks)
		}
	}
	return m.withOwn(m.own.with(own, marked, t.keys(b.source())))
}

// withPaths returns m with some paths from nodes marked, or not.
func (t *Tree[T]) withPaths(m treeMarks, nodes Source[T], paths [][]int, marked bool) treeMarks {
	var own []int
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
		m = m.withUnder(index, t.key().text(node), t.withPaths(m.under(index), t.childrenOf(node), rest, marked))
	}
	return m.withOwn(m.own.with(own, marked, t.keys(nodes)))
}

// refind returns m for new nodes. They are found by their keys, unless they cannot have moved.
func (t *Tree[T]) refind(m treeMarks, nodes Source[T], moved bool) treeMarks {
	var next treeMarks
	finder := childFinder[T]{children: nodes, key: t.key()}
	for old, was := range m.below.all() {
		if index, found := finder.find(was.key, old, moved); found && next.below.at(index) == nil {
			node := nodes.At(index)
			next = next.withUnder(index, t.key().text(node), t.refind(was.marks, t.childrenOf(node), moved))
		}
	}
	if moved {
		return next.withOwn(m.own.foundIn(nodes.Len(), t.keys(nodes)))
	}
	return next.withOwn(m.own.renamed(nodes.Len(), t.keys(nodes)))
}
