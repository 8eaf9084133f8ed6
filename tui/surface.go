package tui

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
)

// A surface is the reused memory that a view is drawn into.
type surface struct {
	stage.Drawing
	table *grid.Table
	caps  Capabilities
	env   env // of the root

	images imageCache
	views  map[model]Node // of the child apps, in this frame
	slots  []slot         // of the stacks that are being measured or drawn, innermost last
	drafts int            // see Space.drafts
}

// env is what a subtree inherits and seldom changes.
type env struct {
	surface *surface
	theme   *Theme
	base    grid.Pen // of the nearest Themed, for popups
	scope   string
}

// paint draws a view. The result is overwritten by the next call.
func (s *surface) paint(view Node, size Resize, caps Capabilities) *stage.Drawing {
	s.caps, s.env = caps, env{surface: s, theme: themeFor(caps)}
	clear(s.views)

	// Whether the view is inline decides its height, and any node in it can say so.
	root, _ := view.(RootNode)
	inline := s.Modes.Inline || root.modes.Inline
	s.paintAs(view, size, inline)
	if s.Modes.Inline != inline {
		s.paintAs(view, size, s.Modes.Inline)
	}
	s.clearLastRow(size.Height)
	s.images.endFrame()
	return &s.Drawing
}

func (s *surface) paintAs(view Node, size Resize, inline bool) {
	fresh := s.table == nil || s.table.Crowded()
	if fresh {
		s.table = grid.NewTable()
	}
	s.slots = s.slots[:0]
	if inline {
		size.Height = Space{Width: size.Width, Height: size.Height, env: &s.env, shortcuts: shortcuts{heightOnly: true}}.Measure(view).Height
	}
	s.Reset(size.Width, size.Height)
	clear(s.Widgets)
	s.Widgets = s.Widgets[:0]

	c := s.canvas(&s.env)
	c.Draw(c.Bounds(), view)
	firstPopup := len(s.Tree)
	for i := 0; i < len(s.Popups); i++ { // a popup may open another
		p := s.Popups[i]
		p.Draw(p.Node, p.Anchor)
	}
	s.Tree.Block(firstPopup)

	if !s.Modes.MouseSet && !s.Modes.Inline && slices.ContainsFunc(s.Tree, wantsMouse) {
		s.Modes.Mouse = uint8(MouseClicks)
	}
	s.Screen.Cursor, s.Screen.Title, s.Screen.Refs = s.Cursor(), s.Modes.Title, s.table.Refs
	if fresh {
		s.table.MarkLive()
	}
}

func wantsMouse(n stage.Node) bool { return n.ID != "" && !n.Child && !n.Passive }

// canvas returns the whole screen.
func (s *surface) canvas(e *env) Canvas {
	whole := Rect{Width: s.Screen.Width, Height: s.Screen.Height}
	return Canvas{surface: s, env: e, rect: whole, clip: whole, node: -1}
}
