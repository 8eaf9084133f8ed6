package testkit

import (
	"testing"

	"github.com/flipbook/flipbook/tui"
)

// Assert fails the test, showing the screen, for each condition that frame does not meet.
func Assert(t testing.TB, frame tui.Frame, conditions ...Condition) {
	t.Helper()
	for _, c := range conditions {
		if err := c.Check(frame); err != nil {
			t.Errorf("want %s, but %v\n%v", c.Want, err, frame)
		}
	}
}

// AssertContains asserts [Shows] for each text.
func AssertContains(t testing.TB, frame tui.Frame, texts ...string) {
	t.Helper()
	for _, text := range texts {
		Assert(t, frame, Shows(text))
	}
}

// AssertRows asserts [HasRows].
func AssertRows(t testing.TB, frame tui.Frame, rows ...string) {
	t.Helper()
	Assert(t, frame, HasRows(rows...))
}
