package sixel

import (
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/tui/cell"
)

// An AreaError is what [Capture.AssertWithin] and [Capture.AssertNoOverlap] return.
type AreaError struct {
	Area      cell.Rect
	Forbidden bool // images had to stay out of Area, rather than in it
	Total     int  // the images on the screen
	Offenders []Offender
}

// An Offender is an image that is in the wrong place.
type Offender struct {
	Region

	// Left, Top, Right and Bottom are the cells by which it passes each edge of an area that it had
	// to stay in.
	Left, Top, Right, Bottom int

	// Overlap is the bounds of what it shows in a forbidden area.
	Overlap cell.Rect
}

// AssertWithin returns an *[AreaError] that names each image that is not wholly in area, or nil if
// there is none. A screen with no images passes; [AllWithin] asks for at least one.
func (c Capture) AssertWithin(area cell.Rect) error {
	var offenders []Offender
	for _, r := range c.Outside(area) {
		col, row := r.End()
		offenders = append(offenders, Offender{
			Region: r,
			Left:   max(area.Col-r.Col, 0), Top: max(area.Row-r.Row, 0),
			Right: max(col-area.Right(), 0), Bottom: max(row-area.Bottom(), 0),
		})
	}
	return c.areaError(area, false, offenders)
}

// AssertNoOverlap returns an *[AreaError] that names each image that shows in area, or nil if there
// is none.
func (c Capture) AssertNoOverlap(area cell.Rect) error {
	var offenders []Offender
	for _, r := range c.Overlapping(area) {
		offenders = append(offenders, Offender{Region: r, Overlap: r.overlap(area)})
	}
	return c.areaError(area, true, offenders)
}

func (c Capture) areaError(area cell.Rect, forbidden bool, offenders []Offender) error {
	if offenders == nil {
		return nil
	}
	return &AreaError{area, forbidden, c.Count(), offenders}
}

// Error gives the count and the area, a line for each offender, and a hint.
func (e *AreaError) Error() string {
	fault, hint := "outside", "give the image a rectangle inside the area, or let it fit rather than fixing its size"
	if e.Forbidden {
		fault, hint = "overlapping", "move or clip the image; if it is left from an earlier screen, erase its cells"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%d of %s %s the area %v:\n", len(e.Offenders), plural(e.Total, "image"), fault, e.Area)
	for _, o := range e.Offenders {
		fmt.Fprintf(&out, "  %v: %s\n", o.Region, o.excess())
	}
	return out.String() + "hint: " + hint
}

func (o Offender) excess() string {
	if !o.Overlap.Empty() {
		return "overlaps by " + o.Overlap.String()
	}
	var sides []string
	add := func(cells int, unit, side string) {
		if cells > 0 {
			sides = append(sides, plural(cells, unit)+" "+side)
		}
	}
	add(o.Left, "column", "on the left")
	add(o.Right, "column", "on the right")
	add(o.Top, "row", "at the top")
	add(o.Bottom, "row", "at the bottom")
	return "out by " + strings.Join(sides, ", ")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
