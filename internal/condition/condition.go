// Package condition has the conditions of package testkit that the command needs too. The command
// cannot import testkit, which links package testing.
package condition

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/flipbook/flipbook/tui/cell"
)

// Shows holds when text is on the screen, as [cell.Frame.Find] looks for it.
func Shows(text string) cell.Condition {
	return cell.Condition{Want: fmt.Sprintf("the text %q", text), Check: func(f cell.Frame) error {
		if !f.Contains(text) {
			return errors.New("it is not on the screen")
		}
		return nil
	}}
}

// Lacks holds when text is not on the screen. It never holds for text that no screen could show,
// since that would check nothing.
func Lacks(text string) cell.Condition {
	return cell.Condition{Want: fmt.Sprintf("no text %q", text), Check: func(f cell.Frame) error {
		if strings.Trim(text, "\n") == "" || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			return errors.New("that checks nothing: no screen has text that is empty or holds a control character")
		}
		if at, ok := f.Find(text); ok {
			return fmt.Errorf("it is at col %d, row %d", at.Col, at.Row)
		}
		return nil
	}}
}
