package widget

import "github.com/flipbook/flipbook/tui"

const treeIndent = 2

var treeKeys = []tui.Binding{
	moveKeys, tui.OnAction(nil, navLeft, navRight).Help("fold"), activateKeys, pageKeys, tui.OnAction(nil, treeToggle),
	tui.OnAction(nil, treeExpandAll).Detail("expand all"), tui.OnAction(nil, treeCollapseAll).Detail("collapse all"),
}

// Measure implements tui.Node.
func (t Tree[T]) Measure(space tui.Space) tui.Size {
	t.sync()
	return measureRows(space, max(t.top.rows(), t.length())+t.boxRows(space.Height))
}

// Draw implements tui.Node.
func (t Tree[T]) Draw(c tui.Canvas) {
	area := t.resize(c.Bounds())
	c = rowOptions{t.ID, t.focused, t.Filterable, t.Markable, t.Paged}.enter(c, treeKeys, &t.box, t.marks.count, t.filter.status)
	if t.Paged {
		t.ends.draw(c, t.ID, t.rows.windowIn(area, c.Visible()).ends(t.length()))
	}
	if t.Roots.Len() == 0 {
		drawEmpty(c, t.Empty, t.lit)
	} else if t.top.rows() == 0 {
		drawEmpty(c, "No matches", t.lit)
	}
	filter, focused := t.Matcher.pattern(t.Filter()), t.focused || t.box.open
	var way []treeStep[T]
	t.rows.draw(c, focused, func(c tui.Canvas, row int) {
		way = t.top.appendWay(way[:0], row)
		if t.Markable && t.marks.has(pathOf(way)) {
			drawTick(c)
		}
		t.drawRow(afterTick(c, t.Markable), way, filter)
	})
	if t.Node == nil {
		return
	}
	t.rows.each(c, func(c tui.Canvas, row int) {
		c, way = afterTick(c, t.Markable), t.top.appendWay(way[:0], row)
		step, path := way[len(way)-1], pathOf(way)
		state := RowState{step.sourceIndex(), row, row == t.rows.cursor, t.marks.has(path), focused, path, step.isOpen(), filter}
		state.draw(c, labelArea(c, len(way)), t.Node(step.item(), state))
	})
}

// labelArea returns the part of a row that is for a node at some level, from 1.
func labelArea(c tui.Canvas, level int) tui.Rect {
	col := 1 + treeIndent*level
	return tui.Rect{Col: col, Width: c.Width() - col - 1, Height: 1}
}

func (t *Tree[T]) drawRow(c tui.Canvas, way []treeStep[T], filter Pattern) {
	theme, step, label := c.Theme(), way[len(way)-1], labelArea(c, len(way))
	arrow := label.Col - treeIndent
	for guide := 1; guide < arrow; guide += treeIndent {
		c.Set(guide, 0, rune(theme.Glyphs.Vertical), theme.Border)
	}
	node, style := step.item(), tui.Style{}
	if step.isOpen() {
		c.Set(arrow, 0, rune(theme.Glyphs.Open), theme.Muted)
	} else if !t.isLeaf(node) {
		c.Set(arrow, 0, rune(theme.Glyphs.Closed), theme.Muted)
	}
	if t.Node != nil {
		return
	}
	if t.Style != nil {
		style = t.Style(node)
	}
	filter.draw(&c, label, plainLine(labeler[T](t.Label).text(node)), &style)
}
