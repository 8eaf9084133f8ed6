package testkit

import (
	"errors"
	"slices"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/tui"
)

// host keeps the engine's view of the driver out of the TestDriver's methods.
type host struct{ *driver }

func (h host) Start(job *engine.Job) {
	if len(h.jobs) == cap(h.jobs) {
		h.jobs = slices.DeleteFunc(h.jobs, (*engine.Job).Ended)
		h.jobs = slices.Grow(h.jobs, len(h.jobs))
	}
	h.jobs = append(h.jobs, job)
}

func (h host) Due(job *engine.Job) {
	if h.holdTimer != nil {
		h.holdTimer(job)
		return
	}
	h.guard.Callback(func() { h.fire(job) })
}

func (d *driver) fire(job *engine.Job) {
	if after, ok := job.Cmd.(tui.AfterCmd); !ok || after.Delay > 0 {
		d.undelayed = 0
	} else if d.undelayed++; d.undelayed > maxTasksInARow {
		d.guard.Refuse("the chain of timers never settles: %q is due after %d with no delay", job.Path(), maxTasksInARow)
	}
	d.engine.Fire(job)
	d.draw()
}

func (h host) Print(lines *grid.Screen) {
	h.printed = append(h.printed, tui.Frame(grid.Freeze(lines)))
	if h.wire != nil {
		h.wire.adapt(h.engine.Ctx())
		h.wire.renderer.Println(lines)
	}
}

func (h host) Effect(tui.Cmd) {}

func (h host) Report(err tui.Error) {
	_, appless := engine.Model[still](h.engine)
	if errors.Is(err, tui.ErrNotRouted) && !appless || errors.As(err, new(engine.Mistake)) {
		panic(err.Error())
	}
	h.errors = append(h.errors, err)
}

type (
	driverPort = probe.Port[probe.Driver]
	jobPort    = probe.Port[*engine.Job]
)

// inside is the driver as a probe.Driver.
type inside struct{ *driver }

func (i inside) Redraw() (staleMemo string) {
	i.drawn = true
	return i.engine.Redraw()
}

func (i inside) LostCursor() (col, row int, lost bool) { return i.engine.LostCursor() }
func (i inside) Watch() secret.Watch                   { return i.watch }
func (i inside) Scrub(text string) string              { return i.scrub(text) }
func (i inside) T() interface{ Helper() }              { return i.guard.T() }

func (i inside) Refuse(format string, args ...any) {
	i.T().Helper()
	i.guard.Do(func() { i.guard.Refuse(format, args...) })
}
