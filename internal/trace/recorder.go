package trace

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/tui"
)

// A Recorder writes the trace of one engine. It writes each event before the app handles it, and
// buffers nothing, so the event that crashes an app is in its trace.
type Recorder struct {
	w      io.Writer
	err    atomic.Pointer[error] // the first
	engine *engine.Engine
	clock  heldClock
	start  time.Time
	line   []byte

	turnAt, written time.Duration

	watch secret.Watch
}

// Record returns a new engine, with the recorder that writes its trace to w. Each call of the
// engine must be made in a [Recorder.Turn].
func Record(w io.Writer, config engine.Config) (*engine.Engine, *Recorder) {
	r := &Recorder{w: w, start: config.Clock.Now()}
	r.clock.Clock = config.Clock
	r.write(Header{r.start, config.Size, config.Capabilities}.AppendTo(nil))
	config.Clock, config.Observe, config.OnDraw = &r.clock, r.observe, r.drawn
	config.OnCmd = func(_ string, cmd tui.Cmd) {
		if _, quits := cmd.(tui.QuitCmd); quits {
			r.record(Quit{})
		}
	}
	r.engine, r.turnAt = engine.New(config), -1
	return r.engine, r
}

// A heldClock stands still during a turn, so that the app reads just the times that are recorded.
type heldClock struct {
	clock.Clock
	held atomic.Pointer[time.Time] // a task may have kept the clock
}

func (c *heldClock) Now() time.Time {
	if t := c.held.Load(); t != nil {
		return *t
	}
	return c.Clock.Now()
}

// Turn calls f, which calls the engine, at one instant. The first turn is at the start.
func (r *Recorder) Turn(f func()) {
	if r.turnAt < 0 {
		r.turnAt = 0
	} else {
		// The monotonic clock stops while a machine sleeps, and the wall clock can be set back.
		now := r.clock.Clock.Now()
		r.turnAt = max(r.turnAt, now.Sub(r.start), now.Round(0).Sub(r.start)).Truncate(time.Microsecond)
	}
	r.clock.held.Store(new(r.start.Add(r.turnAt)))
	defer r.clock.held.Store(nil)
	f()
}

// Err returns the error that ended the writing, or nil. Any goroutine may call it.
func (r *Recorder) Err() error {
	if err := r.err.Load(); err != nil {
		return *err
	}
	return nil
}

func (r *Recorder) write(lines []byte) {
	if r.Err() != nil {
		return
	}
	if _, err := r.w.Write(lines); err != nil {
		r.err.Store(&err)
	}
}

func (r *Recorder) record(what Happening) {
	at := r.turnAt
	if r.watch.Typing() { // the rhythm of typing tells which keys were pressed
		at = at.Truncate(time.Second)
	}
	r.written = max(r.written, at)
	r.line = Event{r.written, what}.AppendTo(r.line[:0])
	r.write(r.line)
}

func (r *Recorder) drawn() {
	layout := r.engine.Ctx().Layout()
	r.watch.See(layout)
	if r.watch.Wary() {
		r.record(ZonesOf(layout))
	} else {
		screen, _ := r.engine.Screen()
		r.record(FrameOf(screen))
	}
}

func (r *Recorder) observe(event engine.Event) {
	if event.Job == nil {
		r.record(r.sent(event.Msg))
		return
	}
	work := Work{Kind: event.Job.Kind, Serial: event.Job.Serial, Key: r.text(event.Job.Path()), Failed: event.Err != nil}
	if work.Failed {
		work.Detail = r.errorText(event.Err)
	} else {
		work.Detail.Value = fmt.Sprintf("%T", event.Msg)
	}
	r.record(work)
}

// sent describes a message from outside. What the format cannot hold is left for a test to supply.
func (r *Recorder) sent(msg tui.Msg) Happening {
	switch m := msg.(type) {
	case tui.Key:
		if r.watch.Hides(m) {
			return SecretKey{}
		}
	case tui.Paste:
		switch {
		case len(m.Text) > input.MaxPaste:
			return Message{"tui.Paste"}
		case r.watch.Hides(m):
			return SecretPaste{utf8.RuneCountInString(m.Text)}
		}
		return Input{msg}
	case tui.Error:
		return Error{r.text(m.Key), r.errorText(m.Err)}
	case tui.Mouse:
		m.Zone, m.LocalCol, m.LocalRow = "", 0, 0 // the engine's to fill in
		msg = m
	case tui.Resize, tui.WindowFocus, tui.Capabilities:
	default:
		return Message{fmt.Sprintf("%T", msg)}
	}
	f := fields{rest: string(Input{msg}.appendTo(nil))}
	if read := f.happening(); f.end() == nil && read == (Input{msg}) {
		return read
	}
	return Message{fmt.Sprintf("%T", msg)}
}

func (r *Recorder) text(s string) Text {
	if r.watch.Wary() {
		return Text{Withheld: true}
	}
	return Text{Value: s}
}

func (r *Recorder) errorText(err error) Text { return r.text(fmt.Sprintf("%.*v", maxText, err)) }
