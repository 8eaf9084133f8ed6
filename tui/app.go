package tui

import (
	"strings"

	"github.com/flipbook/flipbook/clock"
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
	stage   *Stage
	scope   string
	size    *Resize        // nil for the screen's
	routed  *routedWidgets // where Route registers widgets; nil inside a widget
	chainTo int            // Route stops before this link of the dispatch chain
}

func (c *ctxState) Clock() clock.Clock         { return c.stage.clock }
func (c *ctxState) Capabilities() Capabilities { return c.stage.surface.caps }
func (c *ctxState) Layout() Layout             { return Layout{c.stage.published, c.stage.focus.current, c.scope} }
func (c *ctxState) state() *ctxState           { return c }

func (c *ctxState) Size() (width, height int) {
	if c.size != nil {
		return c.size.Width, c.size.Height
	}
	return c.stage.size.Width, c.stage.size.Height
}

// Path returns the full name of a zone, key of work or child in a scope: the two joined
// by a slash. The root app's scope is "".
func Path(scope, name string) string {
	if scope == "" {
		return name
	}
	return scope + "/" + name
}

// relative undoes Path, if path is inside scope.
func relative(scope, path string) (name string, ok bool) {
	if scope == "" {
		return path, true
	}
	if len(path) > len(scope) && path[len(scope)] == '/' && strings.HasPrefix(path, scope) {
		return path[len(scope)+1:], true
	}
	return "", false
}

// inScope reports whether path is scope or lies inside it.
func inScope(path, scope string) bool {
	_, inside := relative(scope, path)
	return inside || path == scope
}
