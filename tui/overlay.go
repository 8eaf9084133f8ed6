package tui

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
)

// An inline view has few rows, may show only some of them, and stays when the app has gone. This file
// moves a layer that would hide too much of one, or be out of sight.

// drawOverlay draws one of some Layers in an inline view. Only drawing tells what a layer hides, so it
// may be taken back, and drawn elsewhere.
func (c Canvas) drawOverlay(layer Node, under []Node) {
	s := c.surface
	height := c.Space().floatingRoom().Measure(layer).Height
	if l, ok := layer.(LayerNode); ok && l.alignY == AlignStretch || height == 0 {
		c.Draw(c.Bounds(), layer)
		return
	}
	typed := s.typed(s.order.Height - height).Intersect(c.clip)
	tall := c.rect.Height > s.order.Height && !s.IsPart() // a part has no place in the window
	if typed.Empty() && !tall && !s.isParting() {
		c.Draw(c.Bounds(), layer)
		return
	}
	t := c.beginTrial()
	c.Draw(c.Bounds(), layer)

	area := Rect{Col: c.rect.Col, Width: c.rect.Width, Height: min(height, max(s.order.Height-1, 1))}
	switch {
	case s.isParting():
		if !t.isNotice() && !t.isModal() || !t.hidesText() {
			return
		}
	case tall && t.isNotice():
		t.takeBack()
		window := keepInside(s.inline.window(s.order.Width, s.order.Height), c.rect)
		c.Sub(Rect{Row: window.Row - c.rect.Row, Width: c.rect.Width, Height: window.Height}).drawOverlay(layer, under)
		return
	case t.takesKeys() || !t.hides(typed):
		return
	default:
		area.Row = typed.Bottom()
		if end := c.rect.Row + c.Space().Measure(layersNode(under)).Height; end+area.Height-typed.Row <= s.order.Height {
			area.Row = max(area.Row, end)
		}
	}
	t.takeBack()
	e, pen := c.env, c.pen
	s.Popups = append(s.Popups, stage.Popup{Node: c.node, Visible: c.clip, Anchor: area, Draw: func(owner int, area Rect) {
		if s.isParting() {
			area.Row = s.rowsInUse()
		}
		s.inline.lowered = area
		s.Grow(area.Bottom())
		screen := s.canvas(e)
		screen.pen, screen.node = pen, owner
		screen.Draw(area, layer)
	}})
}

// rowsInUse returns how many rows the screen has down to the last that shows anything.
func (s *surface) rowsInUse() int {
	rows := s.Screen.Height
	for rows > 0 && !slices.ContainsFunc(s.Screen.Rows[rows-1], func(c grid.Cell) bool { return !c.IsBlank() }) {
		rows--
	}
	return rows
}

// A trial is what a surface held before a layer was drawn on a canvas.
type trial struct {
	*surface
	clip                   Rect
	cells                  []grid.Cell // of the rows of clip
	nodes, popups, widgets int
	cursors                []stage.Cursor
}

func (c Canvas) beginTrial() trial {
	s := c.surface
	return trial{s, c.clip, slices.Concat(s.Rows(c.clip)...), len(s.Tree), len(s.Popups), len(s.Widgets), slices.Clone(s.Cursors)}
}

func (t trial) takeBack() {
	for _, row := range t.Rows(t.clip) {
		t.cells = t.cells[copy(row, t.cells):]
	}
	t.Tree, t.Popups, t.Widgets, t.Cursors = t.Tree[:t.nodes], t.Popups[:t.popups], t.Widgets[:t.widgets], t.cursors
}

func (t trial) added(is func(stage.Node) bool) bool { return slices.ContainsFunc(t.Tree[t.nodes:], is) }

func (t trial) hides(area Rect) bool {
	return t.added(func(n stage.Node) bool { return n.Opaque && !n.Visible.Intersect(area).Empty() })
}

func (t trial) hidesText() bool {
	for i, c := range t.cells {
		if isText(c) && t.hides(Rect{Col: i % t.Screen.Width, Row: t.clip.Row + i/t.Screen.Width, Width: 1, Height: 1}) {
			return true
		}
	}
	return false
}

func (t trial) isModal() bool { return t.added(func(n stage.Node) bool { return n.Modal }) }

func (t trial) takesKeys() bool {
	return t.added(func(n stage.Node) bool { return n.Modal || n.Focused }) ||
		slices.ContainsFunc(t.Cursors, func(c stage.Cursor) bool { return c.Visible && c.Node >= t.nodes && !c.NeedsFocus })
}

// isNotice reports whether the layer is like a toast, which floats in a zone that is only there to be read.
func (t trial) isNotice() bool {
	return !t.takesKeys() && hasNotice(t.Tree, t.nodes)
}

func hasNotice(t stage.Tree, from int) bool {
	return slices.ContainsFunc(t[from:], func(n stage.Node) bool { return n.Opaque && n.Parent >= from && t[n.Parent].Passive })
}
