package testkit

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/hosted"
	"github.com/flipbook/flipbook/internal/trace"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

func (r *replay) began(job *engine.Job) {
	if len(r.work) >= r.pruneAt {
		maps.DeleteFunc(r.work, func(_ int, job *engine.Job) bool { return job.Ended() })
		maps.DeleteFunc(r.overdue, func(job *engine.Job, _ bool) bool { return job.Ended() })
		r.pruneAt = 2*len(r.work) + 16
	}
	r.work[job.Serial] = job
}

// findJob returns the job that a line is about. If the app has changed so that the serial is
// another's, that is the oldest with the key.
func (r *replay) findJob(w trace.Work) (*engine.Job, error) {
	suits := func(job *engine.Job) bool {
		return job != nil && !job.Ended() && job.Kind == w.Kind && (w.Key.Withheld || job.Path() == w.Key.Value)
	}
	if job := r.work[w.Serial]; suits(job) {
		return job, nil
	}
	var keys []string
	for _, job := range slices.SortedFunc(maps.Values(r.work), bySerial) {
		if suits(job) {
			return job, nil
		}
		if !job.Ended() {
			keys = append(keys, job.Path())
		}
	}
	return nil, fmt.Errorf("the trace has %v, but the app has no such work; the keys of what it has: %q", trace.Event{What: w}, keys)
}

func (r *replay) playWork(w trace.Work) error {
	job, err := r.findJob(w)
	if err != nil {
		return err
	}
	if job.Kind == engine.Timer || job.Kind == engine.Ticker {
		r.engine.Fire(job)
		return nil
	}
	if _, isPane := job.Sub.Msg.(*hosted.Program); isPane && w.Detail.Value == "terminal.Output" {
		return nil // a trace holds none of it
	}
	got, known := r.supplied(job, w.Failed)
	if !known && slices.ContainsFunc(r.script.Allow, func(pattern string) bool { return engine.MatchKey(pattern, job.Path()) }) {
		got, known = r.runReal(job)
		if w.Failed && got.err != nil && !w.Detail.Withheld && got.err.Error() != w.Detail.Value {
			got = outcome{} // another machine's error would give other frames
		}
	}
	task, isTask := job.Cmd.(tui.TaskCmd)
	switch {
	case w.Failed && got.err == nil:
		got.err = recordedError(w.Detail)
	case w.Failed:
	case got.err != nil:
		return fmt.Errorf("%q succeeded in the recorded run, but now fails: %w", job.Path(), got.err)
	case known && isTask:
		newTask(r.pending(job)).mustGive(got.msg)
	case isTask && task.Result.Size() == 0:
		got.msg = reflect.Zero(task.Result).Interface()
	case !known && (isTask || job.Kind == engine.Source):
		return fmt.Errorf("%q gave a %s, and neither Script.Outcomes nor Script.Allow supplies it", job.Path(), w.Detail.Value)
	}
	if job.Kind != engine.Source {
		r.engine.Finish(job, got.msg, got.err)
	} else if _, whole := got.msg.(tui.Error); got.err != nil && !whole {
		r.engine.Emit(job, tui.Error{Err: got.err})
	} else {
		r.engine.Emit(job, got.msg)
	}
	return nil
}

type outcome struct {
	msg tui.Msg
	err error
}

// supplied takes the script's next outcome for a job, but only an error for one that failed.
func (r *replay) supplied(job *engine.Job, failed bool) (outcome, bool) {
	key, matched := job.Path(), false
	if _, exact := r.script.Outcomes[key]; !exact {
		for pattern := range r.script.Outcomes {
			if engine.MatchKey(pattern, job.Path()) && (!matched || len(pattern) > len(key)) {
				key, matched = pattern, true
			}
		}
	}
	left := r.script.Outcomes[key]
	if len(left) == 0 {
		return outcome{}, false
	}
	next := outcome{msg: left[0]}
	if failed {
		if next.err, _ = next.msg.(error); next.err == nil {
			return outcome{}, false
		}
	} else if job.Kind != engine.Task && job.Kind != engine.Source {
		return outcome{}, false
	}
	r.script.Outcomes[key] = left[1:]
	return next, true
}

// runReal returns what a job gives, or a source's next message if it has one.
func (r *replay) runReal(job *engine.Job) (outcome, bool) {
	switch cmd := job.Cmd.(type) {
	case tui.TaskCmd:
		result, err := cmd.Run(job.Ctx)
		return outcome{result, err}, true
	case tui.ExecCmd:
		return outcome{err: cmd.Cmd.Run()}, true
	case tui.SuspendCmd:
		return outcome{}, false
	}
	if r.feeds[job] == nil {
		r.feeds[job] = r.startFeed(job)
	}
	select {
	case msg := <-r.feeds[job].msgs:
		failure, _ := msg.(tui.Error)
		return outcome{msg, failure.Err}, true
	case caught := <-r.feeds[job].panics:
		panic(caught)
	case <-time.After(feedPatience):
		return outcome{}, false
	}
}

// feedPatience is how long a real source may take over a message. Its function may have returned
// and left a goroutine to send, so nothing else tells that there are no more.
const feedPatience = 10 * time.Second

// A feed is a real source, which is held back until the trace calls for its next message.
type feed struct {
	msgs   chan tui.Msg
	panics chan *fault.Panic
	stop   context.CancelFunc
}

func (r *replay) startFeed(job *engine.Job) *feed {
	ctx, stop := context.WithCancel(job.Ctx)
	f := &feed{make(chan tui.Msg), make(chan *fault.Panic, 1), stop}
	send := func(msg tui.Msg) {
		select {
		case f.msgs <- msg:
		case <-ctx.Done():
		}
	}
	go func() {
		if caught := r.guard.Try(func() { job.Sub.Source(ctx, send) }); caught != nil {
			f.panics <- caught
		}
	}()
	return f
}
