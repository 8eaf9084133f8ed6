package tui

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
)

// drawClearOfTyping draws one of some Layers in an inline view. If it turns out to hide what is being
// typed, it is taken back, and drawn below the layers under it once the view can grow.
func (c Canvas) drawClearOfTyping(layer Node, under []Node) {
	s := c.surface
	typed, height := s.typed(), c.Space().floatingRoom().Measure(layer).Height
	if l, ok := layer.(LayerNode); ok && l.alignY == AlignStretch || height == 0 || typed.Intersect(c.clip).Empty() {
		c.Draw(c.Bounds(), layer)
		return
	}
	nodes, popups, widgets, cursors := len(s.Tree), len(s.Popups), len(s.Widgets), slices.Clone(s.Cursors)
	rows := s.Rows(c.clip)
	cells := slices.Concat(rows...)
	c.Draw(c.Bounds(), layer)

	added := s.Tree[nodes:]
	hides := slices.ContainsFunc(added, func(n stage.Node) bool { return n.Opaque && !n.Visible.Intersect(typed).Empty() })
	takesKeys := slices.ContainsFunc(added, func(n stage.Node) bool { return n.Modal || n.Focused }) ||
		slices.ContainsFunc(s.Cursors, func(c stage.Cursor) bool { return c.Visible && c.Node >= nodes && !c.NeedsFocus })
	if !hides || takesKeys {
		return
	}
	for _, row := range rows {
		cells = cells[copy(row, cells):]
	}
	s.Tree, s.Popups, s.Widgets, s.Cursors = s.Tree[:nodes], s.Popups[:popups], s.Widgets[:widgets], cursors

	area := Rect{Col: c.rect.Col, Row: typed.Bottom(), Width: c.rect.Width, Height: min(height, max(s.order.Height-1, 1))}
	if end := c.rect.Row + c.Space().Measure(layersNode(under)).Height; end+area.Height-typed.Row <= s.order.Height {
		area.Row = max(area.Row, end)
	}
	e, pen := c.env, c.pen
	s.Popups = append(s.Popups, stage.Popup{Node: c.node, Visible: c.clip, Anchor: area, Draw: func(owner int, area Rect) {
		s.Grow(area.Bottom())
		screen := s.canvas(e)
		screen.pen, screen.node = pen, owner
		screen.Draw(area, layer)
	}})
}

// typed returns the cursor's cell with the text around it in its row, as far as its zone goes.
// It is empty if there is no cursor.
func (s *surface) typed() Rect {
	cursor := s.Cursor()
	if !cursor.Visible || cursor.Row >= s.Screen.Height { // a pane is drawn without a screen
		return Rect{}
	}
	at := Rect{Row: cursor.Row, Width: cursor.Col + 1, Height: 1}
	for _, n := range slices.Backward(s.Tree) {
		if n.Focused && n.Visible.Contains(cursor.Col, cursor.Row) {
			row := s.Screen.Rows[at.Row][:n.Visible.Right()]
			end := len(row)
			for end > at.Right() && !isText(row[end-1]) {
				end--
			}
			return Rect{Col: n.Visible.Col, Row: at.Row, Width: end - n.Visible.Col, Height: 1}
		}
	}
	return at
}

func isText(c grid.Cell) bool {
	r, ok := c.Rune()
	return !c.IsBlank() && (!ok || r > ' ' && !grid.IsLine(r))
}
