package engine

import (
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// app is the root app with its type hidden.
type app interface {
	update(ctx tui.Ctx, msg tui.Msg) tui.Cmd
	view() tui.Node
	subscriptions() []tui.Sub
}

type typedApp[M tui.App[M]] struct {
	model      M
	subscribes bool
}

func (a *typedApp[M]) update(ctx tui.Ctx, msg tui.Msg) (cmd tui.Cmd) {
	a.model, cmd = a.model.Update(ctx, msg)
	return cmd
}

func (a *typedApp[M]) view() tui.Node { return a.model.View() }

func (a *typedApp[M]) subscriptions() []tui.Sub {
	if !a.subscribes {
		return nil
	}
	return any(a.model).(tui.Subscriber).Subscriptions()
}

// Start runs the app's Init and sends it the first Resize.
func Start[M tui.App[M]](e *Engine, app M) {
	stage.MustReach[tui.Subscriber](app, "Subscriptions")
	_, subscribes := any(app).(tui.Subscriber)
	// The Resize goes first, so that no message finds the app without a size.
	e.queue = append(e.queue, queued{msg: e.size()})
	model, cmd := app.Init(e.ctx)
	e.app, e.turn = &typedApp[M]{model, subscribes}, stage.Turn{}
	e.endTurns(false)
	if m, ok := any(model).(interface{ inspectedBy() Inspector }); ok {
		e.inspection = inspection{inspector: m.inspectedBy(), paintCover: tuiLink.NewPainter()}
	}
	e.start(cmd, "", nil)
	e.afterUpdate()
	e.settle()
}

// Model returns the app's model, if Init has returned and it is an M.
func Model[M tui.App[M]](e *Engine) (model M, ok bool) {
	if a, ok := e.app.(*typedApp[M]); ok {
		return a.model, true
	}
	return model, false
}

// RoutedSubs returns the subscriptions of the widgets that have been routed with [Engine.Ctx] by hand.
func (e *Engine) RoutedSubs() []tui.Sub {
	routed := e.turn.Widgets
	e.endTurns(false)
	e.turn.Widgets = routed // a later call of Route adds to them
	return e.listed()
}

// handle delivers msg, and returns what to do next.
func (e *Engine) handle(msg tui.Msg) tui.Cmd {
	switch msg.(type) {
	case tui.Key, tui.Action, tui.Paste, tui.Mouse:
		return e.dispatch(msg)
	case edgeScrollDue:
		return e.scrollAtEdge()
	case chordPaused:
		return e.dropChord()
	}
	return e.update(msg)
}

func (e *Engine) update(msg tui.Msg) tui.Cmd {
	e.stale = true
	cmd := e.app.update(e.ctx, msg)
	_, isLayout := msg.(tui.Layout)
	e.endTurns(isLayout)
	return cmd
}

// endTurns takes in what the apps have done with their widgets.
func (e *Engine) endTurns(isLayout bool) {
	e.roster.noteTurn(&e.turn, isLayout)
	for _, turn := range e.stage.Turns {
		if turn.Started {
			e.layoutDue = true // from which the child learns its size
			e.forgetFocusIn(turn.Scope)
		}
		e.roster.noteTurn(turn, isLayout)
	}
	for _, path := range e.stage.Routed {
		e.routed[path] = true
	}
	e.turn, e.stage.Turns, e.stage.Routed = stage.Turn{}, nil, e.stage.Routed[:0]
}
