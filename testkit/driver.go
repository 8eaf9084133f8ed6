package testkit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
)

// A TestDriver runs an app whose model is an M. It is not safe for concurrent use, but any number
// can run side by side.
type TestDriver[M tui.App[M]] struct{ *driver }

// driver is all of a TestDriver that does not depend on the model's type.
type driver struct {
	config
	engine *engine.Engine
	clock  *clock.ManualClock
	wire   *wire // nil unless in wire mode

	holdTimer func(*engine.Job) // if set, takes the timers that fall due, for a replay to fire
	undelayed int               // timers in a row that had no delay, and so keep the clock from moving

	event    engine.Event // the one being handled
	snapshot grid.Snapshot
	drawn    bool // since the snapshot was taken

	cmds    []tui.Cmd
	errors  []tui.Error
	printed []tui.Frame
	jobs    []*engine.Job // in the order that they began; some may have ended
}

// New starts app on a screen of the given size: it runs Init, sends the first Resize and draws.
func New[M tui.App[M]](app M, width, height int, options ...Option) *TestDriver[M] {
	d := newDriver(width, height, options)
	engine.Start(d.engine, app)
	d.draw()
	return &TestDriver[M]{d}
}

// newDriver returns a driver with no app yet.
func newDriver(width, height int, options []Option) *driver {
	checkSize(width, height)
	d := &driver{config: newConfig(options)}
	d.clock = d.newClock()
	if d.wireTest != nil {
		d.wire = &wire{t: d.wireTest}
	}
	d.engine = engine.New(engine.Config{
		Context:      context.Background(),
		Clock:        d.clock,
		Host:         host{d},
		Size:         tui.Resize{Width: width, Height: height},
		Capabilities: d.caps,
		Observe:      func(event engine.Event) { d.event = event },
		OnCmd:        func(_ string, cmd tui.Cmd) { d.cmds = append(d.cmds, cmd) },
	})
	return d
}

func checkSize(width, height int) {
	if width < 0 || height < 0 || width > grid.MaxSize || height > grid.MaxSize {
		panic(fmt.Sprintf("testkit: the size %dx%d is not between 0x0 and %dx%[3]d", width, height, grid.MaxSize))
	}
}

// Model returns the app's current model.
func (d *TestDriver[M]) Model() M { return engine.Model[M](d.engine) }

// Send delivers messages one by one, letting the commands of each settle and drawing after it. A
// []tui.Msg among them counts as its elements. Messages that are left when the app exits are dropped.
// Send panics if the app has already exited.
func (d *driver) Send(msgs ...tui.Msg) {
	d.mustRun("Send")
	d.send(msgs)
}

func (d *driver) send(msgs []tui.Msg) {
	for _, msg := range msgs {
		if d.engine.Exited() {
			return
		}
		switch m := msg.(type) {
		case nil:
			continue
		case []tui.Msg:
			d.send(m)
			continue
		case tui.Cmd:
			panic(fmt.Sprintf("testkit: Send was given the command %T; it takes messages", m))
		case tui.Resize:
			checkSize(m.Width, m.Height)
		case tui.Key, tui.Mouse, tui.Paste, tui.WindowFocus:
			d.mustOwnTerminal()
			if d.wire != nil {
				d.deliver(d.wire.carry(msg)...)
				continue
			}
		}
		d.deliver(msg)
	}
}

// SendBytes delivers what the real decoder makes of bytes from a terminal that then falls silent,
// so a lone "\x1b" is the Escape key. Replies to queries are left out. It panics as Send does.
func (d *driver) SendBytes(bytes []byte) {
	d.mustRun("SendBytes")
	for _, msg := range input.Decode(bytes) {
		switch msg := msg.(type) {
		case input.Reply:
		case error:
			d.deliver(tui.Error{Err: msg})
		default:
			d.mustOwnTerminal()
			d.deliver(msg)
		}
	}
}

func (d *driver) deliver(msgs ...tui.Msg) {
	for _, msg := range msgs {
		if !d.engine.Exited() {
			d.undelayed = 0
			d.engine.Send(msg)
			d.draw()
		}
	}
}

func (d *driver) mustRun(method string) {
	if d.engine.Exited() {
		panic("testkit: " + method + " was called after the app had exited")
	}
}

func (d *driver) draw() {
	screen, modes := d.engine.Draw()
	d.drawn = true
	if d.wire != nil {
		d.wire.show(d.engine.Ctx(), screen, modes)
	}
	if len(d.onStep) == 0 {
		return
	}
	step := Step{Time: d.clock.Now(), Msg: d.event.Msg, Frame: d.Frame()}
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

// Resize changes the size of the screen.
func (d *driver) Resize(width, height int) { d.Send(tui.Resize{Width: width, Height: height}) }

// Frame returns the screen, as a snapshot that later steps never change. In inline mode it is the
// live region alone.
func (d *driver) Frame() tui.Frame {
	if d.drawn {
		screen, _ := d.engine.Draw()
		d.snapshot, d.drawn = screen.Snapshot(d.snapshot), false
	}
	return tui.Frame(d.snapshot)
}

// Modes returns the terminal modes that the view asks for.
func (d *driver) Modes() tui.Modes {
	_, modes := d.engine.Draw()
	return modes
}

// Layout returns the zones, the focus and the active bindings.
func (d *driver) Layout() tui.Layout { return d.engine.Ctx().Layout() }

// Exited reports whether the app has quit.
func (d *driver) Exited() bool { return d.engine.Exited() }

// Cmds returns every command since New, in the order in which they started. A Batch, a Sequence
// or a child app's scope appears as the commands inside it. See also [CmdsOf].
func (d *driver) Cmds() []tui.Cmd { return slices.Clone(d.cmds) }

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
func (d *driver) Subs() []tui.Sub { return d.engine.Subs() }

// ObservedErrors returns every error that was reported since New, in order. The key of one from a
// child app starts with the child's path.
func (d *driver) ObservedErrors() []tui.Error { return slices.Clone(d.errors) }

// Printed returns the rows of text that Println and Print have produced since New.
func (d *driver) Printed() []string {
	var rows []string
	for _, frame := range d.printed {
		rows = append(rows, frame.Rows()...)
	}
	return rows
}

// Clock returns the app's clock.
func (d *driver) Clock() *clock.ManualClock { return d.clock }

// AdvanceTime moves the clock on. Each timer that falls due is handled and drawn at its own instant
// before the next fires, so n periods give a timer exactly n ticks. It panics if by is negative.
func (d *driver) AdvanceTime(by time.Duration) { d.clock.Advance(by) }

// Stall moves the clock on in one jump, as when the process was suspended. A periodic timer fires
// once and skips the periods that it missed.
func (d *driver) Stall(by time.Duration) { d.clock.Stall(by) }

// WaitFor advances the clock from timer to timer until the frame meets a condition. If it has not
// within limit, the error says what was seen instead and shows the screen.
func (d *driver) WaitFor(condition Condition, limit time.Duration) error {
	deadline := d.clock.Now().Add(limit)
	for {
		err := condition.Check(d.Frame())
		if err == nil {
			return nil
		}
		left := deadline.Sub(d.clock.Now())
		next, ok := d.clock.UntilNext()
		if !ok || next > left {
			d.clock.Advance(left)
			return fmt.Errorf("waited %v for %s, but %w\n%v", limit, condition.Want, err, d.Frame())
		}
		d.clock.Advance(next)
	}
}

// host keeps the engine's view of the driver out of the TestDriver's methods.
type host struct{ *driver }

func (h host) Start(job *engine.Job) {
	if len(h.jobs) == cap(h.jobs) {
		h.jobs = slices.DeleteFunc(h.jobs, (*engine.Job).Ended)
		h.jobs = slices.Grow(h.jobs, len(h.jobs))
	}
	h.jobs = append(h.jobs, job)
}

func (h host) Due(job *engine.Job) {
	if h.holdTimer != nil {
		h.holdTimer(job)
		return
	}
	if after, ok := job.Cmd.(tui.AfterCmd); !ok || after.Delay > 0 {
		h.undelayed = 0
	} else if h.undelayed++; h.undelayed > maxTasksInARow {
		panic(fmt.Sprintf("testkit: the chain of timers never settles: %q is due after %d with no delay", job.Path(), maxTasksInARow))
	}
	h.engine.Fire(job)
	h.draw()
}

func (h host) Print(lines *grid.Screen) {
	h.printed = append(h.printed, tui.Frame(grid.Freeze(lines)))
	if h.wire != nil {
		h.wire.adapt(h.engine.Ctx())
		h.wire.renderer.Println(lines)
	}
}

func (h host) Effect(tui.Cmd) {}

func (h host) Report(err tui.Error) {
	if _, appless := tui.ChildModel[still](h.engine.Root()); errors.Is(err, tui.ErrNotRouted) && !appless {
		panic(err.Error())
	}
	h.errors = append(h.errors, err)
}
