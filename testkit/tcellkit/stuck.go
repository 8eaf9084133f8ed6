package tcellkit

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

// A tview app that is stuck looks idle, and only its stacks tell the two apart. Those come with the
// stacks of the whole process, which is slow, so they are read only when the app has failed to draw.

// grace is how much time a handler gets to return once its test is over.
const grace = time.Hour

// mayRunHandler reports whether msg is a key or ends a click, after which tview nearly always draws.
func mayRunHandler(msg tui.Msg) bool {
	_, isKey := msg.(tui.Key)
	mouse, isMouse := msg.(tui.Mouse)
	return isKey || isMouse && mouse.Action == tui.MouseRelease
}

// refuseDeadlock fails at once for a handler that nothing can free. Exploration, which sends much that
// draws nothing, leaves that to checkEnd.
func (a *app) refuseDeadlock() {
	if !a.screen.tview.Load() || a.screen.shown.Load() || a.host.Exploring() {
		return
	}
	for _, stack := range a.host.Bubble.Stacks() {
		if err := deadlock(stack); err != nil {
			a.host.Guard.Refuse("%v", err)
		}
	}
}

func deadlock(stack []runtime.Frame) error {
	if calls(stack, "Run") && calls(stack, "QueueUpdate") {
		return stuck("the app is deadlocked: a handler calls Draw or QueueUpdate, which waits for that handler to return", stack)
	}
	return nil
}

// checkEnd reports a tview app that stays blocked, now that the test has nothing more to give it.
func (a *app) checkEnd() error {
	if a.Exited() || !a.usesTview() {
		return nil
	}
	silent := func() bool { return !a.screen.answered.Load() && !a.Exited() }
	a.screen.abandon()
	ended := fault.Catch(func() {
		if a.host.Bubble.Wait(); silent() {
			a.host.Bubble.Sleep(grace, silent)
		}
	})
	if ended != nil || !silent() {
		return nil
	}
	stacks := a.host.Bubble.Stacks()
	running := slices.ContainsFunc(stacks, func(stack []runtime.Frame) bool { return calls(stack, "Run") })
	for _, stack := range stacks {
		if err := deadlock(stack); err != nil {
			return err
		}
		if waitsInHandler(stack) {
			return stuck("the app is frozen: a handler was blocked when the test ended, and still is an hour later", stack)
		}
		startedByApp := strings.HasPrefix(stack[len(stack)-1].Function, "created by ")
		if !running && !startedByApp && calls(stack, "QueueUpdate") {
			return stuck("the app is deadlocked: it calls Draw or QueueUpdate before or after Run, and only Run answers those", stack)
		}
	}
	return nil
}

// usesTview also knows an app that is stuck before SetScreen. Any other is spared the time of grace,
// which takes long if the app is busy.
func (a *app) usesTview() bool {
	if a.screen.tview.Load() {
		return true
	}
	return !a.screen.everShown.Load() && slices.ContainsFunc(a.host.Bubble.Stacks(), func(stack []runtime.Frame) bool {
		return calls(stack, "Run") || calls(stack, "QueueUpdate")
	})
}

// waitsInHandler leaves out Suspend, which is there to wait.
func waitsInHandler(stack []runtime.Frame) bool {
	return calls(stack[1:], "Run") && !calls(stack, "Suspend")
}

// calls reports whether a goroutine is in a method of tview.Application.
func calls(stack []runtime.Frame, method string) bool {
	return slices.ContainsFunc(stack, func(f runtime.Frame) bool {
		return strings.HasSuffix(f.Function, "tview.(*Application)."+method) && !strings.HasPrefix(f.Function, "created by ")
	})
}

func stuck(why string, stack []runtime.Frame) error { return errors.New(why + fault.Trace(stack)) }
