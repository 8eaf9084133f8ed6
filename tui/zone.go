package tui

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
	z.click = msg
	return z
}

// Measure implements [Node].
func (z ZoneNode) Measure(space Space) Size { return space.Measure(z.child) }

// Draw implements [Node].
func (z ZoneNode) Draw(c Canvas) {
	c = c.enter(treeNode{id: c.zonePath(z.id), focusable: z.focusable, focused: z.focused, click: z.click})
	c.Draw(c.Bounds(), z.child)
}

// Zone registers the canvas's rectangle as a zone, and returns the canvas for drawing inside it.
func (c Canvas) Zone(id string) Canvas { return c.enter(treeNode{id: c.zonePath(id)}) }

// PassiveZone is [Canvas.Zone] for a widget that takes no input, and only needs to know where it
// is drawn. It does not turn the mouse on.
func (c Canvas) PassiveZone(id string) Canvas {
	return c.enter(treeNode{id: c.zonePath(id), passive: true})
}

// FocusZone is [Canvas.Zone] for a zone in the tab order. See [ZoneNode.Focusable].
func (c Canvas) FocusZone(id string, focused bool) Canvas {
	return c.enter(treeNode{id: c.zonePath(id), focusable: true, focused: focused})
}

// ContainerZone is [Canvas.FocusZone] for a container, such as a scroll view. The zone is in the
// tab order only if no zone that is drawn inside it is.
func (c Canvas) ContainerZone(id string, focused bool) Canvas {
	return c.enter(treeNode{id: c.zonePath(id), focusable: true, focused: focused, container: true})
}

// MarkTextInput declares that the enclosing zone consumes typed characters and pastes, so that
// help leaves out the bindings that it hides. Outside a zone it does nothing.
func (c Canvas) MarkTextInput() {
	if zone := c.surface.tree.zoneAround(c.node); zone >= 0 {
		c.surface.tree[zone].textInput = true
	}
}

// MarkSecret declares that what is typed or pasted while the enclosing zone has the focus must
// not be recorded, as for a password. Outside a zone it does nothing.
func (c Canvas) MarkSecret() {
	if zone := c.surface.tree.zoneAround(c.node); zone >= 0 {
		c.surface.tree[zone].secret = true
	}
}

func (c Canvas) zonePath(id string) string {
	if id == "" {
		panic("tui: a zone has an empty ID; does a widget lack its ID field?")
	}
	return Path(c.env.scope, id)
}

// enter adds n to the tree with the canvas's rectangle, and returns a canvas below it.
func (c Canvas) enter(n treeNode) Canvas {
	n.scope, n.parent, n.rect, n.visible = c.env.scope, c.node, c.rect, c.clip
	for t, i := c.surface.tree, c.node; n.focusable && i >= 0; i = t[i].parent {
		if t[i].container {
			t[i].focusable, t[i].focused = false, false
		}
	}
	c.node = len(c.surface.tree)
	c.surface.tree = append(c.surface.tree, n)
	return c
}
