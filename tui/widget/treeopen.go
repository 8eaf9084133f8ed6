package widget

import "errors"

// Expand opens the node at a path, and its ancestors.
func (t *Tree[T]) Expand(path ...int) { t.setOpen(path, true) }

// Collapse closes the node at a path, and all below it.
func (t *Tree[T]) Collapse(path ...int) { t.setOpen(path, false) }

// The limits of ExpandAll, which a tree with a cycle would never reach the end of.
const (
	maxExpandedRows  = 1_000_000
	maxExpandedDepth = 1000
)

var errTreeTooLarge = errors.New("widget: cannot expand a tree of over 1,000,000 nodes or 1,000 levels")

// ExpandAll opens every node. If that would show over a million rows or a thousand levels, as with
// a cycle, it returns an error and changes nothing. Under a filter it opens the way to each match.
func (t *Tree[T]) ExpandAll() error {
	t.sync()
	if t.filter != nil {
		t.setTop(t.filter.found)
		return nil
	}
	left := maxExpandedRows
	top := t.allOpen(t.top, maxExpandedDepth, &left)
	if top == nil {
		return errTreeTooLarge
	}
	t.setTop(top)
	return nil
}

// CollapseAll closes every node. The cursor goes to the root that it was under.
func (t *Tree[T]) CollapseAll() {
	t.sync()
	t.setTop(&branch[T]{children: t.top.children, picks: t.top.picks})
}

func (t *Tree[T]) setOpen(path []int, open bool) {
	t.sync()
	if places, shows := t.top.placesOf(path); shows {
		t.setTop(t.withOpen(t.top, places, open))
	}
}

// setTop changes which nodes are open, and keeps the cursor on its node or the nearest ancestor.
func (t *Tree[T]) setTop(top *branch[T]) {
	cursor := t.Path()
	t.top = top
	for ; len(cursor) > 0; cursor = cursor[:len(cursor)-1] {
		if places, shows := top.placesOf(cursor); shows {
			t.moveTo(places)
			return
		}
	}
}

// withOpen returns the branch with the node at path open, and its ancestors too, or closed.
func (t *Tree[T]) withOpen(b *branch[T], path []int, open bool) *branch[T] {
	if len(path) == 0 || path[0] < 0 || path[0] >= b.children.Len() {
		return b
	}
	child, _ := b.child(path[0])
	if child == nil && open {
		child = t.branchOf(b.children.At(path[0]))
	}
	switch {
	case child == nil:
		return b
	case len(path) == 1 && !open:
		return b.with(path[0], nil)
	}
	return b.with(path[0], t.withOpen(child, path[1:], open))
}

// allOpen returns the branch with all below it open, or nil if it runs out of levels or rows.
func (t *Tree[T]) allOpen(b *branch[T], levels int, rows *int) *branch[T] {
	*rows -= b.children.Len()
	if *rows < 0 || levels < 0 {
		return nil
	}
	for i := range b.children.Len() {
		child := t.branchOf(b.children.At(i))
		if child == nil {
			continue
		}
		child = t.allOpen(child, levels-1, rows)
		if child == nil {
			return nil
		}
		b = b.with(i, child)
	}
	return b
}

func (t *Tree[T]) childrenOf(node T) Source[T] {
	if t.Children == nil || t.IsLeaf != nil && t.IsLeaf(node) {
		return Source[T]{}
	}
	return t.Children(node)
}

// branchOf opens a node, or returns nil for a leaf.
func (t *Tree[T]) branchOf(node T) *branch[T] {
	if t.IsLeaf != nil && t.IsLeaf(node) {
		return nil
	}
	var children Source[T]
	if t.Children != nil {
		children = t.Children(node)
	}
	if t.IsLeaf == nil && children.Len() == 0 {
		return nil
	}
	return &branch[T]{key: t.key().text(node), children: children}
}

// reopen returns a new branch with the nodes open that were so in old. They are found by their
// keys, unless they cannot have moved.
func (t *Tree[T]) reopen(b, old *branch[T], moved bool) *branch[T] {
	finder := childFinder[T]{children: b.children, key: t.key()}
	for index, was := range old.openChildren() {
		index, found := finder.find(was.key, index, moved)
		if !found {
			continue
		}
		child, _ := b.child(index) // a filter may have opened it
		if child == nil && was.picks == nil {
			child = t.branchOf(b.children.At(index))
		}
		if child != nil {
			b = b.with(index, t.reopen(child, was, moved))
		}
	}
	return b
}

// A childFinder finds nodes by key. It reads them all, once, only if one has moved.
type childFinder[T any] struct {
	children Source[T]
	key      labeler[T]
	indexes  map[string]int
}

func (f *childFinder[T]) find(key string, oldIndex int, moved bool) (index int, ok bool) {
	if !moved {
		return oldIndex, oldIndex < f.children.Len()
	}
	if oldIndex < f.children.Len() && f.key.text(f.children.At(oldIndex)) == key {
		return oldIndex, true
	}
	if f.indexes == nil {
		f.indexes = make(map[string]int, f.children.Len())
		for i := f.children.Len() - 1; i >= 0; i-- {
			f.indexes[f.key.text(f.children.At(i))] = i
		}
	}
	index, ok = f.indexes[key]
	return index, ok
}
