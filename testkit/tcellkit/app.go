package tcellkit

import (
	"reflect"
	"slices"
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
	host.Around, host.BeforeClick, host.CheckEnd = overrideEnvironment, a.pauseBetweenClicks, a.checkEnd
	host.Framework = reflect.TypeFor[tcell.Event]().PkgPath()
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
	a.screen = &screen{Screen: inner, tty: a.tty, queue: newQueue(), wired: a.host.Wired}
	a.wait() // for the event with the first size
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
	a.wait()
	var decoder input.Decoder
	msgs := decoder.Feed(nil, bytes)
	if decoder.Wait() > 0 {
		time.Sleep(escapeWait)
		a.wait()
	}
	if slices.ContainsFunc(decoder.Flush(msgs), mayRunHandler) {
		a.refuseDeadlock()
	}
}

func (a *app) Deliver(msg tui.Msg) {
	event, ok := msg.(tcell.Event)
	if !ok {
		a.host.Guard.Refuse("Send was given a %T, which is neither input nor a tcell.Event", msg)
	}
	a.screen.shown.Store(false)
	a.screen.queue.hold(event)
	a.wait()
	if _, isKey := event.(*tcell.EventKey); isKey {
		a.refuseDeadlock()
	}
}

func (*app) AsInput(msg tui.Msg) []tui.Msg {
	key, ok := msg.(*tcell.EventKey)
	if !ok {
		return []tui.Msg{msg}
	}
	var text string
	if key.Key() == tcell.KeyRune {
		text = string(key.Rune())
	}
	return foreign.KeyFor(key.Name(), text, key.Modifiers()&^tcell.ModShift != 0)
}

func (a *app) Resized() {
	a.tty.resized()
	a.wait()
}

// wait lets the app come to rest, and reports whether it has drawn since the last call.
func (a *app) wait() (drew bool) {
	a.screen.queue.relay(a.host.Bubble, a.screen.Screen)
	return a.tty.written.Swap(false)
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

func (*app) Child() func(error) { return nil }

func (a *app) Stop() {
	if a.screen == nil {
		return
	}
	a.screen.abandon()
	_ = fault.Catch(a.host.Bubble.Wait) // which reports the goroutines that have been ended
	_ = a.screen.Suspend()              // this ends tcell's own, and unlike Fini it tells the app nothing
}
