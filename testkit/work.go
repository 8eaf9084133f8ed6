package testkit

import (
	"context"
	"fmt"
	"os/exec"
	"reflect"
	"slices"
	"sync"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/tui"
)

// pending is a job that waits for the test.
type pending struct {
	driver *driver
	job    *engine.Job
}

// finish supplies the outcome. That of a cancelled job is dropped, as it is in a terminal.
func (p pending) finish(result tui.Msg, err error) {
	if p.job.Finished() {
		panic(fmt.Sprintf("testkit: %q has already finished", p.job.Path()))
	}
	if !p.job.Ended() {
		p.driver.engine.Finish(p.job, result, err)
		p.driver.draw()
	}
}

// Serial tells work with the same key apart: it counts an app's tasks, timers, subscriptions and
// child programs from 1, in the order that they began.
func (p pending) Serial() int { return p.job.Serial }

// running returns the jobs of a kind that have not ended, in the order that they began.
func (d *driver) running(kinds ...engine.Kind) []pending {
	var found []pending
	for _, job := range d.jobs {
		if !job.Ended() && slices.Contains(kinds, job.Kind) {
			found = append(found, pending{d, job})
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

// find returns the first running job of a kind with the given path, or panics.
func (d *driver) find(kind engine.Kind, what, key string) pending {
	for len(d.jobs) > 0 && d.jobs[0].Ended() {
		d.jobs = d.jobs[1:]
	}
	for _, job := range d.jobs {
		if job.Kind == kind && !job.Ended() && job.Path() == key {
			return pending{d, job}
		}
	}
	keys := each(d.running(kind), func(p pending) string { return p.job.Path() })
	panic(fmt.Sprintf("testkit: no %s %q is pending; the keys of those that are: %q", what, key, keys))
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
func (d *driver) Tasks() []Task { return each(d.running(engine.Task), newTask) }

// Task returns the pending task with the given key. It panics if there is none.
func (d *driver) Task(key string) Task { return newTask(d.find(engine.Task, "task", key)) }

// maxTasksInARow stops RunTasks on an app that polls.
const maxTasksInARow = 100_000

// RunTasks runs the pending tasks in order, and those that they lead to, until none is left.
func (d *driver) RunTasks() {
	for count, tasks := 0, d.Tasks(); len(tasks) > 0; tasks = d.Tasks() {
		for _, task := range tasks {
			if count++; count > maxTasksInARow {
				panic(fmt.Sprintf("testkit: RunTasks never settles: %q is pending after %d tasks", task.Key, maxTasksInARow))
			}
			if !task.job.Ended() {
				task.Run()
			}
		}
	}
}

// Resolve finishes the task with a result, without running it. It panics if the task could not have
// returned a result of that type.
func (t Task) Resolve(result tui.Msg) {
	t.mustGive(result)
	t.finish(result, nil)
}

func (t Task) mustGive(result tui.Msg) {
	want := t.Result
	if got := reflect.TypeOf(result); got == nil && want.Kind() != reflect.Interface || got != nil && !got.AssignableTo(want) {
		panic(fmt.Sprintf("testkit: the task %q gives a %v, not a %T", t.Key, want, result))
	}
}

// Fail finishes the task with an error, without running it. It panics if err is nil.
func (t Task) Fail(err error) {
	if err == nil {
		panic(fmt.Sprintf("testkit: the task %q cannot fail with a nil error", t.Key))
	}
	t.finish(nil, err)
}

// Run calls the task's function, on this goroutine, and finishes the task with what that returns.
func (t Task) Run() { t.finish(t.job.Cmd.(tui.TaskCmd).Run(t.job.Ctx)) }

// Cancelled reports whether the app has cancelled the task, or replaced it by reusing its key.
func (t Task) Cancelled() bool { return t.job.Ended() && !t.job.Finished() }

// A Source is a Listen subscription. It never runs by itself.
type Source struct {
	Key string // with the path of its child app
	pending
}

func newSource(p pending) Source { return Source{p.job.Path(), p} }

// Sources returns the running Listen subscriptions, in the order that they began.
func (d *driver) Sources() []Source { return each(d.running(engine.Source), newSource) }

// Source returns the running Listen subscription with the given key. It panics if there is none.
func (d *driver) Source(key string) Source { return newSource(d.find(engine.Source, "source", key)) }

// Send delivers messages as if the source had sent them. They are dropped once the app has
// stopped listening.
func (s Source) Send(msgs ...tui.Msg) {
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
	sourceCtx, cancel := context.WithCancel(s.job.Ctx)
	defer context.AfterFunc(ctx, cancel)()
	var mu sync.Mutex // a source may send from several goroutines
	s.job.Sub.Source(sourceCtx, func(msg tui.Msg) {
		mu.Lock()
		defer mu.Unlock()
		if sourceCtx.Err() == nil {
			s.Send(msg)
		}
	})
	mu.Lock()
	defer mu.Unlock()
	cancel()
}

// Cancelled reports whether the app has stopped listening.
func (s Source) Cancelled() bool { return s.job.Ended() }

// An Exec is a child program to which the app has handed the terminal. It is never run. Until it is
// finished, sending input to the app panics.
type Exec struct {
	Key string // with the path of its child app
	Cmd *exec.Cmd
	pending
}

func newExec(p pending) Exec { return Exec{p.job.Path(), p.job.Cmd.(tui.ExecCmd).Cmd, p} }

// Execs returns the pending child programs, in the order that they were asked for.
func (d *driver) Execs() []Exec { return each(d.running(engine.Exec), newExec) }

// Exec returns the pending child program with the given key. It panics if there is none.
func (d *driver) Exec(key string) Exec { return newExec(d.find(engine.Exec, "child program", key)) }

// Finish ends the program: well if err is nil, and otherwise with that error.
func (e Exec) Finish(err error) { e.finish(nil, err) }

// Suspended reports whether the app has suspended itself. Until Resume, sending it input panics.
func (d *driver) Suspended() bool { return len(d.running(engine.Suspend)) > 0 }

// Resume continues a suspended app, as fg does. It panics if the app is not suspended.
func (d *driver) Resume() {
	suspends := d.running(engine.Suspend)
	if len(suspends) == 0 {
		panic("testkit: Resume was called, but the app is not suspended")
	}
	suspends[0].finish(nil, nil)
}

func (d *driver) mustOwnTerminal() {
	for _, p := range d.running(engine.Exec, engine.Suspend) {
		if p.job.Kind == engine.Suspend {
			panic("testkit: input was sent while the app is suspended; call Resume first")
		}
		panic(fmt.Sprintf("testkit: input was sent while a child program has the terminal; call Exec(%q).Finish first", p.job.Path()))
	}
}
