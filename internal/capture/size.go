package capture

import (
	"fmt"

	"github.com/flipbook/flipbook/internal/grid"
)

// A Size is a terminal's size in cells and in pixels. Either pair is zero if unknown.
type Size struct{ Width, Height, PixelWidth, PixelHeight int }

// MaxCells bounds the memory that a few bytes of a recording can claim. An 8K screen in a
// tiny font has half as many.
const MaxCells = 1 << 21

// CheckSize returns an error unless the headless terminal can have the given size.
func CheckSize(width, height int) error {
	switch {
	case min(width, height) < 1 || max(width, height) > grid.MaxSize:
		return fmt.Errorf("the size %dx%d is not between 1x1 and %dx%[3]d", width, height, grid.MaxSize)
	case width*height > MaxCells:
		return fmt.Errorf("the size %dx%d is over the limit of %d cells", width, height, MaxCells)
	}
	return nil
}
