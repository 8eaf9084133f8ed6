package widget

import "github.com/flipbook/flipbook/tui"

// A ScrollBar controls a window of View units onto Total, for content that the app draws itself.
// Lists, tables, trees, logs and scroll views have their own. It sends [Scrolled].
type ScrollBar struct {
	ID          string
	Total, View int
	Horizontal  bool

	scroll scroller
	focusState
}

// Scrolled is the message of a [ScrollBar].
type Scrolled struct {
	ID     string
	Offset int
}

var (
	scrollKeys   = tui.OnAction(nil, navUp, navDown).Help("scroll")
	sidewaysKeys = tui.OnAction(nil, navLeft, navRight).Help("scroll")
)

// Offset returns the first unit that shows.
func (b ScrollBar) Offset() int {
	b.scroll.resize(b.Total, b.View)
	return b.scroll.offset
}

// ScrollTo sets the first unit that shows, as nearly as Total and View allow.
func (b *ScrollBar) ScrollTo(offset int) { b.scroll.offset = offset }

// ZoneID implements tui.Widget.
func (b ScrollBar) ZoneID() string { return b.ID }

// Handle implements tui.Widget.
func (b *ScrollBar) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	b.scroll.resize(b.Total, b.View)
	before, consumed := b.scroll.offset, false
	switch msg := msg.(type) {
	case tui.Focus:
		b.focused = msg.ID == b.ID
	case tui.Key, tui.Action:
		moves := choiceMoves
		if b.Horizontal {
			moves = append([]tui.Action{navLeft, navRight}, jumps...)
		}
		consumed = b.scroll.move(press{ctx, b.ID, msg}.among(moves...))
	case tui.Mouse:
		area := zoneRect(ctx, b.ID)
		at, track := msg.Row-area.Row, area.Height
		if b.Horizontal {
			at, track = msg.Col-area.Col, area.Width
		}
		consumed = b.scroll.scrollTo(before+wheelRows(msg)+wheelCols(msg)) || b.scroll.dragThumb(msg, true, at, track)
	}
	if b.scroll.offset == before {
		return nil, consumed
	}
	return tui.Send(Scrolled{b.ID, b.scroll.offset}), true
}

// Measure implements tui.Node.
func (b ScrollBar) Measure(tui.Space) tui.Size { return tui.Size{Width: 1, Height: 1} }

// Draw implements tui.Node.
func (b ScrollBar) Draw(c tui.Canvas) {
	area, keys := tui.Rect{Width: min(c.Width(), 1), Height: c.Height()}, tui.OnAction(nil, choiceUp, choiceDown).Help("scroll")
	if b.Horizontal {
		area, keys = tui.Rect{Width: c.Width(), Height: min(c.Height(), 1)}, sidewaysKeys
	}
	b.scroll.resize(b.Total, b.View)
	b.scroll.drawTrack(c.Sub(area).Bind(keys, pageKeys).FocusZone(b.ID, b.focused), b.Horizontal, b.focused)
}
