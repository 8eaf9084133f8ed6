package widget

import (
	"slices"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
)

// Selected is the message for the user moving the cursor of a [List], [Table], [Tree], [Feed] or
// [Tabs].
type Selected struct {
	ID    string
	Index int // in the source, however the rows are filtered or sorted
}

// Deselected is the message for the user's filter leaving a [List], [Table] or [Tree] with no row.
type Deselected struct{ ID string }

// Activated is the message for Enter or a double click on a row of a [List], [Table], [Tree] or [Feed].
type Activated struct {
	ID    string
	Index int // in the source, however the rows are filtered or sorted
}

// A rowSet is the state that a list and a table share: a selection among the rows of a source,
// filtered and sorted.
type rowSet[T any] struct {
	selection
	place rowPlace
	box   searchBox
	order *rowOrder[T]
	job   *rowJob[T]     // for the user's latest query, while order is still that of an earlier one
	steps int            // of job
	key   func(T) string // the widget's Key
	held  heldRows[T]
	marks *rowMarks[T]
	ends  endWatch
	// latest spares Draw, which cannot change the widget, from answering the same query each
	// frame until Handle next runs. Copies of the widget share it, which is unseen since the query
	// holds all that the answer depends on.
	latest *latestRows[T]

	lit focusMark
}

type latestRows[T any] struct {
	order atomic.Pointer[rowOrder[T]]
	marks atomic.Pointer[foundMarks[T]]
}

// rowOptions is the fields that a list, a table and a tree share.
type rowOptions struct {
	id                                string
	focused, filters, markable, paged bool
}

func (r *rowSet[T]) stale(q rowQuery[T]) bool {
	if r.job != nil {
		return !r.job.answer.equal(q)
	}
	return r.order == nil || !r.order.equal(q)
}

// arrange answers q at once, unless that is done or under way.
func (r *rowSet[T]) arrange(q rowQuery[T], key func(T) string) {
	r.key = key
	if r.stale(q) {
		r.answer(q)
	}
	r.trackMarks()
}

// keepLatest has copies share their answers from now on, so that a loop over the methods of a
// widget that has yet to handle a message filters or sorts once.
func (r *rowSet[T]) keepLatest() {
	if r.latest == nil {
		r.latest = new(latestRows[T])
	}
}

func (r *rowSet[T]) setFilter(text string) {
	r.box.field.SetValue(text)
	r.keepLatest()
}

func (r *rowSet[T]) answer(q rowQuery[T]) {
	r.keepLatest()
	if order := r.latest.order.Load(); order != nil && order.equal(q) {
		r.show(order)
		return
	}
	r.job, r.steps = q.start(r.order), 0
	r.finish()
}

// request takes up a query that the user has changed. It leaves a long job to the clock.
func (r *rowSet[T]) request(q rowQuery[T]) {
	switch {
	case !r.stale(q):
	case r.order.equal(q):
		r.job = nil
	default:
		r.job, r.steps = q.start(r.order), 0
		if r.job.from.count() <= sliceRows {
			r.finish()
		}
	}
}

func (r *rowSet[T]) step() {
	r.steps++
	if r.job != nil && r.job.doneAfter(r.steps) {
		r.show(r.job.answer)
	}
}

func (r *rowSet[T]) finish() {
	for r.job != nil {
		r.step()
	}
}

// show takes up an answer.
func (r *rowSet[T]) show(order *rowOrder[T]) {
	old := r.order
	r.order, r.job = order, nil
	cursor := r.cursor
	r.latest.order.Store(order)
	if r.cursor < old.count() {
		r.cursor = r.relocate(old)
	}
	r.ranging = r.ranging && r.cursor == cursor && r.anchor < order.count() && order.index(r.anchor) == old.index(r.anchor)
	if old != nil && (old.filter != order.filter || !old.sortsAs(order.rowQuery)) {
		r.scroll.offset, r.detached, r.ranging = 0, false, false
	}
}

// index returns where in the source the cursor is, or -1 if no row shows.
func (r *rowSet[T]) index() int {
	if r.order.count() == 0 {
		return -1
	}
	return r.order.index(min(r.cursor, r.order.count()-1))
}

func (r *rowSet[T]) item() (item T, ok bool) {
	if index := r.index(); index >= 0 {
		return r.order.source.At(index), true
	}
	return item, false
}

func (r *rowSet[T]) selectIndex(index int) {
	r.finish()
	if row := r.order.rowOf(index); row >= 0 {
		r.moveTo(row)
	}
	r.hold()
}

// A rowOwner is the widget around a rowSet.
type rowOwner[T any] interface {
	options() rowOptions
	query() rowQuery[T]
	// resize arranges the rows, and returns the part of the widget's rectangle that shows them.
	resize(whole tui.Rect) tui.Rect
}

func (r *rowSet[T]) handle(ctx tui.Ctx, msg tui.Msg, owner rowOwner[T]) (cmd tui.Cmd, consumed bool) {
	o := owner.options()
	id := o.id
	r.lit.follow(ctx, msg, id)
	r.place = placeOf(ctx, id)
	whole := r.place.whole
	area := owner.resize(whole)
	before, order := r.index(), r.order
	if o.filters {
		cmd, consumed = r.box.handle(ctx, id, msg)
	}
	switch {
	case consumed:
		r.request(owner.query())
	case msg == sliceDue{id}:
		r.step()
		consumed = true
	case isPress(msg):
		r.finish() // a key that was typed ahead, even one for the app, means the rows that are to come
	}
	if consumed || r.order != order {
		area = owner.resize(whole)
	}
	g, news := gestureNone, tui.Cmd(nil)
	if !consumed && o.markable {
		news, g = r.handleMarking(press{ctx, id, msg}, area, r)
	}
	if !consumed && g == gestureNone {
		g = r.handleInput(ctx, id, msg, area)
	}
	if _, ok := msg.(tui.Layout); ok && o.paged && r.job == nil {
		news = r.ends.see(id, r.windowIn(area, r.place.visible).ends(r.order.source.Len()))
	}
	r.hold()
	cmd = tui.Batch(cmd, rowEvents(id, r.index(), r.index() != before, g), news, nextSlice(id, msg, r.job != nil))
	return cmd, consumed || g.consumes()
}

// handleInput gives a key or mouse event to a selection whose rows were drawn in area.
func (s *selection) handleInput(ctx tui.Ctx, id string, msg tui.Msg, area tui.Rect) gesture {
	switch msg := msg.(type) {
	case tui.Key, tui.Action:
		return s.handleKey(press{ctx, id, msg}, rowMoves)
	case tui.Mouse:
		if row := s.windowIn(area, area).at(msg.Col, msg.Row); row >= 0 && isRightClick(msg) {
			s.moveBy(row - s.cursor)
			return gesturePoint
		}
		return s.handleMouse(ctx, msg, area)
	}
	return gestureNone
}

// rowEvents returns the messages for a gesture that has left the cursor at index.
func rowEvents(id string, index int, moved bool, g gesture) (cmd tui.Cmd) {
	if moved && index >= 0 {
		cmd = tui.Send(Selected{id, index})
	} else if moved {
		cmd = tui.Send(Deselected{id})
	}
	if g == gestureActivate {
		cmd = tui.Batch(cmd, tui.Send(Activated{id, index}))
	}
	return cmd
}

// enter registers a widget's zone and keys, draws its filter, and returns the rest of c.
func (o rowOptions) enter(c tui.Canvas, keys []tui.Binding, box *searchBox, marks int, status func() tui.TextNode) tui.Canvas {
	if o.markable {
		keys = withMarkKeys(keys, marks, o.filters && box.text() != "")
	}
	if !o.filters {
		return c.Bind(keys...).FocusZone(o.id, o.focused)
	}
	c = c.Bind(box.keys(append(slices.Clip(keys), filterKey))...).FocusZone(o.id, o.focused)
	return box.draw(c, func() tui.TextNode { return status().Style(c.Theme().Muted) })
}

// enter is rowOptions.enter for rows that are in area.
func (r *rowSet[T]) enter(c tui.Canvas, o rowOptions, keys []tui.Binding, area tui.Rect) tui.Canvas {
	c = o.enter(c, keys, &r.box, r.markCount(), func() tui.TextNode {
		if r.job != nil {
			return tui.Textf("…/%d", r.order.source.Len())
		}
		return tui.Textf("%d/%d", r.order.count(), r.order.source.Len())
	})
	if o.paged && r.job == nil {
		r.ends.draw(c, o.id, r.windowIn(area, c.Visible()).ends(r.order.source.Len()))
	}
	return c
}

// drawRows calls drawRow for each row that shows, or says why there are none.
func (r *rowSet[T]) drawRows(c tui.Canvas, o rowOptions, empty string, drawRow func(c tui.Canvas, row int)) {
	if r.order.count() == 0 {
		if r.order.source.Len() > 0 {
			empty = "No matches"
		}
		drawEmpty(c, empty, r.lit)
	}
	r.draw(c, o.focused || r.box.open, func(c tui.Canvas, row int) {
		if o.markable {
			if r.marked().has(r.order.index(row)) {
				drawTick(c)
			}
			c = afterTick(c, true)
		}
		drawRow(c, row)
	})
}

// These bindings have no message: they list a widget's actions for help and exploration.
var (
	moveKeys     = tui.OnAction(nil, navUp, navDown).Help("move")
	pageKeys     = tui.OnAction(nil, jumps...).Detail("jump")
	activateKeys = tui.OnAction(nil, navOpen).Help("open")
)

// rowsWidth is the width that rows ask for, since measuring them would mean reading them all.
const rowsWidth = 40

// nestedRows is the most that rows ask for in a scroll view, which cannot follow their cursor.
const nestedRows = 10

func measureRows(space tui.Space, height int) tui.Size {
	if space.Height >= tui.Unbounded {
		height = min(height, nestedRows)
	}
	return tui.Size{Width: rowsWidth, Height: max(height, 1), FillWidth: true, FillHeight: true}
}

func drawEmpty(c tui.Canvas, text string, mark focusMark) {
	c.Draw(c.Bounds(), tui.Pad(tui.Text(text).Style(c.Theme().Muted).Wrap().Ellipsis(), 0, 1))
	mark.draw(c)
}
