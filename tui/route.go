package tui

import "fmt"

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
	if inner.routed != nil {
		inner.routed.called = true
		for _, w := range widgets {
			if s, ok := w.(Subscriber); ok {
				inner.routed.subscribers = append(inner.routed.subscribers, s)
				inner.stage.surface.watchSubs = true
			}
		}
		inner.routed = nil
	}
	switch msg.(type) {
	case nil:
		return nil, nil
	case Key, Paste, Mouse:
		if d := &inner.stage.dispatch; d.active {
			return routeInput(inner, d, msg, widgets)
		}
		if key, ok := msg.(Mouse); !ok || key.Zone != "" {
			widgets = addressed(&inner, key.Zone, widgets)
		}
	case Resize, Layout, Focus:
		checkIDs(widgets)
		for _, w := range widgets {
			if id := w.ZoneID(); id != "" {
				inner.stage.dispatch.widgets[Path(inner.scope, id)] = true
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
	t, path := ctx.stage.surface.tree, ctx.stage.focus.current
	if zone != "" {
		path = Path(ctx.scope, zone)
	}
	for i := t.find(path); i >= 0; i = t[i].parent {
		if w := owner(ctx.scope, &t[i], widgets); w != nil {
			return []Widget{w}
		}
	}
	if len(t) > 0 {
		return nil
	}
	return widgets
}

// owner returns the widget whose zone n is, or nil.
func owner(scope string, n *treeNode, widgets []Widget) Widget {
	if id, ok := relative(scope, n.id); ok && id != "" {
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
func shownChildren(t tree, scope string, widgets []Widget) []Widget {
	byID := make(map[string]Widget, len(widgets))
	for _, w := range widgets {
		byID[w.ZoneID()] = w
	}
	var children []Widget
	for i := range t {
		if id, ok := relative(scope, t[i].id); ok && t[i].child && !t[i].blocked && byID[id] != nil {
			children = append(children, byID[id])
		}
	}
	return children
}

// routeInput moves input along the part of the dispatch chain that belongs to this call.
func routeInput(ctx ctxState, d *dispatch, msg Msg, widgets []Widget) (Msg, Cmd) {
	t := ctx.stage.surface.tree
	if _, isMouse := msg.(Mouse); !isMouse && d.unfocusedIn(t, ctx.scope) {
		return offer(&ctx, msg, shownChildren(t, ctx.scope, widgets))
	}
	var cmds []Cmd
	end, started := min(ctx.chainTo, len(d.chain)), false
	for link := d.next; link < end && !d.done; link++ {
		// The links below the first of our widgets are that widget's to route.
		if w := owner(ctx.scope, &t[d.chain[link]], widgets); w != nil {
			inside := ctx
			inside.chainTo = link
			cmd, consumed := w.Handle(&inside, msg)
			cmds = append(cmds, cmd)
			d.done, started = d.done || consumed, true
		}
		if started {
			ctx.stage.advance(msg, link+1)
		}
	}
	if started && ctx.chainTo == wholeChain {
		ctx.stage.finish(msg)
	}
	if d.done {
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
