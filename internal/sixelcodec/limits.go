package sixelcodec

import (
	"errors"
	"fmt"
)

// The largest image that the codec reads or writes. An 8K screen fits.
const (
	MaxSide   = 1 << 14 // pixels in a row or a column
	MaxPixels = 1 << 25 // pixels in all
)

const (
	// bandHeight is how many pixels one data character stands for.
	bandHeight = 6

	// maxRegisters is how many colour registers a decoded image may address.
	maxRegisters = 1 << 16

	// maxWork bounds the columns that repeats may paint, since eight bytes can
	// repaint a whole band. It covers the largest image more than 20 times.
	maxWork = 1 << 27
)

// Errors of the codec. It wraps them with the cause, so match them with [errors.Is].
var (
	// ErrFormat means that the input holds no image, or a malformed one.
	ErrFormat = errors.New("sixel: invalid format")

	// ErrTooLarge means that an image is over one of the codec's limits.
	ErrTooLarge = errors.New("sixel: image too large")
)

// CheckSize returns an error that wraps ErrTooLarge if an image is over the limits.
func CheckSize(width, height int) error {
	// Unsigned, a side that has overflowed is too large as well.
	if uint(width) > MaxSide || uint(height) > MaxSide || width*height > MaxPixels {
		return fmt.Errorf("%w: %d×%d pixels, and the limits are %d a side and %d in all",
			ErrTooLarge, width, height, MaxSide, MaxPixels)
	}
	return nil
}
