package widget

import "github.com/flipbook/flipbook/tui"

// A RowState is what the Node function of a [List], [Column] or [Tree] knows of its row.
//
// On the cursor's row the node's own colours win over the cursor's, except that the Accent, Muted,
// Success, Warning and Error of tui.FromTheme become the cursor's there.
type RowState struct {
	Index   int  // in the source; in a tree, among the siblings
	Row     int  // among the rows in the order in which they show
	Cursor  bool // the cursor is on it
	Marked  bool
	Focused bool // the widget has the focus

	Path []int // in a tree
	Open bool  // in a tree

	filter Pattern
}

// Highlight returns text with what the widget's filter matches in it marked.
func (r RowState) Highlight(text string) tui.TextNode { return r.filter.Highlight(text) }

// draw draws a node of the row over the cursor's highlight, so that its own styles win.
func (r RowState) draw(c tui.Canvas, area tui.Rect, node tui.Node) {
	if r.Cursor {
		c = c.WithStyle(selectionStyle(c.Theme(), r.Focused))
	}
	if r.Cursor && r.Focused {
		onCursor := c.Theme().Selection // on which the usual colours of text would not show
		node = tui.Restyled(tui.Theme{Accent: onCursor, Muted: onCursor, Success: onCursor, Warning: onCursor, Error: onCursor}, node)
	}
	c.Draw(area, node)
}

func (r *rowSet[T]) state(row int, focused bool, filter Pattern) RowState {
	index := r.order.index(row)
	return RowState{Index: index, Row: row, Cursor: row == r.cursor, Marked: r.marked().has(index), Focused: focused || r.box.open, filter: filter}
}
