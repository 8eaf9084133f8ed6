package widget

import "github.com/flipbook/flipbook/tui"

// A rowPlace is where on the screen a list, table or tree was last drawn. Handle notes it, so that
// View can ask about it too.
type rowPlace struct{ whole, visible tui.Rect }

func placeOf(ctx tui.Ctx, id string) rowPlace {
	zone, _ := ctx.Layout().Zone(id)
	return rowPlace{zoneRect(ctx, id), zone.Visible}
}

// A rowWindow is a selection that is fitted to its place on the screen.
type rowWindow struct {
	selection
	area, visible tui.Rect // for the rows; the part of that which shows
}

func (s selection) windowIn(area, visible tui.Rect) rowWindow {
	if s.scroll.showsBar(area.Width) {
		area.Width--
	}
	return rowWindow{s, area, area.Intersect(visible)}
}

// span returns the first row that shows, even in part, and the one after the last.
func (w rowWindow) span() (from, to int) {
	if w.visible.Empty() {
		return 0, 0
	}
	height := max(w.rowHeight, 1)
	to = min(w.scroll.offset+(w.visible.Bottom()-w.area.Row+height-1)/height, w.scroll.total)
	return min(w.scroll.offset+(w.visible.Row-w.area.Row)/height, to), to
}

// at returns the row that shows in a cell of the screen, or -1.
func (w rowWindow) at(col, row int) int {
	if found, ok := w.rowAt(tui.Mouse{Col: col, Row: row}, w.area); ok && w.visible.Contains(col, row) {
		return found
	}
	return -1
}

func (w rowWindow) cursorRect() (tui.Rect, bool) {
	if from, to := w.span(); w.cursor < from || w.cursor >= to {
		return tui.Rect{}, false
	}
	rect, height := w.area, max(w.rowHeight, 1)
	rect.Row, rect.Height = rect.Row+(w.cursor-w.scroll.offset)*height, height
	return rect.Intersect(w.visible), true
}

func (l *List[T]) window() rowWindow {
	area := l.resize(l.rows.place.whole)
	return l.rows.windowIn(area, l.rows.place.visible)
}

func (t *Table[T]) window() rowWindow {
	area := t.resize(t.rows.place.whole)
	return t.rows.windowIn(area, t.rows.place.visible)
}

func (t *Tree[T]) window() rowWindow {
	area := t.resize(t.place.whole)
	return t.rows.windowIn(area, t.place.visible)
}

// VisibleRange returns the first row that shows and the one after the last. Rows count from 0 to
// Count in the order in which they show, and [List.RowIndex] gives their items.
func (l List[T]) VisibleRange() (from, to int) { return l.window().span() }

// VisibleRange is as [List.VisibleRange].
func (t Table[T]) VisibleRange() (from, to int) { return t.window().span() }

// VisibleRange is as [List.VisibleRange], and [Tree.RowPath] gives the nodes.
func (t Tree[T]) VisibleRange() (from, to int) { return t.window().span() }

// RowIndex returns where in Items a row is from, or -1 if there is no such row.
func (l List[T]) RowIndex(row int) int { return l.arranged().order.indexOrNone(row) }

// RowIndex is as [List.RowIndex].
func (t Table[T]) RowIndex(row int) int { return t.arranged().order.indexOrNone(row) }

// RowPath returns the path of the node on a row, or nil if there is no such row.
func (t Tree[T]) RowPath(row int) []int {
	if t.sync(); row < 0 || row >= t.top.rows() {
		return nil
	}
	return pathOf(t.top.appendWay(nil, row))
}

// IndexAt returns where in Items the row in a cell of the screen is from, or -1 if none is there.
func (l List[T]) IndexAt(col, row int) int { return l.RowIndex(l.window().at(col, row)) }

// IndexAt is as [List.IndexAt].
func (t Table[T]) IndexAt(col, row int) int { return t.RowIndex(t.window().at(col, row)) }

// PathAt returns the path of the node in a cell of the screen, or nil if none is there.
func (t Tree[T]) PathAt(col, row int) []int { return t.RowPath(t.window().at(col, row)) }

// CursorRect returns where on the screen the cursor's row is, if it shows.
func (l List[T]) CursorRect() (tui.Rect, bool) { return l.window().cursorRect() }

// CursorRect is as [List.CursorRect].
func (t Table[T]) CursorRect() (tui.Rect, bool) { return t.window().cursorRect() }

// CursorRect is as [List.CursorRect].
func (t Tree[T]) CursorRect() (tui.Rect, bool) { return t.window().cursorRect() }
