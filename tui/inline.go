package tui

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
)

// An inlineView is how a surface draws below the prompt. A view that is taller than the terminal
// is drawn on a sheet of its own height, and the screen is a window on that sheet.
type inlineView struct {
	active bool
	height int // that the view is laid out in, without its popups

	sheet grid.Screen // whose memory the screen shares; zero unless that is a window
	above int         // rows of the view before the sheet's first

	// The window shows the end of the view, unless it has been moved to the row top.
	moved bool
	top   int

	// Of the drawing.
	lowered  Rect // where a layer has been put so as to hide less
	windowed bool // something has been placed in the window
}

// window returns the part of the sheet that is expected to show.
func (v *inlineView) window(width, height int) Rect {
	v.windowed = true
	return Rect{Row: v.expectedTop(height) - v.above, Width: width, Height: height}
}

func (v *inlineView) expectedTop(height int) int {
	if v.moved {
		return v.top
	}
	return v.height - height
}

// maxSheet is how many rows of a view are drawn while the app runs.
const maxSheet = grid.MaxSize

// leastRoom is the height of a Space in which whatever fills takes no rows, so that a view measures
// the height that it cannot do without. Being a height, it keeps its results apart in every cache.
const leastRoom = Unbounded - 1

// asksLeast reports whether s is leastRoom, less the borders around it.
func (s Space) asksLeast() bool { return s.Height > leastRoom/2 && s.Height <= leastRoom }

// inlineHeight returns the rows to lay a view out in. They are more than the terminal's only if
// those leave nothing for the parts that can scroll or shrink.
func (s *surface) inlineHeight(view Node) int {
	measure := func(height int) Size { return Space{Width: s.order.Width, Height: height, env: &s.env}.Measure(view) }
	room := s.order.Height
	size := measure(room)
	if size.Height < room || room == 0 || room >= Unbounded {
		return size.Height
	}
	least := measure(leastRoom).Height
	switch {
	case least < room || least > leastRoom/64: // the second is a node that takes a share of any room
		return room
	case size.FillHeight:
		return min(max(measure(Unbounded).Height, least), least+room/2)
	}
	return least
}

// drawInline draws a view as tall as it needs, and leaves the part to show on the screen.
func (s *surface) drawInline(view Node) {
	v, room := &s.inline, s.order.Height
	again := v.windowed // the last drawing was thrown away
	v.lowered, v.windowed = Rect{}, false
	defer func() { v.windowed = false }()
	v.height = s.inlineHeight(view)
	rows := v.height
	if !s.order.Whole {
		rows = min(rows, max(maxSheet, room))
	}
	v.above = v.height - rows
	if v.moved {
		v.above = min(v.above, max(v.top-(rows-room)/2, 0))
	}
	s.Reset(s.order.Width, rows)
	s.drawView(view, Rect{Row: -v.above, Width: s.order.Width, Height: v.height})
	if s.Screen.Height <= room {
		v.moved = false
		return
	}
	end, expected := max(v.height, v.above+s.Screen.Height)-room, v.expectedTop(room)
	if !v.moved || v.top > end {
		v.top = end
	}
	for _, area := range s.attention() {
		area.Row += v.above
		v.top = reveal(area, v.top, end, room, len(s.Popups) > 0)
	}
	v.moved = v.top < end
	misplaced := v.windowed && v.top != expected && !again
	if top := v.top - v.above; top >= 0 && top+room <= s.Screen.Height && !misplaced {
		v.sheet = s.Screen
		s.Crop(top, room)
	} else {
		s.paintAs(view, true) // around the window's new place
	}
}

// attention returns what the user is working on, the most important last.
func (s *surface) attention() []Rect {
	var areas []Rect
	t := s.Tree
	if modal := t.TopModal(); modal >= 0 {
		areas = append(areas, t[modal].Rect)
	}
	if focus := t.Find(s.order.Focus); focus >= 0 && !t[focus].Blocked && !t[focus].Child {
		areas = append(areas, t[focus].Rect)
	}
	if current, ok := s.Current(s.order.Focus); ok {
		areas = append(areas, Rect{Row: current, Height: 1})
	}
	if !s.inline.lowered.Empty() {
		areas = append(areas, s.inline.lowered)
	}
	for i := range t {
		if t[i].Popup && !t[i].Blocked {
			areas = append(areas, t[i].Rect)
		}
	}
	if cursor := s.Cursor(); cursor.Visible {
		areas = append(areas, Rect{Row: cursor.Row, Height: 1})
	}
	return areas
}

// reveal returns where a window of some rows, now at top and never below end, shows area. It also
// shows what lies around that, unless it has to be snug since there is more to fit in.
func reveal(area Rect, top, end, rows int, snug bool) int {
	first, last := area.Bottom()-rows, area.Row // the tops that do
	margin := min(max(last-first, 0), 1)        // for a label or a border
	switch {
	case first > last: // any part of it will do
		top = min(max(top, last), first)
	case snug:
		top = min(max(top, first), last)
	case top > last && first <= 0:
		top = 0
	case top > last:
		top = last - margin
	case top < first && last >= end:
		top = end
	case top < first:
		top = first + margin
	}
	return min(max(top, 0), end)
}

// uncrop makes the screen the whole sheet again, so that its memory is reused.
func (s *surface) uncrop() {
	if s.inline.sheet.Height > 0 {
		s.Screen, s.inline.sheet = s.inline.sheet, grid.Screen{}
	}
}

// floatingRoom returns the space for a layer, which in a tall view is no taller than the terminal.
func (s Space) floatingRoom() Space {
	if s.isInline() {
		s.Height = min(s.Height, s.env.surface.order.Height)
	}
	return s
}

func (s Space) isInline() bool { return s.env != nil && s.env.surface.inline.active }

// isParting reports whether the drawing is the one that an inline app leaves in the terminal.
func (s *surface) isParting() bool {
	return s.inline.active && s.order.Whole && s.order.Height < Unbounded
}

// minPopupRows is the least that a list is of use in: a border and three rows.
const minPopupRows = 5

// growForPopup returns the place of a popup in an inline view, given the one that it would have
// on a screen that cannot grow. It adds rows unless the popup is whole there and hides no cursor.
func (s *surface) growForPopup(anchor, squeezed Rect, node Node, e *env) Rect {
	room := s.order.Height
	// What is being typed has to stay on the screen with the popup, and out from under it.
	typed := slices.IndexFunc(s.Cursors, func(c stage.Cursor) bool { return c.Visible && squeezed.Contains(c.Col, c.Row) })
	top := anchor.Bottom()
	if typed >= 0 {
		top = max(top, s.Cursors[typed].Row+1)
	}
	size := Space{Width: s.order.Width, Height: max(room-min(max(anchor.Height, 1), room/2), 1), env: e}.Measure(node)
	wanted := size.Height
	if s.inline.height == room { // the view is made to fit the terminal
		wanted = min(wanted, minPopupRows)
	}
	if typed < 0 && wanted <= squeezed.Height && squeezed.Height <= size.Height && squeezed.Intersect(anchor).Empty() {
		return squeezed
	}
	area := Rect{Col: anchor.Col, Row: max(top, 0), Width: size.Width, Height: size.Height}
	s.Grow(area.Bottom())
	return keepInside(area, Rect{Width: s.Screen.Width, Height: s.Screen.Height})
}
