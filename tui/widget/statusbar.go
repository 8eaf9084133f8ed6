package widget

import "github.com/flipbook/flipbook/tui"

// A StatusBar is one row on the theme's Surface. Make it in View. Short of room, it keeps Right
// first, then Left, and drops Center.
type StatusBar struct{ Left, Center, Right tui.Node }

const statusGap = 2

// Measure implements tui.Node.
func (s StatusBar) Measure(space tui.Space) tui.Size {
	size := space.Measure(tui.Pad(tui.Row(s.Left, s.Center, s.Right).Gap(statusGap), 0, 1))
	return tui.Size{Width: size.Width, Height: 1, FillWidth: true}
}

// Draw implements tui.Node.
func (s StatusBar) Draw(c tui.Canvas) {
	c.Draw(tui.Rect{Width: c.Width(), Height: 1}, tui.Styled(c.Theme().Surface, tui.Draw(s.drawParts)).Padding(0, 1))
}

func (s StatusBar) drawParts(c tui.Canvas) {
	space := c.Space()
	// take returns the width of a part, and leaves less space for the next.
	take := func(part tui.Node) int {
		width := space.Measure(part).Width
		if width > 0 {
			space.Width -= width + statusGap
		}
		return width
	}
	right, left := take(s.Right), take(s.Left)
	c.Draw(tui.Rect{Width: left, Height: 1}, s.Left)
	if width := c.Space().Measure(s.Center).Width; width <= space.Width {
		first := left + min(left, 1)*statusGap
		c.Draw(tui.Rect{Col: clamp((c.Width()-width)/2, first, first+space.Width-width), Width: width, Height: 1}, s.Center)
	}
	c.Draw(tui.Rect{Col: c.Width() - right, Width: right, Height: 1}, s.Right)
}
