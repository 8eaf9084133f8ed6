package widget

import (
	"cmp"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
)

// A Tree shows nodes that open and close, with a cursor on one. Right opens a node and Left closes
// it or goes to its parent; Space, Enter or a click on its arrow does either.
//
// It sends [Selected] and [Activated], whose Index is the node's among its siblings, and [Expanded].
// When the data changes at any depth, give it new Roots. It keeps the open nodes, the marks and the
// cursor by their keys. If the cursor's node has gone, it goes to a neighbouring sibling, or else the parent.
type Tree[T any] struct {
	ID       string
	Roots    Source[T]
	Children func(node T) Source[T]
	Label    func(node T) string    // by default fmt.Sprint
	Style    func(node T) tui.Style // optional
	// Node, if set, draws a node in place of its Label and Style.
	Node func(node T, row RowState) tui.Node
	// Key identifies a node among its siblings. The default is its label.
	Key func(node T) string
	// IsLeaf, if set, spares a call of Children for each node that shows. It also lets a node
	// open before its children have been loaded.
	IsLeaf func(node T) bool
	Empty  string // shown when there are no roots
	// Filterable lets "/" open a filter, which shows the nodes that match and their ancestors.
	Filterable bool
	// Matcher, if set, decides what the filter matches, and puts the best siblings first. See [Fuzzy].
	Matcher  Matcher
	Markable bool // the user can mark any number of nodes, and it sends [MarksChanged]
	Paged    bool // it sends [NearEnd]

	top        *branch[T] // what shows
	unfiltered *branch[T] // what would without filter
	filter     *treeFilter[T]
	latest     *atomic.Pointer[treeFilter[T]] // shared by copies, as in a rowSet
	box        searchBox
	marks      treeMarks
	ends       endWatch
	rows       selection
	place      rowPlace
	rules      treeRules[T]
	trail      []treePlace[T] // to the cursor
	lit        focusMark
	focusState
}

// A treePlace is the cursor or one of its ancestors, among the siblings.
type treePlace[T any] struct {
	bookmark
	siblings Source[T]
	reach    int
}

// siblingReach is the least reach of a treePlace.
const siblingReach = 16

// treeRules are the functions that a tree's branches were made with.
type treeRules[T any] struct {
	children   func(T) Source[T]
	label, key func(T) string
	isLeaf     func(T) bool
	matcher    Matcher
}

func (r treeRules[T]) same(other treeRules[T]) bool {
	return sameFunc(r.children, other.children) && sameFunc(r.label, other.label) && sameFunc(r.key, other.key) &&
		sameFunc(r.isLeaf, other.isLeaf) && sameFunc(r.matcher, other.matcher)
}

// Expanded is the message for the user opening or closing the node under the cursor of a [Tree].
type Expanded struct {
	ID   string
	Open bool
}

// Path returns the index of the node under the cursor and those of its ancestors, from the root
// down. It is empty if the tree is.
func (t Tree[T]) Path() []int {
	if t.sync(); t.top.rows() == 0 {
		return []int{}
	}
	return pathOf(t.top.appendWay(nil, t.rows.cursor))
}

// places is Path by the order in which siblings show.
func (t *Tree[T]) places() []int {
	path := make([]int, len(t.trail))
	for i, place := range t.trail {
		path[i] = place.row
	}
	return path
}

// Item returns the node under the cursor, if there is one.
func (t Tree[T]) Item() (node T, ok bool) {
	if t.sync(); t.top.rows() == 0 {
		return node, false
	}
	return t.current().item(), true
}

// Select moves the cursor to the node at a path, and opens its ancestors, unless the filter hides it.
func (t *Tree[T]) Select(path ...int) {
	t.sync()
	if places, shows := t.top.placesOf(path); shows {
		t.top = t.withOpen(t.top, places[:max(len(places)-1, 0)], true)
		t.moveTo(places)
	}
}

func (t *Tree[T]) moveTo(places []int) {
	t.rows.moveTo(t.top.rowOf(places))
	t.hold()
}

// hold records the way to the cursor.
func (t *Tree[T]) hold() {
	old := t.trail
	t.trail = nil
	if t.top.rows() == 0 {
		return
	}
	reach := max(siblingReach, t.rows.scroll.view)
	for depth, step := range t.top.appendWay(nil, t.rows.cursor) {
		siblings := step.parent.children
		if depth < len(old) && old[depth].siblings == siblings && old[depth].row == step.index && old[depth].reach >= reach {
			t.trail = append(t.trail, old[depth])
			continue
		}
		t.trail = append(t.trail, treePlace[T]{bookmarkKeys(siblings, step.index, siblings.Len(), reach, t.keys(siblings)), siblings, reach})
	}
}

func (t *Tree[T]) label(node T) string { return plainLine(labeler[T](t.Label).text(node)) }

func (t *Tree[T]) key() labeler[T] {
	if t.Key != nil {
		return t.Key
	}
	return t.Label
}

func (t *Tree[T]) keys(nodes Source[T]) func(int) string {
	key := t.key()
	return func(i int) string { return key.text(nodes.At(i)) }
}

// sync takes up new Roots and functions.
func (t *Tree[T]) sync() {
	shown, old := t.top, cmp.Or(t.unfiltered, t.top, &branch[T]{})
	rules := treeRules[T]{t.Children, t.Label, t.Key, t.IsLeaf, t.Matcher}
	if t.top != nil && old.children == t.Roots && rules.same(t.rules) {
		return
	}
	moved := old.children != t.Roots || !sameFunc(t.rules.children, t.Children)
	t.rules, t.marks = rules, t.refind(t.marks, t.Roots, moved)
	t.top, t.unfiltered = t.reopen(&branch[T]{children: t.Roots}, old, moved), nil
	if t.search(nil); t.filter != nil && shown != nil && shown.picks != nil {
		t.top = t.reopen(t.top, shown, true)
	}
	var path []int
	for b := t.top; b != nil && len(path) < len(t.trail); {
		place := t.trail[len(path)]
		index, kept := place.row, true
		if moved || t.filter != nil {
			find := place.find
			if t.Key == nil {
				find = place.findLabel
			}
			index, kept = find(b.children.Len(), t.keys(b.children))
		}
		path = append(path, index)
		if !kept {
			break
		}
		b, _ = b.child(index)
	}
	t.rows.cursor, t.rows.ranging, t.trail = max(t.top.rowOf(path), 0), false, nil
	t.hold()
}

func (t *Tree[T]) current() treeStep[T] {
	way := t.top.appendWay(nil, t.rows.cursor)
	return way[len(way)-1]
}

func (t *Tree[T]) isLeaf(node T) bool {
	if t.IsLeaf != nil {
		return t.IsLeaf(node)
	}
	return t.Children == nil || t.Children(node).Len() == 0
}

func (t *Tree[T]) resize(area tui.Rect) tui.Rect {
	t.sync()
	area.Height -= t.boxRows(area.Height)
	t.rows.resize(t.top.rows(), area.Height)
	return area
}

func (t *Tree[T]) boxRows(height int) int {
	if !t.Filterable {
		return 0
	}
	return t.box.rows(height)
}

// length returns the number of rows without the filter.
func (t *Tree[T]) length() int { return cmp.Or(t.unfiltered, t.top).rows() }
