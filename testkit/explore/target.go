package explore

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

// A Target is a running app that takes input and gives frames. Each call returns when the app has
// settled. A target shows a fault by a panic, or by failing the test that it was started with, whose
// Cleanup functions are called when the run ends.
//
// Exploration also uses these methods, if the target has them:
//
//	AdvanceTime(time.Duration) // without it, no time passes
//	Modes() tui.Modes          // without it, all mouse events are sent
//	Layout() tui.Layout        // without it, the screen's text suggests keys and where to click
//
// A testkit.TestDriver is a target. Its tasks are explored too, and its View is drawn twice. Only that
// and a target that runs on a kit's driver are sent a tui.WindowFocus.
type Target interface {
	// Send delivers a tui.Key, a tui.Mouse, a tui.Paste or one of the [Messages].
	Send(msgs ...tui.Msg)
	Resize(width, height int)
	Frame() tui.Frame
	Exited() bool
}

type (
	timed   interface{ AdvanceTime(time.Duration) }
	moded   interface{ Modes() tui.Modes }
	laidOut interface{ Layout() tui.Layout }
)

// A driver is a testkit.TestDriver of any model.
type driver interface {
	probe.Holder[probe.Driver]
	Clock() *clock.ManualClock
	Stall(time.Duration)
	Subs() []tui.Sub
	Tasks() []testkit.Task
	Sources() []testkit.Source
	Execs() []testkit.Exec
	Suspended() bool
	Resume()
}

// A starter makes the target of a session.
type starter func(*session) Target

func startTarget[T Target](start func(t testing.TB, width, height int) T) starter {
	return func(s *session) Target {
		s.held.Options = s.driverOptions
		return start(&s.held, s.width, s.height)
	}
}

func startDriver[M tui.App[M]](newApp func() M) starter {
	return func(s *session) Target {
		s.wired = true
		options := append(slices.Clip(s.driverOptions), testkit.Wire(&s.held), testkit.OnStep(s.drawn))
		return testkit.New(newApp(), s.width, s.height, options...)
	}
}

// layout returns the target's, which is empty if it has none.
func (s *session) layout() tui.Layout {
	if target, ok := s.target.(laidOut); ok {
		return target.Layout()
	}
	return tui.Layout{}
}

func (s *session) mouseMode() tui.MouseMode {
	if target, ok := s.target.(moded); ok {
		return target.Modes().Mouse
	}
	return tui.MouseMotion
}

// reportsFocus reports whether the terminal tells the app of its window's focus, as it does any flipbook app.
func (s *session) reportsFocus() bool {
	return s.driver != nil || slices.ContainsFunc(s.held.Kits, func(kit fault.Kit) bool { return kit.CanSend(tui.WindowFocus{}) })
}

// kitsChild returns what ends the child program of another framework's app, or nil if it has none.
func (s *session) kitsChild() (finish func(error)) {
	for _, kit := range s.held.Kits {
		if finish := kit.Child(); finish != nil {
			return finish
		}
	}
	return nil
}

// A runTest is the test as a target sees it: a failure is the run's, and so is Cleanup.
type runTest struct {
	testing.TB
	cleanups []func()
}

func (r *runTest) Cleanup(f func())                  { r.cleanups = append(r.cleanups, f) }
func (r *runTest) Fail()                             { r.FailNow() }
func (r *runTest) FailNow()                          { r.Fatal("it gave no reason") }
func (r *runTest) Error(args ...any)                 { r.Fatal(args...) }
func (r *runTest) Errorf(format string, args ...any) { r.Fatalf(format, args...) }
func (r *runTest) Fatal(args ...any)                 { r.Fatalf("%s", fmt.Sprint(args...)) }

func (r *runTest) Fatalf(format string, args ...any) {
	panic(&failure{cause: "failed: " + format, message: fmt.Sprintf(format, args...)})
}

// end calls the Cleanup functions, the last first.
func (r *runTest) end() {
	r.Helper()
	for len(r.cleanups) > 0 {
		last := r.cleanups[len(r.cleanups)-1]
		r.cleanups = r.cleanups[:len(r.cleanups)-1]
		last()
	}
}
