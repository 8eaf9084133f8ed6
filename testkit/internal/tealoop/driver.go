package tealoop

import (
	"fmt"
	"os/exec"
	"reflect"
	"slices"

	"github.com/flipbook/flipbook/testkit/internal/foreign"
	"github.com/flipbook/flipbook/tui"
)

type common = foreign.Driver

// Driver has the methods that the drivers of both versions have.
type Driver struct {
	common
	loop *Loop
}

// Driver returns the test's side of l.
func (l *Loop) Driver() Driver { return Driver{l.Host.Driver(), l} }

// Printed returns the rows of text that Println and Printf have produced since New, without their
// styles. As in a terminal, nothing is printed while the alternate screen shows.
func (d Driver) Printed() []string { return slices.Clone(d.loop.Screen.printed) }

// Suspended reports whether the app has suspended itself. Until Resume, input for it is refused.
func (d Driver) Suspended() bool { return d.loop.handover != nil && d.loop.handover.suspend }

// Resume continues a suspended app, as fg does. It refuses an app that is not suspended.
func (d Driver) Resume() {
	l := d.loop
	l.Host.Guard.T().Helper()
	l.Host.Call(func() {
		if !d.Suspended() {
			l.Host.Guard.Refuse("Resume was called, but the app is not suspended")
		}
		l.takeBack(nil)
		l.Settle()
	})
}

// A handover is the time for which a Program gives up the terminal, and handles no message.
type handover struct {
	msg     tui.Msg // an execMsg or a SuspendMsg
	suspend bool
}

func (l *Loop) mustOwnTerminal() {
	switch {
	case l.handover == nil:
	case l.handover.suspend:
		l.Host.Guard.Refuse("input was sent while the app is suspended; call Resume first")
	default:
		l.Host.Guard.Refuse("input was sent while a child program has the terminal; call Exec().Finish first")
	}
}

// Pending is a child program that has the terminal.
type Pending struct {
	Command any       // a tea.ExecCommand
	Process *exec.Cmd // the one in it, if any

	loop     *Loop
	handover *handover
}

// Exec returns the child program that has the terminal. It refuses an app that has none.
func (l *Loop) Exec() Pending {
	guard := &l.Host.Guard
	guard.T().Helper()
	p := Pending{loop: l, handover: l.handover}
	guard.Do(func() {
		if l.handover == nil || l.handover.suspend {
			guard.Refuse("Exec was called, but no child program has the terminal")
		}
		p.Command = Field[any](l.handover.msg, "cmd")
		if fmt.Sprintf("%T", p.Command) == "*tea.osExecCommand" {
			p.Process = Field[*exec.Cmd](p.Command, "Cmd")
		}
	})
	return p
}

// Child implements [foreign.App].
func (l *Loop) Child() (finish func(error)) {
	if l.exited || l.handover == nil || l.handover.suspend {
		return nil
	}
	return Pending{loop: l, handover: l.handover}.Finish
}

// T returns that on which a caller of Finish must call Helper.
func (p Pending) T() interface{ Helper() } { return p.loop.Host.Guard.T() }

// Finish gives the program's outcome to the app.
func (p Pending) Finish(err error) {
	l := p.loop
	p.T().Helper()
	l.Host.Call(func() {
		if l.handover != p.handover {
			l.Host.Guard.Refuse("Finish was called for a child program that has ended")
		}
		l.takeBack(err)
		l.Settle()
	})
}

// takeBack ends a handover, if there is one, with the outcome of its child program.
func (l *Loop) takeBack(err error) {
	h := l.handover
	if h == nil {
		return
	}
	l.handover = nil
	l.Post(l.version.Size())
	l.Occupy(func() {
		if h.suspend {
			l.Post(l.version.Resumed())
		} else if callback := reflect.ValueOf(Field[any](h.msg, "fn")); !callback.IsNil() {
			l.Post(callback.Call([]reflect.Value{reflect.ValueOf(&err).Elem()})[0].Interface())
		}
		l.update(h.msg)
	})
}

// Typed returns a model as an M. It refuses one that Update has replaced with another type.
func Typed[M any](l *Loop, model any) M {
	guard := &l.Host.Guard
	guard.T().Helper()
	typed, ok := model.(M)
	if !ok {
		guard.Do(func() {
			guard.Refuse("the model is now a %T, not a %v; let the function given to New return a tea.Model", model, reflect.TypeFor[M]())
		})
	}
	return typed
}

// Extras returns what the options ProgramOptions and BeforeRun gave, for a version's tea.ProgramOption
// and *tea.Program. The options are nil only if there was no ProgramOptions.
func Extras[O, P any](l *Loop) (options []O, beforeRun func(P)) {
	var hooks []func(P)
	for _, extra := range l.Host.Extras {
		switch extra := extra.(type) {
		case []O:
			options = append(append([]O{}, options...), extra...)
		case func(P):
			hooks = append(hooks, extra)
		default:
			l.Host.Guard.Refuse("an option for the other version of Bubble Tea was given to an app that uses %s", l.Host.Framework)
		}
	}
	return options, func(program P) {
		for _, hook := range hooks {
			hook(program)
		}
	}
}
