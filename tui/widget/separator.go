package widget

import (
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Separator is a line across a tui.Column or, if it is Vertical, down a tui.Row. Make it in View.
type Separator struct {
	Title    string // shown in a horizontal line
	Vertical bool
}

// separatorTrim is the line and the spaces around a title.
const separatorTrim = 6

// Measure implements tui.Node.
func (s Separator) Measure(tui.Space) tui.Size {
	if s.Vertical || s.Title == "" {
		return tui.Size{Width: 1, Height: 1}
	}
	return tui.Size{Width: cell.Width(s.Title) + separatorTrim, Height: 1}
}

// Draw implements tui.Node.
func (s Separator) Draw(c tui.Canvas) {
	if s.Vertical {
		c.Fill(tui.Rect{Width: 1, Height: c.Height()}, rune(c.Theme().Glyphs.Vertical), c.Theme().Border)
		return
	}
	c.Fill(tui.Rect{Width: c.Width(), Height: 1}, rune(c.Theme().Glyphs.Horizontal), c.Theme().Border)
	if room := c.Width() - separatorTrim; s.Title != "" && room > 0 {
		c.Text(2, 0, " "+cell.Truncate(s.Title, room, "…")+" ", c.Theme().Muted)
	}
}
