package tui

import (
	"image"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/kitty"
	"github.com/flipbook/flipbook/tui/cell"
)

// Screen returns a node that shows a Frame as it is, with its images. Its cursor shows only while a
// zone around it has the focus.
func Screen(frame Frame) Node { return screenNode{Screen: grid.Snapshot(frame).Screen()} }

// ScreenWithCursor is [Screen] with a cursor that shows wherever the focus is.
func ScreenWithCursor(frame Frame) Node { return screenNode{grid.Snapshot(frame).Screen(), true} }

type screenNode struct {
	*grid.Screen
	showsCursor bool
}

func (n screenNode) Measure(Space) Size { return Size{Width: n.Width, Height: n.Height} }

func (n screenNode) Draw(c Canvas) {
	c.narrow(Rect{Width: n.Width, Height: n.Height})
	if c.selects(c.pen) {
		c.addScreen(n.Screen)
	}
	c.fill(c.Bounds(), grid.Cell{})
	area := c.Visible()
	for row := range area.Height {
		from := n.Rows[area.Row+row][area.Col:area.Right()]
		to := c.surface.Row(c.clip.Row + row)[c.clip.Col:c.clip.Right()]
		for i, source := range from {
			if char, lone := source.Rune(); !lone || char == kitty.Placeholder { // which spares most cells a call
				// A placeholder that is still text names no picture of its own terminal, but may one of the app's.
				if _, stray := kitty.Marks(source, &n.Refs); stray {
					source = source.Pen().Blank()
				}
			}
			if i == 0 && source.IsTail() || i == len(from)-1 && source.IsWide() {
				source = source.Pen().Blank()
			}
			to[i] = c.surface.table.Import(source, &n.Refs)
		}
	}
	for seam := range n.SeamsIn(image.Rect(area.Col, area.Row, area.Right(), area.Bottom())) {
		c.surface.AddSeam(seam.Moved(c.rect.Col, c.rect.Row))
	}
	c.adaptImages(n.Screen)
	if n.Cursor.Visible {
		c.setCursor(n.Cursor.Col, n.Cursor.Row, cell.CursorShape(n.Cursor.Shape), !n.showsCursor)
	}
}
