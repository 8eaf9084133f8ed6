package widget

import (
	"cmp"

	"github.com/flipbook/flipbook/tui"
)

// A Tree shows nodes that open and close, with a cursor on one. Right opens a node and Left closes
// it or goes to its parent; Space, Enter or a click on its arrow does either.
//
// It sends [Selected] and [Activated], whose Index is the node's among its siblings, and [Expanded].
// When the data changes at any depth, give it new Roots. It keeps the open nodes and the cursor by
// their labels. If the cursor's node has gone, it goes to a neighbouring sibling, or else the parent.
type Tree[T any] struct {
	ID       string
	Roots    Source[T]
	Children func(node T) Source[T]
	Label    func(node T) string    // by default fmt.Sprint
	Style    func(node T) tui.Style // optional
	// IsLeaf, if set, spares a call of Children for each node that shows. It also lets a node
	// open before its children have been loaded.
	IsLeaf func(node T) bool
	Empty  string // shown when there are no roots

	top   *branch[T]
	rows  selection
	place rowPlace
	rules treeRules[T]
	trail []treePlace[T] // to the cursor
	focusState
}

// A treePlace is the cursor or one of its ancestors, among the siblings.
type treePlace[T any] struct {
	bookmark
	siblings Source[T]
}

// siblingReach is the reach of a treePlace.
const siblingReach = 16

// treeRules are the functions that a tree's branches were made with.
type treeRules[T any] struct {
	children func(T) Source[T]
	label    func(T) string
	isLeaf   func(T) bool
}

// Expanded is the message for the user opening or closing the node under the cursor of a [Tree].
type Expanded struct {
	ID   string
	Open bool
}

// Path returns the index of the node under the cursor and those of its ancestors, from the root
// down. It is empty if the tree is.
func (t Tree[T]) Path() []int {
	t.sync()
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

// Select moves the cursor to the node at a path, and opens its ancestors.
func (t *Tree[T]) Select(path ...int) {
	t.sync()
	t.top = t.withOpen(t.top, path[:max(len(path)-1, 0)], true)
	t.moveTo(path)
}

func (t *Tree[T]) moveTo(path []int) {
	t.rows.moveTo(t.top.rowOf(path))
	t.mark()
}

// mark records the way to the cursor.
func (t *Tree[T]) mark() {
	old := t.trail
	t.trail = nil
	if t.top.rows() == 0 {
		return
	}
	for depth, step := range t.top.appendWay(nil, t.rows.cursor) {
		siblings := step.parent.children
		if depth < len(old) && old[depth].siblings == siblings && old[depth].row == step.index {
			t.trail = append(t.trail, old[depth])
			continue
		}
		t.trail = append(t.trail, treePlace[T]{newBookmark(step.index, siblings.Len(), siblingReach, t.labels(siblings)), siblings})
	}
}

func (t *Tree[T]) labels(nodes Source[T]) func(int) string {
	label := labeler[T](t.Label)
	return func(i int) string { return label.text(nodes.At(i)) }
}

// sync takes up new Roots and functions.
func (t *Tree[T]) sync() {
	old := cmp.Or(t.top, &branch[T]{})
	moved := old.children != t.Roots || !sameFunc(t.rules.children, t.Children)
	if t.top != nil && !moved && sameFunc(t.rules.label, t.Label) && sameFunc(t.rules.isLeaf, t.IsLeaf) {
		return
	}
	t.rules = treeRules[T]{t.Children, t.Label, t.IsLeaf}
	t.top = t.reopen(&branch[T]{children: t.Roots}, old, moved)
	var path []int
	for b := t.top; b != nil && len(path) < len(t.trail); {
		place := t.trail[len(path)]
		index, kept := place.row, true
		if moved {
			index, kept = place.find(b.children.Len(), t.labels(b.children))
		}
		path = append(path, index)
		if !kept {
			break
		}
		b, _ = b.child(index)
	}
	t.rows.cursor, t.trail = max(t.top.rowOf(path), 0), nil
	t.mark()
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
	t.rows.resize(t.top.rows(), area.Height)
	return area
}

// ZoneID implements tui.Widget.
func (t Tree[T]) ZoneID() string { return t.ID }

// Handle implements tui.Widget.
func (t *Tree[T]) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	if focus, ok := msg.(tui.Focus); ok {
		t.focused = focus.ID == t.ID
	}
	t.place = placeOf(ctx, t.ID)
	area := t.resize(t.place.whole)
	if t.top.rows() == 0 {
		return nil, false
	}
	before := t.rows.cursor
	g := t.rows.handleInput(ctx, t.ID, msg, area)
	toggle := g == gestureActivate
	switch msg := msg.(type) {
	case tui.Mouse:
		arrow := area.Col + 1 + treeIndent*(len(t.top.appendWay(nil, t.rows.cursor))-1)
		if g >= gestureClick && msg.Col >= arrow && msg.Col < arrow+treeIndent && !t.isLeaf(t.current().item()) {
			g, toggle = gestureClick, true
		}
	case tui.Key, tui.Action:
		if p := (press{ctx, t.ID, msg}); g == gestureNone {
			if p.is(treeExpandAll, treeCollapseAll) {
				return t.foldAll(p.is(treeExpandAll)), true
			}
			g, toggle = t.handleKey(p)
		}
	}
	if g == gestureNone {
		return nil, false
	}
	t.mark()
	node := t.current()
	cmd := rowEvents(t.ID, node.index, t.rows.cursor != before, g)
	if open := !node.isOpen(); toggle && (!open || !t.isLeaf(node.item())) {
		t.setOpen(t.Path(), open)
		t.rows.resize(t.top.rows(), area.Height)
		t.rows.scroll.reveal(t.rows.cursor, 1+t.current().rowsBelow())
		cmd = tui.Batch(cmd, tui.Send(Expanded{t.ID, open}))
	}
	return cmd, g.consumes()
}

// foldAll opens or closes every node for the user.
func (t *Tree[T]) foldAll(open bool) tui.Cmd {
	if open {
		return tui.Fail(t.ExpandAll())
	}
	moved := len(t.Path()) > 1
	t.CollapseAll()
	return rowEvents(t.ID, t.current().index, moved, gestureMove)
}

func (t *Tree[T]) handleKey(p press) (g gesture, toggle bool) {
	switch node := t.current(); {
	case p.is(treeToggle), p.is(navRight) && !node.isOpen(), p.is(navLeft) && node.isOpen():
		toggle = true
	case p.is(navRight):
		t.rows.moveBy(min(node.rowsBelow(), 1))
	case p.is(navLeft):
		path := t.Path()
		t.moveTo(path[:max(len(path)-1, 1)])
	default:
		return gestureNone, false
	}
	return gestureMove, toggle
}

const treeIndent = 2

var treeKeys = []tui.Binding{
	moveKeys, tui.OnAction(nil, navLeft, navRight).Help("fold"), activateKeys, pageKeys, tui.OnAction(nil, treeToggle),
	tui.OnAction(nil, treeExpandAll).Detail("expand all"), tui.OnAction(nil, treeCollapseAll).Detail("collapse all"),
}

// Measure implements tui.Node.
func (t Tree[T]) Measure(space tui.Space) tui.Size {
	t.sync()
	return measureRows(space, t.top.rows())
}

// Draw implements tui.Node.
func (t Tree[T]) Draw(c tui.Canvas) {
	c = c.Bind(treeKeys...).FocusZone(t.ID, t.focused)
	t.sync()
	if t.rows.resize(t.top.rows(), c.Height()); t.top.rows() == 0 {
		drawEmpty(c, t.Empty)
	}
	var way []treeStep[T]
	t.rows.draw(c, t.focused, func(c tui.Canvas, row int) {
		way = t.top.appendWay(way[:0], row)
		step, col := way[len(way)-1], 1+treeIndent*(len(way)-1)
		for guide := 1; guide < col; guide += treeIndent {
			c.Set(guide, 0, rune(c.Theme().Glyphs.Vertical), c.Theme().Border)
		}
		node, style := step.item(), tui.Style{}
		if step.isOpen() {
			c.Set(col, 0, rune(c.Theme().Glyphs.Open), c.Theme().Muted)
		} else if !t.isLeaf(node) {
			c.Set(col, 0, rune(c.Theme().Glyphs.Closed), c.Theme().Muted)
		}
		if t.Style != nil {
			style = t.Style(node)
		}
		col += treeIndent
		drawCut(c.Sub(tui.Rect{Col: col, Width: c.Width() - col - 1, Height: 1}), labeler[T](t.Label).text(node), style)
	})
}
