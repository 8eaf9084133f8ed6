package widget

import (
	"slices"
	"time"

	"github.com/flipbook/flipbook/tui"
)

// A Feed scrolls through items of any height, each a node that may hold widgets. It builds only
// those that show, and keeps the reader's place when items come, go or change height, and when its
// width changes. It sends [NearEnd], and with a Cursor also [Selected] and [Activated].
//
// Its last column is for the scroll bar. Each item that shows is a zone, such as "ID.item.7".
//
// The reader's place is the first row that shows. If its item goes, the next takes its place. Without a
// Key, the feed finds one run of items that is added, or up to five that are removed at the reader's
// place. An item whose node is nil takes no room, and one that would fill, such as tui.Draw, needs
// tui.Fixed. The scroll bar goes by items, since most heights are unknown.
//
// Up and Down move the Cursor through an item that is taller than the window by rows. With Follow, it
// stays on the last item until the user moves it.
//
// Widgets in items get keys and clicks first. The feed scrolls to the one that has the focus, which
// keeps it if the user scrolls away. Tab stops at the feed, then at the widgets that show, and from
// those looks up to 200 items further.
type Feed[T any] struct {
	ID    string
	Items Source[T]
	// Key, if set, identifies an item, so that the reader's place and the cursor stay on it in new
	// Items. Otherwise items are compared by value, which follows them if some are added or some removed.
	Key        func(item T) string
	Follow     bool   // stay at the end as it grows, except while the user has scrolled away
	Cursor     bool   // one item is current, and marked in the first column
	Empty      string // shown when there are no items
	Selectable bool   // its text is, as in tui.Selectable

	node func(index int, item T) tui.Node

	// Only Draw can measure. So input adds to moves, Draw makes them, and Handle reads from the
	// next Layout where they led.
	moves []feedMove
	asked int      // how many moves there have ever been
	page  feedPage // as it was last drawn

	marked     Source[T]      // what the marks count in
	markedBy   func(T) string // the Key that they were made with
	top        feedMark[T]    // the reader's place is a row of this item
	row, width int            // at the width at which they last scrolled, so that resizing does not drift
	added      int            // how many items have come above the reader, so that a selection keeps to its own
	paused     bool           // it was left short of the end

	cursor    feedMark[T]
	offLast   bool // the cursor is not on the last item
	browsing  bool // the latest move was the cursor's
	clicked   bool // on the cursor's item, at clickedAt
	clickedAt time.Time

	inner  feedFocus[T]
	extent feedExtent
	bar    scroller
	ends   endWatch
	lit    focusMark
	focusState
}

// Each returns the feed with the function that makes an item's node, for View. Without one, an
// item is printed and wrapped. An item is as tall as it would be in a Column in a [ScrollView].
func (f Feed[T]) Each(node func(index int, item T) tui.Node) Feed[T] {
	f.node = node
	return f
}

// Top returns the index of the first item that shows, or -1 if there are none. It takes account of
// scrolling once that has been drawn.
func (f Feed[T]) Top() int {
	f.track()
	return min(f.top.index, f.Items.Len()-1)
}

// Following reports whether the feed keeps its end in view.
func (f Feed[T]) Following() bool { return f.Follow && !f.paused }

// ScrollTo puts an item as near to the top as it can go. An index of tui.Unbounded is the end.
func (f *Feed[T]) ScrollTo(index int) {
	f.track()
	f.top, f.row, f.paused = f.mark(index), 0, true
	f.moves = nil
	f.ask(feedMove{kind: scrollRows})
}

// ScrollPages scrolls down by some heights of the window, or up for a negative number.
func (f *Feed[T]) ScrollPages(pages int) { f.ask(feedMove{kind: scrollPages, share: float64(pages)}) }

// Index returns where in Items the cursor is, or -1 if there is no cursor or no item.
func (f Feed[T]) Index() int {
	if !f.Cursor {
		return -1
	}
	f.track()
	return min(f.cursor.index, f.Items.Len()-1)
}

// Item returns the item under the cursor, if there is one.
func (f Feed[T]) Item() (item T, ok bool) {
	if index := f.Index(); index >= 0 {
		return f.Items.At(index), true
	}
	return item, false
}

// Select moves the cursor to an item, and scrolls as little as shows it.
func (f *Feed[T]) Select(index int) {
	f.track()
	f.setCursor(clamp(index, 0, f.Items.Len()-1))
	f.ask(feedMove{kind: showItem, index: f.cursor.index})
}

func (f *Feed[T]) setCursor(index int) {
	if index != f.cursor.index {
		f.cursor, f.clicked = f.mark(index), false
	}
	f.offLast = index < f.Items.Len()-1
}

func (f *Feed[T]) ask(move feedMove) {
	f.moves = append(slices.Clip(f.moves), move)
	f.asked++
	f.browsing = f.Cursor && move.kind >= showItem
}

func (f *Feed[T]) mark(index int) feedMark[T] {
	return newFeedMark(f.Items, f.Key, max(index, 0), len(f.page.items))
}

// track finds the marked items in a new source. Whatever uses a mark calls it first.
func (f *Feed[T]) track() {
	if f.marked == f.Items && sameFunc(f.markedBy, f.Key) {
		return
	}
	f.marked, f.markedBy = f.Items, f.Key
	top, kept := f.top.index, true
	if !f.Following() || f.Selectable {
		top, kept = f.top.findPlace(f.Items, f.Key)
		f.added += top - f.top.index
	}
	if f.top = f.mark(top); !kept {
		f.row = 0
	}
	if f.inner.id != "" {
		index, _ := f.inner.item.find(f.Items, f.Key)
		f.inner.item = f.mark(index)
	}
	cursor := f.cursor.index
	if f.Cursor && f.Following() && !f.offLast {
		cursor = f.Items.Len() - 1
	} else if f.Cursor || f.cursor.isSet() {
		cursor, _ = f.cursor.find(f.Items, f.Key)
	}
	f.moves = slices.Clone(f.moves)
	for i := range f.moves {
		f.moves[i].index += cursor - f.cursor.index
	}
	f.cursor = f.mark(cursor)
}

// ZoneID implements tui.Widget.
func (f Feed[T]) ZoneID() string { return f.ID }

// Handle implements tui.Widget.
func (f *Feed[T]) Handle(ctx tui.Ctx, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	f.lit.follow(ctx, msg, f.ID)
	f.track()
	switch msg := msg.(type) {
	case tui.Focus:
		f.focused = msg.ID == f.ID
	case tui.Layout:
		cmd = f.learn(msg)
	case scrollKey:
		if consumed = msg.id == f.ID; consumed {
			f.ask(feedMoves[msg.move].plain)
		}
	case tui.Key, tui.Action:
		return f.handlePress(press{ctx, f.ID, msg})
	case tui.Mouse:
		return f.handleMouse(ctx, msg)
	}
	return cmd, consumed
}

// learn takes up what Draw has decided, if the layout is of the feed as it is now.
func (f *Feed[T]) learn(layout tui.Layout) (cmd tui.Cmd) {
	page, ok := readFeedPage(layout, f.ID, f.windowID(), f.Items.Len())
	if !ok {
		return nil
	}
	old, moves, following := f.page, f.moves, f.Following()
	f.page, f.moves, f.extent = page, nil, f.extent.after(page)

	first, last := page.first(), page.last()
	if len(moves) > 0 || f.row == 0 || page.width == f.width || first.index != f.top.index || !page.below {
		f.row, f.width = -first.row, page.width
	}
	showsMore := len(page.items) > len(old.items)
	if first.index != f.top.index || showsMore {
		f.top = f.mark(first.index)
	}
	if f.Cursor && showsMore {
		f.cursor = f.mark(f.cursor.index)
	}
	if page.cursor >= 0 {
		byUser := slices.ContainsFunc(moves, func(m feedMove) bool { return m.kind > showItem })
		cmd = rowEvents(f.ID, page.cursor, byUser && page.cursor != f.cursor.index, gestureNone)
		f.setCursor(page.cursor)
		f.offLast = f.offLast && (page.below || page.cursor != last.index)
	}
	f.paused = page.below || f.browsing && f.offLast

	resized := page.width != old.width || page.height != old.height
	if resized && len(moves) == 0 && !following && old.shows(old.cursor) && !page.shows(page.cursor) {
		f.ask(feedMove{kind: showItem, index: f.cursor.index})
	}
	f.followFocus(layout, resized, len(moves) > 0 || following && !resized)
	return tui.Batch(cmd, f.ends.see(f.ID, page.ends()))
}
