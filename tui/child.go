package tui

import (
	"fmt"
	"strings"
)

// A Child is a whole app inside another, whatever its type. It is a [Widget]: give it a
// place in the view and a name in the Route call.
//
// A child lives in a scope named by its ID. The scope prefixes its zones, keys of work and
// subscriptions, and brings its messages and errors back to it, so two copies of one app
// never collide. It also receives Layout, Focus, Capabilities, WindowFocus, a Resize for
// its own zone, mouse events over it, and keys while the focus is inside it or nowhere.
//
// The zero Child draws nothing and handles nothing.
type Child struct {
	id, scope string
	app       model

	size               Resize
	sized              bool
	focusable, focused bool

	widgetSubs     []Sub // of the widgets that the app last routed to
	hasSubscribers bool
}

// model is an App with its type hidden.
type model interface {
	clone() model
	update(ctx Ctx, msg Msg) Cmd // in place
	view() Node
	subscriptions() []Sub
}

type typedModel[M App[M]] struct {
	value      M
	subscribes bool
}

func (m *typedModel[M]) clone() model { return new(*m) }

func (m *typedModel[M]) update(ctx Ctx, msg Msg) (cmd Cmd) {
	m.value, cmd = m.value.Update(ctx, msg)
	return cmd
}

func (m *typedModel[M]) view() Node { return m.value.View() }

func (m *typedModel[M]) subscriptions() []Sub {
	if !m.subscribes {
		return nil
	}
	if s, ok := any(&m.value).(Subscriber); ok { // spares a copy of a value model
		return s.Subscriptions()
	}
	return any(m.value).(Subscriber).Subscriptions()
}

// Start runs app's Init as the child with the given ID, and returns the command for Update
// to return. Work left by an earlier child with that ID is cancelled, so switching screens
// is starting another app under the same ID. It panics if id is empty or has a slash, or if
// app has a Subscriptions method that its type cannot reach.
func Start[M App[M]](ctx Ctx, id string, app M) (Child, Cmd) {
	if id == "" || strings.Contains(id, "/") {
		panic(fmt.Sprintf("tui: the ID of a child app must be a name without a slash, not %q", id))
	}
	parent := ctx.state()
	c := Child{id: id, scope: Path(parent.scope, id)}
	c.size.Width, c.size.Height = ctx.Size()
	cmd := initChild(&c, parent, app)
	parent.stage.layoutDue = true
	parent.stage.focus.restart(c.scope)
	parent.routed.noteChild(&c)
	return c, ScopeCmd{Scope: c.scope, Cmd: cmd, Restart: true}
}

func initChild[M App[M]](c *Child, parent *ctxState, app M) Cmd {
	_, subscribes := any(app).(Subscriber)
	if _, byPointer := any(&app).(Subscriber); byPointer && !subscribes {
		panic(fmt.Sprintf("tui: %T is used by value, so its Subscriptions method must not have a pointer receiver", app))
	}
	value, cmd := app.Init(new(c.ctx(parent)))
	c.app = &typedModel[M]{value, subscribes}
	return cmd
}

// ChildModel returns the model of a child, if it is an M.
func ChildModel[M App[M]](c Child) (M, bool) {
	m, ok := c.app.(*typedModel[M])
	if !ok {
		var zero M
		return zero, false
	}
	return m.value, true
}

// Focusable returns the child as a stop of its own in the tab order. Use it for an app that
// handles keys without focusable widgets and shares the screen with something that has them.
// While it has the focus, its bindings are active and it gets the keys.
func (c Child) Focusable() Child {
	c.focusable = true
	return c
}

// Focused reports whether a Focusable child has the focus.
func (c Child) Focused() bool { return c.focused }

// ZoneID implements [Widget].
func (c Child) ZoneID() string { return c.id }

// Measure implements [Node].
func (c Child) Measure(space Space) Size {
	if c.app == nil {
		return Size{}
	}
	return space.Measure(c.app.view())
}

// Draw implements [Node].
func (c Child) Draw(canvas Canvas) {
	if c.app == nil {
		return
	}
	canvas = canvas.enter(treeNode{id: c.scope, focusable: c.focusable, focused: c.focused, child: true})
	env := *canvas.env
	env.scope = c.scope
	canvas.env = &env
	canvas.Draw(canvas.Bounds(), c.app.view())
}

// Subscriptions implements [Subscriber].
func (c Child) Subscriptions() []Sub {
	if c.app == nil {
		return nil
	}
	own := c.app.subscriptions()
	if c.scope == "" && len(c.widgetSubs) == 0 {
		return own
	}
	return mergeSubs(c.scope, own, c.widgetSubs)
}

// Handle implements [Widget].
func (c *Child) Handle(ctx Ctx, msg Msg) (Cmd, bool) {
	if c.app == nil {
		return nil, false
	}
	switch m := msg.(type) {
	case Scoped:
		if m.Scope == c.scope {
			return c.Send(ctx, m.Msg), true
		}
		if _, ok := relative(c.scope, m.Scope); ok {
			return c.Send(ctx, m), true
		}
	case Layout:
		return c.handleLayout(ctx, m), false
	case Focus:
		c.focused = m.ID == c.id
		m.ID, _ = relative(c.id, m.ID)
		return c.Send(ctx, m), false
	case Mouse:
		m.Zone, _ = relative(c.id, m.Zone)
		return c.Send(ctx, m), false
	case Key, Paste, Capabilities, WindowFocus:
		return c.Send(ctx, msg), false
	}
	return nil, false
}

func (c *Child) handleLayout(ctx Ctx, layout Layout) Cmd {
	var resized Cmd
	size := c.size
	if zone, ok := layout.Zone(c.id); ok {
		size = Resize{zone.Rect.Width, zone.Rect.Height}
	}
	if !c.sized || size != c.size {
		c.size, c.sized = size, true
		resized = c.Send(ctx, size)
	}
	layout.scope = c.scope
	return Batch(resized, c.Send(ctx, layout))
}

// Send has the child handle msg now, and returns the command for Update to return.
func (c *Child) Send(ctx Ctx, msg Msg) Cmd {
	if c.app == nil {
		return nil
	}
	parent := ctx.state()
	parent.routed.noteChild(c)
	c.app = c.app.clone() // copies of c keep the model that they had
	cmd := c.update(&turn{ctx: c.ctx(parent)}, msg)
	if cmd == nil {
		return nil
	}
	return ScopeCmd{Scope: c.scope, Cmd: cmd}
}

// A turn is the context of an Update, and the record that it keeps, in one allocation.
type turn struct {
	ctx    ctxState
	routed routedWidgets
}

// update changes the child's model in place.
func (c *Child) update(t *turn, msg Msg) Cmd {
	routed := &t.routed
	*routed, t.ctx.routed = routedWidgets{}, routed
	cmd := c.app.update(&t.ctx, msg)
	if _, isLayout := msg.(Layout); routed.called || isLayout {
		c.widgetSubs, c.hasSubscribers = routed.subs(c.scope), len(routed.subscribers) > 0
	} else if c.hasSubscribers {
		// Update returned before Route, and may have changed what its widgets subscribe
		// to. A Layout message gives it another turn.
		t.ctx.stage.layoutDue = true
	}
	if len(routed.children) > 0 {
		c.widgetSubs = routed.withChildren(c.widgetSubs, c.scope)
	}
	return cmd
}

func (c *Child) ctx(parent *ctxState) ctxState {
	ctx := ctxState{stage: parent.stage, scope: c.scope, chainTo: parent.chainTo}
	if c.scope != "" {
		ctx.size = new(c.size)
	}
	return ctx
}

// Scoped is a message on its way to a child app. [Route] delivers it.
type Scoped struct {
	Scope string // the child's path
	Msg   Msg
}

// ScopeCmd is a child app's command.
type ScopeCmd struct {
	Scope   string // the child's path
	Cmd     Cmd
	Restart bool // first end all that is left in the scope
}

// EmitCmd is the Cmd that [Emit] returns.
type EmitCmd struct{ Msg Msg }

// Emit sends msg from a child app to its parent's Update. From the root app it is a Send.
func Emit(msg Msg) Cmd { return EmitCmd{msg} }

func (ScopeCmd) isCmd() {}
func (EmitCmd) isCmd()  {}
