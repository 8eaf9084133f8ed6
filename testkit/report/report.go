// Package report shows a test as a web page: what its goldens expected and got, and its steps as a
// filmstrip.
//
// A test's page is written when the test fails, and for every test when FLIPBOOK_REPORT=1. The test's
// output gives the path, which is in the user's cache folder unless FLIPBOOK_REPORT_DIR names another.
// Package golden adds its comparisons unasked.
//
// A relative folder starts at each package's. A page has the same name in every run, so reloading shows
// the latest. Each step is captioned with the time on the test's clock and its message, as testkit.Step
// prints it. A click or Enter enlarges a frame. A golden stores only the hash of an image, so images
// are grey in the expected frame.
package report

import (
	"fmt"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/page"
	"github.com/flipbook/flipbook/tui"
)

// Film records a driver's steps for t's page, which shows the last 200. It includes [testkit.Test].
func Film(t testing.TB) testkit.Option {
	t.Helper()
	p := page.Of(t)
	var film *page.Film
	var start time.Time
	return both(testkit.Test(t), testkit.OnStep(func(step testkit.Step) {
		if film == nil {
			film, start = p.NewFilm(), step.Time
		}
		elapsed := step.Time.Sub(start)
		film.Add(step.Frame, func() string { return fmt.Sprintf("+%v · %.120s", elapsed, step) })
	}))
}

// both joins two options, whose argument only package testkit can name.
func both[C any](first, second func(C)) func(C) {
	return func(c C) {
		first(c)
		second(c)
	}
}

// Add puts a frame on t's page, such as the screen of a program under a PTY.
func Add(t testing.TB, title string, frame tui.Frame) {
	t.Helper()
	page.Of(t).Add(page.Exhibit{Title: title, Frame: frame})
}
