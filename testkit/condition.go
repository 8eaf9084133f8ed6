package testkit

import (
	"errors"
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/internal/condition"
	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Condition is something to assert of a Frame, or to wait for. Package sixel has the
// conditions on images.
type Condition = cell.Condition

// Shows holds when text is on the screen, as [cell.Frame.Find] looks for it.
func Shows(text string) Condition { return condition.Shows(text) }

// Lacks holds when text is not on the screen. It never holds for text that no screen could show:
// that is empty, or has a tab, an escape or another control character.
func Lacks(text string) Condition { return condition.Lacks(text) }

// HasRows holds when the screen's text is exactly rows. Spaces at the end of a row and empty rows at
// the bottom do not count.
func HasRows(rows ...string) Condition {
	return Condition{Want: fmt.Sprintf("the %d given rows", len(rows)), Check: func(f cell.Frame) error {
		got := f.Rows()
		var wrong []string
		for i := range max(len(got), len(rows)) {
			if have, want := rowOrEmpty(got, i), rowOrEmpty(rows, i); have != want {
				wrong = append(wrong, fmt.Sprintf("row %d is %q, not %q", i, have, want))
			}
		}
		if wrong != nil {
			return errors.New(strings.Join(wrong, ";\n"))
		}
		return nil
	}}
}

func rowOrEmpty(rows []string, i int) string {
	if i >= len(rows) {
		return ""
	}
	return strings.TrimRight(rows[i], " ")
}

// Matches holds when the screen has the size, cells, images and cursor of want, such as a real program's
// screen and the driver's. It leaves out the cursor's shape, and pixels that cannot be the same: those of
// images that differ in pixel size, and of a photo that only one of the two has had through an encoder.
func Matches(want cell.Frame) Condition {
	return Condition{Want: fmt.Sprintf("the frame\n%v\n", want), Check: func(f cell.Frame) error {
		if f.Bounds() != want.Bounds() {
			return fmt.Errorf("the size is %dx%d, not %dx%d", f.Width(), f.Height(), want.Width(), want.Height())
		}
		for i := range f.Width() * f.Height() {
			col, row := i%f.Width(), i/f.Width()
			if have, meant := f.Cell(col, row), want.Cell(col, row); have != meant {
				return fmt.Errorf("col %d, row %d is %q (%v), not %q (%v)", col, row, have.Text, have.Style, meant.Text, meant.Style)
			}
		}
		have, meant := f.Cursor(), want.Cursor()
		if have.Shape = meant.Shape; have != meant && (have.Visible || meant.Visible) {
			return fmt.Errorf("the cursor is %+v, not %+v", have, meant)
		}
		return goldenfile.ComparePictures(want, f)
	}}
}

// HasStyle holds when the first place that shows text has exactly the given style in every cell.
func HasStyle(text string, style cell.Style) Condition {
	return Condition{Want: fmt.Sprintf("the text %q in the style %v", text, style), Check: func(f cell.Frame) error {
		for match := range grid.Snapshot(f).Screen().Matches(text) {
			for _, at := range match {
				for i := range at.Dx() * at.Dy() {
					col, row := at.Min.X+i%at.Dx(), at.Min.Y+i/at.Dx()
					if got := f.Cell(col, row).Style; got != style {
						return fmt.Errorf("col %d, row %d is %v", col, row, got)
					}
				}
			}
			return nil
		}
		return errors.New("it is not on the screen")
	}}
}

// CursorAt holds when the cursor is visible at the given cell.
func CursorAt(col, row int) Condition {
	return Condition{Want: fmt.Sprintf("the cursor at col %d, row %d", col, row), Check: func(f cell.Frame) error {
		switch c := f.Cursor(); {
		case !c.Visible:
			return errors.New("it is hidden")
		case c.Col != col || c.Row != row:
			return fmt.Errorf("it is at col %d, row %d", c.Col, c.Row)
		}
		return nil
	}}
}

// That holds when holds returns true. The description is used in failure messages.
func That(description string, holds func(cell.Frame) bool) Condition {
	return Condition{Want: description, Check: func(f cell.Frame) error {
		if !holds(f) {
			return errors.New("it does not hold")
		}
		return nil
	}}
}
