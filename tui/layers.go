package tui

import "github.com/flipbook/flipbook/internal/stage"

// Layers draws nodes on top of each other, the last uppermost. A plain node gets the whole
// rectangle and hides only the cells that it draws. A [Layer] or [Modal] floats.
func Layers(layers ...Node) Node { return layersNode(layers) }

type layersNode []Node

func (n layersNode) Measure(space Space) Size {
	var total Size
	for _, layer := range n {
		size := space.Measure(layer)
		total = Size{
			max(total.Width, size.Width), max(total.Height, size.Height),
			total.FillWidth || size.FillWidth, total.FillHeight || size.FillHeight,
		}
	}
	return total
}

func (n layersNode) Draw(c Canvas) {
	first := len(c.surface.Tree)
	for i, layer := range n {
		if i > 0 && c.surface.inline.active {
			c.drawOverlay(layer, n[:i])
		} else {
			c.Draw(c.Bounds(), layer)
		}
	}
	// The layers above a modal, such as a toast, are not blocked by it.
	t := c.surface.Tree
	for i := first; i < len(t); i++ {
		if t[i].Modal && t[i].Parent == c.node && t[i].Layer == c.rect {
			t[i].ModalEnd = len(t)
		}
	}
}

// A LayerNode floats in the rectangle of its [Layers]. [Layer] and [Modal] make one, and its
// methods return a changed copy.
type LayerNode struct {
	child              Node
	alignX, alignY     Align
	cols, rows         int
	transparent, modal bool
	noBackdrop         bool
	dismiss            Msg
}

// Layer floats child in the centre, at the size that it measures. It is opaque: it hides the
// text, images, zones and cursor below it. In an inline view, one that would hide what is being
// typed goes below that, unless it takes the focus or is stretched from top to bottom.
func Layer(child Node) LayerNode {
	return LayerNode{child: child, alignX: AlignCenter, alignY: AlignCenter}
}

// Modal is a [Layer] that takes the focus and traps keys and clicks. Nothing outside it gets
// them, the app included, so give it widgets, bindings or a child app. Ctrl+C still works.
func Modal(child Node) LayerNode {
	layer := Layer(child)
	layer.modal = true
	return layer
}

// Anchor places the layer at an edge or a corner.
func (l LayerNode) Anchor(horizontal, vertical Align) LayerNode {
	l.alignX, l.alignY = horizontal, vertical
	return l
}

// Offset moves the layer right and down from its anchor, as far as it still fits.
func (l LayerNode) Offset(cols, rows int) LayerNode {
	l.cols, l.rows = cols, rows
	return l
}

// At places the layer's top left corner, as nearly as it fits.
func (l LayerNode) At(col, row int) LayerNode {
	return l.Anchor(AlignStart, AlignStart).Offset(col, row)
}

// Transparent lets what is below show through the cells that the layer does not draw.
func (l LayerNode) Transparent() LayerNode {
	l.transparent = true
	return l
}

// NoBackdrop keeps the page behind a Modal from fading, as for a menu.
func (l LayerNode) NoBackdrop() LayerNode {
	l.noBackdrop = true
	return l
}

// OnDismiss makes a Modal send msg, or run it if it is a Cmd, for Esc or a press outside it.
func (l LayerNode) OnDismiss(msg Msg) LayerNode {
	l.dismiss = checkMsg("OnDismiss", msg)
	return l
}

// Measure implements [Node].
func (l LayerNode) Measure(space Space) Size {
	space.declare(registers)
	size := space.floatingRoom().Measure(l.child)
	if space.isInline() && l.alignY <= AlignStart && size.Height > 0 {
		size.Height += min(max(l.rows, 0), space.floatingRoom().Height) // so that the view grows to hold it where it was put
	}
	return Size{Width: size.Width, Height: size.Height}
}

// Draw implements [Node].
func (l LayerNode) Draw(c Canvas) {
	if l.child == nil {
		return
	}
	if l.modal && !l.noBackdrop {
		c.fade()
	}
	size, whole := c.Space().floatingRoom().Measure(l.child), c.rect
	col, width := l.alignX.place(size.Width, c.Width())
	row, height := l.alignY.place(size.Height, c.Height())
	c.narrow(keepInside(Rect{Col: col + l.cols, Row: row + l.rows, Width: width, Height: height}, c.Bounds()))
	n := stage.Node{Opaque: !l.transparent, Modal: l.modal, Layer: whole}
	if l.modal && l.dismiss != nil {
		n.Dismiss, n.Bindings = l.dismiss, c.resolve(On(l.dismiss, "esc").Help("close"))
	}
	c.float(n, l.child)
}

// float draws child as the layer n.
func (c Canvas) float(n stage.Node, child Node) {
	if n.Opaque {
		c.fill(c.Bounds(), background(c.pen))
	}
	c = c.enter(n)
	c.Draw(c.Bounds(), child)
	c.surface.Tree[c.node].ModalEnd = len(c.surface.Tree)
}

func keepInside(r, room Rect) Rect {
	r.Col = max(min(r.Col, room.Right()-r.Width), room.Col)
	r.Row = max(min(r.Row, room.Bottom()-r.Height), room.Row)
	return r
}

// Popup draws node after the rest of the view, as an opaque layer that the canvas does not clip:
// below the rectangle anchor, or above it if there is more room there. It is for the list of a
// select or a menu. While it is drawn, a press anywhere else comes to the canvas's zone, with a
// position outside that zone, so that the widget can close it.
//
// An inline view grows for a popup that it has no room for.
func (c Canvas) Popup(anchor Rect, node Node) { c.popup(anchor, node, (*env).placeBelow) }

// PopupBeside is [Canvas.Popup] for a submenu: its top is level with that of anchor, and it lies to
// the right, or to the left if there is more room there.
func (c Canvas) PopupBeside(anchor Rect, node Node) { c.popup(anchor, node, (*env).placeBeside) }

func (c Canvas) popup(anchor Rect, node Node, place func(e *env, anchor Rect, node Node) Rect) {
	if node == nil || c.clip.Empty() || c.surface.isParting() { // nobody could close it
		return
	}
	anchor.Col += c.rect.Col
	anchor.Row += c.rect.Row
	e := c.env
	draw := func(owner int, anchor Rect) {
		area := place(e, anchor, node) // which may make the screen taller
		screen := e.surface.canvas(e)
		screen.pen, screen.node = e.base, owner
		screen.Sub(area).float(stage.Node{Opaque: true, Popup: true}, node)
	}
	c.surface.Popups = append(c.surface.Popups, stage.Popup{Node: c.node, Visible: c.clip, Anchor: anchor, Draw: draw})
}

func (e *env) placeBelow(anchor Rect, node Node) Rect {
	c := e.surface.canvas(e)
	screen := c.rect
	size := c.Space().floatingRoom().Measure(node)
	area := Rect{Col: anchor.Col, Row: anchor.Bottom(), Width: size.Width, Height: size.Height}
	above, below := anchor.Row, screen.Height-anchor.Bottom()
	if size.Height > below && above > below {
		area.Height = min(size.Height, above)
		area.Row = above - area.Height
	} else if below > 0 {
		area.Height = min(size.Height, below)
	}
	area = keepInside(area, screen)
	if e.surface.inline.active {
		area = e.surface.growForPopup(anchor, area, node, e)
	}
	return area
}

func (e *env) placeBeside(anchor Rect, node Node) Rect {
	s := e.surface
	size := Space{Width: s.order.Width, Height: s.order.Height, env: e}.Measure(node)
	area := Rect{Col: anchor.Right(), Row: anchor.Row, Width: size.Width, Height: size.Height}
	if right := s.Screen.Width - anchor.Right(); size.Width > right && anchor.Col > right {
		area.Col = anchor.Col - size.Width
	}
	if s.inline.active {
		s.Grow(max(size.Height, min(area.Bottom(), s.order.Height)))
	}
	return keepInside(area, s.canvas(e).rect)
}
