package testkit

import (
	"os/exec"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/tui"
)

// An Exec is a child program to which the app has handed the terminal. It is never run. Until it is
// finished, input for the app is refused.
type Exec struct {
	Key string // with the path of its child app
	Cmd *exec.Cmd
	pending
}

func newExec(p pending) Exec { return Exec{p.job.Path(), p.job.Cmd.(tui.ExecCmd).Cmd, p} }

// Execs returns the pending child programs, in the order that they were asked for.
func (d *TestDriver[M]) Execs() []Exec { return each(d.running(engine.Exec), newExec) }

// Exec returns the pending child program with the given key. It refuses a key that none has.
func (d *TestDriver[M]) Exec(key string) Exec {
	d.guard.T().Helper()
	return find(d.driver, engine.Exec, "child program", key, newExec)
}

// Finish ends the program: well if err is nil, and otherwise with that error.
func (e Exec) Finish(err error) {
	e.driver.guard.T().Helper()
	e.driver.guard.Do(func() { e.finish(nil, err) })
}

// Suspended reports whether the app has suspended itself. Until Resume, input for it is refused.
func (d *TestDriver[M]) Suspended() bool { return len(d.running(engine.Suspend)) > 0 }

// Resume continues a suspended app, as fg does. It refuses an app that is not suspended.
func (d *TestDriver[M]) Resume() {
	d.guard.T().Helper()
	d.guard.Do(func() {
		suspends := d.running(engine.Suspend)
		if len(suspends) == 0 {
			d.guard.Refuse("Resume was called, but the app is not suspended")
		}
		suspends[0].finish(nil, nil)
	})
}

func (d *driver) mustOwnTerminal() {
	for _, p := range d.running(engine.Exec, engine.Suspend) {
		if p.job.Kind == engine.Suspend {
			d.guard.Refuse("input was sent while the app is suspended; call Resume first")
		}
		d.guard.Refuse("input was sent while a child program has the terminal; call Exec(%q).Finish first", p.job.Path())
	}
}
