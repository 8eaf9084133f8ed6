package widget

import (
	"slices"

	"github.com/flipbook/flipbook/tui"
)

// feedMoves is what each of rowMoves does, without a cursor and with one.
var feedMoves = map[tui.Action]struct{ plain, cursor feedMove }{
	navUp:       {feedMove{kind: scrollRows, by: -1}, feedMove{kind: cursorItems, by: -1}},
	navDown:     {feedMove{kind: scrollRows, by: 1}, feedMove{kind: cursorItems, by: 1}},
	navPageUp:   {feedMove{kind: scrollPages, share: -1}, feedMove{kind: cursorPages, share: -1}},
	navPageDown: {feedMove{kind: scrollPages, share: 1}, feedMove{kind: cursorPages, share: 1}},
	navHalfUp:   {feedMove{kind: scrollPages, share: -0.5}, feedMove{kind: cursorPages, share: -0.5}},
	navHalfDown: {feedMove{kind: scrollPages, share: 0.5}, feedMove{kind: cursorPages, share: 0.5}},
	navFirst:    {feedMove{kind: scrollShare, share: 0}, feedMove{kind: cursorEnd, by: -1}},
	navLast:     {feedMove{kind: scrollShare, share: 1}, feedMove{kind: cursorEnd, by: 1}},
}

// keys has messages for when the focus is in an item, so that the bindings there come first.
func (f *Feed[T]) keys(overflows bool) []tui.Binding {
	switch {
	case f.focused && f.Cursor:
		return listKeys
	case f.focused:
		return []tui.Binding{scrollKeys, pageKeys}
	case !overflows:
		return nil
	}
	return innerScrollKeys(f.ID)
}

func (f *Feed[T]) handlePress(p press) (tui.Cmd, bool) {
	moves, isMove := feedMoves[p.among(rowMoves...)]
	switch {
	case !f.focused && p.msg == tui.KeyTab:
		f.reachForTab(p.ctx.Layout(), 1)
	case !f.focused && p.msg == tui.KeyTab.With(tui.Shift):
		f.reachForTab(p.ctx.Layout(), -1)
	case !f.focused:
	case p.is(navOpen) && f.Index() >= 0:
		if !f.page.shows(f.Index()) {
			f.Select(f.Index())
		}
		return tui.Send(Activated{f.ID, f.Index()}), true
	case isMove && f.Cursor:
		f.ask(moves.cursor)
		return nil, true
	case isMove:
		f.ask(moves.plain)
		return nil, true
	}
	return nil, false
}

// handleMouse leaves a wheel that would move nothing for an outer widget.
func (f *Feed[T]) handleMouse(ctx tui.Ctx, m tui.Mouse) (tui.Cmd, bool) {
	if page, ok := readFeedPage(ctx.Layout(), f.ID, f.windowID(), f.Items.Len()); ok {
		f.page = page // a feed that replaces one that looked the same has had no Layout
	}
	if by := wheelRows(m); by != 0 {
		moves := len(f.moves) > 0 || by < 0 && f.page.above || by > 0 && f.page.below
		if moves {
			f.ask(feedMove{kind: scrollRows, by: by})
		}
		return nil, moves
	}
	area := zoneRect(ctx, f.ID)
	f.page.fitBar(&f.bar, f.extent.after(f.page))
	if offset := f.bar.offset; f.bar.handleMouse(m, area) {
		if f.bar.offset != offset {
			f.ask(feedMove{kind: scrollShare, share: float64(f.bar.offset) / float64(f.bar.maxOffset())})
		}
		return nil, true
	}
	index := f.page.indexAt(m.Row - area.Row)
	if !f.Cursor || !isClick(m) && !isRightClick(m) || index < 0 || !area.Contains(m.Col, m.Row) {
		return nil, false
	}
	moved, now, g := index != f.cursor.index, ctx.Clock().Now(), gestureClick
	if f.setCursor(index); isRightClick(m) {
		g = gesturePoint
	} else if f.clicked && now.Sub(f.clickedAt) <= doubleClickTime {
		g = gestureActivate
	}
	f.clicked, f.clickedAt, f.browsing = g == gestureClick, now, true
	f.paused = f.page.below || f.offLast
	return rowEvents(f.ID, index, moved, g), g.consumes()
}

// A feedFocus is the focus while it is in an item. That item is drawn even out of sight, since the
// focus leaves a zone that is not.
type feedFocus[T any] struct {
	id      string // "" while the focus is elsewhere
	item    feedMark[T]
	rect    tui.Rect // in the item
	inSight bool
	reach   int // how many items after it, or before it, are drawn for Tab to find
}

// tabReach is how many items Tab looks through for a widget, before it leaves a feed.
const tabReach = 200

// reachForTab has more items drawn for the Tab that is under way, unless its stop is in the window.
func (f *Feed[T]) reachForTab(layout tui.Layout, step int) {
	stops := slices.DeleteFunc(layout.Zones(), func(z tui.ZoneInfo) bool { return !z.Focusable })
	next := slices.IndexFunc(stops, func(z tui.ZoneInfo) bool { return z.Focused }) + step
	if next >= 0 && next < len(stops) && f.page.shows(f.inner.item.index) {
		if _, index := itemAround(layout, f.ID, stops[next]); index >= 0 {
			return
		}
	}
	f.inner.reach = step * tabReach
}

// followFocus scrolls to the focus when it has moved, or has been pushed out of sight by something
// other than scrolling.
func (f *Feed[T]) followFocus(layout tui.Layout, resized, scrolled bool) {
	zone, _ := layout.Zone(layout.Focus())
	item, index := itemAround(layout, f.ID, zone)
	was := f.inner
	if index < 0 {
		f.inner = feedFocus[T]{}
		return
	}
	window, _ := layout.Zone(f.ID)
	f.inner = feedFocus[T]{id: zone.ID, item: was.item, rect: zone.Rect}
	f.inner.rect.Col -= item.Rect.Col
	f.inner.rect.Row -= item.Rect.Row
	f.inner.inSight = zone.Rect.Row >= window.Rect.Row && zone.Rect.Bottom() <= window.Rect.Bottom()
	if was.id == "" || index != was.item.index {
		f.inner.item = f.mark(index)
	}
	moved := zone.ID != was.id || f.inner.rect != was.rect && !resized
	if moved || was.inSight && !f.inner.inSight && !scrolled {
		f.ask(feedMove{kind: showFocus})
	}
}
