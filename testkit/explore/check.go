package explore

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

// manyRedraws is enough for a View that ranges over a small map to show that on every replay.
const manyRedraws = 100

// maxAtOnce is how many timers may fire while the clock stands still.
const maxAtOnce = 2000

// unrepeatable is the cause of a failure that may take many redraws to show again.
const unrepeatable = "View is not repeatable"

// A failure is a check that did not hold.
type failure struct {
	cause   string // the same for failures that are the same bug
	message string
	stack   string
	steps   []Step
	screen  tui.Frame
	flaky   bool // the same steps passed the next time
	urgent  bool // the app is using up the memory, so there is no time to shrink
}

// guard makes a panic in f the session's failure. A check fails by panicking with a *failure.
func (s *session) guard(f func()) {
	caught := fault.Catch(f)
	if s.beat(); caught == nil {
		return
	}
	found, ok := caught.Value.(*failure)
	if !ok {
		site := fault.Trace(caught.Stack[:min(len(caught.Stack), 2)])
		found = &failure{cause: "panic" + site, message: fmt.Sprint(caught.Value), stack: fault.Trace(caught.Stack)}
		if len(caught.Stack) > 0 { // or else the driver has refused something
			found.message = "panic: " + found.message
		}
	}
	if stuck, ok := caught.Value.(fault.Stuck); ok {
		found = &failure{cause: endless, message: string(stuck)}
	}
	found.steps, found.screen, s.failure = s.taken, s.shown, found
}

func violated(cause, format string, args ...any) {
	panic(&failure{cause: cause, message: cause + ": " + fmt.Sprintf(format, args...)})
}

// drawn is told of each frame.
func (s *session) drawn(step testkit.Step) {
	s.shown = step.Frame
	s.beat()
	if s.unchecked++; s.unchecked > maxAtOnce {
		violated("the chain of timers never settles", "%q still fires after %d ticks at one instant", step.Key, maxAtOnce)
	}
}

// check looks at the app after a message has settled.
func (s *session) check() {
	if s.beat(); s.driver != nil {
		s.checkDriver()
	}
	if s.shown = s.target.Frame(); s.problem != nil {
		panic(s.problem)
	}
	for _, invariant := range s.invariants {
		if err := invariant.check(s.target); err != nil {
			violated(fmt.Sprintf("the invariant %q does not hold", invariant.name), "%v", err)
		}
	}
}

// checkDriver makes the checks that only a flipbook app allows.
func (s *session) checkDriver() {
	d := s.driver
	s.unchecked = 0
	if d.Suspended() {
		d.Resume()
	}
	s.noteTasks()
	s.masked = s.masked || probe.Open(d).Watch().Wary()
	// On a cramped screen there may be no room for the cursor.
	if col, row, lost := probe.Open(d).LostCursor(); lost && !s.cramped() {
		violated("the cursor is off the screen", "it is at col %d, row %d", col, row)
	}
	first := s.target.Frame()
	for range s.redraws {
		if memo := probe.Open(d).Redraw(); memo != "" {
			violated("a Memo's key misses something that it shows", "%s draws otherwise when it is built again with the same key", memo)
		}
		if err := compare(first, s.target.Frame()); err != nil {
			violated(unrepeatable, "drawn again with no message between, %v", err)
		}
	}
}

func sameCells(first, second tui.Frame) bool {
	a, b := grid.Snapshot(first).Screen(), grid.Snapshot(second).Screen()
	return a.Cursor == b.Cursor && a.Title == b.Title && slices.EqualFunc(a.Rows, b.Rows, grid.RowsEqual)
}

func compare(first, second tui.Frame) error {
	if grid.Snapshot(first).Screen().Refs.SameTable(&grid.Snapshot(second).Screen().Refs) && sameCells(first, second) {
		return nil
	}
	return goldenfile.Compare(goldenfile.Encode(first), second)
}

// noteProblem keeps the first difference that wire mode finds. Input that a terminal cannot send as it
// is, is no fault of the app, which gets what a terminal would send.
func (s *session) noteProblem(err error) {
	if s.problem == nil && !errors.As(err, new(*input.AlteredError)) && !errors.As(err, new(*input.UnsendableError)) {
		cause := "the driver found a problem"
		if s.wired {
			cause = "wire mode"
		}
		s.problem = &failure{cause: cause, message: cause + ": " + err.Error()}
	}
}
