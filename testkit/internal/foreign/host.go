// Package foreign is what the drivers of other frameworks' apps share: the bubble, the headless
// terminal, the options and the methods that a test calls.
package foreign

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/bubble"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	_ "github.com/flipbook/flipbook/testkit/internal/pinwidth" // the same widths in every locale
	"github.com/flipbook/flipbook/tui"
)

// An app that shows the time must show the same everywhere. Any later than this, the write would race
// with time.Now in other tests.
func init() { time.Local = time.UTC }

// An App is a framework's side of a driver. Frame, Exited and Child are called from anywhere, and the rest
// on the bubble's worker.
type App interface {
	// Start makes the app and has it draw.
	Start()
	// Input hands the app bytes from the terminal, which then falls silent.
	Input(bytes []byte)
	// Deliver hands the app a message that no terminal sends.
	Deliver(msg tui.Msg)
	// AsInput returns what a key or a paste of the framework's own may do to a field, in tui.Key and
	// tui.Paste messages, and any other message as it is.
	AsInput(msg tui.Msg) []tui.Msg
	// Resized tells the app that the terminal has a new size.
	Resized()
	// Settle returns when nothing more can happen until time passes.
	Settle()
	Frame() tui.Frame
	Exited() bool
	// Child is that of a [fault.Kit].
	Child() (finish func(error))
	// Stop lets go of what it can, once the test is over.
	Stop()
}

// A Host is the surroundings of one app.
type Host struct {
	Settings
	Bubble   *bubble.Bubble
	Terminal *emulator.Terminal
	Guard    fault.Guard
	// Framework is the import path of the package that has the framework's messages.
	Framework string
	// Around, if set, wraps every call into the bubble, and returns what undoes it.
	Around func() (undo func())
	// BeforeClick, if set, is called by ClickText.
	BeforeClick func()
	// CheckEnd, if set, is called in the bubble once the test is over, unless a call has failed.
	CheckEnd func() error

	app     App
	inside  atomic.Bool // a call is under way
	failed  bool
	now     time.Time
	blank   tui.Frame // the screen before the app started
	drawn   bool
	secrets secrets
}

// NewHost returns a host that has no app yet.
func NewHost(t testing.TB, options []testkit.Option) *Host {
	h := new(Host)
	if held, ok := t.(*fault.Held); ok {
		given, _ := held.Options.([]testkit.Option)
		options, held.Kits = slices.Concat(given, options), append(held.Kits, h)
	}
	t.Context().Done() // Made later in the bubble, the channel would be fatal to close as the test ends.
	h.Settings = settingsOf(options)
	h.Guard = fault.Guard{Test: t, Screen: h.screen, Scrub: h.secrets.scrub}
	return h
}

func (h *Host) screen() tui.Frame {
	if h.Terminal == nil {
		return tui.Frame{}
	}
	return h.app.Frame()
}

// Start starts app on a terminal of the given size. [Host.Close] must follow, even if it fails.
func (h *Host) Start(app App, width, height int) {
	h.Guard.T().Helper()
	h.Guard.Do(func() {
		h.checkSize(width, height)
		h.checkSettings()
		h.app, h.Terminal, h.Bubble = app, h.newTerminal(width, height), bubble.New(h.Patience)
		h.blank = h.Terminal.Frame()
		if held, ok := h.Guard.Test.(*fault.Held); ok {
			h.Bubble.OnTurn = held.OnTurn
		}
	})
	h.Call(func() {
		time.Sleep(time.Until(h.Settings.Start))
		app.Start()
		h.Step("", nil)
		app.Settle()
	})
}

// Close ends the app's time, and fails the test if CheckEnd does.
func (h *Host) Close() {
	if h.Bubble == nil {
		return
	}
	h.Guard.T().Helper()
	// A replay that has failed leaves its driver to the test's cleanup, where nothing catches a panic.
	unheard := h.Exploring() && h.Guard.Test.Context().Err() != nil
	check := h.CheckEnd != nil && !h.failed && !unheard
	found := make(chan error, 1) // the worker may be given up
	h.Bubble.Close(func() {
		if check {
			found <- h.CheckEnd()
		}
		h.app.Stop()
	})
	h.Bubble = nil
	if len(found) == 0 {
		return
	}
	if err := <-found; err != nil {
		h.Guard.Do(func() { h.Guard.Refuse("%v", err) })
	}
}

func (h *Host) checkSize(width, height int) {
	if min(width, height) < 1 || max(width, height) > emulator.MaxSize || width*height > emulator.MaxCells {
		h.Guard.Refuse("a terminal cannot be %dx%d: each side is from 1 to %d, with at most %d cells", width, height, emulator.MaxSize, emulator.MaxCells)
	}
}

// SetSize resizes the terminal, without telling the app.
func (h *Host) SetSize(width, height int) {
	h.checkSize(width, height)
	h.Terminal.Resize(width, height)
}

// Call runs f in the bubble, and fails the test if that goes wrong.
func (h *Host) Call(f func()) {
	h.Guard.T().Helper()
	if h.inside.Load() {
		h.Guard.Refuse("the driver was called from inside the app or Do, where only Frame, Model and their like can be")
	}
	h.Guard.Do(func() {
		if h.Bubble == nil || h.Bubble.Broken() {
			h.Guard.Refuse("the driver was called after its app had failed or its test had ended")
		}
		if h.Around != nil {
			defer h.Around()()
		}
		h.inside.Store(true)
		defer h.inside.Store(false)
		h.failed = true // unless the call returns
		h.Bubble.Call(func() {
			f()
			h.hasDrawn()
			h.now = time.Now()
		})
		h.failed = false
	})
}

// hasDrawn reports whether the screen shows text or an image, or has at an earlier call. A background
// does not count: tview paints one before the app has anything to say.
func (h *Host) hasDrawn() bool {
	shows := func(c grid.Cell) bool { return !c.IsBlank() }
	h.drawn = h.drawn || slices.ContainsFunc(grid.Snapshot(h.app.Frame()).Screen().Rows, func(row []grid.Cell) bool {
		return slices.ContainsFunc(row, shows)
	})
	return h.drawn
}

// MustBeInside refuses a call of a method from outside the bubble.
func (h *Host) MustBeInside(method string) {
	h.Guard.T().Helper()
	if !h.inside.Load() {
		h.Guard.Do(func() {
			h.Guard.Refuse("%s was called outside Do, and what it returns works only in the app's bubble", method)
		})
	}
}

// Exploring reports whether exploration drives the app. It sends input blindly, and resumes no app.
func (h *Host) Exploring() bool { return !h.Guard.Active() }

// Child implements [fault.Kit].
func (h *Host) Child() (finish func(error)) { return h.app.Child() }

// Step tells those who watch of something that has happened, and shows them the screen.
func (h *Host) Step(key string, msg tui.Msg) {
	if h.OnStep != nil {
		h.OnStep(time.Now(), key, msg, h.app.Frame(), h.secrets.watch)
	}
}

// Advance lets time pass, and the app settle at each instant at which something happens, until done.
func (h *Host) Advance(by time.Duration, done func() bool) {
	if by < 0 || time.Now().Add(by).Year() > lastYear {
		h.Guard.Refuse("time cannot move by %v: it goes forwards, up to the year %d", by, lastYear)
	}
	if !h.app.Exited() {
		h.Bubble.Sleep(by, func() bool {
			h.app.Settle()
			return !h.app.Exited() && (done == nil || !done())
		})
	}
}
