package tui

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// A surface is the reused memory that a view is drawn into.
type surface struct {
	screen grid.Screen
	table  *grid.Table
	caps   Capabilities
	env    env // of the root

	images   imageCache
	tree     tree
	cursors  []placedCursor
	slots    []slot // of the stacks that are being measured or drawn, innermost last
	drafts   int    // see Space.drafts
	popups   []popup
	modes    Modes
	mouseSet bool

	watchSubs bool   // Route has been given a Subscriber
	subSum    uint64 // see noteSubs

	lostCursor grid.Cursor // one that was asked for outside both its canvas and the screen
}

// env is what a subtree inherits and seldom changes.
type env struct {
	surface *surface
	theme   *Theme
	base    grid.Pen // of the nearest Themed, for popups
	scope   string
}

type placedCursor struct {
	grid.Cursor
	node int
}

// configure must come before the first drawing.
func (s *surface) configure(caps Capabilities) {
	s.caps, s.env = caps, env{surface: s, theme: themeFor(caps)}
}

func (s *surface) draw(view Node, size Resize) {
	// Whether the view is inline decides its height, and any node in it can say so.
	wasInline := s.modes.Inline
	s.drawAs(view, size, wasInline)
	if s.modes.Inline != wasInline {
		s.drawAs(view, size, s.modes.Inline)
	}
	if s.table.HasImages() {
		s.clearLastRow(size.Height)
	}
	if len(s.images.order) > 0 {
		s.images.endFrame()
	}
}

func (s *surface) drawAs(view Node, size Resize, inline bool) {
	fresh := s.table == nil || s.table.Crowded()
	if fresh {
		s.table = grid.NewTable()
	}
	s.slots = s.slots[:0]
	if inline {
		size.Height = Space{Width: size.Width, Height: size.Height, env: &s.env, shortcuts: shortcuts{heightOnly: true}}.Measure(view).Height
	}
	s.reset(size)

	whole := Rect{Width: size.Width, Height: size.Height}
	Canvas{surface: s, env: &s.env, rect: whole, clip: whole, node: -1}.Draw(whole, view)
	firstPopup := len(s.tree)
	for i := 0; i < len(s.popups); i++ { // a popup may open another
		s.popups[i].draw(whole)
	}
	s.tree.block(firstPopup)

	s.placeCursor()
	if !s.mouseSet && !s.modes.Inline && slices.ContainsFunc(s.tree, func(n treeNode) bool { return n.id != "" && !n.child && !n.passive }) {
		s.modes.Mouse = MouseClicks
	}
	s.screen.Title, s.screen.Refs = s.modes.Title, s.table.Refs
	if fresh {
		s.table.MarkLive()
	}
}

func (s *surface) reset(size Resize) {
	if s.screen.Width != size.Width || s.screen.Height != size.Height {
		s.screen = grid.Screen{
			Width: size.Width, Height: size.Height,
			Rows: grid.NewRows(size.Width, size.Height), Untouched: slices.Repeat([]bool{true}, size.Height),
		}
	}
	for y, untouched := range s.screen.Untouched {
		if !untouched {
			clear(s.screen.Rows[y])
			s.screen.Untouched[y] = true
		}
	}
	clear(s.tree)
	clear(s.popups)
	s.tree, s.popups, s.cursors = s.tree[:0], s.popups[:0], s.cursors[:0]
	s.modes, s.mouseSet, s.lostCursor, s.subSum = Modes{}, false, grid.Cursor{}, 0
}

// row returns a row of the screen to draw on.
func (s *surface) row(y int) []grid.Cell {
	s.screen.Untouched[y] = false
	return s.screen.Rows[y]
}

// rows returns the rows of the screen that area covers, to draw on.
func (s *surface) rows(area Rect) [][]grid.Cell {
	clear(s.screen.Untouched[area.Row:area.Bottom()])
	return s.screen.Rows[area.Row:area.Bottom()]
}

// placeCursor takes the last cursor that no modal blocks.
func (s *surface) placeCursor() {
	s.screen.Cursor = grid.Cursor{}
	for _, c := range slices.Backward(s.cursors) {
		if c.node >= 0 && !s.tree[c.node].blocked || c.node < 0 && s.tree.topModal() < 0 {
			s.screen.Cursor = c.Cursor
			return
		}
	}
}

// cover forgets the cursors under an opaque layer.
func (s *surface) cover(area Rect) {
	s.cursors = slices.DeleteFunc(s.cursors, func(c placedCursor) bool { return area.Contains(c.Col, c.Row) })
}
