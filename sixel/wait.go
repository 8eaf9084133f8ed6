package sixel

import (
	"fmt"

	"github.com/flipbook/flipbook/tui/cell"
)

// AnyImage holds when there is an image on the screen. As with each of these conditions, its error
// says how many there are.
func AnyImage() cell.Condition {
	return condition("an image", func(c Capture) bool { return !c.IsEmpty() })
}

// ImageCount holds when there are exactly n images on the screen.
func ImageCount(n int) cell.Condition {
	return condition("exactly "+plural(n, "image"), func(c Capture) bool { return c.Count() == n })
}

// AllWithin holds when there are images, and all lie wholly in area. If some do not, its error wraps
// an *[AreaError].
func AllWithin(area cell.Rect) cell.Condition {
	return cell.Condition{Want: fmt.Sprintf("images, all within %v", area), Check: func(frame cell.Frame) error {
		c := CaptureFrame(frame)
		if c.IsEmpty() {
			return c.countError()
		}
		if err := c.AssertWithin(area); err != nil {
			return fmt.Errorf("%w, with %w", c.countError(), err)
		}
		return nil
	}}
}

// Cleared holds when there are no images on the screen.
func Cleared() cell.Condition { return condition("no images", Capture.IsEmpty) }

// ClearedSince holds when none of the earlier images is left, as [Capture.ClearedSince] decides it.
func ClearedSince(earlier Capture) cell.Condition {
	return condition(plural(earlier.Count(), "earlier image")+" to be cleared", func(c Capture) bool { return c.ClearedSince(earlier) })
}

func condition(want string, holds func(Capture) bool) cell.Condition {
	return cell.Condition{Want: want, Check: func(frame cell.Frame) error {
		if c := CaptureFrame(frame); !holds(c) {
			return c.countError()
		}
		return nil
	}}
}

func (c Capture) countError() error {
	return fmt.Errorf("the screen has %s", plural(c.Count(), "image"))
}
