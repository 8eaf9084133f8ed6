package widget

import (
	"math"

	"github.com/flipbook/flipbook/tui"
)

// A feedMove is a change of place that only Draw can work out.
type feedMove struct {
	kind  feedMoveKind
	by    int
	index int     // for showItem
	share float64 // of the window for pages, or as in feedPage.share
}

type feedMoveKind uint8

const (
	scrollRows feedMoveKind = iota
	scrollPages
	scrollShare
	showFocus
	showItem // the kinds after this are the user moving the cursor
	cursorItems
	cursorPages
	cursorEnd
)

// A feedWindow moves over the items of a feed during one frame, and builds each at most once. Its
// positions are a row of an item, or the item after the last.
type feedWindow struct {
	space  tui.Space // for an item
	height int
	count  int
	build  func(index int) tui.Node
	built  map[int]builtItem

	top    textRow
	cursor int // or -1
}

type builtItem struct {
	node   tui.Node
	height int
}

func (w *feedWindow) item(index int) builtItem {
	item, ok := w.built[index]
	if !ok {
		item.node = w.build(index)
		item.height = w.space.Measure(item.node).Height
		w.built[index] = item
	}
	return item
}

// next returns the first item with any rows, from an index on in a direction, or -1.
func (w *feedWindow) next(index, step int) int {
	for ; index >= 0 && index < w.count; index += step {
		if w.item(index).height > 0 {
			return index
		}
	}
	return -1
}

// step returns the position that is some rows below another, stopping at the ends.
func (w *feedWindow) step(at textRow, rows int) textRow {
	at = at.moved(rows, w.count, func(index int) int { return w.item(index).height })
	if at.line < w.count && w.item(at.line).height == 0 {
		at.line = w.next(at.line, 1)
	}
	if at.line < 0 || at.line >= w.count {
		return w.end()
	}
	return at
}

func (w *feedWindow) end() textRow { return textRow{line: w.count} }

// scrollTo puts a position as near to the top as it can go.
func (w *feedWindow) scrollTo(top textRow) {
	if w.top = w.step(top, 0); w.step(w.top, w.height-1) == w.end() {
		w.top = w.step(w.end(), -w.height)
	}
}

// reveal scrolls as little as shows some rows of an item, or the first of them that fit.
func (w *feedWindow) reveal(index, row, height int) {
	start := w.step(textRow{line: index}, row)
	if start.before(w.top) {
		w.scrollTo(start)
	} else if rows := min(height, w.height); !w.step(start, rows-1).before(w.step(w.top, w.height)) {
		w.scrollTo(w.step(start, rows-w.height))
	}
}

func (w *feedWindow) page() feedPage {
	p := feedPage{width: w.space.Width, height: w.height, count: w.count, cursor: w.cursor}
	index := w.top.line
	for row := -w.top.part; row < w.height && index < w.count; index++ {
		p.add(feedSlot{index, row, w.item(index).height})
		row += w.item(index).height
	}
	p.above = p.above || w.next(w.top.line-1, -1) >= 0
	p.below = p.below || w.next(index, 1) >= 0
	return p
}

// seek undoes feedPage.share.
func (w *feedWindow) seek(share float64) {
	at := share * float64(w.count)
	index, row := int(at), 0
	if index < w.count && share > 0 {
		row = int((at-float64(index))*float64(w.item(index).height)) + 1
	}
	// That is too far by some of the items that show.
	for w.scrollTo(w.step(textRow{line: index}, row)); w.page().share() > share; {
		w.top = w.step(w.top, -1)
	}
}

// apply makes a move other than showFocus.
func (w *feedWindow) apply(move feedMove) {
	switch move.kind {
	case scrollRows:
		w.scrollTo(w.step(w.top, move.by))
	case scrollPages:
		w.scrollTo(w.step(w.top, w.rowsIn(move.share)))
	case scrollShare:
		w.seek(move.share)
	case showItem:
		if index := w.nearest(move.index); index >= 0 {
			w.reveal(index, 0, w.item(index).height)
		}
	default:
		if w.cursor >= 0 {
			w.moveCursor(move)
		}
	}
}

// rowsIn returns how many rows some pages are. Half a page is at least one.
func (w *feedWindow) rowsIn(pages float64) int {
	rows := min(math.Abs(pages)*float64(w.height), tui.Unbounded)
	return int(math.Copysign(max(rows, math.Ceil(min(rows, 1))), pages))
}

// nearest returns the item that stands for one which may have no rows, or -1 if none has any.
func (w *feedWindow) nearest(index int) int {
	index = clamp(index, 0, w.count-1)
	if next := w.next(index, 1); next >= 0 {
		return next
	}
	return w.next(index, -1)
}

func (w *feedWindow) moveCursor(move feedMove) {
	slot, shows := w.page().slot(w.cursor)
	switch move.kind {
	case cursorEnd:
		w.seek(float64(max(move.by, 0)))
		w.cursor = w.nearest(move.by * w.count)
	case cursorPages:
		if !shows {
			w.reveal(w.cursor, 0, w.item(w.cursor).height)
			slot, _ = w.page().slot(w.cursor)
		}
		w.cursor = w.nearest(w.step(w.top, max(slot.row, 0)+w.rowsIn(move.share)).line)
		w.scrollTo(w.step(w.top, w.rowsIn(move.share)))
	default:
		unread := move.by < 0 && slot.row < 0 || move.by > 0 && slot.row+slot.height > w.height
		if unread && slot.height > w.height { // an item too tall for the window is read a row at a time
			w.scrollTo(w.step(w.top, move.by))
			return
		}
		if next := w.next(w.cursor+move.by, move.by); next >= 0 {
			w.cursor = next
		}
		height := w.item(w.cursor).height
		if hidden := height - w.height; hidden > 0 && (move.by < 0) != (slot.index == w.cursor && shows) {
			w.reveal(w.cursor, hidden, w.height) // its last rows, which are the nearest
		} else {
			w.reveal(w.cursor, 0, height)
		}
	}
}
