package tui

import (
	"maps"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/grid"
)

// A Stage holds a root app with its drawn view, and delivers messages to it. It is the part
// of the message loop that packages runtime and testkit share with this one. Apps and tests
// have no use for it, and its methods may change.
type Stage struct {
	clock     clock.Clock
	size      Resize
	root      Child
	rootTurn  turn // serves every Update, since the root is never copied or entered twice
	ctx       ctxState
	surface   surface
	published *published
	focus     focusState
	dispatch  dispatch

	inspection *inspection // nil for most apps

	stale     bool // the model has changed since it was drawn
	layoutDue bool
}

// NewStage returns an empty stage.
func NewStage(clk clock.Clock, size Resize, caps Capabilities) *Stage {
	s := &Stage{clock: clk, published: publish(nil)}
	s.ctx = ctxState{stage: s, chainTo: wholeChain, routed: new(routedWidgets)}
	s.rootTurn.ctx = s.ctx
	s.dispatch.widgets = map[string]bool{}
	s.Configure(size)
	s.Configure(caps)
	return s
}

// Mount runs Init and makes app the stage's root.
func Mount[M App[M]](s *Stage, app M) Cmd {
	cmd := initChild(&s.root, &s.ctx, app)
	model, _ := ChildModel[M](s.root)
	if root, ok := any(model).(inspected); ok {
		s.inspection = &inspection{Inspector: root.Inspector()}
	}
	return cmd
}

// Root returns the root app, whose model the next Update overwrites.
func (s *Stage) Root() Child { return s.root }

// Ctx returns the context that the root app is in.
func (s *Stage) Ctx() Ctx { return &s.ctx }

// Subscriptions returns those of the root app and of the widgets routed with [Stage.Ctx].
func (s *Stage) Subscriptions() []Sub {
	if len(s.ctx.routed.subscribers) == 0 {
		return s.root.Subscriptions()
	}
	return mergeSubs("", s.root.Subscriptions(), s.ctx.routed.subs(""))
}

// Configure takes note of a Resize or Capabilities from the terminal, and returns the
// message with its values in range. It returns other messages as they are.
func (s *Stage) Configure(msg Msg) Msg {
	switch m := msg.(type) {
	case Resize:
		s.size, s.stale = Resize{min(max(m.Width, 0), grid.MaxSize), min(max(m.Height, 0), grid.MaxSize)}, true
		return s.size
	case Capabilities:
		if m.CellWidth <= 0 || m.CellHeight <= 0 {
			m.CellWidth, m.CellHeight = 10, 20
		}
		s.surface.configure(m)
		s.stale = true
		return m
	}
	return msg
}

// Update delivers msg and returns what to do next.
func (s *Stage) Update(msg Msg) Cmd {
	if s.inspection != nil {
		return s.updateInspected(msg)
	}
	return s.update(msg)
}

func (s *Stage) update(msg Msg) Cmd {
	d := &s.dispatch
	switch m := msg.(type) {
	case Key, Paste:
		s.beginKey(msg)
	case Mouse:
		msg = s.beginMouse(m)
	default:
		return s.updateRoot(msg)
	}
	var cmd Cmd
	if !d.done {
		cmd = s.updateRoot(msg)
	}
	if d.active {
		s.finish(msg)
	}
	d.active = false
	return Batch(cmd, d.cmd)
}

func (s *Stage) updateRoot(msg Msg) Cmd {
	s.stale = true
	return s.root.update(&s.rootTurn, msg)
}

// RequestFocus queues a change of the focus, made in the given scope, for [Stage.Due].
func (s *Stage) RequestFocus(scope string, cmd FocusCmd) {
	s.focus.requests = append(s.focus.requests, focusRequest{cmd, scope})
}

// FocusFor returns the Focus message that must come before m, or nil.
func (s *Stage) FocusFor(m Mouse) Msg {
	if m.Action != MousePress || s.covered() {
		return nil
	}
	return s.focus.pressed(s.surface.tree, m)
}

// Due draws the view if it is out of date, and returns the next Focus, Layout or Scoped
// Error that the result calls for. It returns nil when the layout has settled.
func (s *Stage) Due() Msg {
	if s.stale {
		subSum := s.surface.subSum
		s.surface.draw(s.root.app.view(), s.size)
		s.stale, s.layoutDue = false, s.layoutDue || s.surface.subSum != subSum
		if s.inspection != nil {
			s.drawCover()
		}
		if t := s.surface.tree; !t.sameLayout(s.published.tree) {
			s.published, s.layoutDue, s.focus.check = publish(t), true, true
			maps.DeleteFunc(s.dispatch.widgets, func(id string, _ bool) bool {
				_, drawn := s.published.index[id]
				return !drawn
			})
		}
	}
	if s.focus.check || len(s.focus.requests) > 0 {
		if msg := s.focus.due(s.surface.tree); msg != nil {
			return msg
		}
	}
	if s.layoutDue {
		s.layoutDue = false
		return s.ctx.Layout()
	}
	if s.focus.moved {
		return s.focus.ignored(s.surface.tree, s.dispatch.widgets)
	}
	return nil
}

// Stale reports whether [Stage.Due] has anything to do.
func (s *Stage) Stale() bool { return s.stale || s.layoutDue || len(s.focus.requests) > 0 }

// Invalidate makes [Stage.Due] draw the view again.
func (s *Stage) Invalidate() { s.stale = true }

// LostCursor returns where the view asked for the cursor, if that is outside both the canvas
// that asked and the screen.
func (s *Stage) LostCursor() (col, row int, lost bool) {
	c := s.surface.lostCursor
	return c.Col, c.Row, c.Visible && !s.surface.screen.Cursor.Visible
}

// Screen returns the view as it was last drawn, and the modes that it asks for. The
// next drawing overwrites the screen.
func (s *Stage) Screen() (*grid.Screen, Modes) {
	shown := &s.surface
	if s.covered() {
		shown = &s.inspection.cover
	}
	return &shown.screen, shown.modes
}

// Render draws a node on a screen of its own, as wide as the stage and as tall as the node needs.
func (s *Stage) Render(node Node) *grid.Screen {
	caps := s.surface.caps
	caps.Sixel = false // printed lines are text, which every terminal keeps in its scrollback
	own := surface{modes: Modes{Inline: true}}
	own.configure(caps)
	own.draw(Root(node).Inline(), Resize{s.size.Width, Unbounded})
	return &own.screen
}
