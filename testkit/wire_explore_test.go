package testkit_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
)

type fatalSpy struct {
	testing.TB
	report chan string
}

func (s fatalSpy) Fatalf(format string, args ...any) {
	s.report <- fmt.Sprintf(format, args...)
	runtime.Goexit()
}

// This is here because only this package's tests can write to the terminal behind the renderer's back.
func TestExploreFindsAWireDifference(t *testing.T) {
	disturb := explore.Invariant("disturb", func(d *testkit.TestDriver[echo]) error {
		if d.Frame().Width() == 1 {
			testkit.Disturb(d, "\x1b7\x1b[HX\x1b8")
		}
		return nil
	})
	s := fatalSpy{t, make(chan string, 1)}
	go func() {
		defer close(s.report)
		explore.Run(s, func() echo { return echo{view: tui.Text("a")} }, disturb, explore.Size(5, 2))
	}()
	if got := <-s.report; !strings.Contains(got, `wire mode: the terminal does not show the frame: col 0, row 0 is "X"`) {
		t.Errorf("got:\n%s", got)
	}
}
