package clock

import (
	"fmt"
	"time"
)

// A ManualClock is a [Clock] that moves only when it is told to, and runs its calls on
// the goroutine that moves it. The zero ManualClock stands at the Unix epoch, in UTC.
type ManualClock struct {
	schedule  schedule
	now       time.Time
	set       bool // now is valid
	advancing bool
}

// NewManualClock returns a clock that stands at start, in start's zone.
func NewManualClock(start time.Time) *ManualClock {
	return &ManualClock{now: start.Round(0), set: true}
}

func (c *ManualClock) lock() {
	c.schedule.mu.Lock()
	if !c.set {
		c.now, c.set = time.Unix(0, 0).UTC(), true
	}
}

func (c *ManualClock) unlock() { c.schedule.mu.Unlock() }

// Now implements [Clock]. During a call made by Advance it is that call's instant.
func (c *ManualClock) Now() time.Time {
	c.lock()
	defer c.unlock()
	return c.now
}

// Zone implements [Clock].
func (c *ManualClock) Zone() *time.Location { return c.Now().Location() }

// After implements [Clock]. If d is not positive, f is due on the next Advance, even by zero.
func (c *ManualClock) After(d time.Duration, f func()) Timer {
	c.lock()
	defer c.unlock()
	return c.schedule.add(c.now.Add(max(d, 0)), 0, f)
}

// Every implements [Clock].
func (c *ManualClock) Every(period time.Duration, f func()) Timer {
	checkPeriod(period)
	c.lock()
	defer c.unlock()
	return c.schedule.add(c.now.Add(period), period, f)
}

// UntilNext returns how far away the next call is, if any is scheduled.
func (c *ManualClock) UntilNext() (d time.Duration, ok bool) {
	c.lock()
	defer c.unlock()
	if len(c.schedule.timers) == 0 {
		return 0, false
	}
	return c.schedule.timers[0].due.Sub(c.now), true
}

// Advance moves the clock on by d, stopping at each call that falls due to make it. It
// panics if d is negative or if the clock is already being moved.
func (c *ManualClock) Advance(d time.Duration) { c.move(d, false) }

// Stall moves the clock on by d in one jump, as when a process is suspended, and then
// makes the calls that are overdue. A periodic timer fires once and skips the periods
// that it missed. Stall panics as Advance does.
func (c *ManualClock) Stall(d time.Duration) { c.move(d, true) }

func (c *ManualClock) move(d time.Duration, jump bool) {
	if d < 0 {
		panic(fmt.Sprintf("clock: time cannot move backwards, by %v", d))
	}
	c.lock()
	defer c.unlock()
	if c.advancing {
		panic("clock: the ManualClock is already being moved")
	}
	c.advancing = true
	defer func() { c.advancing = false }()
	end := c.now.Add(d)
	if jump {
		c.now = end
	}
	for {
		t, due := c.schedule.next(end)
		if t == nil {
			break
		}
		if due.After(c.now) {
			c.now = due
		}
		c.schedule.skipMissed(t, c.now)
		c.unlocked(t.call)
	}
	c.now = end
}

func (c *ManualClock) unlocked(f func()) {
	c.unlock()
	defer c.lock()
	f()
}
