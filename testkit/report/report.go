// Package report shows a test as a web page: what its goldens expected and got, and its steps as a
// filmstrip.
//
// A test's page is written when the test fails, and for every test when FLIPBOOK_REPORT=1. The test's
// output gives the path, which is in the user's cache folder unless FLIPBOOK_REPORT_DIR names another.
// Package golden adds its comparisons unasked.
package report

import (
	"fmt"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/page"
	"github.com/flipbook/flipbook/tui"
)

// Film records a driver's steps for t's page, which shows the last 200.
func Film(t testing.TB) testkit.Option {
	t.Helper()
	p := page.Of(t)
	var film *page.Film
	var start time.Time
	return testkit.OnStep(func(step testkit.Step) {
		if film == nil {
			film, start = p.NewFilm(), step.Time
		}
		elapsed := step.Time.Sub(start)
		film.Add(step.Frame, func() string { return fmt.Sprintf("+%v · %s", elapsed, describe(step)) })
	})
}

func describe(step testkit.Step) string {
	var text string
	switch msg := step.Msg.(type) {
	case nil:
		text = "start"
	case tui.Key:
		text = "key " + msg.String()
	default:
		text = fmt.Sprintf("%T %+[1]v", msg)
	}
	if step.Key != "" {
		text = step.Key + ": " + text
	}
	return fmt.Sprintf("%.120s", text)
}

// Add puts a frame on t's page, such as the screen of a program under a PTY.
func Add(t testing.TB, title string, frame tui.Frame) {
	t.Helper()
	page.Of(t).Add(page.Exhibit{Title: title, Frame: frame})
}
