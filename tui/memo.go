package tui

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
)

// Memo is for a subtree that is costly to build. It calls build and draws the result, and then reuses
// that drawing, with its zones, bindings, images and cursor, until one of these changes: the key, the
// room, the inherited style, the theme, or the focus inside it.
//
// So the key must cover all else that the subtree shows or sends, the state of its widgets included.
// Package testkit/explore reports one that does not. Memos with different functions may share a key.
//
// The subtree is drawn 128 cells beyond what is in sight, and again if it is scrolled further than
// that. A Memo that is left out of a frame is forgotten.
func Memo[K comparable](key K, build func() Node) Node { return &memoNode{key, build} }

type memoNode struct {
	key   any
	build func() Node
}

// A memo is what is kept of a Memo.
type memo struct {
	node  Node
	built int // the frame in which node was, or 0 before that
	sizes []measuring
	texts map[*paragraph]struct{} // in node, which it will want again if it is scrolled or resized
	inner map[*memo]struct{}      // the Memos inside, which are kept for as long as this is

	record     *stage.Record // nil until it is drawn
	unrecorded bool          // it has been drawn without a record, so its zones are not known
	window     Rect          // the part of the canvas that the record has the cells of
	drawn      surroundings
	focus      string // where that was, when the memo was last in a frame

	used, shown int // the last frames that it was in, and in sight
}

// surroundings is what a record depends on, beside the key and the focus.
type surroundings struct {
	width, height int
	pen, base     grid.Pen
	scope         string
	keys          *stage.KeyMap
	theme         *usedTheme
}

func (n *memoNode) Measure(space Space) Size {
	if space.env == nil {
		return space.Measure(n.build())
	}
	all := &space.env.surface.memos
	m := all.claim(n, space.env)
	at := slices.IndexFunc(m.sizes, func(z measuring) bool { return z.width == space.Width && z.height == space.Height })
	if at < 0 {
		defer all.enter(m)()
		size, found := space.measure(m.node)
		if found&unproven != 0 {
			found |= registers // the kinds in it may be found out while these sizes are kept
		}
		m.sizes = m.sizes[max(len(m.sizes)-maxMemoSizes, 0):]
		at, m.sizes = len(m.sizes), append(m.sizes, measuring{width: space.Width, height: space.Height, size: size, found: found})
	}
	space.declare(m.sizes[at].found)
	return m.sizes[at].size
}

func (n *memoNode) Draw(c Canvas) {
	s := c.surface
	m := s.memos.claim(n, c.env)
	// A record has neither the texts nor the marks of a selection, nor the breaks of its rows.
	pane := s.order.Selection.Pane
	if s.parts != nil || s.pane != nil || s.breaks != nil || pane != "" && (m.record == nil || m.holds(pane)) || s.order.Care == stage.Uncached {
		m.unrecorded = m.unrecorded || m.record == nil && s.parts == nil
		m.drawNode(c)
		return
	}
	now := surroundings{c.rect.Width, c.rect.Height, c.pen, c.env.base, c.env.scope, c.env.keys, c.env.theme}
	same := m.record != nil && now == m.drawn
	if m.record != nil && !same {
		m.rebuild(n, s.memos.frame)
	}
	before, visible := m.record, c.Visible()
	switch {
	case !same || !visible.Within(m.window) || !before.Screen.Refs.SameTable(&s.table.Refs):
		m.draw(c, around(visible).Intersect(c.Bounds()))
	case s.order.Care == stage.Verify:
		m.draw(c, m.window)
		if !m.record.Same(before) {
			n.reportStale(s)
		}
	}
	m.drawn = now
	if !visible.Empty() {
		m.shown = s.memos.frame
	}
	if s.inline.active && hasNotice(m.record.Tree, 0) { // its place depends on the window and on the typing outside
		m.drawNode(c)
		return
	}
	s.Place(m.record, c.rect.Col+m.window.Col, c.rect.Row+m.window.Row, c.clip, c.node)
}

// verifySizes builds the subtree again, and reports it if it measures otherwise than it did.
func (m *memo) verifySizes(n *memoNode, e *env) {
	before := m.sizes
	m.rebuild(n, e.surface.memos.frame)
	for _, z := range before {
		if n.Measure(Space{Width: z.width, Height: z.height, env: e}) != z.size {
			n.reportStale(e.surface)
		}
	}
}

// reportStale names the first Memo to be found stale, which is the innermost.
func (n *memoNode) reportStale(s *surface) {
	code := reflect.ValueOf(n.build).Pointer()
	file, line := runtime.FuncForPC(code).FileLine(code)
	s.StaleMemo = cmp.Or(s.StaleMemo, fmt.Sprintf("the Memo at %s:%d", path.Base(file), line))
}

const (
	memoMargin   = 128 // how many cells beyond what shows are drawn
	maxMemoSizes = 16
	maxIdleCells = 1 << 20 // that are kept of memos out of sight
)

func around(visible Rect) Rect {
	if visible.Empty() {
		return visible
	}
	return Rect{Col: visible.Col - memoMargin, Row: visible.Row - memoMargin, Width: visible.Width + 2*memoMargin, Height: visible.Height + 2*memoMargin}
}

// rebuild calls the Memo's function, unless it has been called in this frame.
func (m *memo) rebuild(n *memoNode, frame int) {
	if m.built != frame {
		m.node, m.built, m.sizes, m.inner, m.texts = n.build(), frame, nil, nil, nil
	}
}

// draw makes a new record, with the cells of a window on the canvas.
func (m *memo) draw(c Canvas, window Rect) {
	s := c.surface
	outer := s.Record
	s.Record = stage.NewPart(window.Width, window.Height)
	c.rect.Col, c.rect.Row = -window.Col, -window.Row
	c.clip, c.node = Rect{Width: window.Width, Height: window.Height}, -1
	m.drawNode(c)
	s.Screen.Refs = s.table.Refs
	m.record, m.window, m.unrecorded, s.Record = new(s.Record), window, false, outer
}

func (m *memo) drawNode(c Canvas) {
	s := c.surface
	defer s.memos.enter(m)()
	widgets := len(s.Widgets)
	c.Draw(c.Bounds(), m.node)
	if m.built != s.memos.frame {
		s.Widgets = s.Widgets[:widgets] // they are older than the model's
	}
}

// holds reports whether a zone may be in the memo. Those of popups are not in its record.
func (m *memo) holds(zone string) bool {
	return m.unrecorded || m.record != nil && (m.record.Tree.Find(zone) >= 0 || len(m.record.Popups) > 0)
}
