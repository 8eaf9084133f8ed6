package sixel

import (
	"cmp"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Capture is the images on a screen at one moment, ordered by their first row and then column. It
// never changes, and is safe for concurrent use. The zero Capture has no images.
type Capture struct{ regions []Region }

// CaptureFrame returns the images in a frame. It shares their pixels with the frame.
func CaptureFrame(frame cell.Frame) Capture {
	placements := grid.Snapshot(frame).Screen().Placements()
	regions := make([]Region, len(placements))
	for i := range placements {
		regions[i] = regionOf(&placements[i])
	}
	return sorted(regions)
}

// NewCapture returns a Capture of the given regions.
func NewCapture(regions ...Region) Capture { return sorted(slices.Clone(regions)) }

func sorted(regions []Region) Capture {
	slices.SortStableFunc(regions, func(a, b Region) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
	return Capture{regions}
}

// Count returns the number of images.
func (c Capture) Count() int { return len(c.regions) }

// IsEmpty reports whether there are no images.
func (c Capture) IsEmpty() bool { return len(c.regions) == 0 }

// Regions returns all the images.
func (c Capture) Regions() []Region { return slices.Clone(c.regions) }

// At returns the first image that starts at the given cell, if any does.
func (c Capture) At(col, row int) (Region, bool) {
	for i := range c.regions {
		if c.regions[i].IsAt(col, row) {
			return c.regions[i], true
		}
	}
	return Region{}, false
}

// Within returns the images that lie wholly in area.
func (c Capture) Within(area cell.Rect) []Region {
	return c.filter(func(r Region) bool { return r.Within(area) })
}

// Outside returns the images that lie outside area, wholly or in part: all that [Capture.Within]
// leaves out.
func (c Capture) Outside(area cell.Rect) []Region {
	return c.filter(func(r Region) bool { return !r.Within(area) })
}

// Overlapping returns the images that show in some cell of area.
func (c Capture) Overlapping(area cell.Rect) []Region {
	return c.filter(func(r Region) bool { return r.Overlaps(area) })
}

// OnRow returns the images that start on a row.
func (c Capture) OnRow(row int) []Region {
	return c.filter(func(r Region) bool { return r.Row == row })
}

func (c Capture) filter(keep func(Region) bool) []Region {
	var kept []Region
	for _, r := range c.regions {
		if keep(r) {
			kept = append(kept, r)
		}
	}
	return kept
}

// AnyWithin reports whether some image lies wholly in area.
func (c Capture) AnyWithin(area cell.Rect) bool {
	return slices.ContainsFunc(c.regions, func(r Region) bool { return r.Within(area) })
}

// Coverage returns the sum of the cells in each image's bounds, so overlaps count twice.
func (c Capture) Coverage() int {
	total := 0
	for _, r := range c.regions {
		total += r.Width * r.Height
	}
	return total
}

// BoundingBox returns the smallest rectangle around all the images, or false if there are none.
func (c Capture) BoundingBox() (cell.Rect, bool) {
	var box cell.Rect
	for _, r := range c.regions {
		box = box.Union(r.Bounds())
	}
	return box, !c.IsEmpty()
}

// DiffersFrom reports whether any image has been added, removed, moved, resized or given other pixels.
func (c Capture) DiffersFrom(other Capture) bool {
	return !slices.EqualFunc(c.regions, other.regions, Region.equal)
}

// ClearedSince reports whether none of the earlier images is left. One that has moved, or of which a
// part remains, is left. New images may have taken their place, but adding images to an empty screen is
// not a clearing.
func (c Capture) ClearedSince(earlier Capture) bool {
	if earlier.IsEmpty() {
		return c.IsEmpty()
	}
	return !slices.ContainsFunc(c.regions, func(r Region) bool { return slices.ContainsFunc(earlier.regions, r.samePicture) })
}
