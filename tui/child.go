package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/stage"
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
}

// model is an App with its type hidden.
type model interface {
	update(ctx Ctx, msg Msg) (model, Cmd)
	view() Node
	subscriptions() []Sub
}

type typedModel[M App[M]] struct{ value M }

// update leaves m as it is, so that copies of a Child keep the model that they had.
func (m *typedModel[M]) update(ctx Ctx, msg Msg) (model, Cmd) {
	value, cmd := m.value.Update(ctx, msg)
	return &typedModel[M]{value}, cmd
}

func (m *typedModel[M]) view() Node { return m.value.View() }

func (m *typedModel[M]) subscriptions() []Sub {
	if s, ok := any(m.value).(Subscriber); ok {
		return s.Subscriptions()
	}
	return nil
}

// show returns the child's view and what that inherits. It calls View once a frame, however often
// the child is measured.
func (c *Child) show(outer *env) (Node, *env) {
	if outer == nil {
		return c.app.view(), nil
	}
	inner := *outer
	inner.scope = c.scope
	view, ok := outer.surface.views[c.app]
	if !ok {
		view = c.app.view()
		outer.surface.views[c.app] = view
	}
	return view, &inner
}

// Start runs app's Init as the child with the given ID, and returns the command for Update
// to return. Work left by an earlier child with that ID is cancelled, so switching screens
// is starting another app under the same ID. It panics if id is empty or has a slash, or if
// app has a Subscriptions method that its type cannot reach.
func Start[M App[M]](ctx Ctx, id string, app M) (Child, Cmd) {
	if id == "" || strings.Contains(id, "/") {
		panic(fmt.Sprintf("tui: the ID of a child app must be a name without a slash, not %q", id))
	}
	stage.MustReach[Subscriber](app, "Subscriptions")
	c := Child{id: id, scope: stage.Path(ctx.state().scope, id)}
	c.size.Width, c.size.Height = ctx.Size()
	value, cmd := app.Init(c.beginTurn(ctx, stage.Turn{Started: true}))
	c.app = &typedModel[M]{value}
	return c, ScopeCmd{Scope: c.scope, Cmd: cmd, Restart: true}
}

// beginTurn tells the engine that the child is about to run, and returns the context for that.
func (c *Child) beginTurn(parent Ctx, turn stage.Turn) Ctx {
	ctx := *parent.state()
	if ctx.turn != nil {
		ctx.turn.Children = append(ctx.turn.Children, c)
	}
	turn.Scope = c.scope
	ctx.stage.Turns = append(ctx.stage.Turns, &turn)
	ctx.scope, ctx.size, ctx.turn = c.scope, new(c.size), &turn
	return &ctx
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

// Focusable returns the child as a stop of its own in the tab order. Use it for an app that handles
// keys without focusable widgets and shares the screen with something that has them. While it has the
// focus, its bindings are active and it gets the keys. A child that is alone in a modal gets them
// without this.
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
	space.declare(registers)
	view, env := c.show(space.env)
	space.env = env
	return space.Measure(view)
}

// Draw implements [Node].
func (c Child) Draw(canvas Canvas) {
	if c.app == nil {
		return
	}
	canvas = canvas.enter(stage.Node{ID: c.scope, Focusable: c.focusable, Focused: c.focused, Child: true})
	view, env := c.show(canvas.env)
	canvas.env = env
	canvas.Draw(canvas.Bounds(), view)
}

// Subscriptions implements [Subscriber] with the app's own, in the child's scope.
func (c Child) Subscriptions() []Sub {
	if c.app == nil {
		return nil
	}
	subs := slices.Clone(c.app.subscriptions())
	for i := range subs {
		subs[i].Scope = cmp.Or(subs[i].Scope, c.scope)
	}
	return subs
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
		if _, ok := stage.Relative(c.scope, m.Scope); ok {
			return c.Send(ctx, m), true
		}
	case Layout:
		return c.handleLayout(ctx, m), false
	case Focus:
		c.focused = m.ID == c.id
		m.ID, _ = stage.Relative(c.id, m.ID)
		return c.Send(ctx, m), false
	case Mouse:
		m.Zone, _ = stage.Relative(c.id, m.Zone)
		return c.Send(ctx, m), false
	case Key, Action, Paste, Capabilities, WindowFocus:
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
	cmd, isCmd := checkMsg("Child.Send", msg).(Cmd)
	if !isCmd {
		c.app, cmd = c.app.update(c.beginTurn(ctx, stage.Turn{}), msg)
	}
	if cmd == nil {
		return nil
	}
	return ScopeCmd{Scope: c.scope, Cmd: cmd}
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
func Emit(msg Msg) Cmd { return EmitCmd{checkMsg("Emit", msg)} }

func (ScopeCmd) isCmd() {}
func (EmitCmd) isCmd()  {}
