package tui

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// typed returns the cursor's cell with the text around it, as far as its zone goes, or just that in
// its row if the zone has more than maxRows. It is empty if there is no cursor.
func (s *surface) typed(maxRows int) Rect {
	cursor := s.Cursor()
	if !cursor.Visible || cursor.Row >= s.Screen.Height { // a pane is drawn without a screen
		return Rect{}
	}
	for _, n := range slices.Backward(s.Tree) {
		if n.Focused && n.Visible.Contains(cursor.Col, cursor.Row) {
			zone, right, bottom := n.Visible, cursor.Col+1, cursor.Row+1
			if zone.Height > maxRows {
				zone.Row, zone.Height = cursor.Row, 1
			}
			for y := zone.Row; y < zone.Bottom(); y++ {
				for x := zone.Col; x < zone.Right(); x++ {
					if isText(s.Screen.Rows[y][x]) {
						right, bottom = max(right, x+1), max(bottom, y+1)
					}
				}
			}
			return Rect{Col: zone.Col, Row: zone.Row, Width: right - zone.Col, Height: bottom - zone.Row}
		}
	}
	return Rect{Row: cursor.Row, Width: cursor.Col + 1, Height: 1}
}

func isText(c grid.Cell) bool {
	r, ok := c.Rune()
	return !c.IsBlank() && (!ok || r > ' ' && !grid.IsLine(r))
}
