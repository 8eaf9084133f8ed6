package testkit

import (
	"errors"
	"fmt"

	"github.com/flipbook/flipbook/tui/cell"
)

// A Condition is something to assert of a Frame, or to wait for. Package sixel has the
// conditions on images.
type Condition = cell.Condition

// Shows holds when text is on the screen, as [cell.Frame.Find] looks for it.
func Shows(text string) Condition {
	return Condition{Want: fmt.Sprintf("the text %q", text), Check: func(f cell.Frame) error {
		if !f.Contains(text) {
			return errors.New("it is not on the screen")
		}
		return nil
	}}
}

// Lacks holds when text is not on the screen.
func Lacks(text string) Condition {
	return Condition{Want: fmt.Sprintf("no text %q", text), Check: func(f cell.Frame) error {
		if at, ok := f.Find(text); ok {
			return fmt.Errorf("it is at col %d, row %d", at.Col, at.Row)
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
