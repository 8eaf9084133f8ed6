package page

import (
	"errors"
	"io/fs"
	"testing"

	"github.com/flipbook/flipbook/tui/cell"
)

// GoldenPassed puts the frame of the golden at path into the test's report, if one is requested.
func GoldenPassed(t testing.TB, path string, frame cell.Frame) {
	t.Helper()
	if Requested() {
		Of(t).Add(Exhibit{Title: path, Frame: frame})
	}
}

// GoldenFailed puts a frame that failed its golden with err into the test's report, and returns the
// line that points to the report.
func GoldenFailed(t testing.TB, path string, frame cell.Frame, err error) string {
	t.Helper()
	e := Exhibit{Title: path, Frame: frame}
	switch {
	case errors.As(err, &e.Mismatch):
		e.Problem = "The frame differs from the golden."
	case errors.Is(err, fs.ErrNotExist):
		e.Problem = "The golden does not exist."
	default:
		e.Problem = "The golden cannot be read: " + err.Error()
	}
	p := Of(t)
	p.Add(e)
	return p.Announce()
}
