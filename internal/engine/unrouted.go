package engine

import (
	"fmt"

	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// A suspect is a zone that may belong to a widget which the app has left out of Route. Unreported,
// a forgotten dialog would trap the user, and a forgotten spinner stand still, with no word of why.
type suspect struct {
	path       string
	focus      bool // it has been sent the focus, and is cleared by taking it
	unattended bool // it needs messages before it has the focus
}

// suspectNewWidgets notes the widgets that the drawing has and the old layout had not.
func (e *Engine) suspectNewWidgets(old *stage.Layout) {
	for _, w := range e.drawing.Widgets {
		if path := stage.Path(w.Scope, w.ZoneID()); old.Find(path) < 0 {
			_, unattended := w.Widget.(stage.Unattended)
			e.suspects = append(e.suspects, suspect{path: path, unattended: unattended})
		}
	}
}

// reportUnrouted sends an Error for a suspect that Route has not been given, once the layout has
// settled, and reports whether there was one.
func (e *Engine) reportUnrouted() bool {
	suspects := e.suspects
	e.suspects = nil
	for _, s := range suspects {
		i := e.stage.Layout.Find(s.path)
		if i < 0 || e.routed[s.path] {
			continue
		}
		switch n := &e.drawing.Tree[i]; {
		case s.focus && s.path == e.stage.Focus && !n.Focused:
			e.report("", fmt.Errorf("tui: the zone %q did not take the focus: %w", s.path, tui.ErrNotRouted))
			return true
		case !s.focus && (!n.Focusable || s.unattended):
			e.report("", fmt.Errorf("tui: the widget %q is drawn but gets no messages: %w", s.path, tui.ErrNotRouted))
			return true
		}
	}
	return false
}
