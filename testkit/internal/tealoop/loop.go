// Package tealoop is a message loop for Bubble Tea models, of either version, that does everything in
// one order.
//
// The real Program paints on a ticker, and races commands against each other. Here commands start one
// at a time, and results that are ready together are delivered in the order in which they started.
package tealoop

import (
	"reflect"
	"strings"

	"github.com/flipbook/flipbook/testkit/internal/foreign"
	"github.com/flipbook/flipbook/tui"
)

// maxInARow is how many messages may follow each other with no input and no time passing.
const maxInARow = 100_000

// A Cmd is a tea.Cmd. The zero Cmd is nil.
type Cmd struct {
	call  func() tui.Msg
	entry uintptr // of the app's function
}

// A job is a command, and the arrival that its result is to fill.
type job struct {
	cmd    Cmd
	result arrival
}

// A Version is the part of a driver that depends on the version of Bubble Tea, and holds the model.
type Version interface {
	// Start makes the model and a Program, which it gives to [Loop.Bridge].
	Start()
	Init() Cmd
	// Greeting returns the messages that a Program begins with.
	Greeting() []tui.Msg
	// Decode returns the messages in bytes from the terminal.
	Decode(bytes []byte) []tui.Msg
	// AsInput is that of a [foreign.App].
	AsInput(msg tui.Msg) []tui.Msg
	// Size returns the tea.WindowSizeMsg for the terminal.
	Size() tui.Msg
	// Resumed returns a tea.ResumeMsg.
	Resumed() tui.Msg
	// Filter is the function of tea.WithFilter.
	Filter(msg tui.Msg) tui.Msg
	// Obey does what a Program does for a message before Update sees it. The name is that of its type,
	// if the type is Bubble Tea's.
	Obey(name string, msg tui.Msg)
	Update(msg tui.Msg) Cmd
	View() View
	// Stop kills the Program.
	Stop()
}

// A Loop runs one model. It is a [foreign.App].
type Loop struct {
	Host   *foreign.Host
	Screen Screen
	// OnRestore, if set, is called some time after the app has called RestoreTerminal.
	OnRestore func()

	version    Version
	msgs       reflect.Value // the Program's channel
	commandsIn func(tui.Msg) []Cmd

	started  int   // commands so far
	due      []job // commands that start once the Program takes messages again
	exited   bool
	handover *handover // while a child program or the shell has the terminal
	inbox    *inbox
}

// New returns a loop for host to start. quit is the version's tea.Quit.
func New[C ~func() M, M any](host *foreign.Host, version Version, quit C) *Loop {
	screen := Screen{Profile: Profile(host.Capabilities.Colors), host: host}
	host.Framework = reflect.TypeOf(quit()).PkgPath()
	return &Loop{Host: host, Screen: screen, version: version, commandsIn: commandsIn[C]}
}

// Start implements [foreign.App].
func (l *Loop) Start() {
	l.inbox = &inbox{wake: l.Host.Bubble.Wake}
	l.version.Start()
	var cmd Cmd
	l.Occupy(func() {
		cmd = l.version.Init()
		l.Screen.Paint(l.version.View())
	})
	for _, msg := range l.version.Greeting() {
		l.handle(arrival{msg: msg})
	}
	l.Run(cmd)
	l.startCommands()
}

// Input implements [foreign.App].
func (l *Loop) Input(bytes []byte) {
	l.mustOwnTerminal()
	for _, msg := range l.version.Decode(bytes) {
		l.Deliver(msg)
	}
}

// Deliver implements [foreign.App].
func (l *Loop) Deliver(msg tui.Msg) {
	l.mustBeMessage(msg)
	if l.nameOf(msg) == "WindowSizeMsg" { // as tests that were written for teatest send it
		l.Host.SetSize(Field[int](msg, "Width"), Field[int](msg, "Height"))
	}
	if l.handover != nil {
		l.Post(msg)
	} else if !l.exited {
		l.handle(arrival{msg: msg})
	}
}

// mustBeMessage refuses what is easily taken for a message, and would do nothing in Update.
func (l *Loop) mustBeMessage(msg tui.Msg) {
	guard, t := &l.Host.Guard, reflect.TypeOf(msg)
	switch name := l.nameOf(msg); {
	case t.Kind() == reflect.Func:
		guard.Refuse("Send was given the function %T; it takes messages, so call a command to send its result", msg)
	case t.Kind() == reflect.Slice && t.Name() == "" && t.Elem().PkgPath() == l.Host.Framework:
		guard.Refuse("Send was given a %T; it takes messages, so make a tea.BatchMsg of the commands to run them", msg)
	case name == "Key" || name == "KeyType":
		guard.Refuse("Send was given a %T, which is only part of a key's message; use package keysim, or the whole message", msg)
	case name == "Mouse" || name == "MouseEvent":
		guard.Refuse("Send was given a %T, which is only part of a mouse's message; use package mousesim, or the whole message", msg)
	}
}

// AsInput implements [foreign.App].
func (l *Loop) AsInput(msg tui.Msg) []tui.Msg { return l.version.AsInput(msg) }

// Resized implements [foreign.App].
func (l *Loop) Resized() { l.Deliver(l.version.Size()) }

// Frame implements [foreign.App].
func (l *Loop) Frame() tui.Frame { return l.Host.Terminal.Frame() }

// Exited implements [foreign.App].
func (l *Loop) Exited() bool { return l.exited }

// Stop implements [foreign.App].
func (l *Loop) Stop() { l.version.Stop() }

// Post queues a message behind the results of the commands that have started.
func (l *Loop) Post(msg tui.Msg) {
	l.started++
	l.inbox.put(arrival{order: l.started, msg: msg})
}

// Run has a command, which may be nil, start at the end of [Loop.Occupy].
func (l *Loop) Run(cmd Cmd) { l.run(cmd, nil) }

func (l *Loop) run(cmd Cmd, done func()) {
	if cmd.call == nil || l.exited {
		arrival{done: done}.finish()
		return
	}
	l.started++
	l.due = append(l.due, job{cmd, arrival{order: l.started, done: done}})
}

// startCommands starts each that is due once the one before has returned or is blocked.
func (l *Loop) startCommands() {
	in, due := l.inbox, l.due
	l.due = nil
	for _, j := range due {
		in.burst.Store(0)
		l.Host.Bubble.Go(func() {
			j.result.msg = j.cmd.call()
			in.put(j.result)
		})
		l.Host.Bubble.WaitFor(j.cmd.entry)
	}
}

func (a arrival) finish() {
	if a.done != nil {
		a.done()
	}
}

// Settle implements [foreign.App].
func (l *Loop) Settle() {
	for n := 0; ; n++ {
		l.Host.Bubble.Wait()
		if l.inbox.isClosed() && (l.handover != nil || !l.inbox.hasSent()) { // what was sent before Kill arrives
			l.exited = true
		}
		if l.Host.Exploring() && l.Child() == nil {
			l.takeBack(nil)
		}
		if l.exited || l.handover != nil {
			return
		}
		l.noteRestore()
		l.postReplies()
		a, ok := l.inbox.take()
		if !ok {
			return
		}
		if n == maxInARow {
			l.Host.Guard.Refuse("the app does not settle: a %T follows %d messages with no time passing", a.msg, maxInARow)
		}
		if l.handle(a) {
			l.Host.Step("", a.msg)
		}
	}
}

// noteRestore gives the size to an app that has called RestoreTerminal, as a real Program does.
func (l *Loop) noteRestore() {
	if !l.inbox.restored.Swap(false) {
		return
	}
	if l.OnRestore != nil {
		l.OnRestore()
	}
	l.Post(l.version.Size())
}

// postReplies queues the terminal's, unless the Program, which decodes them, may be held up by a Send.
func (l *Loop) postReplies() {
	if l.inbox.hasSent() {
		return
	}
	if replies := l.Host.Terminal.TakeReplies(); len(replies) > 0 {
		for _, msg := range l.version.Decode(replies) {
			l.Post(msg)
		}
	}
}

// handle deals with one message, and reports whether Update saw it.
func (l *Loop) handle(a arrival) (updated bool) {
	l.Occupy(func() { updated = l.route(a) })
	return updated
}

func (l *Loop) route(a arrival) (updated bool) {
	msg := a.msg
	if msg != nil {
		msg = l.version.Filter(msg)
	}
	name := l.nameOf(msg)
	if name == "BatchMsg" || name == "sequenceMsg" {
		if a.order == sentOrder { // the sender does not wait for the commands
			a.finish()
			a.done = nil
		}
		if name == "BatchMsg" {
			l.batch(l.commandsIn(msg), a)
		} else {
			l.sequence(l.commandsIn(msg), a)
		}
		return false
	}
	updated = msg != nil && l.dispatch(name, msg)
	a.finish()
	return updated
}

func (l *Loop) dispatch(name string, msg tui.Msg) (updated bool) {
	switch name {
	case "QuitMsg", "InterruptMsg":
		l.exited = true
		l.Screen.Paint(l.version.View())
		l.Stop()
		return false
	case "execMsg", "SuspendMsg":
		l.handover = &handover{msg: msg, suspend: name == "SuspendMsg"}
		return false
	case "printLineMessage":
		l.Screen.print(Field[string](msg, "messageBody"))
	case "windowSizeMsg":
		l.Post(l.version.Size())
	}
	l.version.Obey(name, msg)
	l.update(msg)
	return true
}

func (l *Loop) update(msg tui.Msg) {
	cmd := l.version.Update(msg)
	l.Screen.Paint(l.version.View())
	l.Run(cmd)
}

func (l *Loop) batch(cmds []Cmd, whole arrival) {
	left := len(cmds) + 1
	done := func() {
		if left--; left == 0 {
			whole.finish()
		}
	}
	for _, cmd := range cmds {
		l.run(cmd, done)
	}
	done()
}

func (l *Loop) sequence(cmds []Cmd, whole arrival) {
	if len(cmds) == 0 {
		whole.finish()
		return
	}
	l.run(cmds[0], func() { l.sequence(cmds[1:], whole) })
}

// nameOf returns the name of a message's type if that is Bubble Tea's, since most are unexported.
func (l *Loop) nameOf(msg tui.Msg) string {
	t := reflect.TypeOf(msg)
	switch {
	case t == nil:
	case t.PkgPath() == l.Host.Framework:
		return t.Name()
	case strings.HasSuffix(strings.TrimSuffix(t.PkgPath(), "/v2"), "/bubbletea"):
		l.Host.Guard.Refuse("the message %T is from %s, but the app uses %s", msg, t.PkgPath(), l.Host.Framework)
	}
	return ""
}
