package tui

import "github.com/flipbook/flipbook/internal/stage"

// A ZoneNode names the rectangle of its child. See [Zone].
type ZoneNode struct {
	id                 string
	child              Node
	focusable, focused bool
	click              Msg
}

// Zone names the rectangle of a node, for the mouse, the [Layout] and tests. Drawing panics if
// id is empty, or is used twice in one scope.
func Zone(id string, child Node) ZoneNode { return ZoneNode{id: id, child: child} }

// Focusable puts the zone in the tab order. focused is the model's record of the last [Focus].
func (z ZoneNode) Focusable(focused bool) ZoneNode {
	z.focusable, z.focused = true, focused
	return z
}

// OnClick sends msg, or runs it if it is a Cmd, when the left button is pressed in the zone
// and no widget inside consumes that.
func (z ZoneNode) OnClick(msg Msg) ZoneNode {
	z.click = checkMsg("OnClick", msg)
	return z
}

// Measure implements [Node].
func (z ZoneNode) Measure(space Space) Size {
	space.declare(registers)
	return space.Measure(z.child)
}

// Draw implements [Node].
func (z ZoneNode) Draw(c Canvas) {
	c = c.enter(stage.Node{ID: c.zonePath(z.id), Focusable: z.focusable, Focused: z.focused, Click: z.click})
	c.Draw(c.Bounds(), z.child)
}

// Zone registers the canvas's rectangle as a zone, and returns the canvas for drawing inside it.
func (c Canvas) Zone(id string) Canvas { return c.enter(stage.Node{ID: c.zonePath(id)}) }

// PassiveZone is [Canvas.Zone] for a widget that takes no input, and only needs to know where it
// is drawn. It does not turn the mouse on.
func (c Canvas) PassiveZone(id string) Canvas {
	return c.enter(stage.Node{ID: c.zonePath(id), Passive: true})
}

// FocusZone is [Canvas.Zone] for a zone in the tab order. See [ZoneNode.Focusable].
func (c Canvas) FocusZone(id string, focused bool) Canvas {
	return c.enter(stage.Node{ID: c.zonePath(id), Focusable: true, Focused: focused})
}

// ContainerZone is [Canvas.FocusZone] for a container, such as a scroll view. The zone is in the
// tab order only if no zone that is drawn inside it is.
func (c Canvas) ContainerZone(id string, focused bool) Canvas {
	return c.enter(stage.Node{ID: c.zonePath(id), Focusable: true, Focused: focused, Container: true})
}

// MarkTextInput declares that the enclosing zone consumes typed characters and pastes, so that
// help leaves out the bindings that it hides. Outside a zone it does nothing.
func (c Canvas) MarkTextInput() { c.mark(true, false) }

// MarkSecret declares that what is typed or pasted while the enclosing zone has the focus must
// not be recorded, as for a password. Outside a zone it does nothing.
func (c Canvas) MarkSecret() { c.mark(false, true) }

func (c Canvas) mark(textInput, secret bool) {
	c.surface.marks++
	c.surface.Mark(c.node, textInput, secret)
}

func (c Canvas) zonePath(id string) string {
	if id == "" {
		panic("tui: a zone has an empty ID; does a widget lack its ID field?")
	}
	return stage.Path(c.env.scope, id)
}

// enter adds n to the tree with the canvas's rectangle, and returns a canvas below it.
func (c Canvas) enter(n stage.Node) Canvas {
	n.Scope, n.Keys, n.Parent, n.Rect, n.Visible = c.env.scope, c.env.keys, c.node, c.rect, c.clip
	c.node = c.surface.Add(n)
	return c
}
