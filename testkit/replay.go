package testkit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/trace"
	"github.com/flipbook/flipbook/tui"
)

// A Script supplies what a trace does not hold. The zero Script suits an app whose work has no results.
type Script struct {
	// Outcomes lists, by key and in the order that they arrived, the results of tasks and the
	// messages of sources. A key that ends in * stands for all that start alike; the longest match
	// counts. A result that is an empty struct needs no entry. Neither does a failure, which comes
	// with the recorded text, but an error at its place in the list is used instead.
	Outcomes map[string][]tui.Msg
	// Allow lists the keys of the tasks, sources and child programs that run for real when Outcomes
	// has nothing for them. These too may end in *.
	Allow []string
	// Messages lists what other goroutines sent to the app, other than input and errors.
	Messages []tui.Msg
	// Secrets is the characters for the placeholders, from first to last. The rest become x.
	Secrets string
	// IgnoreFrames is for an app whose view has changed since, as by the fix of the bug.
	IgnoreFrames bool
}

// A Divergence is the error for a replay that did not go as the recorded run did.
type Divergence struct {
	Path   string
	Line   int    // of the trace
	After  string // the last event before that line, such as: key "enter"
	Reason string
	Frame  tui.Frame // what the replay shows there
}

// Error says where and how the replay diverged, and shows the screen.
func (d *Divergence) Error() string {
	return fmt.Sprintf("%s:%d: the replay diverges after %.200s: %s\n%v", d.Path, d.Line, d.After, d.Reason, d.Frame)
}

// Replay runs app through a trace that runtime.Trace recorded, on the manual clock, and checks
// each frame against the recorded one. The trace gives the size, the start time and the capabilities.
//
// It returns the driver where the replay stopped, for assertions or more steps. The error is a
// [*Divergence], or says what is wrong with the file; the driver is nil if even the header is. A
// panic in the app fails the test or passes through, as it does for Send.
//
// Timers fire and the view is drawn just where they were in the real run, late and skipped ticks
// included. A source that is allowed to run has 10 s for each message. The time zone is replayed as a
// fixed offset, so pass [TimeZone] for a run that crosses a change of daylight saving.
func Replay[M tui.App[M]](app M, path string, script Script, options ...Option) (*TestDriver[M], error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := trace.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, reader.Line, err)
	}
	options = append([]Option{StartTime(reader.Start), Capabilities(reader.Capabilities)}, options...)
	r := &replay{
		driver: newDriver(options), script: script, secrets: []rune(script.Secrets),
		work: map[int]*engine.Job{}, overdue: map[*engine.Job]bool{}, feeds: map[*engine.Job]*feed{},
	}
	r.script.Outcomes = maps.Clone(script.Outcomes)
	r.guard.T().Helper()
	r.guard.Do(func() {
		r.makeEngine(reader.Size.Width, reader.Size.Height)
		r.engine.OnJob, r.holdTimer = r.began, func(job *engine.Job) { r.overdue[job] = true }
		defer r.release()
		engine.Start(r.engine, app)
		err = r.run(path, reader)
	})
	return &TestDriver[M]{r.driver}, err
}

// A replay takes from a trace when each timer fires and when the view is drawn, which in a real
// run depend on how busy it is.
type replay struct {
	*driver
	script  Script // what is left of it
	secrets []rune

	work    map[int]*engine.Job // by serial; some may have ended
	pruneAt int
	overdue map[*engine.Job]bool
	feeds   map[*engine.Job]*feed
}

func (r *replay) run(path string, reader *trace.Reader) error {
	start, after := r.clock.Now(), trace.Event{}
	for {
		event, err := reader.Next()
		if err != nil {
			r.draw() // a panic in View leaves no line of its own
			if errors.Is(err, io.EOF) {
				return nil
			}
			return fmt.Errorf("%s:%d: %w", path, reader.Line, err)
		}
		r.clock.Stall(start.Add(event.At).Sub(r.clock.Now()))
		if err := r.play(event); err != nil {
			r.drawn = true
			diverged := &Divergence{Path: path, Line: reader.Line, After: "the start", Reason: r.scrub(err.Error()), Frame: r.frame()}
			if after.What != nil {
				diverged.After = after.String()
			}
			return diverged
		}
		switch event.What.(type) {
		case trace.Frame, trace.Zones:
		default:
			after = event
		}
	}
}

// play makes an event happen, or says why it cannot.
func (r *replay) play(event trace.Event) error {
	switch what := event.What.(type) {
	case trace.Frame, trace.Zones:
		if r.draw(); r.script.IgnoreFrames {
			return nil
		}
		return r.checkFrame(what)
	case trace.Quit:
		if !r.engine.Exited() {
			r.draw() // a Layout message can end an app
		}
		if !r.engine.Exited() {
			return errors.New("the recorded app quit, but this one goes on")
		}
		return nil
	}
	if r.engine.Exited() {
		return fmt.Errorf("the app has quit, but the recorded one went on to %.200v", event)
	}
	var msg tui.Msg
	switch what := event.What.(type) {
	case trace.Work:
		return r.playWork(what)
	case trace.Input:
		msg = what.Msg
	case trace.SecretKey:
		msg = tui.Key([]rune(r.nextSecret(1))[0])
	case trace.SecretPaste:
		msg = tui.Paste{Text: r.nextSecret(what.Runes)}
	case trace.Error:
		msg = tui.Error{Key: what.Key.Value, Err: recordedError(what.Text)}
	case trace.Message:
		if len(r.script.Messages) == 0 {
			return fmt.Errorf("the recorded app was sent a %s, but Script.Messages has no more", what.Type)
		}
		msg, r.script.Messages = r.script.Messages[0], r.script.Messages[1:]
	}
	r.engine.Send(msg)
	return nil
}

func (r *replay) checkFrame(recorded trace.Happening) error {
	want, whole := recorded.(trace.Frame)
	if !whole {
		if trace.ZonesOf(r.engine.Ctx().Layout()) != recorded {
			return errors.New("the zones or the focus are not the recorded ones; does the app need Script.Secrets?")
		}
		return nil
	}
	screen, _ := r.engine.Screen()
	switch got := trace.FrameOf(screen); {
	case got.Text != want.Text:
		return errors.New("the frame's text is not the recorded one")
	case got != want:
		return errors.New("the frame has the recorded text, but other styles, images or cursor")
	}
	return nil
}

func (r *replay) nextSecret(runes int) string {
	given := r.secrets[:min(runes, len(r.secrets))]
	r.secrets = r.secrets[len(given):]
	return string(given) + strings.Repeat("x", runes-len(given))
}

func recordedError(text trace.Text) error {
	if text.Withheld {
		return errors.New("an error whose text was not recorded")
	}
	return errors.New(text.Value)
}

// release hands the driver to the test. Timers that were due but had not fired do so when the clock
// next moves.
func (r *replay) release() {
	r.engine.OnJob, r.holdTimer = nil, nil
	for _, job := range slices.SortedFunc(maps.Keys(r.overdue), bySerial) {
		if job.Kind == engine.Timer && !job.Ended() {
			r.clock.After(0, func() { host{r.driver}.Due(job) })
		}
	}
	for _, feed := range r.feeds {
		feed.stop()
	}
	for _, feed := range r.feeds {
		if len(feed.panics) > 0 {
			panic(<-feed.panics)
		}
	}
}

func bySerial(a, b *engine.Job) int { return cmp.Compare(a.Serial, b.Serial) }
