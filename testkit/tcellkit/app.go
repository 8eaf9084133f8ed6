package tcellkit

import (
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/testkit/internal/foreign"
	"github.com/flipbook/flipbook/tui"
)

const (
	// escapeWait is how long tcell holds bytes that may begin a sequence.
	escapeWait = 60 * time.Millisecond
	// doubleClick is tview's default for how soon a second click, anywhere, is a double click.
	doubleClick = 500 * time.Millisecond
)

// An app is a [foreign.App].
type app struct {
	host      *foreign.Host
	run       func(tcell.Screen)
	tty       *tty
	screen    *screen
	exited    atomic.Bool
	lastClick time.Time
}

func newApp(host *foreign.Host, run func(tcell.Screen)) *app {
	a := &app{host: host, run: run, tty: newTty(host)}
	host.Around, host.BeforeClick = overrideEnvironment, a.pauseBetweenClicks
	return a
}

func (a *app) Start() {
	if len(a.host.Extras) > 0 {
		a.host.Guard.Refuse("an option for Bubble Tea was given to the driver of a tcell app")
	}
	a.tty.wake = a.host.Bubble.Wake
	inner, err := tcell.NewTerminfoScreenFromTtyTerminfo(a.tty, describeTerminal(a.host.Capabilities.Colors))
	if err == nil {
		err = inner.Init()
	}
	if err != nil {
		a.host.Guard.Refuse("tcell cannot make a screen: %v", err)
	}
	a.screen = &screen{Screen: inner, tty: a.tty, wired: a.host.Wired}
	a.host.Bubble.Go(func() {
		// Apps often quit by os.Exit(0), which go test turns into a panic.
		if caught := fault.Catch(func() { a.run(a.screen) }); caught != nil && caught.Value != "unexpected call to os.Exit(0) during test" {
			panic(caught)
		}
		a.exited.Store(true)
		a.tty.wake()
	})
	a.wait()
}

func (a *app) Input(bytes []byte) {
	a.screen.shown.Store(false)
	if !a.tty.feed(bytes) && !a.host.Exploring() {
		a.host.Guard.Refuse("input was sent while the app has suspended or finished its screen")
	}
	a.waitForAnswer()
	var decoder input.Decoder
	decoder.Feed(nil, bytes)
	if decoder.Wait() > 0 {
		time.Sleep(escapeWait)
		a.wait()
	}
}

func (a *app) Deliver(msg tui.Msg) {
	event, ok := msg.(tcell.Event)
	if !ok {
		a.host.Guard.Refuse("Send was given a %T, which is neither input nor a tcell.Event", msg)
	}
	a.screen.shown.Store(false)
	if err := a.screen.PostEvent(event); err != nil {
		a.host.Guard.Refuse("the app takes no events: %v", err)
	}
	a.waitForAnswer()
}

func (*app) AsInput(msg tui.Msg) tui.Msg {
	switch key, ok := msg.(*tcell.EventKey); {
	case !ok:
		return msg
	case key.Key() == tcell.KeyRune:
		return foreign.KeyFor(string(key.Rune()))
	}
	return foreign.KeyFor("")
}

func (a *app) Resized() {
	a.tty.resized()
	a.wait()
}

// wait lets the app come to rest, and reports whether it has drawn since the last call.
func (a *app) wait() (drew bool) {
	a.host.Bubble.Wait()
	return a.tty.written.Swap(false)
}

// waitForAnswer is wait after input. A tview app that has not drawn may be waiting for itself.
func (a *app) waitForAnswer() {
	a.wait()
	if a.screen.tview.Load() && !a.screen.shown.Load() {
		a.checkDeadlock()
	}
}

func (a *app) checkDeadlock() {
	for _, stack := range a.host.Bubble.Stacks() {
		calls := func(method string) bool {
			return slices.ContainsFunc(stack, func(f runtime.Frame) bool { return strings.HasSuffix(f.Function, "tview.(*Application)."+method) })
		}
		if calls("Run") && calls("QueueUpdate") {
			a.host.Guard.Refuse("the app is deadlocked: a handler calls Draw or QueueUpdate, which waits for that handler to return%s", fault.Trace(stack))
		}
	}
}

func (a *app) Settle() {
	if a.wait() {
		a.host.Step("draw", nil)
	}
}

// pauseBetweenClicks keeps tview from taking two calls of ClickText for a double click.
func (a *app) pauseBetweenClicks() {
	if since := time.Since(a.lastClick); a.screen.tview.Load() && since <= doubleClick {
		a.host.Advance(doubleClick-since+time.Millisecond, nil)
	}
	a.lastClick = time.Now()
}

func (a *app) Frame() tui.Frame { return a.tty.frame() }

func (a *app) Exited() bool { return a.exited.Load() }

func (a *app) Stop() {
	if a.screen == nil {
		return
	}
	a.screen.abandon()
	_ = fault.Catch(a.host.Bubble.Wait) // which reports the goroutines that have been ended
	_ = a.screen.Suspend()              // this ends tcell's own, and unlike Fini it tells the app nothing
}
