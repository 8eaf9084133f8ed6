package tui

import (
	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/stage"
)

// An App is a model of type M, by value or by pointer. It may also be a [Subscriber].
type App[M any] interface {
	// Init returns the first model and command. A [Resize] follows it.
	Init(ctx Ctx) (M, Cmd)
	// Update returns the model after msg, and what to do next. A nil Cmd does nothing.
	Update(ctx Ctx, msg Msg) (M, Cmd)
	// View describes the screen. It must give the same result each time it is called
	// on the same model.
	View() Node
}

// Ctx is an app's view of its surroundings. It is valid until Init or Update returns.
// testkit.TestRuntimeCtx is a Ctx for testing a component without an app.
type Ctx interface {
	// Clock is the only source of time that a test can control.
	Clock() clock.Clock
	// Size returns the size of the screen in cells, or of its zone for a child app.
	Size() (width, height int)
	// Capabilities returns what is known of the terminal.
	Capabilities() Capabilities
	// Layout returns the zones as they were last drawn.
	Layout() Layout

	state() *ctxState
}

type ctxState struct {
	stage *stage.Stage
	caps  *Capabilities
	scope string
	size  *Resize     // nil for the screen's
	turn  *stage.Turn // where Route notes its widgets; nil inside a widget
	upTo  int         // Route stops before this link of the delivery's chain
}

func (c *ctxState) Clock() clock.Clock         { return c.stage.Clock }
func (c *ctxState) Capabilities() Capabilities { return *c.caps }
func (c *ctxState) state() *ctxState           { return c }

func (c *ctxState) Layout() Layout {
	l := Layout{drawn: c.stage.Layout, focus: c.stage.Focus, scope: c.scope}
	if c.stage.Typed != nil {
		l.typed = new(c.stage.Typed)
	}
	return l
}

func (c *ctxState) Size() (width, height int) {
	if c.size != nil {
		return c.size.Width, c.size.Height
	}
	return c.stage.Width, c.stage.Height
}
