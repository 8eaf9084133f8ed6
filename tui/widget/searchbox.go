package widget

import (
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A searchBox is the bottom row of a list, table or log while that is filtered or searched.
// "/" opens it and gives it the focus, Enter closes it, and Esc also clears it.
type searchBox struct {
	field TextField
	open  bool
}

var (
	filterKey = tui.OnAction(nil, navSearch).Help("filter")
	searchKey = tui.OnAction(nil, navSearch).Help("search")
	clearKey  = tui.OnAction(nil, navClose).Help("clear")
)

func (b *searchBox) text() string { return b.field.Value() }

// rows returns how many rows the box takes from its owner.
func (b *searchBox) rows(height int) int {
	if height > 0 && (b.open || b.text() != "" && height > 1) {
		return 1
	}
	return 0
}

// keys returns those of an owner with the given keys, of which all but the first are out of
// reach while the box is open.
func (b *searchBox) keys(owner []tui.Binding) []tui.Binding {
	switch {
	case b.open:
		return []tui.Binding{owner[0], clearKey}
	case b.text() != "":
		return append([]tui.Binding{clearKey}, owner...)
	}
	return owner
}

// handle takes the messages of the widget with the ID owner that are for the box.
func (b *searchBox) handle(ctx tui.Ctx, owner string, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	b.field.ID, b.field.Prompt, b.field.enterHelp = owner+".search", " /", "done"
	switch msg := msg.(type) {
	case Changed:
		return nil, msg.ID == b.field.ID
	case tui.Focus:
		zone, _ := ctx.Layout().Zone(b.field.ID)
		b.open = msg.ID == b.field.ID || zone.Blocked
		return b.field.Handle(ctx, msg)
	case tui.Mouse:
		if msg.Zone == b.field.ID {
			return b.field.Handle(ctx, msg)
		}
	case tui.Paste:
		if b.open {
			return b.field.Handle(ctx, msg)
		}
	case tui.Key, tui.Action:
		p, inField := press{ctx, owner, msg}, press{ctx, b.field.ID, msg}
		switch empty := b.text() == ""; {
		case !b.open && p.is(navSearch):
			b.open = true
			b.field.SelectAll()
			return tui.SetFocus(b.field.ID), true
		case p.is(navClose) && (b.open && p.text() == "" || !b.open && !empty):
			b.field.SetValue("")
			fallthrough
		case b.open && (inField.is(fieldSubmit) || empty && inField.is(editBackspace)):
			b.open = false
			return tui.SetFocus(owner), true
		case b.open:
			return b.field.Handle(ctx, msg)
		}
	}
	return nil, false
}

// draw draws the box, if it shows, with a status at its right, and returns the rest of c.
func (b *searchBox) draw(c tui.Canvas, status func() tui.TextNode) tui.Canvas {
	if b.rows(c.Height()) == 0 {
		c.Draw(tui.Rect{}, tui.If(b.open, b.field)) // with no room, it must still hold the focus
		return c
	}
	row := tui.Rect{Row: c.Height() - 1, Width: c.Width(), Height: 1}
	note := tui.Pad(status(), 0, 1)
	if width := c.Space().Measure(note).Width; 2*width <= row.Width {
		row.Width -= width
		c.Draw(tui.Rect{Col: row.Width, Row: row.Row, Width: width, Height: 1}, note)
	}
	if b.open {
		c.Draw(row, b.field)
	} else {
		c.Text(0, row.Row, cell.Truncate(" /"+b.text(), row.Width, "…"), c.Theme().Accent)
	}
	return c.Sub(tui.Rect{Width: c.Width(), Height: row.Row})
}
