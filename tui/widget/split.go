package widget

import (
	"math"

	"github.com/flipbook/flipbook/tui"
)

// A Split shows two panes with a divider, which the user moves by dragging, or with Alt and an
// arrow while the focus is inside. Alt+- and Alt+= do the same where a text field takes those.
type Split struct {
	ID      string
	Stacked bool // one pane above the other, rather than side by side
	// Ratio is the first pane's share of the room; 0 is a half. Moving the divider changes it.
	Ratio float64
	Min   int // the fewest cells for each pane while there is room; at least 1
	// NoLine leaves out the divider, for panes with borders of their own. The user drags the edges that meet.
	NoLine bool

	first, second     tui.Node
	dragging, focused bool
	grip              int // how far before the divider the drag began
}

// SplitMoved is the message of a [Split].
type SplitMoved struct {
	ID    string
	Ratio float64
}

type splitStep struct {
	id    string
	cells int
}

// Panes returns the split with its content, for View. If one pane is nil, the other has all the room.
func (s Split) Panes(first, second tui.Node) tui.Node {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	s.first, s.second = first, second
	return s
}

// ZoneID implements tui.Widget.
func (s Split) ZoneID() string { return s.ID }

// orient swaps the sides of a stacked split, so that the panes are always left and right.
func (s Split) orient(r tui.Rect) tui.Rect {
	if s.Stacked {
		return tui.Rect{Col: r.Row, Row: r.Col, Width: r.Height, Height: r.Width}
	}
	return r
}

// lineWidth returns how many cells the divider takes.
func (s Split) lineWidth() int {
	if s.NoLine {
		return 0
	}
	return 1
}

// divider returns the length of the first pane, when the two have room cells.
func (s Split) divider(room int) int {
	if s.Ratio > 0 {
		return s.allowed(int(math.Round(min(s.Ratio, 1)*float64(room))), room)
	}
	return s.allowed((room+1)/2, room)
}

func (s Split) allowed(at, room int) int {
	least := min(max(s.Min, 1), room/2)
	return clamp(at, least, room-least)
}

// Handle implements tui.Widget.
func (s *Split) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	area := s.orient(zoneRect(ctx, s.ID))
	room := max(area.Width-s.lineWidth(), 0)
	switch msg := msg.(type) {
	case tui.Focus:
		s.focused = msg.ID == s.ID
	case splitStep:
		if msg.id == s.ID {
			return s.moveTo(s.divider(room)+msg.cells, room), true
		}
	case tui.Mouse:
		at := s.orient(tui.Rect{Col: msg.Col, Row: msg.Row}).Col - area.Col
		if s.dragging && msg.Action == tui.MouseDrag {
			return s.moveTo(at+s.grip, room), true
		}
		released := s.dragging && msg.Action == tui.MouseRelease
		s.grip = s.divider(room) - at
		s.dragging = isClick(msg) && msg.Zone == s.ID && (s.grip == 0 || s.grip == 1 && s.NoLine)
		return nil, s.dragging || released
	}
	return nil, false
}

func (s *Split) moveTo(at, room int) tui.Cmd {
	if at = s.allowed(at, room); at == 0 || at == s.divider(room) {
		return nil
	}
	s.Ratio = float64(at) / float64(room)
	return tui.Send(SplitMoved{s.ID, s.Ratio})
}

// Measure implements tui.Node.
func (s Split) Measure(space tui.Space) tui.Size {
	a, b := space.Measure(s.first), space.Measure(s.second)
	size := tui.Size{Width: a.Width + s.lineWidth() + b.Width, Height: max(a.Height, b.Height), FillWidth: true, FillHeight: true}
	if s.Stacked {
		size.Width, size.Height = max(a.Width, b.Width), a.Height+s.lineWidth()+b.Height
	}
	return size
}

// Draw implements tui.Node.
func (s Split) Draw(c tui.Canvas) {
	back, forth, step, line := splitLeft, splitRight, 2, rune(c.Theme().Glyphs.Vertical)
	if s.Stacked {
		back, forth, step, line = splitUp, splitDown, 1, rune(c.Theme().Glyphs.Horizontal)
	}
	c = c.Bind(
		tui.OnAction(splitStep{s.ID, -step}, back).Detail("shrink pane"),
		tui.OnAction(splitStep{s.ID, step}, forth).Detail("grow pane"),
	).ContainerZone(s.ID, s.focused)

	area, style := s.orient(c.Bounds()), c.Theme().Border
	if s.dragging || s.focused {
		style = c.Theme().Accent
	}
	room := max(area.Width-s.lineWidth(), 0)
	at := s.divider(room)
	c.Draw(s.orient(tui.Rect{Width: at, Height: area.Height}), s.first)
	c.Fill(s.orient(tui.Rect{Col: at, Width: s.lineWidth(), Height: area.Height}), line, style)
	c.Draw(s.orient(tui.Rect{Col: at + s.lineWidth(), Width: room - at, Height: area.Height}), s.second)
}
