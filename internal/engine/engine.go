// Package engine is the message loop that the runtime and the test driver share. They differ
// only in the clock and the [Host] that they give it.
//
// An Engine is not safe for concurrent use: its host makes one call at a time. Each call that
// brings a message returns when the whole chain of Sends that it started has settled. A panic
// in the app passes through to the caller.
package engine

import (
	"context"
	"fmt"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// Limits on what never settles.
const (
	maxChain        = 1_000_000 // messages that one outside message may cause
	maxLayoutRounds = 32
)

// A Host does for an engine what touches the outside. Except in Due, it must not call back into
// the engine.
type Host interface {
	// Start begins a job of kind Task, Source, Exec or Suspend. The host later calls
	// Engine.Finish, or Engine.Emit for a source. job.Ctx ends when the job does.
	Start(job *Job)
	// Due is called from within the clock, on its goroutine, when a timer falls due. The host
	// calls Engine.Fire, in its turn, and should return only then: the clock skips the ticks
	// that are missed meanwhile.
	Due(job *Job)
	// Print shows the lines of a tui.PrintCmd.
	Print(lines *grid.Screen)
	// Effect carries out a tui.ClipboardCmd, BellCmd or NotifyCmd.
	Effect(cmd tui.Cmd)
	// Report is told of each error that the app receives, with the full path as its key.
	Report(err tui.Error)
}

// Config is an engine's surroundings.
type Config struct {
	Context      context.Context // the parent of every job's
	Clock        clock.Clock
	Host         Host
	Size         tui.Resize
	Capabilities tui.Capabilities

	// Observe, if set, is called before each event from outside is handled.
	Observe func(Event)
	// OnCmd, if set, is called as each command starts, other than those that only hold others.
	OnCmd func(scope string, cmd tui.Cmd)
	// OnJob, if set, is called as each job begins.
	OnJob func(*Job)
	// OnDraw, if set, is called when the view has been drawn afresh and its layout has settled.
	OnDraw func()
}

// An Event is something from outside that moves the app. The same events, in the same order and
// at the same times, give the same frames.
type Event struct {
	Job *Job    // the timer, source or other work; nil for Engine.Send
	Msg tui.Msg // the input, tick or result
	Err error   // if the job failed
}

// An Engine runs one app.
type Engine struct {
	Config
	stage *tui.Stage

	queue    []queued
	quitting bool // a Quit has been met in the commands being started
	exited   bool

	work
}

// queued is a message that waits for Update.
type queued struct {
	scope string
	msg   tui.Msg
	step  *sequence // whose step ends with this message
	ok    bool      // and whether it ends well
}

// New returns an engine with no app yet.
func New(config Config) *Engine {
	return &Engine{Config: config, stage: tui.NewStage(config.Clock, config.Size, config.Capabilities), work: newWork()}
}

// Start runs the app's Init and sends it the first Resize.
func Start[M tui.App[M]](e *Engine, app M) {
	width, height := e.stage.Ctx().Size()
	// The Resize goes first, so that no message finds the app without a size.
	e.queue = append(e.queue, queued{msg: tui.Resize{Width: width, Height: height}})
	e.start(tui.Mount(e.stage, app), "", nil)
	e.afterUpdate()
	e.settle()
}

// Model returns the app's model, which is the zero M until Init has returned.
func Model[M tui.App[M]](e *Engine) M {
	model, _ := tui.ChildModel[M](e.stage.Root())
	return model
}

// Root returns the app, which holds no model until Init has returned.
func (e *Engine) Root() tui.Child { return e.stage.Root() }

// Exited reports whether the app has quit or been stopped. It then takes no more messages.
func (e *Engine) Exited() bool { return e.exited }

// Ctx returns the root app's context, for its size, capabilities and layout.
func (e *Engine) Ctx() tui.Ctx { return e.stage.Ctx() }

// Stage returns the stage that the app is drawn on.
func (e *Engine) Stage() *tui.Stage { return e.stage }

// Send handles a message from outside. A Resize or Capabilities also changes what Ctx gives.
func (e *Engine) Send(msg tui.Msg) {
	if e.exited || msg == nil {
		return
	}
	switch msg.(type) {
	case tui.Key, tui.Paste, tui.Mouse:
		// This comes first so that an observer knows which zone the input is for.
		if e.refresh(); e.exited {
			return
		}
	}
	e.observe(Event{Msg: msg})
	switch m := msg.(type) {
	case tui.Mouse:
		e.deliver("", e.stage.FocusFor(m))
	case tui.Error:
		e.Host.Report(m)
	}
	e.deliver("", e.stage.Configure(msg))
}

// Stale reports whether Draw may give another screen than it last did.
func (e *Engine) Stale() bool { return e.stage.Stale() }

// Draw brings the layout up to date, which may send messages, and returns the screen and the
// modes that the view asks for. The screen is overwritten by the next call of any method. In
// inline mode it is as tall as the view measures. After an exit it is the final model's view.
func (e *Engine) Draw() (*grid.Screen, tui.Modes) {
	e.refresh()
	return e.stage.Screen()
}

// Stop ends the app and all its work.
func (e *Engine) Stop() {
	e.exited, e.queue = true, nil
	e.endAll()
	e.stage.Uncover()
}

func (e *Engine) observe(event Event) {
	if e.Observe != nil {
		e.Observe(event)
	}
}

func (e *Engine) refresh() {
	drawing := e.OnDraw != nil && e.stage.Stale()
	e.settleLayout()
	if drawing {
		e.OnDraw()
	}
}

func (e *Engine) settleLayout() {
	for round := 0; ; round++ {
		msg := e.stage.Due()
		if msg == nil || e.exited {
			return
		}
		if round == maxLayoutRounds {
			panic(fmt.Sprintf("flipbook: the layout never settles: the view's zones still change after %d Layout and Focus messages", round))
		}
		if failure, ok := msg.(tui.Scoped); ok {
			e.fail(failure.Scope, failure.Msg.(tui.Error), nil)
			e.settle()
		} else {
			e.deliver("", msg)
		}
	}
}

func (e *Engine) deliver(scope string, msg tui.Msg) {
	if !e.exited && msg != nil {
		e.queue = append(e.queue, queued{scope: scope, msg: msg})
		e.settle()
	}
}

// settle hands the queued messages to Update until there are none.
func (e *Engine) settle() {
	for count, at := 0, 0; at < len(e.queue); count++ {
		next := e.queue[at]
		e.queue[at] = queued{}
		if at++; at == len(e.queue) {
			e.queue, at = e.queue[:0], 0
		}
		if count == maxChain {
			e.queue = nil
			panic(fmt.Sprintf("flipbook: the chain of messages never settles: still sending %T after %d of them", next.msg, count))
		}
		if msg := next.msg; msg != nil {
			if next.scope != "" {
				msg = tui.Scoped{Scope: next.scope, Msg: msg}
			}
			if cmd := e.stage.Update(msg); cmd != nil {
				e.start(cmd, "", nil)
			}
		}
		if next.step != nil {
			e.endStep(next.step, next.ok)
		}
		e.afterUpdate()
	}
}

func (e *Engine) afterUpdate() {
	if e.quitting {
		e.Stop()
	} else if listed := e.stage.Subscriptions(); len(listed)+len(e.subs) > 0 {
		e.subscribe(listed)
	}
}
