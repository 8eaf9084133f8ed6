package testkit

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

// pending is a job that waits for the test.
type pending struct {
	driver *driver
	job    *engine.Job
	jobPort
}

func (d *driver) pending(job *engine.Job) pending { return pending{d, job, probe.NewPort(job)} }

// finish supplies the outcome. That of a cancelled job is dropped, as it is in a terminal.
func (p pending) finish(result tui.Msg, err error) {
	if p.job.Finished() {
		p.driver.guard.Refuse("%q has already finished", p.job.Path())
	}
	if !p.job.Ended() {
		p.driver.engine.Finish(p.job, result, err)
		p.driver.draw()
	}
}

// running returns the jobs of a kind that have not ended, in the order that they began.
func (d *driver) running(kinds ...engine.Kind) []pending {
	var found []pending
	for _, job := range d.jobs {
		if !job.Ended() && slices.Contains(kinds, job.Kind) {
			found = append(found, d.pending(job))
		}
	}
	return found
}

func each[W any](jobs []pending, wrap func(pending) W) []W {
	var work []W
	for _, p := range jobs {
		work = append(work, wrap(p))
	}
	return work
}

// find returns the first running job of a kind whose path a key covers, or refuses.
func find[W any](d *driver, kind engine.Kind, what, key string, wrap func(pending) W) (work W) {
	d.guard.T().Helper()
	d.guard.Do(func() {
		for len(d.jobs) > 0 && d.jobs[0].Ended() {
			d.jobs = d.jobs[1:]
		}
		i := slices.IndexFunc(d.jobs, func(job *engine.Job) bool {
			return job.Kind == kind && !job.Ended() && engine.MatchKey(key, job.Path())
		})
		if i < 0 {
			keys := each(d.running(kind), func(p pending) string { return p.job.Path() })
			d.guard.Refuse("no %s %q is pending; the keys of those that are: %q", what, key, keys)
		}
		work = wrap(d.pending(d.jobs[i]))
	})
	return work
}

// A Task is background work that the app has asked for. It never runs by itself. Its outcome is
// dropped if the app has cancelled it meanwhile.
type Task struct {
	Key    string       // with the path of its child app, as in "left/load"
	Queued tui.Msg      // the message that was sent when it was queued, or nil
	Result reflect.Type // of the message that it gives
	pending
}

func newTask(p pending) Task {
	cmd := p.job.Cmd.(tui.TaskCmd)
	return Task{p.job.Path(), cmd.Queued, cmd.Result, p}
}

// Tasks returns the pending tasks, in the order that they were queued.
func (d *TestDriver[M]) Tasks() []Task { return each(d.running(engine.Task), newTask) }

// Task returns the pending task with the given key. It refuses a key that none has.
//
// A key that ends in * stands for the first that starts with the rest.
func (d *TestDriver[M]) Task(key string) Task {
	d.guard.T().Helper()
	return find(d.driver, engine.Task, "task", key, newTask)
}

// maxTasksInARow stops RunTasks on an app that polls.
const maxTasksInARow = 100_000

// RunTasks runs the pending tasks in order, and those that they lead to, until none is left.
func (d *TestDriver[M]) RunTasks() {
	d.guard.T().Helper()
	d.guard.Do(func() {
		for count, tasks := 0, d.Tasks(); len(tasks) > 0; tasks = d.Tasks() {
			for _, task := range tasks {
				if count++; count > maxTasksInARow {
					d.guard.Refuse("RunTasks never settles: %q is pending after %d tasks", task.Key, maxTasksInARow)
				}
				if !task.job.Ended() {
					task.run()
				}
			}
		}
	})
}

// Resolve finishes the task with a result, without running it. It refuses a result of a type that
// the task could not have returned.
func (t Task) Resolve(result tui.Msg) {
	t.driver.guard.T().Helper()
	t.driver.guard.Do(func() {
		t.mustGive(result)
		t.finish(result, nil)
	})
}

func (t Task) mustGive(result tui.Msg) {
	want := t.Result
	if got := reflect.TypeOf(result); got == nil && want.Kind() != reflect.Interface || got != nil && !got.AssignableTo(want) {
		t.driver.guard.Refuse("the task %q gives a %v, not a %T", t.Key, want, result)
	}
}

// Fail finishes the task with an error, without running it. It refuses nil.
func (t Task) Fail(err error) {
	t.driver.guard.T().Helper()
	t.driver.guard.Do(func() {
		if err == nil {
			t.driver.guard.Refuse("the task %q cannot fail with a nil error", t.Key)
		}
		t.finish(nil, err)
	})
}

// Run calls the task's function, on this goroutine, and finishes the task with what that returns.
func (t Task) Run() {
	t.driver.guard.T().Helper()
	t.driver.guard.Do(t.run)
}

func (t Task) run() { t.finish(t.job.Cmd.(tui.TaskCmd).Run(t.job.Ctx)) }

// Cancelled reports whether the app has cancelled the task, or replaced it by reusing its key.
func (t Task) Cancelled() bool { return t.job.Ended() && !t.job.Finished() }

// A Source is a Listen subscription. It never runs by itself.
type Source struct {
	Key string // with the path of its child app
	pending
}

func newSource(p pending) Source { return Source{p.job.Path(), p} }

// Sources returns the running Listen subscriptions, in the order that they began.
func (d *TestDriver[M]) Sources() []Source { return each(d.running(engine.Source), newSource) }

// Source returns the running Listen subscription with the given key. It refuses a key that none has.
func (d *TestDriver[M]) Source(key string) Source {
	d.guard.T().Helper()
	return find(d.driver, engine.Source, "source", key, newSource)
}

// Send delivers messages as if the source had sent them. They are dropped once the app has
// stopped listening.
func (s Source) Send(msgs ...tui.Msg) {
	s.driver.guard.T().Helper()
	s.driver.guard.Do(func() { s.send(msgs...) })
}

func (s Source) send(msgs ...tui.Msg) {
	for _, msg := range msgs {
		if !s.job.Ended() {
			s.driver.engine.Emit(s.job, msg)
			s.driver.draw()
		}
	}
}

// Run calls the source's function, on this goroutine, and delivers what it sends until it returns.
// Its context ends with ctx, or when the app stops listening.
func (s Source) Run(ctx context.Context) {
	s.driver.guard.T().Helper()
	s.driver.guard.Do(func() { s.run(ctx) })
}

func (s Source) run(ctx context.Context) {
	sourceCtx, cancel := context.WithCancel(s.job.Ctx)
	defer context.AfterFunc(ctx, cancel)()
	var mu sync.Mutex       // a source may send from several goroutines
	var caught *fault.Panic // and only the test's can end the test
	s.job.Sub.Source(sourceCtx, func(msg tui.Msg) {
		mu.Lock()
		defer mu.Unlock()
		if sourceCtx.Err() != nil {
			return
		}
		if caught = s.driver.guard.Try(func() { s.send(msg) }); caught != nil {
			cancel()
		}
	})
	mu.Lock()
	defer mu.Unlock()
	cancel()
	if caught != nil {
		panic(caught)
	}
}

// Cancelled reports whether the app has stopped listening.
func (s Source) Cancelled() bool { return s.job.Ended() }
