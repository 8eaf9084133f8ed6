package widget

import (
	"time"

	"github.com/flipbook/flipbook/tui"
)

// A selection is a cursor on one of a number of rows, with the window that follows it. Every
// widget that picks a row has one. Call resize before anything else, both in Handle and, on a
// copy, in Draw.
type selection struct {
	cursor    int
	scroll    scroller
	rowHeight int  // in cells; 0 is 1
	detached  bool // the user has scrolled, so the window has let go of the cursor

	clicked   bool // on the cursor's row, at clickedAt
	clickedAt time.Time

	ranging bool // the rows from anchor to the cursor have just been marked
	anchor  int
}

// A gesture is what input meant to a selection.
type gesture uint8

const (
	gestureNone     gesture = iota // not for the selection
	gesturePoint                   // the right button has put the cursor on a row, and the press goes on to the app
	gestureMove                    // the cursor or the window may have moved
	gestureClick                   // a row was pressed, and has the cursor
	gestureActivate                // Enter, or the second press of a double click
)

func (g gesture) consumes() bool { return g > gesturePoint }

func isRightClick(m tui.Mouse) bool { return m.Action == tui.MousePress && m.Button == tui.RightButton }

const doubleClickTime = 400 * time.Millisecond

// resize sets the number of rows, and the height in cells that shows them.
func (s *selection) resize(count, height int) {
	s.scroll.resize(count, height/max(s.rowHeight, 1))
	s.cursor = clamp(s.cursor, 0, count-1)
	if !s.detached {
		s.scroll.reveal(s.cursor, 1)
	}
}

// moveTo puts the cursor on a row. It may come before resize, which brings the row into range
// and into view.
func (s *selection) moveTo(row int) {
	row = max(row, 0)
	s.cursor, s.detached, s.clicked = row, false, s.clicked && row == s.cursor
	s.ranging = false
}

func (s *selection) moveBy(rows int) {
	s.moveTo(min(s.cursor+rows, s.scroll.total-1))
	s.scroll.reveal(s.cursor, 1)
}

// handleKey takes navOpen and moves.
func (s *selection) handleKey(p press, moves []tui.Action) gesture {
	if p.is(navOpen) && s.scroll.total > 0 {
		s.moveBy(0)
		return gestureActivate
	}
	by := s.scroll.travel(p.among(moves...))
	if by == 0 {
		return gestureNone
	}
	s.moveBy(by)
	return gestureMove
}

// handleMouse takes the wheel, and presses on a row or on the scroll bar. area is the rectangle
// on the screen that was given to draw.
func (s *selection) handleMouse(ctx tui.Ctx, m tui.Mouse, area tui.Rect) gesture {
	if s.scroll.handleMouse(m, area) {
		s.detached = true
		return gestureMove
	}
	row, ok := s.rowAt(m, area)
	if !ok || !isClick(m) {
		return gestureNone
	}
	s.moveBy(row - s.cursor)
	now := ctx.Clock().Now()
	if s.clicked && now.Sub(s.clickedAt) <= doubleClickTime {
		s.clicked = false
		return gestureActivate
	}
	s.clicked, s.clickedAt = true, now
	return gestureClick
}

// rowAt returns the row under the pointer.
func (s selection) rowAt(m tui.Mouse, area tui.Rect) (row int, ok bool) {
	row = s.scroll.offset + (m.Row-area.Row)/max(s.rowHeight, 1)
	return row, area.Contains(m.Col, m.Row) && row < s.scroll.total
}

// draw calls drawRow for each row that shows, lights up the cursor's, and adds a scroll bar if
// one is needed.
func (s selection) draw(c tui.Canvas, focused bool, drawRow func(c tui.Canvas, row int)) {
	s.scroll.drawBar(c, focused)
	s.each(c, func(c tui.Canvas, row int) {
		drawRow(c, row)
		if row == s.cursor {
			c.Restyle(c.Bounds(), selectionStyle(c.Theme(), focused))
			c.MarkCurrent(0)
		}
	})
}

// each calls drawRow with the canvas of each row that shows.
func (s selection) each(c tui.Canvas, drawRow func(c tui.Canvas, row int)) {
	width, height, visible := c.Width(), max(s.rowHeight, 1), c.Visible()
	if s.scroll.showsBar(width) {
		width--
	}
	for i := visible.Row / height; i*height < visible.Bottom() && s.scroll.offset+i < s.scroll.total; i++ {
		drawRow(c.Sub(tui.Rect{Row: i * height, Width: width, Height: height}), s.scroll.offset+i)
	}
}

func selectionStyle(theme *tui.Theme, focused bool) tui.Style {
	if focused {
		return theme.Selection
	}
	return theme.InactiveSelection
}
