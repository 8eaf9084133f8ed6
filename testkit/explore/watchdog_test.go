// The watchdog waits far longer under the race detector.
//go:build !race

package explore_test

import (
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
)

func spinUntil(done *atomic.Bool) {
	for !done.Load() {
		runtime.Gosched()
	}
}

func TestAnUpdateThatNeverReturns(t *testing.T) {
	t.Parallel()
	var done atomic.Bool
	release := make(chan struct{})
	defer func() { done.Store(true); close(release) }()
	for inStack, stick := range map[string]func(){"spinUntil": func() { spinUntil(&done) }, "TestAnUpdateThatNeverReturns": func() { <-release }} {
		var stuck atomic.Int32
		app := probe{
			update: func(p *probe, msg tui.Msg) tui.Cmd {
				if msg == tui.KeyDown {
					p.count++
				} else if msg == tui.KeyEnter && p.count > 1 {
					stuck.Add(1)
					stick()
				}
				return nil
			},
			view: func(p probe) tui.Node { return tui.Textf("count %d", p.count) },
		}
		patience := explore.Patience(400 * time.Millisecond)
		report := watch(t, func(t testing.TB) { exploring(app)(t, patience) }).failure
		want := []string{`Press("down")`, `Press("down")`, `Press("enter")`}
		if !slices.Equal(stepsIn(report), want) || stuck.Load() > 2 {
			t.Errorf("want %q with two goroutines lost at most, got %d and:\n%s", want, stuck.Load(), report)
		}
		replayed := watch(t, func(t testing.TB) {
			explore.Replay(t, []explore.Step{explore.Press("down down"), explore.Press("enter")}, func() probe { return app }, patience)
		}).failure
		for _, part := range []string{"the app never returns", inStack, "explore_test.probe.Update", "|count 2 "} {
			if !strings.Contains(report, part) || !strings.Contains(replayed, part) {
				t.Errorf("want %q in:\n%s\nand in:\n%s", part, report, replayed)
			}
		}
	}
}
