package widget

import (
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A dropdown is the list that pops up from a select, a menu or a field with suggestions. Its zone
// lies inside its owner's, which keeps the focus.
type dropdown struct {
	selection
	open   bool
	noPick bool // no row has the cursor yet
}

// dropdownRows is the most rows that a list of options shows at once.
const dropdownRows = 10

func dropdownZone(owner string) string { return owner + ".list" }

func (d *dropdown) show(cursor int) {
	*d = dropdown{open: true}
	d.moveTo(cursor)
}

// handle moves through count rows. One click activates a row. Esc, or a press anywhere else,
// closes the list and counts as a move.
func (d *dropdown) handle(ctx tui.Ctx, msg tui.Msg, owner string, count int) gesture {
	area := zoneRect(ctx, dropdownZone(owner))
	d.resize(count, area.Height)
	switch msg := msg.(type) {
	case tui.Key, tui.Action:
		if p := (press{ctx, owner, msg}); !p.is(navClose) {
			return d.handleKey(p, choiceMoves)
		}
	case tui.Mouse:
		if row, ok := d.rowAt(msg, area); ok && msg.Action == tui.MouseMove {
			d.moveBy(row - d.cursor)
			d.noPick = false
		}
		if g := d.handleMouse(ctx, msg, area); g >= gestureClick {
			return gestureActivate
		}
		if msg.Action != tui.MousePress || bordered(area).Contains(msg.Col, msg.Row) {
			return gestureMove
		}
	default:
		return gestureNone
	}
	d.open = false
	return gestureMove
}

// bordered returns area with the border around it.
func bordered(area tui.Rect) tui.Rect {
	return tui.Rect{Col: area.Col - 1, Row: area.Row - 1, Width: area.Width + 2, Height: area.Height + 2}
}

// box returns count rows in a border, for a popup. size is what it would like inside that.
func (d dropdown) box(theme *tui.Theme, owner string, size tui.Size, count int, drawRow func(tui.Canvas, int)) tui.Node {
	rows := tui.Draw(func(c tui.Canvas) {
		d.resize(count, c.Height())
		if d.noPick {
			d.cursor = -1
		}
		d.draw(c.Zone(dropdownZone(owner)), true, drawRow)
	})
	return popupBox(theme, rows).Width(size.Width + 2).Height(max(size.Height, 1) + 2)
}

func popupBox(theme *tui.Theme, child tui.Node) tui.BoxNode {
	return tui.Box(child).Style(theme.Popup).Border(theme.Glyphs.Popup)
}

// popupTexts draws plain rows by anchor and at least as wide, if the list is open.
func (d dropdown) popupTexts(c tui.Canvas, owner string, anchor tui.Rect, texts []string) {
	if !d.open {
		return
	}
	size := tui.Size{Width: max(widest(texts)+3, anchor.Width-2), Height: min(len(texts), dropdownRows)}
	c.Popup(anchor, d.box(c.Theme(), owner, size, len(texts), func(c tui.Canvas, row int) {
		c.Text(1, 0, cell.Truncate(texts[row], c.Width()-1, "…"), tui.Style{})
	}))
}

// widest returns the width of the widest text. It reads only the start of a long list, since it
// runs for every frame.
func widest(texts []string) int {
	const sample = 1000
	width := 0
	for _, text := range texts[:min(len(texts), sample)] {
		width = max(width, cell.Width(text))
	}
	return width
}
