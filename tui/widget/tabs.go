package widget

import (
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// Tabs is a strip of titles, of which one is current. Left, Right or a click changes that, as do
// Ctrl+Page Up and Ctrl+Page Down from inside a page. It sends [Selected].
type Tabs struct {
	ID     string
	Titles []string
	Aside  tui.Node // drawn at the right of the strip, in the room that the titles leave

	pages    []tui.Node
	current  int
	seen     bookmark // of current, when Titles last had it
	scroll   scroller // in columns
	entering bool     // the focus is on its way into the page
	lit      focusMark
	focusState
}

type tabStep struct {
	id string
	by int
}

const (
	tabStripHeight = 2
	tabPadding     = 2
)

var tabKeys = []tui.Binding{tui.OnAction(nil, navLeft, navRight).Help("switch tab"), tui.OnAction(nil, navFirst, navLast)}

// Pages returns the strip above the current one of pages, for View. The widgets on the others
// keep their state; go on passing them to tui.Route.
func (t Tabs) Pages(pages ...tui.Node) tui.Node {
	t.pages = pages
	return t
}

// Index returns the current tab, or -1 if there are none.
// It follows its title when Titles changes, and goes to a neighbour if that is removed.
// A new title in its place, or one that differs only by a mark or a count, is the same tab.
func (t Tabs) Index() int {
	index := t.current
	if t.seen.isSet() {
		index, _ = t.seen.findRenamed(len(t.Titles), func(i int) string { return t.Titles[i] })
	}
	return min(index, len(t.Titles)-1)
}

// Select makes a tab current.
func (t *Tabs) Select(index int) {
	t.current = max(index, 0)
	t.seen = bookmarkText(t.Titles, t.current)
}

// ZoneID implements tui.Widget.
func (t Tabs) ZoneID() string { return t.ID }

func tabWidth(title string) int { return cell.Width(title) + 2*tabPadding }

// resize scrolls the strip to the current tab, and a little of each neighbour to click on.
func (t *Tabs) resize(width int) {
	var total, start, length int
	current := t.Index()
	for i, title := range t.Titles {
		if i == current {
			start, length = total, tabWidth(title)
		}
		total += tabWidth(title)
	}
	t.scroll.resize(total, width)
	t.scroll.reveal(start-tabPadding, length+2*tabPadding)
	t.scroll.reveal(start, length)
}

// Handle implements tui.Widget.
func (t *Tabs) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	t.lit.follow(ctx, msg, t.ID)
	if t.seen.isSet() {
		t.current = t.Index()
	}
	t.Select(t.current)
	area := zoneRect(ctx, t.ID)
	t.resize(area.Width)
	switch msg := msg.(type) {
	case tui.Focus:
		t.focused = msg.ID == t.ID
	case tabStep:
		if msg.id == t.ID {
			cmd := t.switchTo(t.Index() + msg.by)
			if cmd == nil || t.focused {
				return cmd, true
			}
			// The strip holds the focus until the new page is drawn, and keeps it if that has no use for it.
			t.entering = true
			return tui.Batch(cmd, tui.SetFocus(t.ID)), true
		}
	case tui.Layout:
		if _, drawn := msg.Zone(t.pageID()); drawn && t.entering {
			t.entering = false
			for _, zone := range msg.Zones() {
				if zone.Focusable && liesIn(msg, zone.ID, t.pageID()) {
					return tui.SetFocus(zone.ID), false
				}
			}
		}
	case tui.Key, tui.Action:
		switch (press{ctx, t.ID, msg}).among(navLeft, navRight, navFirst, navLast) {
		case navLeft:
			return t.switchTo(t.Index() - 1), true
		case navRight:
			return t.switchTo(t.Index() + 1), true
		case navFirst:
			return t.switchTo(0), true
		case navLast:
			return t.switchTo(-1), true
		}
	case tui.Mouse:
		col := msg.Col - area.Col + t.scroll.offset
		for i, title := range t.Titles {
			if col -= tabWidth(title); col < 0 && isClick(msg) {
				return t.switchTo(i), true
			}
		}
	}
	return nil, false
}

func (t Tabs) pageID() string { return t.ID + ".page" }

// switchTo goes round the ends.
func (t *Tabs) switchTo(index int) tui.Cmd {
	count := len(t.Titles)
	if count == 0 || (index+count)%count == t.Index() {
		return nil
	}
	t.Select((index + count) % count)
	return tui.Send(Selected{t.ID, t.current})
}

func (t Tabs) page() tui.Node {
	if i := t.Index(); i >= 0 && i < len(t.pages) {
		return t.pages[i]
	}
	return nil
}

// Measure implements tui.Node.
func (t Tabs) Measure(space tui.Space) tui.Size {
	t.resize(space.Width)
	size := space.Measure(t.page())
	size.Width, size.Height, size.FillWidth = max(size.Width, t.scroll.total), size.Height+tabStripHeight, true
	return size
}

// Draw implements tui.Node.
func (t Tabs) Draw(c tui.Canvas) {
	c = c.Bind(
		tui.OnAction(tabStep{t.ID, -1}, tabsPrevious).Detail("previous tab"),
		tui.OnAction(tabStep{t.ID, 1}, tabsNext).Detail("next tab"),
	)
	height := min(c.Height(), tabStripHeight)
	t.drawStrip(c.Sub(tui.Rect{Width: c.Width(), Height: height}).Bind(tabKeys...).FocusZone(t.ID, t.focused))
	c = c.Sub(tui.Rect{Row: height, Width: c.Width(), Height: c.Height() - height})
	if t.entering {
		c = c.Zone(t.pageID())
	}
	c.Draw(c.Bounds(), t.page())
}

func (t Tabs) drawStrip(c tui.Canvas) {
	theme := c.Theme()
	t.resize(c.Width())
	c.Fill(tui.Rect{Row: 1, Width: c.Width(), Height: 1}, rune(theme.Glyphs.Horizontal), theme.Border)
	col, current := -t.scroll.offset, t.Index()
	for i, title := range t.Titles {
		style := theme.Muted
		if i == current {
			if style = (tui.Style{Bold: true}); t.focused {
				style = style.Over(theme.Selection)
			}
			c.Fill(tui.Rect{Col: col + 1, Row: 1, Width: tabWidth(title) - 2, Height: 1}, rune(theme.Glyphs.HeavyHorizontal), theme.Accent)
		}
		c.Text(col+1, 0, " "+title+" ", style)
		col += tabWidth(title)
	}
	if room := c.Width() - col; room > 0 && t.Aside != nil {
		width := min(c.Space().Measure(t.Aside).Width, room)
		c.Draw(tui.Rect{Col: c.Width() - width, Width: width, Height: 1}, t.Aside)
	}
	if current < 0 {
		t.lit.draw(c)
	}
	if t.scroll.offset > 0 {
		c.Set(0, 0, rune(theme.Glyphs.MoreLeft), theme.Muted)
	}
	if col > c.Width() {
		c.Set(c.Width()-1, 0, rune(theme.Glyphs.MoreRight), theme.Muted)
	}
}
