package testkit

import (
	"context"
	"fmt"
	"slices"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

// A TestDriver runs an app whose model is an M. It is not safe for concurrent use, but any number
// can run side by side.
//
// Where a method is said to refuse something, it fails the test that an option such as [Test] gave
// it, and panics if there is none. So does a panic in the app.
//
// What a test types or pastes into a masked field is left out of a printed [Step] and of the messages
// of [Wire]. Where the app repeats it in a panic or in the key of a task, the failure has bullets in
// its place, if it is three characters or longer. Step.Msg, Cmds and the model hold the real values.
type TestDriver[M tui.App[M]] struct{ *driver }

// driver is all of a TestDriver that does not depend on the model's type.
type driver struct {
	config
	driverPort
	guard  fault.Guard
	engine *engine.Engine
	clock  *clock.ManualClock
	wire   *wire // nil unless in wire mode

	holdTimer func(*engine.Job) // if set, takes the timers that fall due, for a replay to fire
	undelayed int               // timers in a row that had no delay, and so keep the clock from moving

	watch secret.Watch // as of the last layout
	typed secret.Typed

	event    engine.Event // the one being handled
	handled  secret.Watch // as it was when that came
	snapshot grid.Snapshot
	drawn    bool // since the snapshot was taken

	cmds    []tui.Cmd
	errors  []tui.Error
	printed []tui.Frame
	jobs    []*engine.Job // in the order that they began; some may have ended
}

// New starts app on a screen of the given size: it runs Init, sends the first Resize and draws.
func New[M tui.App[M]](app M, width, height int, options ...Option) *TestDriver[M] {
	d := newDriver(options)
	d.guard.T().Helper()
	d.guard.Do(func() {
		d.makeEngine(width, height)
		engine.Start(d.engine, app)
		d.draw()
	})
	return &TestDriver[M]{d}
}

func newDriver(options []Option) *driver {
	d := &driver{config: newConfig(options)}
	d.driverPort = probe.NewPort[probe.Driver](inside{d})
	d.guard = fault.Guard{Test: d.test, Screen: func() tui.Frame { return tui.Frame(d.snapshot) }, Scrub: d.scrub}
	d.clock = d.newClock()
	if d.wired {
		d.wire = &wire{report: d.guard.Problem}
	}
	return d
}

// makeEngine makes the engine, which has no app yet.
func (d *driver) makeEngine(width, height int) {
	checkSize(width, height)
	if len(d.extras) > 0 {
		d.guard.Refuse("an option of package teakit or teakit1 was given to the driver of a flipbook app")
	}
	d.engine = engine.New(engine.Config{
		Context:      context.Background(),
		Clock:        d.clock,
		Host:         host{d},
		Size:         tui.Resize{Width: width, Height: height},
		Capabilities: d.caps,
		Observe:      d.observe,
		OnCmd:        func(_ string, cmd tui.Cmd) { d.cmds = append(d.cmds, cmd) },
		OnDraw:       func() { d.watch.See(d.engine.Ctx().Layout()) },
	})
}

func (d *driver) observe(event engine.Event) {
	d.event, d.handled = event, d.watch
	d.typed.Note(d.watch, event.Msg)
}

// scrub takes what was typed into masked fields out of text, and what they hold now.
func (d *driver) scrub(text string) string {
	var held []string
	if d.watch.Wary() {
		_ = fault.Catch(func() { held = d.engine.MaskedTexts() }) // it calls an app that may have just failed
	}
	return d.typed.Scrub(text, held...)
}

func checkSize(width, height int) {
	if width < 0 || height < 0 || width > grid.MaxSize || height > grid.MaxSize {
		panic(fmt.Sprintf("testkit: the size %dx%d is not between 0x0 and %dx%[3]d", width, height, grid.MaxSize))
	}
}

// Model returns the app's current model.
func (d *TestDriver[M]) Model() M {
	model, _ := engine.Model[M](d.engine)
	return model
}

func (d *driver) draw() {
	screen, modes := d.engine.Draw()
	d.drawn = true
	if d.guard.Active() {
		d.frame() // for a failure to show, since the next drawing may stop halfway
	}
	if d.wire != nil {
		d.wire.show(d.engine.Ctx(), screen, modes)
	}
	if len(d.onStep) == 0 {
		return
	}
	step := Step{Time: d.clock.Now(), Msg: d.event.Msg, Frame: d.frame(), watch: d.handled.Then(d.watch)}
	if d.event.Job != nil {
		step.Key = d.event.Job.Path()
	}
	if d.event.Err != nil {
		step.Msg = tui.Error{Key: step.Key, Err: d.event.Err}
	}
	for _, f := range d.onStep {
		f(step)
	}
}

// Frame returns the screen, as a snapshot that later steps never change. In inline mode it is the
// live region alone.
func (d *TestDriver[M]) Frame() tui.Frame { return d.frame() }

func (d *driver) frame() tui.Frame {
	if d.drawn {
		screen, _ := d.engine.Draw()
		if d.drawn = false; d.snapshot == (grid.Snapshot{}) { // many tests look at one frame only
			d.snapshot = screen.Lend()
		} else {
			d.snapshot = screen.Snapshot(d.snapshot)
		}
	}
	return tui.Frame(d.snapshot)
}

// Sixels returns the images on the screen, one for each Image node that shows, as a snapshot.
func (d *TestDriver[M]) Sixels() sixel.Capture { return sixel.CaptureFrame(d.frame()) }

// Modes returns the terminal modes that the view asks for.
func (d *TestDriver[M]) Modes() tui.Modes {
	_, modes := d.engine.Draw()
	return modes
}

// Layout returns the zones, the focus and the active bindings.
func (d *TestDriver[M]) Layout() tui.Layout { return d.engine.Ctx().Layout() }

// Exited reports whether the app has quit.
func (d *TestDriver[M]) Exited() bool { return d.engine.Exited() }

// Cmds returns every command since New, in the order in which they started. A Batch, a Sequence
// or a child app's scope appears as the commands inside it. See also [CmdsOf].
func (d *TestDriver[M]) Cmds() []tui.Cmd { return slices.Clone(d.cmds) }

// CmdsOf returns the commands of type C among cmds, as in CmdsOf[tui.ClipboardCmd](driver.Cmds()).
func CmdsOf[C tui.Cmd](cmds []tui.Cmd) []C {
	var found []C
	for _, cmd := range cmds {
		if c, ok := cmd.(C); ok {
			found = append(found, c)
		}
	}
	return found
}

// Subs returns the subscriptions that are running.
func (d *TestDriver[M]) Subs() []tui.Sub { return d.engine.Subs() }

// ObservedErrors returns every error that was reported since New, in order. The key of one from a
// child app starts with the child's path.
func (d *TestDriver[M]) ObservedErrors() []tui.Error { return slices.Clone(d.errors) }

// Printed returns the lines of text that Println and Print have produced since New. A line that
// the terminal would wrap is still one line.
func (d *TestDriver[M]) Printed() []string {
	var rows []string
	for _, frame := range d.printed {
		rows = append(rows, frame.Rows()...)
	}
	return rows
}
