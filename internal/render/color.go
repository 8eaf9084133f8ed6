package render

import (
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// Reduce returns pen as it is written to a terminal with the given colour depth.
func Reduce(pen grid.Pen, depth tui.ColorDepth) grid.Pen { return pen.Reduce(grid.Depth(depth)) }
