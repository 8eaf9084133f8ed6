package widget

import (
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A note is the error or the hint under an input. It wraps, and is cut only on its last row.
type note struct {
	mark, text string // rows after the first are indented past the mark
	style      tui.Style
}

// errorMark is a sign that needs no colour.
const errorMark = "✗ "

func errorNote(err error, style tui.Style) note {
	return note{errorMark, singleLine(err.Error()), style}
}

func (n note) Measure(space tui.Space) tui.Size {
	indent := cell.Width(n.mark)
	space.Width = max(space.Width-indent, 1)
	size := space.Measure(tui.Text(n.text).Wrap())
	return tui.Size{Width: indent + size.Width, Height: max(size.Height, 1)}
}

func (n note) Draw(c tui.Canvas) {
	c.Text(0, 0, n.mark, n.style)
	indent := cell.Width(n.mark)
	width := c.Width() - indent
	for row, rest := 0, n.text; rest != "" && row < c.Visible().Bottom(); row++ {
		line := cell.Truncate(rest, width, "…")
		if row < c.Height()-1 {
			line, rest = cell.BreakLine(rest, width)
		}
		c.Text(indent, row, line, n.style)
	}
}
