package tui

import (
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// Screen returns a node that shows a Frame as it is, with its images and its cursor.
func Screen(frame Frame) Node { return screenNode{grid.Snapshot(frame).Screen()} }

type screenNode struct{ *grid.Screen }

func (n screenNode) Measure(Space) Size { return Size{Width: n.Width, Height: n.Height} }

func (n screenNode) Draw(c Canvas) {
	c.narrow(Rect{Width: n.Width, Height: n.Height})
	c.fill(c.Bounds(), grid.Cell{})
	area := c.Visible()
	for row := range area.Height {
		from := n.Rows[area.Row+row][area.Col:area.Right()]
		to := c.surface.Row(c.clip.Row + row)[c.clip.Col:c.clip.Right()]
		for i, source := range from {
			if i == 0 && source.IsTail() || i == len(from)-1 && source.IsWide() {
				source = source.Pen().Blank()
			}
			to[i] = c.surface.table.Import(source, &n.Refs)
		}
	}
	c.adaptImages(n.Screen)
	if n.Cursor.Visible {
		c.SetCursor(n.Cursor.Col, n.Cursor.Row, cell.CursorShape(n.Cursor.Shape))
	}
}
