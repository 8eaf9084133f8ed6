package widget

import "github.com/flipbook/flipbook/tui"

// A focusMark shows the focus on a widget that has no cursor or scroll bar to do so. It is true
// while the widget has the focus, unless there is nowhere else for that to be.
type focusMark bool

// follow takes each message of the widget with an ID.
func (m *focusMark) follow(ctx tui.Ctx, msg tui.Msg, id string) {
	switch msg := msg.(type) {
	case tui.Focus:
		*m = focusMark(msg.ID == id && link.TabStops(ctx.Layout()) != 1)
	case tui.Layout:
		*m = focusMark(msg.Focus() == id && link.TabStops(msg) != 1)
	}
}

// draw lights the top right cell, where a scroll bar's thumb would start. It changes no text, so it
// goes over what has been drawn.
func (m focusMark) draw(c tui.Canvas) {
	if visible := c.Visible(); bool(m) && !visible.Empty() {
		link.Highlight(c, tui.Rect{Col: visible.Right() - 1, Row: visible.Row, Width: 1, Height: 1}, tui.Style{Reverse: true}.Over(c.Theme().Accent))
	}
}
