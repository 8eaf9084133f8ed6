package widget

import (
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// link is what the widgets need of package tui, and apps do not.
var link = stage.Link.(interface {
	// Highlight is Canvas.Restyle for a mark that must differ from whatever is under it.
	Highlight(c tui.Canvas, area tui.Rect, style tui.Style)
	MarkFocus(tui.Canvas)
	TabStops(tui.Layout) int
})
