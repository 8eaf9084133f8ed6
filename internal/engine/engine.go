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
	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/internal/stage"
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
	// Print shows the lines of a tui.PrintCmd. A row is longer than the screen's width if the
	// terminal is to wrap it.
	Print(lines *grid.Screen)
	// Effect carries out a tui.ClipboardCmd, BellCmd, NotifyCmd or RepaintCmd.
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
	app app

	stage stage.Stage
	caps  tui.Capabilities
	ctx   tui.Ctx    // the root app's
	turn  stage.Turn // and what it has done with that

	queue    []queued
	quitting bool // a Quit has been met in the commands being started
	exited   bool

	view
	inspection
	work
	focus   focusState
	gesture gesture
	roster  roster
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
	e := &Engine{
		Config: config,
		stage:  stage.Stage{Clock: config.Clock, Layout: stage.NewLayout(nil)},
		view:   view{paint: tuiLink.NewPainter(), drawing: new(stage.Drawing), stale: true, routed: map[string]bool{}},
		work:   newWork(),
		roster: roster{apps: map[string]*holder{}},
	}
	e.ctx = tuiLink.NewCtx(&e.stage, &e.caps, &e.turn)
	e.configure(config.Size)
	e.configure(config.Capabilities)
	return e
}

// Exited reports whether the app has quit or been stopped. It then takes no more messages.
func (e *Engine) Exited() bool { return e.exited }

// Ctx returns the root app's context, for its size, capabilities and layout.
func (e *Engine) Ctx() tui.Ctx { return e.ctx }

// Send handles a message from outside. A Resize or Capabilities also changes what Ctx gives.
func (e *Engine) Send(msg tui.Msg) {
	if e.exited || msg == nil {
		return
	}
	if moved, ok := msg.(keyboard.Moved); ok {
		e.refresh()
		msg = e.meant(moved)
	}
	switch msg.(type) {
	case tui.Key, tui.Action, tui.Paste, tui.Mouse:
		// This comes first so that an observer knows which zone the input is for.
		e.refresh()
		if reserve := e.breakChord(e.asBound(msg)); reserve != nil {
			e.deliver("", reserve)
			e.refresh()
		}
		if key, _ := msg.(tui.Key); tabStep(key) != 0 && e.drawing.Guessed {
			e.draw(stage.Thorough)
			e.refresh()
		}
		if e.exited {
			return
		}
	}
	e.observe(Event{Msg: msg})
	switch m := msg.(type) {
	case tui.Mouse:
		if m.Action == tui.MousePress && e.cover == nil {
			e.pressText(m)
			e.focusPressed(m)
		}
	case tui.Error:
		e.Host.Report(m)
	}
	e.deliver("", e.configure(msg))
}

// Stop ends the app and all its work.
func (e *Engine) Stop() {
	e.exited, e.queue = true, nil
	e.endAll()
	e.inspection = inspection{} // so that the last frame is the app's
}

func (e *Engine) observe(event Event) {
	if e.Observe != nil {
		e.Observe(event)
	}
}

// report delivers an error of the engine's own.
func (e *Engine) report(scope string, err error) {
	e.fail(scope, tui.Error{Err: err}, nil)
	e.settle()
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
		tuiLink.CheckMsg(next.msg)
		if cmd, ok := next.msg.(tui.Cmd); ok { // as in After(key, d, Quit())
			e.start(cmd, next.scope, next.step)
		} else {
			e.start(e.commandFor(next), "", nil)
		}
		if next.step != nil {
			e.endStep(next.step, next.ok)
		}
		e.afterUpdate()
	}
}

// commandFor hands a queued message to the app, and returns what to do next.
func (e *Engine) commandFor(q queued) tui.Cmd {
	msg := q.msg
	if msg == nil {
		return nil
	}
	if q.scope != "" {
		msg = tui.Scoped{Scope: q.scope, Msg: msg}
	}
	if e.inspector != nil {
		return e.inspect(msg)
	}
	return e.handle(msg)
}

func (e *Engine) afterUpdate() {
	if e.quitting {
		e.Stop()
	} else {
		e.subscribe()
	}
}
