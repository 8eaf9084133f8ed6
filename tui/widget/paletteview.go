package widget

import (
	"cmp"
	"slices"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// The size of a palette: its width, and the rows that are not entries.
const (
	paletteWidth = 64
	paletteTrim  = 4
)

var paletteKeys = []tui.Binding{tui.OnAction(nil, choiceUp, choiceDown).Help("move"), tui.OnAction(nil, navPageUp, navPageDown)}

// node returns the palette as a modal, or nil if it is closed. Its top stays still as its list shrinks.
func (p Palette) node(room tui.Space, theme *tui.Theme) tui.Node {
	if !p.open {
		return nil
	}
	spare := room.Height - paletteTrim - min(len(p.entries), dropdownRows)
	box := popupBox(theme, tui.Draw(p.drawInside)).Width(paletteWidth).Height(paletteTrim + clamp(len(p.shown), 1, dropdownRows))
	closed := paletteShown{id: p.ID}
	view := tui.Bind(tui.Bind(tui.Zone(p.ID, box), paletteKeys...), tui.OnAction(closed, navClose).Help("close"))
	return tui.Modal(view).Anchor(tui.AlignCenter, tui.AlignStart).Offset(0, clamp(spare/3, 0, 3)).OnDismiss(closed)
}

// Measure implements tui.Node.
func (p Palette) Measure(space tui.Space) tui.Size { return space.Measure(p.node(space, &tui.Theme{})) }

// Draw implements tui.Node.
func (p Palette) Draw(c tui.Canvas) {
	if p.open {
		c.Draw(c.Bounds(), p.node(c.Space(), c.Theme()))
	} else {
		c.Sub(tui.Rect{}).Bind(p.openKeys(c)...).PassiveZone(p.ID)
	}
}

// openKeys takes the palette's keys before the focused widget, other than one such as ":", which
// a text input must still be able to type.
func (p *Palette) openKeys(c tui.Canvas) []tui.Binding {
	msg, chords := paletteShown{p.ID, true}, c.KeysOf(paletteOpen)
	open := tui.OnAction(msg, paletteOpen).Help("commands").Global()
	untyped := slices.DeleteFunc(slices.Clone(chords), func(chord []tui.Key) bool { return chord[0].Text() != "" })
	if len(untyped) == len(chords) {
		return []tui.Binding{open.Override()}
	}
	bindings := []tui.Binding{open}
	for _, chord := range untyped {
		spelling := ""
		for _, key := range chord {
			spelling += key.String() + " "
		}
		bindings = append(bindings, tui.On(msg, spelling).Global().Override())
	}
	return bindings
}

func (p Palette) drawInside(c tui.Canvas) {
	theme := c.Theme()
	p.field.Placeholder = cmp.Or(p.Placeholder, "Type a command")
	c.Draw(tui.Rect{Width: c.Width() - 1, Height: 1}, p.field)
	top := 1
	if c.Height() > 2 {
		c.Fill(tui.Rect{Row: 1, Width: c.Width(), Height: 1}, rune(theme.Glyphs.Horizontal), theme.Border)
		top++
	}
	c = c.Sub(tui.Rect{Row: top, Width: c.Width(), Height: max(c.Height()-top, 0)}).Zone(dropdownZone(p.ID))
	if len(p.shown) == 0 {
		c.Text(1, 0, "No command matches", theme.Muted)
	}
	pattern := p.pattern()
	p.list.resize(len(p.shown), c.Height())
	p.list.draw(c, true, func(c tui.Canvas, row int) { p.entries[p.shown[row]].draw(c, pattern) })
}

// draw gives the label its room first, then the keys, and then the note.
func (e paletteEntry) draw(c tui.Canvas, pattern Pattern) {
	const gap = 2
	muted, end := c.Theme().Muted, c.Width()-1
	after := 1 + cell.Width(e.label) + gap
	if col := end - cell.Width(e.keys); e.keys != "" && col >= min(after, c.Width()/2) {
		c.Text(col, 0, e.keys, muted)
		end = col - gap
	}
	c.Draw(tui.Rect{Col: 1, Width: end - 1, Height: 1}, pattern.Highlight(e.label).Ellipsis())
	if end-after > gap {
		c.Text(after, 0, cell.Truncate(e.note, end-after, "…"), muted)
	}
}
