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

// draw goes over what has been drawn.
func (m focusMark) draw(c tui.Canvas) {
	if m {
		link.MarkFocus(c)
	}
}
