package widget

import (
	"slices"
	"sort"
)

// A branch is an open node of a tree, or the place of its roots. It holds only what is open, so
// its size does not depend on the number of rows. It never changes once it is made.
type branch[T any] struct {
	children Source[T]
	open     []openChild[T] // by index
	rows     int            // that show below the node
}

type openChild[T any] struct {
	index int
	label string // for finding the node again when the data has changed
	row   int    // of the node, among the rows of its parent
	*branch[T]
}

func newBranch[T any](children Source[T], open []openChild[T]) *branch[T] {
	b := &branch[T]{children: children, open: open}
	for i := range open {
		open[i].row = open[i].index + b.rows
		b.rows += open[i].rows
	}
	b.rows += children.Len()
	return b
}

// find returns where a child is, or would be, among the open ones.
func (b *branch[T]) find(index int) (at int, isOpen bool) {
	return slices.BinarySearchFunc(b.open, index, func(c openChild[T], index int) int { return c.index - index })
}

// A treeStep is one link in the way from the roots to a node.
type treeStep[T any] struct {
	parent *branch[T]
	index  int
}

func (s treeStep[T]) item() T { return s.parent.children.At(s.index) }

func (s treeStep[T]) isOpen() bool {
	_, open := s.parent.find(s.index)
	return open
}

func (s treeStep[T]) rowsBelow() int {
	if at, open := s.parent.find(s.index); open {
		return s.parent.open[at].rows
	}
	return 0
}

// appendWay appends the way to the node on a row, which must be one of the branch's.
func (b *branch[T]) appendWay(way []treeStep[T], row int) []treeStep[T] {
	at := sort.Search(len(b.open), func(i int) bool { return b.open[i].row >= row }) - 1
	if at < 0 {
		return append(way, treeStep[T]{b, row})
	}
	above := b.open[at]
	if below := row - above.row; below > above.rows {
		return append(way, treeStep[T]{b, above.index + below - above.rows})
	}
	return above.appendWay(append(way, treeStep[T]{b, above.index}), row-above.row-1)
}

// rowOf returns the row of the node at a path, or of its nearest ancestor that shows.
func (b *branch[T]) rowOf(path []int) int {
	if len(path) == 0 || b.rows == 0 {
		return -1
	}
	index := clamp(path[0], 0, b.children.Len()-1)
	switch at, open := b.find(index); {
	case open:
		return b.open[at].row + 1 + b.open[at].rowOf(path[1:])
	case at > 0:
		above := b.open[at-1]
		return above.row + above.rows + index - above.index
	}
	return index
}

// withOpen returns the branch with the node at path open, and its ancestors too, or closed.
func (t *Tree[T]) withOpen(b *branch[T], path []int, open bool) *branch[T] {
	if len(path) == 0 || path[0] < 0 || path[0] >= b.children.Len() {
		return b
	}
	at, wasOpen := b.find(path[0])
	children := slices.Clone(b.open)
	if !wasOpen {
		item := b.children.At(path[0])
		if !open || t.isLeaf(item) {
			return b
		}
		children = slices.Insert(children, at, t.openChild(path[0], item, nil))
	}
	if len(path) == 1 && !open {
		return newBranch(b.children, slices.Delete(children, at, at+1))
	}
	children[at].branch = t.withOpen(children[at].branch, path[1:], open)
	return newBranch(b.children, children)
}

// openChild opens an item, and below it what was open in old.
func (t *Tree[T]) openChild(index int, item T, old *branch[T]) openChild[T] {
	var children Source[T]
	if t.Children != nil {
		children = t.Children(item)
	}
	return openChild[T]{index: index, label: labeler[T](t.Label).text(item), branch: t.regrow(children, old)}
}

// regrow returns the branch for new children, with the nodes open that were so in old.
func (t *Tree[T]) regrow(children Source[T], old *branch[T]) *branch[T] {
	var open []openChild[T]
	if old != nil {
		finder := childFinder[T]{children: children, label: t.Label}
		for _, was := range old.open {
			if index, ok := finder.find(was.label, was.index); ok && !t.isLeaf(children.At(index)) {
				open = append(open, t.openChild(index, children.At(index), was.branch))
			}
		}
		slices.SortStableFunc(open, func(a, b openChild[T]) int { return a.index - b.index })
		open = slices.CompactFunc(open, func(a, b openChild[T]) bool { return a.index == b.index })
	}
	return newBranch(children, open)
}

// A childFinder finds nodes by label. It reads them all, once, only if one has moved.
type childFinder[T any] struct {
	children Source[T]
	label    labeler[T]
	indexes  map[string]int
}

func (f *childFinder[T]) find(label string, oldIndex int) (index int, ok bool) {
	if oldIndex < f.children.Len() && f.label.text(f.children.At(oldIndex)) == label {
		return oldIndex, true
	}
	if f.indexes == nil {
		f.indexes = make(map[string]int, f.children.Len())
		for i := f.children.Len() - 1; i >= 0; i-- {
			f.indexes[f.label.text(f.children.At(i))] = i
		}
	}
	index, ok = f.indexes[label]
	return index, ok
}
