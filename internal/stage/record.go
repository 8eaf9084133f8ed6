package stage

import (
	"cmp"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Record is all that drawing a node leaves. That of a whole view becomes the frame. That of a
// part, made by [NewPart], can be kept and placed in later frames.
type Record struct {
	Screen  grid.Screen
	Tree    Tree
	Cursors []Cursor
	Popups  []Popup
	Modes   Modes

	// Stray is the last cursor that was asked for outside the rectangle of the node that asked.
	Stray grid.Cursor

	textInput, secret bool // marks for a zone that lies around the record

	seams []seam
	runs  [][]run // of a part, by row; nil until the row is placed
}

// A Cursor is a text cursor that a node has asked for. One that is not visible marks a widget's current row.
type Cursor struct {
	grid.Cursor
	Node       int  // of the tree, around it
	NeedsFocus bool // of a zone around it
}

// A Popup is drawn after the rest of the view.
type Popup struct {
	Node    int       // of the tree, that owns it
	Visible cell.Rect // of its owner
	Anchor  cell.Rect
	Draw    func(owner int, anchor cell.Rect)
}

// Modes is what the Root nodes of a view ask of the terminal.
type Modes struct {
	Title    string
	Mouse    uint8 // a tui.MouseMode
	MouseSet bool
	Inline   bool
}

// Apply lays what later sets over m.
func (m *Modes) Apply(later Modes) {
	m.Title, m.Inline = cmp.Or(later.Title, m.Title), m.Inline || later.Inline
	if later.MouseSet {
		m.Mouse, m.MouseSet = later.Mouse, true
	}
}

// Reset empties the record for a screen of the given size, and keeps its memory.
func (r *Record) Reset(width, height int) {
	screen := r.Screen
	if screen.Width != width || screen.Height != height || screen.Lent {
		screen = grid.Screen{Width: width, Height: height, Rows: grid.NewRows(width, height), Untouched: slices.Repeat([]bool{true}, height)}
	}
	for y, untouched := range screen.Untouched {
		if !untouched {
			clear(screen.Rows[y])
			screen.Untouched[y] = true
		}
	}
	clear(r.Tree)
	clear(r.Popups)
	*r = Record{Screen: screen, Tree: r.Tree[:0], Cursors: r.Cursors[:0], Popups: r.Popups[:0], seams: r.seams[:0]}
}

// Row returns a row of the screen to draw on.
func (r *Record) Row(y int) []grid.Cell {
	r.Screen.Untouched[y] = false
	return r.Screen.Rows[y]
}

// Rows returns the rows of the screen that area covers, to draw on.
func (r *Record) Rows(area cell.Rect) [][]grid.Cell {
	clear(r.Screen.Untouched[area.Row:area.Bottom()])
	return r.Screen.Rows[area.Row:area.Bottom()]
}

// Add appends n to the tree, and returns its index. An opaque layer hides the cursors under it,
// and a focusable zone takes the containers around it out of the tab order.
func (r *Record) Add(n Node) int {
	if n.Opaque {
		r.Cursors = slices.DeleteFunc(r.Cursors, func(c Cursor) bool { return n.Visible.Contains(c.Col, c.Row) })
	}
	for t, i := r.Tree, n.Parent; n.Focusable && i >= 0; i = t[i].Parent {
		if t[i].Container {
			t[i].Focusable, t[i].Focused = false, false
		}
	}
	r.Tree = append(r.Tree, n)
	return len(r.Tree) - 1
}

// Mark adds marks to the zone at or around a node.
func (r *Record) Mark(node int, textInput, secret bool) {
	isInput, isSecret := &r.textInput, &r.secret
	if zone := r.Tree.ZoneAround(node); zone >= 0 {
		isInput, isSecret = &r.Tree[zone].TextInput, &r.Tree[zone].Secret
	}
	*isInput, *isSecret = *isInput || textInput, *isSecret || secret
}

// Cursor returns the last cursor that no modal blocks.
func (r *Record) Cursor() grid.Cursor {
	for _, c := range slices.Backward(r.Cursors) {
		if c.NeedsFocus && !slices.ContainsFunc(r.Tree.Chain(c.Node), func(i int) bool { return r.Tree[i].Focused }) {
			continue
		}
		if c.Visible && (c.Node >= 0 && !r.Tree[c.Node].Blocked || c.Node < 0 && r.Tree.TopModal() < 0) {
			return c.Cursor
		}
	}
	return grid.Cursor{}
}

// Current returns the last row that was marked as current inside a zone.
func (r *Record) Current(zone string) (row int, ok bool) {
	outer := r.Tree.Find(zone)
	for _, c := range slices.Backward(r.Cursors) {
		if !c.Visible && outer >= 0 && r.Tree.Inside(c.Node, outer) {
			return c.Row, true
		}
	}
	return 0, false
}

// Grow adds blank rows until the screen has height of them.
func (r *Record) Grow(height int) {
	if s := &r.Screen; height > s.Height {
		s.Rows = append(slices.Clip(s.Rows), grid.NewRows(s.Width, height-s.Height)...)
		s.Untouched = append(slices.Clip(s.Untouched), slices.Repeat([]bool{true}, height-s.Height)...)
		s.Height = height
	}
}

// Crop makes the screen a window on its rows from top on, and counts all positions from there.
func (r *Record) Crop(top, height int) {
	s := &r.Screen
	s.Above, s.Below = s.Rows[:top], s.Rows[top+height:]
	s.Rows, s.Untouched, s.Height = s.Rows[top:top+height], s.Untouched[top:top+height], height
	window := cell.Rect{Width: s.Width, Height: height}
	for i := range r.Tree {
		n := &r.Tree[i]
		n.Rect.Row, n.Layer.Row, n.Visible.Row = n.Rect.Row-top, n.Layer.Row-top, n.Visible.Row-top
		n.Visible = n.Visible.Intersect(window)
	}
	for i := range r.Cursors {
		r.Cursors[i].Row -= top
	}
	r.Cursors = slices.DeleteFunc(r.Cursors, func(c Cursor) bool { return !window.Contains(c.Col, c.Row) })
	for i := range r.seams {
		r.seams[i].Row -= top
	}
	r.Stray.Row -= top
}
