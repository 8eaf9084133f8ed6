package tview

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/tcellkit"
)

// A stopper is a test whose Fatalf panics, and which keeps its cleanups.
type stopper struct {
	testing.TB
	cleanups []func()
}

func (*stopper) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
func (s *stopper) Cleanup(f func())                { s.cleanups = append(s.cleanups, f) }

// failsWith checks the failure of test, or of its cleanups.
func failsWith(t *testing.T, test func(testing.TB), wants ...string) {
	t.Helper()
	defer func() {
		text := fmt.Sprint(recover())
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("the failure lacks %q:\n%s", want, text)
			}
		}
	}()
	s := &stopper{TB: t}
	test(s)
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
}

// button runs an app with one button, beside a ticker that keeps time from running out.
func button(pressed func(*tview.Application)) func(tcell.Screen) {
	return running(func(app *tview.Application) tview.Primitive {
		go func() {
			for range time.Tick(time.Minute) {
			}
		}()
		return tview.NewButton("Go").SetSelectedFunc(func() { pressed(app) })
	})
}

func TestDrawInAHandlerFailsAtOnce(t *testing.T) {
	failsWith(t, func(t testing.TB) {
		tcellkit.New(t, button(func(app *tview.Application) { app.Draw() }), 10, 1).ClickText("Go")
		t.Fatalf("the click has returned")
	}, "deadlocked", "stuck_test.go")
}

func TestStuckAppsAreReported(t *testing.T) {
	for name, c := range map[string]struct {
		want string
		run  func(tcell.Screen)
	}{
		"a channel": {"frozen|step 1,", button(func(*tview.Application) { make(chan int) <- 1 })},
		"a loop that polls": {"frozen|step 1,", button(func(*tview.Application) {
			for {
				time.Sleep(100 * time.Millisecond)
			}
		})},
		"a goroutine that draws": {"frozen|step 1,", button(func(app *tview.Application) {
			var drawing sync.WaitGroup
			drawing.Go(func() { app.Draw() })
			drawing.Wait()
		})},
		"Draw in an update": {"a handler calls Draw|step 1,", button(func(app *tview.Application) { go app.QueueUpdate(func() { app.Draw() }) })},
		"Draw before Run": {"before or after Run|start", running(func(app *tview.Application) tview.Primitive {
			app.Draw()
			return tview.NewBox()
		})},
	} {
		t.Run(name, func(t *testing.T) {
			why, where, _ := strings.Cut(c.want, "|")
			failsWith(t, func(t testing.TB) { tcellkit.New(t, c.run, 10, 1).Send(keysim.Enter) }, why, "stuck_test.go")
			failsWith(t, func(t testing.TB) { tcellkit.Explore(t, c.run) }, why, where, "stuck_test.go")
		})
	}
}

func TestHandlersMayWait(t *testing.T) {
	for name, wait := range map[string]func(*tview.Application){
		"a sleep":      func(*tview.Application) { time.Sleep(10 * time.Minute) },
		"a timer":      func(*tview.Application) { <-time.After(10 * time.Minute) },
		"its subshell": func(app *tview.Application) { app.Suspend(func() { select {} }) },
	} {
		t.Run(name, func(t *testing.T) {
			driver := tcellkit.New(t, button(wait), 10, 1)
			driver.Send(keysim.Enter)
			testkit.AssertContains(t, driver.Frame(), "Go")
			tcellkit.Explore(t, button(wait), explore.Runs(5))
		})
	}
	var answer chan struct{}
	driver := tcellkit.New(t, button(func(app *tview.Application) { <-answer; app.Stop() }), 10, 1)
	driver.Do(func() { answer = make(chan struct{}) })
	driver.Send(keysim.Enter, keysim.Paste(strings.Repeat("long ", 100)))
	driver.Resize(20, 1)
	driver.AdvanceTime(24 * time.Hour)
	if driver.Do(func() { close(answer) }); !driver.Exited() {
		t.Error("the handler has not gone on")
	}
}
