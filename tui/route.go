package tui

import (
	"fmt"

	"github.com/flipbook/flipbook/internal/stage"
)

// A Widget is a Node with state. The state, focus included, lives in the model and changes
// only in Handle, which has a pointer receiver. Draw registers a zone under the widget's ID.
// It may also be a [Subscriber].
type Widget interface {
	Node
	// ZoneID returns the ID, which is unique within the widget's scope.
	ZoneID() string
	// Handle reacts to msg and says whether it consumed it. Keys and pastes come only while
	// the focus is in the widget's zone, and mouse events only from there. Every other
	// message is offered to every widget. A widget made of others calls Route on them.
	Handle(ctx Ctx, msg Msg) (cmd Cmd, consumed bool)
}

// Route offers msg to the widgets that it concerns. It returns their command, and msg if it
// is left for the app, or nil if it was consumed. Call it first in Update, with every widget.
//
// A key or paste goes to the focused widget and then up its ancestors, to their bindings and
// widgets. A mouse event does the same from the zone under the pointer. A modal ends the
// chain. [Layout] and [Focus] reach every widget and the app. Route panics if two widgets
// have the same ID.
func Route(ctx Ctx, msg Msg, widgets ...Widget) (Msg, Cmd) {
	inner := *ctx.state()
	if turn := inner.turn; turn != nil {
		turn.Routed, inner.turn = true, nil
		for _, w := range widgets {
			turn.Widgets = append(turn.Widgets, w)
		}
	}
	switch msg.(type) {
	case nil:
		return nil, nil
	case Key, Action, Paste, Mouse:
		if inner.stage.Delivery != nil {
			return routeInput(inner, msg, widgets)
		}
		if key, ok := msg.(Mouse); !ok || key.Zone != "" {
			widgets = addressed(&inner, key.Zone, widgets)
		}
	case Resize, Layout, Focus:
		checkIDs(widgets)
		for _, w := range widgets {
			if id := w.ZoneID(); id != "" {
				inner.stage.Routed = append(inner.stage.Routed, stage.Path(inner.scope, id))
			}
		}
	}
	return offer(&inner, msg, widgets)
}

// offer hands msg to each widget until one consumes it.
func offer(ctx Ctx, msg Msg, widgets []Widget) (Msg, Cmd) {
	var cmds []Cmd
	for _, w := range widgets {
		cmd, consumed := w.Handle(ctx, msg)
		if cmd != nil {
			cmds = append(cmds, cmd)
		}
		if consumed && !isBroadcast(msg) {
			return nil, Batch(cmds...)
		}
	}
	return msg, Batch(cmds...)
}

func isBroadcast(msg Msg) bool {
	switch msg.(type) {
	case Layout, Focus, Resize, Capabilities, WindowFocus:
		return true
	}
	return false
}

// addressed narrows widgets to the one that holds a zone, or else the focus. It serves input
// that an app makes up; with no layout to go by, every widget is a candidate.
func addressed(ctx *ctxState, zone string, widgets []Widget) []Widget {
	t, path := ctx.stage.Layout.Tree, ctx.stage.Focus
	if zone != "" {
		path = stage.Path(ctx.scope, zone)
	}
	for _, node := range t.Chain(ctx.stage.Layout.Find(path)) {
		if w := owner(ctx.scope, t[node].ID, widgets); w != nil {
			return []Widget{w}
		}
	}
	if len(t) > 0 {
		return nil
	}
	return widgets
}

// owner returns the widget whose zone has a path, or nil.
func owner(scope, path string, widgets []Widget) Widget {
	if id, ok := stage.Relative(scope, path); ok && id != "" {
		for _, w := range widgets {
			if w.ZoneID() == id {
				return w
			}
		}
	}
	return nil
}

// shownChildren returns those of widgets that are child apps on the screen, which get the keys
// while the focus is nowhere.
func shownChildren(t stage.Tree, scope string, widgets []Widget) []Widget {
	byID := make(map[string]Widget, len(widgets))
	for _, w := range widgets {
		byID[w.ZoneID()] = w
	}
	var children []Widget
	for i := range t {
		if id, ok := stage.Relative(scope, t[i].ID); ok && t[i].Child && !t[i].Blocked && byID[id] != nil {
			children = append(children, byID[id])
		}
	}
	return children
}

// routeInput offers input to those of widgets that lie on its way, innermost first, as far as the
// binding that would take it.
func routeInput(ctx ctxState, msg Msg, widgets []Widget) (Msg, Cmd) {
	d := ctx.stage.Delivery
	if _, isMouse := msg.(Mouse); !isMouse && d.Unfocused && stage.Within(ctx.scope, d.Scope) {
		return offer(&ctx, msg, shownChildren(ctx.stage.Layout.Tree, ctx.scope, widgets))
	}
	var cmds []Cmd
	for link, path := range d.Chain[:min(ctx.upTo, len(d.Chain))] {
		// The first of our widgets has a turn wherever the binding is, since it may hold others.
		if d.Done || cmds != nil && link > d.Claimed {
			break
		}
		if w := owner(ctx.scope, path, widgets); w != nil {
			inside := ctx
			inside.upTo = link
			cmd, consumed := w.Handle(&inside, msg)
			cmds = append(cmds, cmd)
			if consumed && !d.Done {
				d.Done, d.Consumed = true, true
			}
		}
	}
	d.Done = d.Done || cmds != nil && d.Claimed < ctx.upTo
	if d.Done {
		msg = nil
	}
	return msg, Batch(cmds...)
}

func checkIDs(widgets []Widget) {
	seen := make(map[string]bool, len(widgets))
	for _, w := range widgets {
		id := w.ZoneID()
		if seen[id] && id != "" {
			panic(fmt.Sprintf("tui: two widgets passed to Route have the ID %q", id))
		}
		seen[id] = true
	}
}
