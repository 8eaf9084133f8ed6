package testkit

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

// Assert fails the test, showing the screen, for each condition that frame does not meet, and if
// there is no condition.
func Assert(t testing.TB, frame tui.Frame, conditions ...Condition) {
	t.Helper()
	if len(conditions) == 0 {
		t.Errorf("testkit: the assertion was given nothing to check\n%v", frame)
	}
	for _, c := range conditions {
		var err error
		if caught := fault.Catch(func() { err = c.Check(frame) }); caught != nil {
			err = fmt.Errorf("the check panicked: %v%s", caught.Value, fault.Trace(caught.Stack))
		}
		if err != nil {
			t.Errorf("want %s, but %v\n%v", c.Want, err, frame)
		}
	}
}

// AssertContains asserts [Shows] for each text.
func AssertContains(t testing.TB, frame tui.Frame, texts ...string) {
	t.Helper()
	var conditions []Condition
	for _, text := range texts {
		conditions = append(conditions, Shows(text))
	}
	Assert(t, frame, conditions...)
}

// AssertRows asserts [HasRows].
func AssertRows(t testing.TB, frame tui.Frame, rows ...string) {
	t.Helper()
	Assert(t, frame, HasRows(rows...))
}
