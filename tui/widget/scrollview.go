package widget

import "github.com/flipbook/flipbook/tui"

// A ScrollView scrolls any node that is too tall for its room, and keeps the widget that has the
// focus in sight, and the reader's place when its width changes. It is in the tab order itself only if its content has nothing that is.
//
// The content is as tall as it measures. A list, table, tree or log in it takes at most ten rows,
// unless it is tui.Fixed, and scrolls by itself.
type ScrollView struct {
	ID         string
	Sideways   bool // content that is too wide scrolls too, rather than being wrapped or cut
	Follow     bool // stay at the end as the content grows, except while the user has scrolled away
	Selectable bool // its text is, as in tui.Selectable

	content    tui.Node
	paused     bool // it was left short of the end
	rows, cols scroller
	place      readerPlace
	followed   focusPlace
	inSight    bool // the focus was, when the view was last drawn
	focused    bool
	lit        focusMark
}

// A readerPlace is where the user last scrolled to. Each change of width starts from there, so that
// many of them do not drift.
type readerPlace struct {
	row, width      int // of the content, at that time
	offset, current int // the row that stands for it now, and the width; 0 before it is known
}

// A focusPlace is where the focus was in the content, and the size of the window onto that.
type focusPlace struct {
	id            string
	rect          tui.Rect
	width, height int
}

// scrollKey is an action whose key the focused widget inside a scroll view had no use for.
type scrollKey struct {
	id   string
	move tui.Action
}

// Around returns the scroll view with its content, for View.
func (v ScrollView) Around(content tui.Node) tui.Node {
	v.content = content
	if v.Selectable {
		v.content = tui.Selectable(textZone(v.ID), content)
	}
	return v
}

// Offset returns the first column and row of the content that show.
func (v ScrollView) Offset() (col, row int) { return v.cols.offset, v.rows.offset }

// ScrollTo sets the first column and row that show, as nearly as the content allows when it is
// next drawn. A row of tui.Unbounded is the end.
func (v *ScrollView) ScrollTo(col, row int) {
	v.cols.offset, v.rows.offset, v.paused, v.place = col, row, true, readerPlace{}
}

// ScrollPages scrolls down by some heights of the window, or up for a negative number.
func (v *ScrollView) ScrollPages(pages int) {
	v.rows.scrollTo(v.rows.offset + pages*v.rows.travel(navPageDown))
	v.paused = v.rows.offset < v.rows.maxOffset()
	v.notePlace(v.place.current)
}

// notePlace makes the first row that shows the reader's place, if the view has been scrolled or shows everything.
func (v *ScrollView) notePlace(width int) {
	if offset := v.rows.offset; offset != v.place.offset || v.place.current == 0 || !v.rows.overflows() {
		v.place = readerPlace{offset, width, offset, width}
	}
}

// ZoneID implements tui.Widget.
func (v ScrollView) ZoneID() string { return v.ID }

func (v ScrollView) contentID() string { return v.ID + ".content" }

func textZone(owner string) string { return owner + ".text" }

// fit takes the size of the content and of the whole view, and makes room for the bars.
func (v *ScrollView) fit(content, whole tui.Rect) {
	width, height := whole.Width, whole.Height
	if content.Width > width && height > 1 {
		height--
	}
	if content.Height > height && width > 1 {
		if width--; content.Width > width && whole.Height > 1 {
			height = whole.Height - 1
		}
	}
	v.cols.resize(content.Width, width)
	if v.rows.resize(content.Height, height); v.Follow && !v.paused {
		v.rows.scrollTo(v.rows.maxOffset())
	}
}

// Handle implements tui.Widget.
func (v *ScrollView) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	v.lit.follow(ctx, msg, v.ID)
	if focus, ok := msg.(tui.Focus); ok {
		v.focused = focus.ID == v.ID
	}
	content, drawn := ctx.Layout().Zone(v.contentID())
	if !drawn {
		return nil, false
	}
	area, consumed := zoneRect(ctx, v.ID), false
	switch msg.(type) {
	case tui.Layout, scrollKey, tui.Key, tui.Action, tui.Mouse: // before these, the content is as it was drawn
		if v.rewraps(content.Rect.Width) { // Draw has found the reader's place
			v.rows.offset = area.Row - content.Rect.Row
			v.place.offset, v.place.current = v.rows.offset, content.Rect.Width
		}
		v.fit(content.Rect, area)
		consumed = v.scroll(ctx, msg, content.Rect, area)
		v.paused = v.rows.offset < v.rows.maxOffset()
		v.notePlace(content.Rect.Width)
	}
	return nil, consumed
}

// rewraps reports whether content of this width has other rows than those that the offset counts.
func (v ScrollView) rewraps(width int) bool {
	return !v.Sideways && v.place.current != 0 && v.place.current != width
}

func (v *ScrollView) scroll(ctx tui.Ctx, msg tui.Msg, content, area tui.Rect) bool {
	switch msg := msg.(type) {
	case tui.Layout:
		v.revealFocus(msg, content)
	case scrollKey:
		return msg.id == v.ID && v.rows.move(msg.move)
	case tui.Key, tui.Action:
		p := press{ctx, v.ID, msg}
		return v.focused && (v.rows.move(p.among(rowMoves...)) || v.Sideways && v.cols.handleSideways(p))
	case tui.Mouse:
		onBar := v.rows.view < area.Height && msg.Row == area.Bottom()-1 && msg.Col < area.Col+v.cols.view
		area.Height = v.rows.view
		return v.cols.scrollTo(v.cols.offset+wheelCols(msg)) ||
			v.cols.dragThumb(msg, onBar, msg.Col-area.Col, v.cols.view) || v.rows.handleMouse(msg, area)
	}
	return false
}

// revealFocus scrolls to the focus when it has moved, or the window has changed while it was in
// sight, and so lets the wheel leave it.
func (v *ScrollView) revealFocus(layout tui.Layout, content tui.Rect) {
	if !liesIn(layout, layout.Focus(), v.contentID()) {
		v.followed = focusPlace{}
		return
	}
	focus, _ := layout.Zone(layout.Focus())
	place := focusPlace{focus.ID, focus.Rect, v.cols.view, v.rows.view}
	place.rect.Col -= content.Col
	place.rect.Row -= content.Row
	resized := place.id == v.followed.id && (place.width != v.followed.width || place.height != v.followed.height)
	if place != v.followed && (v.inSight || !resized) {
		v.rows.reveal(place.rect.Row-1, place.rect.Height+2) // a label, border or error, if it fits
		v.rows.reveal(place.rect.Row, place.rect.Height)
		v.cols.reveal(place.rect.Col, place.rect.Width)
	}
	window := tui.Rect{Col: v.cols.offset, Row: v.rows.offset, Width: v.cols.view, Height: v.rows.view}
	v.followed, v.inSight = place, window.Empty() || place.rect.Empty() || place.rect.Overlaps(window)
}

// liesIn reports whether a zone is inside another.
func liesIn(layout tui.Layout, id, outer string) bool {
	for id != "" && id != outer {
		zone, _ := layout.Zone(id)
		id = zone.Parent
	}
	return id != ""
}

// contentSize returns the size of the content when it has width columns.
func (v ScrollView) contentSize(space tui.Space, width int) tui.Rect {
	space.Width, space.Height = width, tui.Unbounded
	if v.Sideways {
		space.Width = tui.Unbounded
	}
	size := space.Measure(v.content)
	return tui.Rect{Width: size.Width, Height: size.Height}
}

// longContent is how many windows tall content must be, beside the scroll bar, to be sure that it
// would not fit without the bar either. One column more at best halves the rows of a text.
const longContent = 4

// stillLong returns the size beside the scroll bar of content that was long, and whether it still is.
// That spares measuring all of it a second time, without the bar.
func (v ScrollView) stillLong(space tui.Space) (content tui.Rect, long bool) {
	if v.Sideways || space.Width <= 1 || space.Width >= tui.Unbounded || v.rows.total/longContent <= space.Height {
		return content, false
	}
	content = v.contentSize(space, space.Width-1)
	return content, content.Height/longContent > space.Height
}

// Measure implements tui.Node.
func (v ScrollView) Measure(space tui.Space) tui.Size {
	content, long := v.stillLong(space)
	if !long {
		content = v.contentSize(space, space.Width)
	}
	if content.Height > space.Height {
		content.Width++
	}
	return tui.Size{Width: content.Width, Height: content.Height, FillWidth: true, FillHeight: true}
}

// Draw implements tui.Node.
func (v ScrollView) Draw(c tui.Canvas) {
	space := c.Space()
	content, long := v.stillLong(space)
	if !long {
		content = v.contentSize(space, space.Width)
	}
	if !v.Sideways && content.Height > c.Height() && c.Width() > 1 {
		if space.Width--; !long {
			content = v.contentSize(space, space.Width)
		}
	}
	if v.rewraps(space.Width) {
		v.rows.offset = space.Reflow(v.content, v.place.row, v.place.width)
	}
	v.fit(content, c.Bounds())
	c = c.Bind(v.keys()...).ContainerZone(v.ID, v.focused)
	if v.rows.view < c.Height() {
		v.cols.drawTrack(c.Sub(tui.Rect{Row: v.rows.view, Width: v.cols.view, Height: 1}), true, v.focused)
	} else if !v.rows.showsBar(c.Width()) {
		defer v.lit.draw(c)
	}
	c = v.rows.drawBar(c.Sub(tui.Rect{Width: c.Width(), Height: v.rows.view}), v.focused)
	c = c.Sub(tui.Rect{
		Col: -v.cols.offset, Row: -v.rows.offset,
		Width: max(content.Width, c.Width()), Height: max(content.Height, c.Height()),
	})
	c.Zone(v.contentID()).Draw(c.Bounds(), v.content)
}

// keys has messages for when the focus is inside, so that the bindings in the content come first.
func (v ScrollView) keys() []tui.Binding {
	switch {
	case v.focused && v.Sideways:
		return []tui.Binding{scrollKeys, sidewaysKeys, pageKeys}
	case v.focused:
		return []tui.Binding{scrollKeys, pageKeys}
	case !v.rows.overflows():
		return nil
	}
	return innerScrollKeys(v.ID)
}

func innerScrollKeys(id string) []tui.Binding {
	return []tui.Binding{
		tui.OnAction(scrollKey{id, navPageUp}, navPageUp).Detail("scroll up"),
		tui.OnAction(scrollKey{id, navPageDown}, navPageDown).Detail("scroll down"),
		tui.OnAction(scrollKey{id, navHalfUp}, navHalfUp),
		tui.OnAction(scrollKey{id, navHalfDown}, navHalfDown),
	}
}
