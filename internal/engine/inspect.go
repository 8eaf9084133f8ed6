package engine

import (
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// An Inspector watches a root app from outside its view, and can cover it.
type Inspector interface {
	// Intercept returns the message to deliver in place of msg, or nil for none.
	Intercept(msg tui.Msg) tui.Msg
	// Handled is told of each message that was delivered, with its command.
	Handled(ctx tui.Ctx, msg tui.Msg, cmd tui.Cmd)
	// Drawn is told of each drawing of the app, and returns what to show instead, or nil.
	Drawn(screen *grid.Screen) tui.Node
}

// Inspected gives an Inspector to a root app whose model embeds it when Init returns. It adds
// nothing to the model's exported methods.
type Inspected struct{ by Inspector }

// InspectedBy returns the value to embed.
func InspectedBy(in Inspector) Inspected { return Inspected{in} }

func (i Inspected) inspectedBy() Inspector { return i.by }

// inspection is an engine's inspector, and the drawing with which that covers the app. The app is
// still drawn, so its layout and focus never notice.
type inspection struct {
	inspector  Inspector // nil for most apps
	paintCover painter
	cover      *stage.Drawing // nil while the app shows
}

// inspect handles msg under the eyes of the inspector.
func (e *Engine) inspect(msg tui.Msg) tui.Cmd {
	e.stale = true
	if msg = e.inspector.Intercept(msg); msg == nil {
		return nil
	}
	cmd := e.handle(msg)
	e.inspector.Handled(e.ctx, msg, cmd)
	return cmd
}

func (e *Engine) drawCover() {
	if e.inspector == nil {
		return
	}
	e.cover = nil
	if view := e.inspector.Drawn(&e.drawing.Screen); view != nil {
		e.cover = e.paintCover(tui.Root(view).Title(e.drawing.Modes.Title), e.caps, stage.Order{Width: e.stage.Width, Height: e.stage.Height})
	}
}
