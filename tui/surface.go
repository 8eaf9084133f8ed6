package tui

import (
	"slices"
	"unsafe"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/imagecache"
	"github.com/flipbook/flipbook/internal/selection"
	"github.com/flipbook/flipbook/internal/stage"
)

// A surface is the reused memory that a view is drawn into.
type surface struct {
	stage.Drawing
	table *grid.Table
	caps  Capabilities
	env   env // of the root

	order  stage.Order
	inline inlineView

	// What is kept between frames.
	kinds   kinds
	images  imagecache.Cache
	texts   textCache
	memos   memos
	themes  []*usedTheme
	keyMaps []readKeyMap

	// What lasts for one frame.
	views     map[model]Node // of the child apps
	widget    stage.Drawn    // the innermost that is being drawn
	sizes     sizes
	slots     []slot // of the stacks that are being measured or drawn, innermost last
	kept      []slot // of the columns
	columns   map[columnKey]measuredColumn
	onTrial   []*kind // that are drawn for the first time
	marks     int     // counts the calls that mark a zone
	misjudged bool    // a kind that was taken to add nothing has added something
	pane      *pane   // if set, takes the texts that are drawn
	parts     *[]part // if set, takes the nodes that would be drawn

	breaks map[int]rowBreak // by row; nil unless the drawing is to be printed
}

func newSurface() *surface {
	return &surface{
		kinds: kinds{all: map[unsafe.Pointer]*kind{}}, texts: newTextCache(), memos: newMemos(),
		views: map[model]Node{}, columns: map[columnKey]measuredColumn{},
		sizes: sizes{latest: map[unsafe.Pointer]int{}, beyond: map[question]int{}},
	}
}

// env is what a subtree inherits and seldom changes.
type env struct {
	surface *surface
	theme   *usedTheme
	base    grid.Pen // of the nearest Themed, for popups
	keys    *stage.KeyMap
	scope   string
}

// paint draws a view. The result is overwritten by the next call.
func (s *surface) paint(view Node, caps Capabilities, order stage.Order) *stage.Drawing {
	if caps != s.caps || s.env.theme == nil {
		s.caps, s.themes, s.memos = caps, nil, newMemos()
		s.env = env{surface: s, theme: s.autoTheme(&lightTheme, &darkTheme)}
	}
	if order.Width != s.order.Width || order.Height != s.order.Height || order.Whole != s.order.Whole {
		s.memos = newMemos()
	}
	if order.Care == stage.Uncached {
		s.texts = newTextCache()
	}
	s.order = order
	s.memos.beginFrame()
	clear(s.views)
	s.StaleMemo = ""

	// Whether the view is inline decides its height, and any node in it can say so.
	root, _ := view.(RootNode)
	inline := s.Modes.Inline || root.modes.Inline
	s.paintAs(view, inline)
	for s.misjudged && s.Guessed {
		s.paintAs(view, inline)
	}
	if s.Modes.Inline != inline {
		s.paintAs(view, s.Modes.Inline)
	}
	s.clearLastRow(order.Height)

	s.trustQuietKinds()
	s.images.EndFrame()
	s.memos.endFrame()
	s.texts.endFrame(s.memos.texts)
	return &s.Drawing
}

func (s *surface) paintAs(view Node, inline bool) {
	fresh := s.table == nil || s.table.Crowded()
	if fresh {
		s.table = grid.NewTable()
	}
	s.sizes.reset()
	clear(s.columns)
	clear(s.Widgets)
	clear(s.breaks)
	s.slots, s.kept, s.Widgets = s.slots[:0], s.kept[:0], s.Widgets[:0]
	s.misjudged, s.Guessed, s.parts, s.widget = false, false, nil, stage.Drawn{}

	s.pane, s.Selection, s.SelectedText = nil, selection.Selection{}, ""

	s.uncrop()
	if inline != s.inline.active {
		s.inline, s.memos = inlineView{active: inline}, newMemos() // layers measure otherwise
		s.memos.beginFrame()
	}
	if inline {
		s.drawInline(view)
	} else {
		s.Reset(s.order.Width, s.order.Height)
		s.drawView(view, Rect{Width: s.order.Width, Height: s.order.Height})
	}

	if !s.Modes.MouseSet && !s.Modes.Inline && slices.ContainsFunc(s.Tree, wantsMouse) {
		s.Modes.Mouse = uint8(MouseClicks)
	}
	s.Screen.Cursor, s.Screen.Title, s.Screen.Refs = s.Cursor(), s.Modes.Title, s.table.Refs
	s.Screen.Seams = s.Seams()
	if fresh {
		s.table.MarkLive()
	}
}

// drawView draws a view in an area of the screen, and then its popups.
func (s *surface) drawView(view Node, area Rect) {
	s.canvas(&s.env).Draw(area, view)
	firstPopup := len(s.Tree)
	for i := 0; i < len(s.Popups); i++ { // a popup may open another
		p := s.Popups[i]
		p.Draw(p.Node, p.Anchor)
	}
	s.Tree.Block(firstPopup)
}

// widgetPath returns the path of the widget that is being drawn, or "".
func (s *surface) widgetPath() string {
	if s.widget.Widget == nil {
		return ""
	}
	return stage.Path(s.widget.Scope, s.widget.ZoneID())
}

func wantsMouse(n stage.Node) bool { return n.ID != "" && !n.Child && !n.Passive }

// canvas returns the whole screen.
func (s *surface) canvas(e *env) Canvas {
	whole := Rect{Width: s.Screen.Width, Height: s.Screen.Height}
	return Canvas{surface: s, env: e, rect: whole, clip: whole, node: -1}
}
