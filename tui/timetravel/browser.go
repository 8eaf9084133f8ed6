package timetravel

import (
	"fmt"

	"github.com/flipbook/flipbook/tui"
)

const (
	listRows = 5
	pageSize = 10
)

// A place is where the panel is, so that any part of a frame can be seen.
type place uint8

const (
	bottom place = iota
	top
	folded // to one row at the bottom
	places
)

// A browser is the open inspector. It has the history as that was when it opened, since the app
// goes on adding to it.
type browser struct {
	entries []entry
	at      int
	place   place
}

func (b *browser) press(key tui.Key) {
	switch key {
	case tui.KeyLeft, tui.KeyUp, 'h', 'k':
		b.at--
	case tui.KeyRight, tui.KeyDown, 'l', 'j':
		b.at++
	case tui.KeyPageUp:
		b.at -= pageSize
	case tui.KeyPageDown:
		b.at += pageSize
	case tui.KeyHome:
		b.at = 0
	case tui.KeyEnd:
		b.at = len(b.entries)
	case tui.KeyTab:
		b.place = (b.place + 1) % places
	}
	b.at = min(max(b.at, 0), len(b.entries)-1)
}

func (b *browser) Measure(space tui.Space) tui.Size {
	return tui.Size{Width: space.Width, Height: space.Height}
}

func (b *browser) Draw(c tui.Canvas) {
	current, theme := &b.entries[b.at], c.Theme()
	title := fmt.Sprintf("Time travel %d/%d", b.at+1, len(b.entries))
	var panel tui.Node = tui.Text(" " + title + "  " + current.describe().msg).Ellipsis()
	if b.place != folded && c.Height() >= 2*listRows {
		keys := "←→ step · tab move panel · esc resume"
		if current.model != nil {
			keys += " · enter rewind to here"
		}
		panel = tui.Box(tui.Column(
			b.list(theme),
			tui.Text("command: "+current.describe().cmd).Ellipsis(),
			tui.Text(keys).Style(theme.Muted).Ellipsis(),
		)).Title(title).BorderStyle(theme.Accent).Padding(0, 1)
	}
	edge := tui.AlignEnd
	if b.place == top {
		edge = tui.AlignStart
	}
	c.Draw(c.Bounds(), tui.Layers(
		tui.ScreenWithCursor(tui.Frame(current.frame)),
		tui.Layer(tui.Styled(theme.Surface, panel)).Anchor(tui.AlignStretch, edge),
	))
}

func (b *browser) list(theme *tui.Theme) tui.Node {
	first := max(min(b.at-listRows/2, len(b.entries)-listRows), 0)
	var rows []tui.Node
	for i := first; i < min(first+listRows, len(b.entries)); i++ {
		mark, style := " ", tui.Style{}
		if i == b.at {
			mark, style = "▸", theme.Selection
		}
		e := &b.entries[i]
		rows = append(rows, tui.Styled(style, tui.Textf("%s %8.3fs  %s", mark, e.at.Seconds(), e.describe().msg).Ellipsis()))
	}
	return tui.Column(rows...)
}
