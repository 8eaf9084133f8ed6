package widget

import (
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A note is the error or the hint under an input. It wraps, and is cut only on its last row.
type note struct {
	text    string
	style   tui.Style
	isError bool // so it has a mark, which needs no colour; rows after the first are indented past that
}

func errorNote(err error, style tui.Style) note { return note{singleLine(err.Error()), style, true} }

func (n note) indent() int {
	if n.isError {
		return 2
	}
	return 0
}

func (n note) Measure(space tui.Space) tui.Size {
	indent := n.indent()
	space.Width = max(space.Width-indent, 1)
	size := space.Measure(tui.Text(n.text).Wrap())
	return tui.Size{Width: indent + size.Width, Height: max(size.Height, 1)}
}

func (n note) Draw(c tui.Canvas) {
	if n.isError {
		c.Text(0, 0, c.Theme().Glyphs.Cross.String()+" ", n.style)
	}
	indent := n.indent()
	width := c.Width() - indent
	for row, rest := 0, n.text; rest != "" && row < c.Visible().Bottom(); row++ {
		line := cell.Truncate(rest, width, "…")
		if row < c.Height()-1 {
			line, rest = cell.BreakLine(rest, width)
		}
		c.Text(indent, row, line, n.style)
	}
}
