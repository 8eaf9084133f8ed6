package testkit

import (
	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/tui"
)

// A TestRuntimeCtx is a tui.Ctx for calling a component's methods directly, without an app. Nothing
// is drawn, so its Layout is empty and tui.Route offers input to each widget in turn.
type TestRuntimeCtx struct {
	tui.Ctx
	engine *engine.Engine
	clock  *clock.ManualClock
}

// NewRuntimeCtx returns a Ctx of the given size on a ManualClock.
func NewRuntimeCtx(width, height int, options ...Option) *TestRuntimeCtx {
	c := newDriver(options)
	c.guard.T().Helper()
	c.guard.Do(func() { checkSize(width, height) })
	clk := c.newClock()
	e := engine.New(engine.Config{Clock: clk, Size: tui.Resize{Width: width, Height: height}, Capabilities: c.caps})
	return &TestRuntimeCtx{e.Ctx(), e, clk}
}

// ManualClock returns the clock, for moving it.
func (c *TestRuntimeCtx) ManualClock() *clock.ManualClock { return c.clock }

// Subs returns the current subscriptions of the widgets and child apps that tui.Route has
// registered with c.
func (c *TestRuntimeCtx) Subs() []tui.Sub { return c.engine.RoutedSubs() }

// widgetPointer is satisfied by a pointer to a widget's struct.
type widgetPointer[W any] interface {
	*W
	tui.Widget
}

// A WidgetHost is the app that [NewWidget] runs.
type WidgetHost[W any, P widgetPointer[W]] struct {
	Widget W
	// Events is the messages that reached the app, such as widget.Pressed, without those that come
	// from the terminal or the layout.
	Events []tui.Msg
}

// NewWidget runs a lone widget as a whole screen. It has the focus if it can take it.
func NewWidget[W any, P widgetPointer[W]](widget W, width, height int, options ...Option) *TestDriver[WidgetHost[W, P]] {
	testOf(options).Helper()
	return New(WidgetHost[W, P]{Widget: widget}, width, height, options...)
}

// Init implements tui.App.
func (h WidgetHost[W, P]) Init(tui.Ctx) (WidgetHost[W, P], tui.Cmd) { return h, nil }

// Update implements tui.App.
func (h WidgetHost[W, P]) Update(ctx tui.Ctx, msg tui.Msg) (WidgetHost[W, P], tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, P(&h.Widget))
	switch msg.(type) {
	case nil, tui.Key, tui.Action, tui.Mouse, tui.Paste, tui.Resize, tui.WindowFocus, tui.Capabilities, tui.Layout, tui.Focus:
	default:
		h.Events = append(h.Events, msg)
	}
	return h, cmd
}

// View implements tui.App.
func (h WidgetHost[W, P]) View() tui.Node { return P(&h.Widget) }

// Render draws a node on a screen of the given size, with no app.
func Render(node tui.Node, width, height int, options ...Option) tui.Frame {
	testOf(options).Helper()
	return New(still{node}, width, height, options...).Frame()
}

type still struct{ node tui.Node }

func (s still) Init(tui.Ctx) (still, tui.Cmd)            { return s, nil }
func (s still) Update(tui.Ctx, tui.Msg) (still, tui.Cmd) { return s, nil }
func (s still) View() tui.Node                           { return s.node }
