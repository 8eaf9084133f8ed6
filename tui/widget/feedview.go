package widget

import (
	"slices"
	"strconv"

	"github.com/flipbook/flipbook/tui"
)

// gutter returns the width of the cursor's column in a feed of some width.
func (f *Feed[T]) gutter(width int) int {
	if f.Cursor && width > 2 {
		return 1
	}
	return 0
}

// window returns the window at the reader's place, before any moves. The scroll bar's column is
// always left free, so that items wrap the same without it.
func (f *Feed[T]) window(space tui.Space) *feedWindow {
	f.track()
	w := &feedWindow{space: space, height: max(space.Height, 1), count: f.Items.Len(), built: map[int]builtItem{}, cursor: -1}
	w.space.Width, w.space.Height = max(space.Width-1-f.gutter(space.Width), 1), tui.Unbounded
	items, node := f.Items, f.node
	w.build = func(index int) tui.Node {
		if node == nil {
			return tui.Text(labeler[T](nil).text(items.At(index))).Wrap()
		}
		return tui.Column(node(index, items.At(index))) // for tui.Fixed and its like
	}
	top := w.end()
	if !f.Following() && f.top.index < w.count {
		item := w.item(f.top.index)
		top = textRow{f.top.index, clamp(w.space.Reflow(item.node, f.row, f.width), 0, item.height-1)}
	}
	w.scrollTo(top)
	return w
}

// Measure implements tui.Node.
func (f Feed[T]) Measure(space tui.Space) tui.Size {
	if space.Height >= tui.Unbounded {
		space.Height = nestedRows
	}
	height := space.Height
	if f.Items.Len() < height { // only then are the items likely to leave room
		if page := f.window(space).page(); !page.above && !page.below {
			height = page.last().row + page.last().height
		}
	}
	return measureRows(space, height)
}

// Draw implements tui.Node.
func (f Feed[T]) Draw(c tui.Canvas) {
	w := f.window(c.Space())
	if f.Cursor {
		w.cursor = w.nearest(f.cursor.index)
	}
	for _, move := range f.moves {
		if move.kind != showFocus {
			w.apply(move)
		} else if at := f.inner.rect; f.inner.item.isSet() {
			w.reveal(f.inner.item.index, at.Row-1, at.Height+2) // a label, border or error, if it fits
			w.reveal(f.inner.item.index, at.Row, at.Height)
		}
	}
	page := w.page()
	c = c.Bind(f.keys(page.above || page.below)...).FocusZone(f.ID, f.focused)
	if w.count == 0 {
		drawEmpty(c, f.Empty, f.lit)
	}
	page.fitBar(&f.bar, f.extent.after(page))
	f.bar.drawBar(c, f.focused)
	f.ends.draw(c, f.ID, page.ends())
	gutter := f.gutter(c.Width())
	if slot, shows := page.slot(w.cursor); shows {
		f.drawCursor(c.Sub(tui.Rect{Row: slot.row, Width: gutter, Height: slot.height}))
	} else if w.count > 0 && !f.bar.showsBar(c.Width()) {
		defer f.lit.draw(c)
	}
	area := tui.Rect{Col: gutter, Width: page.width, Height: page.height}
	if !f.Selectable {
		f.drawItems(c.Sub(area), w, page)
		return
	}
	items := tui.Draw(func(c tui.Canvas) { f.drawItems(c, w, page) })
	c.Draw(area, tui.Selectable(textZone(f.ID), items).Parts(func(part int) tui.Node {
		if index := part + f.added; index >= 0 && index < w.count {
			return w.build(index)
		}
		return nil
	}))
}

// drawItems draws the items that show, and those that the focus needs. The cursor's item and the
// nearest on each side of the window get at least a zone, from which Handle learns of them.
func (f *Feed[T]) drawItems(c tui.Canvas, w *feedWindow, page feedPage) {
	first, last := page.first(), page.last()
	indexes := []int{w.cursor}
	if first.row == 0 {
		indexes = append(indexes, w.next(first.index-1, -1))
	}
	if last.row+last.height == w.height {
		indexes = append(indexes, w.next(last.index+1, 1))
	}
	from, to := 0, -1
	if at := f.inner.item.index; f.inner.item.isSet() {
		from, to = max(at+min(f.inner.reach, 0), 0), min(at+max(f.inner.reach, 0), w.count-1)
	}
	for index := from; index <= to; index++ {
		indexes = append(indexes, index)
	}
	for _, s := range page.items {
		indexes = append(indexes, s.index)
	}
	slices.Sort(indexes)

	window := c.Zone(f.windowID())
	for _, index := range slices.Compact(indexes) {
		if index < 0 {
			continue
		}
		item := w.item(index)
		slot, shows := page.slot(index)
		if !shows && index < first.index {
			slot.row = -item.height
		} else if !shows {
			slot.row = page.height
		}
		inside := window.Sub(tui.Rect{Row: slot.row, Width: page.width, Height: item.height}).Zone(f.ID + itemZone + strconv.Itoa(index))
		if index == w.cursor {
			inside.Sub(tui.Rect{}).Zone(f.ID + cursorZone)
		}
		if shows || from <= index && index <= to && (item.height > 0 || index == f.inner.item.index) {
			inside.Draw(inside.Bounds(), tui.SelectablePart(index-f.added, item.node))
		}
	}
}

func (f *Feed[T]) drawCursor(c tui.Canvas) {
	c.MarkCurrent(c.Visible().Row)
	if f.focused {
		c.Fill(c.Bounds(), '▌', c.Theme().Accent)
	} else {
		c.Fill(c.Bounds(), '▏', c.Theme().Muted)
	}
}
