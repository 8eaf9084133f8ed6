package widget

import "github.com/flipbook/flipbook/tui"

// MarksChanged is the message for the user marking or unmarking rows of a [List], [Table] or [Tree].
//
// Marks are separate from the cursor. A range that is marked with Shift shrinks again on the way back.
// In a Markable tree, Space marks rather than opens.
type MarksChanged struct {
	ID    string
	Count int // of all that are now marked
}

// A markable holds the marks of the rows that a selection moves over.
type markable interface {
	markRows(from, to int, marked bool)
	markAll(marked bool) // of the rows that the filter matches
	markCount() int
	clearMarks()
}

// markMoves is the move that each action marks the way of.
var markMoves = map[tui.Action]tui.Action{
	markUp: navUp, markDown: navDown, markPageUp: navPageUp, markPageDown: navPageDown, markFirst: navFirst, markLast: navLast,
}

var (
	markRanges = []tui.Action{markUp, markDown, markPageUp, markPageDown, markFirst, markLast}
	markKeys   = []tui.Binding{
		tui.OnAction(nil, markToggle).Help("mark"), tui.OnAction(nil, markRanges...).Detail("mark a range"), tui.OnAction(nil, markAll).Detail("mark all"),
	}
	unmarkKey = tui.OnAction(nil, navClose).Help("unmark")
)

// withMarkKeys returns a widget's keys and those for marking. Esc clears a filter before the marks.
func withMarkKeys(keys []tui.Binding, count int, filtered bool) []tui.Binding {
	keys = append(append(keys[:1:1], markKeys...), keys[1:]...)
	if count > 0 && !filtered {
		keys = append(keys, unmarkKey)
	}
	return keys
}

// handleMarking takes the keys and clicks that mark rows, which were drawn in area.
func (s *selection) handleMarking(p press, area tui.Rect, marks markable) (tui.Cmd, gesture) {
	row := -1
	m, _ := p.msg.(tui.Mouse)
	if isClick(m) {
		row = s.windowIn(area, area).at(m.Col, m.Row)
	}
	if row < 0 && !isPress(p.msg) {
		return nil, gestureNone
	}
	changed := false
	switch move := markMoves[p.among(markRanges...)]; {
	case p.is(navClose) && marks.markCount() > 0:
		marks.clearMarks()
		changed, s.ranging = true, false
	case s.scroll.total == 0:
		return nil, gestureNone
	case move != tui.Action{}:
		changed = s.markTo(s.cursor+s.scroll.travel(move), marks)
	case row >= 0 && m.Mod&tui.Shift != 0:
		changed = s.markTo(row, marks)
	case row >= 0 && (m.Mod&tui.Ctrl != 0 || m.Col < area.Col+tickWidth), p.is(markToggle):
		if row < 0 {
			row = s.cursor
		}
		s.moveBy(row - s.cursor)
		changed = toggleMarks(marks, func(marked bool) { marks.markRows(row, row+1, marked) })
	case p.is(markAll):
		changed, s.ranging = toggleMarks(marks, marks.markAll), false
	default:
		return nil, gestureNone
	}
	s.clicked = false
	if !changed {
		return nil, gestureMove
	}
	return tui.Send(MarksChanged{p.id, marks.markCount()}), gestureMove
}

// toggleMarks marks some rows, or unmarks them if they all were marked.
func toggleMarks(marks markable, set func(marked bool)) (changed bool) {
	before := marks.markCount()
	if set(true); marks.markCount() == before {
		set(false)
	}
	return marks.markCount() != before
}

// markTo moves the cursor, and with it one end of the range that is being marked.
func (s *selection) markTo(row int, marks markable) (changed bool) {
	set := func(from, to int, marked bool) {
		if before := marks.markCount(); from < to {
			marks.markRows(from, to, marked)
			changed = changed || marks.markCount() != before
		}
	}
	if !s.ranging {
		s.anchor = s.cursor
		set(s.cursor, s.cursor+1, true)
	}
	oldFrom, oldTo := min(s.anchor, s.cursor), max(s.anchor, s.cursor)+1
	s.moveBy(row - s.cursor)
	s.ranging = true
	from, to := min(s.anchor, s.cursor), max(s.anchor, s.cursor)+1
	set(oldFrom, from, false)
	set(to, oldTo, false)
	set(from, oldFrom, true)
	set(oldTo, to, true)
	return changed
}

// tickWidth is how much of a markable row is for its tick.
const tickWidth = 2

// afterTick returns the part of a row that is not for a tick.
func afterTick(c tui.Canvas, markable bool) tui.Canvas {
	if !markable {
		return c
	}
	return c.Sub(tui.Rect{Col: tickWidth, Width: c.Width() - tickWidth, Height: c.Height()})
}

func drawTick(c tui.Canvas) { c.Set(1, 0, rune(c.Theme().Glyphs.Tick), c.Theme().Accent) }
