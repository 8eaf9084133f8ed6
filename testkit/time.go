package testkit

import (
	"fmt"
	"time"

	"github.com/flipbook/flipbook/clock"
)

// Clock returns the app's clock.
func (d *TestDriver[M]) Clock() *clock.ManualClock { return d.clock }

// AdvanceTime moves the clock on. Each timer that falls due is handled and drawn at its own instant
// before the next fires, so n periods give a timer exactly n ticks. It refuses a negative time.
//
// Timers that are due together fire in the order in which they were made.
func (d *TestDriver[M]) AdvanceTime(by time.Duration) {
	d.guard.T().Helper()
	d.guard.Do(func() { d.clock.Advance(by) })
}

// Stall moves the clock on in one jump, as when the process was suspended. A periodic timer fires
// once and skips the periods that it missed.
func (d *TestDriver[M]) Stall(by time.Duration) {
	d.guard.T().Helper()
	d.guard.Do(func() { d.clock.Stall(by) })
}

// WaitFor advances the clock from timer to timer until the frame meets a condition. If it has not
// within limit, the error says what was seen instead and shows the screen.
func (d *TestDriver[M]) WaitFor(condition Condition, limit time.Duration) (err error) {
	d.guard.T().Helper()
	d.guard.Do(func() { err = d.waitFor(condition, limit) })
	return err
}

func (d *driver) waitFor(condition Condition, limit time.Duration) error {
	deadline := d.clock.Now().Add(limit)
	for {
		err := condition.Check(d.frame())
		if err == nil {
			return nil
		}
		left := deadline.Sub(d.clock.Now())
		next, ok := d.clock.UntilNext()
		if !ok || next > left {
			d.clock.Advance(left)
			return fmt.Errorf("waited %v for %s, but %w\n%v", limit, condition.Want, err, d.frame())
		}
		d.clock.Advance(next)
	}
}
