package clock

import "time"

// A SystemClock is the real [Clock], in the local zone. It makes its calls on another
// goroutine, and holds no goroutine while it waits. After a stall, a periodic timer fires
// once and skips the periods that it missed. The zero SystemClock is ready to use.
type SystemClock struct {
	schedule schedule
	alarm    *time.Timer
	firing   bool
}

// Now implements [Clock].
func (c *SystemClock) Now() time.Time { return time.Now() }

// Zone implements [Clock].
func (c *SystemClock) Zone() *time.Location { return time.Local }

// After implements [Clock].
func (c *SystemClock) After(d time.Duration, f func()) Timer { return c.add(max(d, 0), 0, f) }

// Every implements [Clock].
func (c *SystemClock) Every(period time.Duration, f func()) Timer {
	checkPeriod(period)
	return c.add(period, period, f)
}

func (c *SystemClock) add(d, period time.Duration, f func()) Timer {
	c.schedule.mu.Lock()
	defer c.schedule.mu.Unlock()
	if c.schedule.changed == nil {
		c.schedule.changed = c.setAlarm
	}
	return c.schedule.add(time.Now().Add(d), period, f)
}

// setAlarm requires the schedule's lock.
func (c *SystemClock) setAlarm() {
	switch timers := c.schedule.timers; {
	case c.firing: // fire sets it when it is done
	case len(timers) == 0:
		c.alarm.Stop()
	case c.alarm == nil:
		c.alarm = time.AfterFunc(time.Until(timers[0].due), c.fire)
	default:
		c.alarm.Reset(time.Until(timers[0].due))
	}
}

func (c *SystemClock) fire() {
	mu := &c.schedule.mu
	mu.Lock()
	if !c.firing {
		c.firing = true
		for {
			t, _ := c.schedule.next(time.Now())
			if t == nil {
				break
			}
			mu.Unlock()
			t.call()
			mu.Lock()
			// The stall may have been the call itself, waiting for an editor to exit.
			c.schedule.skipMissed(t, time.Now())
		}
		c.firing = false
		c.setAlarm()
	}
	mu.Unlock()
}
