package testkit

import (
	"testing"
	"time"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

// An Option changes the surroundings of a [TestDriver] or a [TestRuntimeCtx].
type Option func(*config)

type config struct {
	start  time.Time
	zone   *time.Location
	caps   tui.Capabilities
	onStep []func(Step)

	test  testing.TB
	wired bool

	patience time.Duration
	extras   []any // for the drivers of other frameworks' apps
}

func newConfig(options []Option) config {
	c := config{start: time.Unix(0, 0).UTC(), caps: DefaultCapabilities()}
	c.apply(options)
	return c
}

func (c *config) apply(options []Option) {
	for _, option := range options {
		if option != nil {
			option(c)
		}
	}
}

func (c *config) newClock() *clock.ManualClock {
	if c.zone != nil {
		return clock.NewManualClock(c.start.In(c.zone))
	}
	return clock.NewManualClock(c.start)
}

// DefaultCapabilities returns those of the driver's terminal: true colour, and Sixel with cells
// of 10×20 pixels.
func DefaultCapabilities() tui.Capabilities {
	return tui.Capabilities{Colors: tui.TrueColor, Sixel: true, CellWidth: grid.CellWidth, CellHeight: grid.CellHeight}
}

// Test gives the driver its test. Misuse, or a panic in the app, then ends that test alone, at the
// line that called the driver and with the screen, where otherwise it would panic. [Wire] and
// report.Film do this too.
func Test(t testing.TB) Option {
	return func(c *config) {
		if t != nil {
			c.test = t
		}
	}
}

// testOf returns that on which a function that passes options to [New] must call Helper.
func testOf(options []Option) interface{ Helper() } {
	return (&fault.Guard{Test: newConfig(options).test}).T()
}

// StartTime starts the clock at t, in t's zone, rather than at the Unix epoch in UTC.
func StartTime(t time.Time) Option { return func(c *config) { c.start = t } }

// TimeZone sets the zone of the clock.
func TimeZone(zone *time.Location) Option { return func(c *config) { c.zone = zone } }

// CellSize sets the size of a cell in pixels.
func CellSize(width, height int) Option {
	return func(c *config) { c.caps.CellWidth, c.caps.CellHeight = width, height }
}

// Capabilities sets what the terminal can do. A cell size of zero leaves that as it was. To play
// capabilities that are learned late, send a tui.Capabilities instead.
func Capabilities(caps tui.Capabilities) Option {
	return func(c *config) {
		old := c.caps
		if c.caps = caps; caps.CellWidth == 0 && caps.CellHeight == 0 {
			c.caps.CellWidth, c.caps.CellHeight = old.CellWidth, old.CellHeight
		}
	}
}

// A Step is one thing that happened to an app under the driver, and the frame that followed.
type Step struct {
	Time  time.Time
	Key   string  // of the task, timer or subscription that caused it; "" for a message that was sent
	Msg   tui.Msg // nil for the first frame; a tui.Error if the work failed
	Frame tui.Frame

	watch secret.Watch
}

// String describes the message, as in "key enter" or "load: main.page {number:2}". What was typed
// into a masked field is left out, and once such a field has been drawn, so are the key and the
// values of the app's own messages.
func (s Step) String() string {
	text := s.watch.Describe(s.Msg)
	if s.Msg == nil {
		text = "start"
		if s.Key != "" {
			text = "done"
		}
	}
	if s.Key == "" || s.watch.Wary() {
		return text
	}
	return s.Key + ": " + text
}

// GoString is String, so that %#v shows no secret either.
func (s Step) GoString() string { return s.String() }

// OnStep calls f with the first frame and after every step.
func OnStep(f func(Step)) Option { return func(c *config) { c.onStep = append(c.onStep, f) } }
