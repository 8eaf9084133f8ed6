package widget

import "github.com/flipbook/flipbook/tui"

// A scroller is a window of view units onto total units, usually rows. Every widget that
// scrolls has one. Call resize before anything else, both in Handle and, on a copy, in Draw.
type scroller struct {
	offset, total, view int

	dragging bool
	grab     int // where on the thumb it was pressed
}

// wheelStep is how far one tick of the wheel scrolls.
const wheelStep = 3

// wheelRows returns how far down m scrolls.
func wheelRows(m tui.Mouse) int {
	switch {
	case m.Mod&tui.Shift != 0:
	case m.Button == tui.WheelUp:
		return -wheelStep
	case m.Button == tui.WheelDown:
		return wheelStep
	}
	return 0
}

// wheelCols returns how far right m scrolls. Shift turns the usual wheel sideways.
func wheelCols(m tui.Mouse) int {
	switch shift := m.Mod&tui.Shift != 0; {
	case m.Button == tui.WheelLeft, shift && m.Button == tui.WheelUp:
		return -2 * wheelStep
	case m.Button == tui.WheelRight, shift && m.Button == tui.WheelDown:
		return 2 * wheelStep
	}
	return 0
}

func (s *scroller) resize(total, view int) {
	s.total, s.view = max(total, 0), max(view, 0)
	s.scrollTo(s.offset)
}

func (s scroller) maxOffset() int { return max(s.total-max(s.view, 1), 0) }

// overflows reports whether there is more than the window shows.
func (s scroller) overflows() bool { return s.total > s.view }

// scrollTo moves the window as near to offset as it can go, and reports whether it moved.
func (s *scroller) scrollTo(offset int) bool {
	old := s.offset
	s.offset = clamp(offset, 0, s.maxOffset())
	return s.offset != old
}

// reveal scrolls as little as shows length units from start, or the first of them that fit.
func (s *scroller) reveal(start, length int) {
	s.scrollTo(min(max(s.offset, start+length-s.view), start))
}

// travel returns how far an action moves through the content, or 0 if it is not one that does.
func (s scroller) travel(move tui.Action) int {
	switch move {
	case navUp, choiceUp, navLeft:
		return -1
	case navDown, choiceDown, navRight:
		return 1
	case navPageUp:
		return -max(s.view, 1)
	case navPageDown:
		return max(s.view, 1)
	case navHalfUp:
		return -max(s.view/2, 1)
	case navHalfDown:
		return max(s.view/2, 1)
	case navFirst:
		return -max(s.total, 1)
	case navLast:
		return max(s.total, 1)
	}
	return 0
}

// move scrolls for an action, and reports whether it is one that does.
func (s *scroller) move(move tui.Action) bool {
	by := s.travel(move)
	s.scrollTo(s.offset + by)
	return by != 0
}

// handleSideways scrolls columns for navLeft and navRight.
func (s *scroller) handleSideways(p press) bool {
	by := s.travel(p.among(navLeft, navRight))
	s.scrollTo(s.offset + by*max(s.view/4, 1))
	return by != 0
}

// handleMouse scrolls for the wheel, and for a press or drag on the bar of area, which is the
// rectangle on the screen that was given to drawBar. A wheel that moves nothing is left for an
// outer widget.
func (s *scroller) handleMouse(m tui.Mouse, area tui.Rect) bool {
	if by := wheelRows(m); by != 0 {
		return s.scrollTo(s.offset + by)
	}
	onBar := s.showsBar(area.Width) && m.Col == area.Right()-1 && area.Contains(m.Col, m.Row)
	return s.dragThumb(m, onBar, m.Row-area.Row, area.Height)
}

// dragThumb follows the pointer, which is at a position along a track of the given length.
func (s *scroller) dragThumb(m tui.Mouse, onBar bool, at, track int) bool {
	start, length := s.thumb(track)
	switch {
	case isClick(m) && onBar:
		s.dragging, s.grab = true, at-start
		if s.grab >= 0 && s.grab < length {
			return true
		}
		s.grab = length / 2
	case m.Action == tui.MouseDrag && s.dragging:
	default:
		released := s.dragging && m.Action == tui.MouseRelease
		s.dragging = false
		return released
	}
	if play := track - length; play > 0 {
		s.scrollTo(scale(clamp(at-s.grab, 0, play), s.maxOffset(), play))
	}
	return true
}

// thumb returns the part of a track that stands for the window. It touches an end of the track
// only when the window is at that end of the content, if the track is long enough to show that.
func (s scroller) thumb(track int) (start, length int) {
	if !s.overflows() || track <= 1 {
		return 0, track
	}
	length = clamp(scale(s.view, track, s.total), 1, track-1)
	play := track - length
	start = scale(s.offset, play, max(s.maxOffset(), 1))
	if s.offset > 0 && s.offset < s.maxOffset() && play > 1 {
		start = clamp(start, 1, play-1)
	}
	return start, length
}

func (s scroller) showsBar(width int) bool { return s.overflows() && width > 1 }

// drawBar draws a scroll bar in the last column if one is needed, and returns the rest of c.
func (s scroller) drawBar(c tui.Canvas, focused bool) tui.Canvas {
	if !s.showsBar(c.Width()) {
		return c
	}
	s.drawTrack(c.Sub(tui.Rect{Col: c.Width() - 1, Width: 1, Height: c.Height()}), false, focused)
	return c.Sub(tui.Rect{Width: c.Width() - 1, Height: c.Height()})
}

func (s scroller) drawTrack(c tui.Canvas, horizontal, focused bool) {
	style := c.Theme().Muted
	if focused {
		style = c.Theme().Accent
	}
	if horizontal {
		start, length := s.thumb(c.Width())
		c.Fill(c.Bounds(), rune(c.Theme().Glyphs.Horizontal), c.Theme().Border)
		c.Fill(tui.Rect{Col: start, Width: length, Height: c.Height()}, rune(c.Theme().Glyphs.HeavyHorizontal), style)
		return
	}
	start, length := s.thumb(c.Height())
	c.Fill(c.Bounds(), rune(c.Theme().Glyphs.Vertical), c.Theme().Border)
	c.Fill(tui.Rect{Row: start, Width: c.Width(), Height: length}, rune(c.Theme().Glyphs.HeavyVertical), style)
}

// clamp returns the value from low to high that is nearest to n, or low if there is none.
func clamp(n, low, high int) int { return max(min(n, high), low) }

// scale returns n*times/over, rounded, without overflowing on the way.
func scale(n, times, over int) int { return int(float64(n)*float64(times)/float64(over) + 0.5) }

// zoneRect returns where on the screen a widget was last drawn. Where nothing is drawn, as
// under a testkit.TestRuntimeCtx, the widget has the whole screen.
func zoneRect(ctx tui.Ctx, id string) tui.Rect {
	if zone, ok := ctx.Layout().Zone(id); ok {
		return zone.Rect
	}
	width, height := ctx.Size()
	return tui.Rect{Width: width, Height: height}
}
