package tui

import "github.com/flipbook/flipbook/internal/grid"

// An Inspector watches a root app from outside its view, and can cover it. It is how package
// timetravel reaches the [Stage]: apps have no use for it, and its methods may change.
type Inspector interface {
	// Intercept returns the message to deliver in place of msg, or nil for none.
	Intercept(msg Msg) Msg
	// Handled is told of each message that was delivered, with its command.
	Handled(ctx Ctx, msg Msg, cmd Cmd)
	// Drawn is told of each drawing of the app, and returns what to show instead, or nil.
	Drawn(screen *grid.Screen) Node
}

// inspected is a root app that has an Inspector once its Init has returned.
type inspected interface{ Inspector() Inspector }

// inspection is a stage's inspector, and the surface on which that covers the app. The app is
// still drawn, so its layout and focus never notice.
type inspection struct {
	Inspector
	cover   surface
	covered bool
}

func (s *Stage) updateInspected(msg Msg) Cmd {
	delivered := s.inspection.Intercept(msg)
	if delivered == nil {
		s.stale = true
		return nil
	}
	if _, wasKey := msg.(Key); wasKey && s.inspection.covered {
		s.layoutDue = true // the model may be swapped for one that saw another layout
	}
	cmd := s.update(delivered)
	s.inspection.Handled(&s.ctx, delivered, cmd)
	return cmd
}

func (s *Stage) drawCover() {
	in := s.inspection
	view := in.Drawn(&s.surface.screen)
	if in.covered = view != nil; in.covered {
		in.cover.configure(s.surface.caps)
		in.cover.draw(Root(view).Title(s.surface.modes.Title), s.size)
	}
}

func (s *Stage) covered() bool { return s.inspection != nil && s.inspection.covered }

// Uncover ends the inspection, so that the last frame is the app's.
func (s *Stage) Uncover() { s.inspection = nil }
