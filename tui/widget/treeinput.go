package widget

import (
	"slices"

	"github.com/flipbook/flipbook/tui"
)

// ZoneID implements tui.Widget.
func (t Tree[T]) ZoneID() string { return t.ID }

// Handle implements tui.Widget.
func (t *Tree[T]) Handle(ctx tui.Ctx, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	t.lit.follow(ctx, msg, t.ID)
	t.place = placeOf(ctx, t.ID)
	area := t.resize(t.place.whole)
	if t.Filterable {
		cmd, consumed = t.box.handle(ctx, t.ID, msg)
	}
	if consumed {
		return tui.Batch(cmd, t.filterChanged()), true
	}
	switch msg := msg.(type) {
	case tui.Focus:
		t.focused = msg.ID == t.ID
	case tui.Layout:
		t.hold() // more rows may show
		if t.Paged {
			cmd = t.ends.see(t.ID, t.rows.windowIn(area, t.place.visible).ends(t.length()))
		}
	case tui.Key, tui.Action, tui.Mouse:
		return t.handleInput(press{ctx, t.ID, msg}, area)
	}
	return cmd, false
}

// filterChanged takes up the user's filter.
func (t *Tree[T]) filterChanged() tui.Cmd {
	before := t.Path()
	t.refilter()
	path, index := t.Path(), -1
	if len(path) > 0 {
		index = path[len(path)-1]
	}
	return rowEvents(t.ID, index, !slices.Equal(path, before), gestureNone)
}

func (t *Tree[T]) handleInput(p press, area tui.Rect) (tui.Cmd, bool) {
	before, g, marks := t.rows.cursor, gestureNone, tui.Cmd(nil)
	if t.Markable {
		marks, g = t.rows.handleMarking(p, area, t)
	}
	if t.top.rows() == 0 {
		return marks, g.consumes()
	}
	if g == gestureNone {
		g = t.rows.handleInput(p.ctx, t.ID, p.msg, area)
	}
	toggle := g == gestureActivate
	switch m, isMouse := p.msg.(tui.Mouse); {
	case isMouse:
		arrow := area.Col + 1 + treeIndent*(len(t.top.appendWay(nil, t.rows.cursor))-1)
		if t.Markable {
			arrow += tickWidth
		}
		if g >= gestureClick && m.Col >= arrow && m.Col < arrow+treeIndent && !t.isLeaf(t.current().item()) {
			g, toggle = gestureClick, true
		}
	case g != gestureNone:
	case p.is(treeExpandAll, treeCollapseAll):
		return t.foldAll(p.is(treeExpandAll)), true
	default:
		g, toggle = t.handleKey(p)
	}
	if g == gestureNone {
		return nil, false
	}
	t.hold()
	node := t.current()
	cmd := tui.Batch(rowEvents(t.ID, node.sourceIndex(), t.rows.cursor != before, g), marks)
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
	return rowEvents(t.ID, t.current().sourceIndex(), moved, gestureMove)
}

func (t *Tree[T]) handleKey(p press) (g gesture, toggle bool) {
	switch node := t.current(); {
	case p.is(treeToggle), p.is(navRight) && !node.isOpen(), p.is(navLeft) && node.isOpen():
		toggle = true
	case p.is(navRight):
		t.rows.moveBy(min(node.rowsBelow(), 1))
	case p.is(navLeft):
		path := t.places()
		t.moveTo(path[:max(len(path)-1, 1)])
	default:
		return gestureNone, false
	}
	return gestureMove, toggle
}
