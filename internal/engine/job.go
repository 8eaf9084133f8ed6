package engine

import (
	"context"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// Kind is a kind of job.
type Kind uint8

// The kinds of job, with what describes each.
const (
	Task    Kind = iota // Cmd is a tui.TaskCmd
	Timer               // Cmd is a tui.AfterCmd
	Exec                // Cmd is a tui.ExecCmd
	Suspend             // Cmd is a tui.SuspendCmd
	Ticker              // Sub is an Every
	Source              // Sub is a Listen
)

// A Job is work that will bring messages. Its exported fields never change, so any goroutine may
// read them.
type Job struct {
	Kind       Kind
	Serial     int // counts an engine's jobs from 1, in the order that they began
	Scope, Key string
	Cmd        tui.Cmd
	Sub        tui.Sub
	Ctx        context.Context // nil for a Timer or Ticker

	cancel   context.CancelFunc
	timer    clock.Timer
	tick     tui.Msg // a Ticker's latest message
	step     *sequence
	round    int // of subscribe, when a Sub was last listed
	ended    bool
	finished bool // it ended with an outcome
}

// Path returns the job's key within its scope, such as "left/load".
func (j *Job) Path() string { return fullKey(j.Scope, j.Key) }

// Ended reports whether the job has finished or been cancelled. Like a method of the Engine, it
// must be called in the host's turn.
func (j *Job) Ended() bool { return j.ended }

// Finished reports whether the job has ended with an outcome, rather than being cancelled.
func (j *Job) Finished() bool { return j.finished }

type workKey struct{ scope, key string }

// work is an engine's running jobs.
type work struct {
	serial  int
	byScope map[string]map[*Job]struct{} // all but subscriptions
	byKey   map[workKey]*Job

	subs     []*Job // in the order that they were last listed
	subsByID map[subID]*Job
	round    int
}

func newWork() work {
	return work{byScope: map[string]map[*Job]struct{}{}, byKey: map[workKey]*Job{}, subsByID: map[subID]*Job{}}
}

// begin starts the job of a command, in place of the holder of its key.
func (e *Engine) begin(job *Job) {
	if key := (workKey{job.Scope, job.Key}); job.Key != "" {
		e.cancel(e.byKey[key])
		e.byKey[key] = job
	}
	if e.byScope[job.Scope] == nil {
		e.byScope[job.Scope] = map[*Job]struct{}{}
	}
	e.byScope[job.Scope][job] = struct{}{}
	e.launch(job)
}

func (e *Engine) launch(job *Job) {
	e.serial++
	job.Serial = e.serial
	if e.OnJob != nil {
		e.OnJob(job)
	}
	switch job.Kind {
	case Timer:
		job.timer = e.Clock.After(job.Cmd.(tui.AfterCmd).Delay, func() { e.Host.Due(job) })
	case Ticker:
		job.timer = e.Clock.Every(job.Sub.Period, func() { e.Host.Due(job) })
	default:
		job.Ctx, job.cancel = context.WithCancel(e.Context)
		e.Host.Start(job)
	}
}

// halt stops a job's timer or context.
func (j *Job) halt() {
	j.ended = true
	if j.timer != nil {
		j.timer.Cancel()
	} else {
		j.cancel()
	}
}

// end halts the job of a command and forgets it.
func (e *Engine) end(job *Job) {
	job.halt()
	delete(e.byKey, workKey{job.Scope, job.Key})
	delete(e.byScope[job.Scope], job)
	if len(e.byScope[job.Scope]) == 0 && job.Scope != "" {
		delete(e.byScope, job.Scope)
	}
}

func (e *Engine) cancel(job *Job) {
	if job != nil {
		e.end(job)
		e.endStep(job.step, false)
	}
}

func (e *Engine) cancelKey(scope, key string) {
	if key != "" {
		e.cancel(e.byKey[workKey{scope, key}])
		e.cancelScope(stage.Path(scope, key))
	}
}

func (e *Engine) cancelScope(scope string) {
	for path, jobs := range e.byScope {
		if stage.Within(path, scope) {
			for job := range jobs {
				e.cancel(job)
			}
		}
	}
}

func (e *Engine) endAll() {
	for _, jobs := range e.byScope {
		for job := range jobs {
			e.end(job)
		}
	}
	e.unsubscribe(func(*Job) bool { return true })
}

// Finish delivers the outcome of a Task, Exec or Suspend, unless the job has ended. Only a Task
// has a result; the others bring their own message.
func (e *Engine) Finish(job *Job, result tui.Msg, err error) {
	if job.ended {
		return
	}
	switch cmd := job.Cmd.(type) {
	case tui.AfterCmd:
		result = cmd.Msg
	case tui.ExecCmd:
		result = cmd.Done
	case tui.SuspendCmd:
		result = tui.Resumed{}
	}
	e.observe(Event{job, result, err})
	job.finished = true
	e.end(job)
	if err != nil {
		e.fail(job.Scope, tui.Error{Key: job.Key, Err: err}, job.step)
	} else {
		e.enqueue(job.Scope, result, job.step)
	}
	e.settle()
}

// Fire delivers the message of a Timer or Ticker that fell due, unless the job has ended.
func (e *Engine) Fire(job *Job) {
	if job.Kind == Timer {
		e.Finish(job, nil, nil)
	} else {
		e.Emit(job, job.tick)
	}
}

// Emit delivers a message from a Source, unless the job has ended.
func (e *Engine) Emit(job *Job, msg tui.Msg) {
	if job.ended {
		return
	}
	err, failed := msg.(tui.Error)
	if !failed {
		e.observe(Event{Job: job, Msg: msg})
		e.deliver(job.Scope, msg)
		return
	}
	if err.Key == "" {
		err.Key = job.Key
	}
	e.observe(Event{Job: job, Err: err.Err})
	e.fail(job.Scope, err, nil)
	e.settle()
}
