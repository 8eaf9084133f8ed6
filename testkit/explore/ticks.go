package explore

import (
	"errors"
	"slices"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// A ticking target is another framework's app, whose timers are known only once they have fired.
type ticking interface {
	WaitFor(testkit.Condition, time.Duration) error
	Now() time.Time
}

// ticks counts what waits cost in such an app. Real time would tell better, but the same seed must give
// the same steps.
type ticks struct {
	fast  int // come under a second apart, and cost about as much as a step
	slow  int // may each poll a child program or a server, and cost far more
	still int // whole minutes without either, in which the app may poll unseen
}

// ticksLeft returns what the search may still spend. The least that it starts with sees out a countdown of
// a few minutes, and one whole wait for a timeout.
func (e *explorer) ticksLeft() ticks {
	steps := e.runs * e.steps
	return ticks{max(steps-e.spent.fast, 0), max(500+steps/16-e.spent.slow, 0), max(10+steps/1000-e.spent.still, 0)}
}

// waitAtMost returns a wait that ends early once it has taken half of the ticks that are left. When none
// are, waits are rare, but a few outlast several ticks, so that slower work comes back in an app with a clock.
func (w *walker) waitAtMost(d time.Duration) (Step, bool) {
	step, left := newStep(wait, d.String()), w.ticksLeft()
	if (left.fast == 0 || left.slow == 0) && !w.oneIn(3) {
		return Step{}, false
	}
	step.limit = ticks{maxTicksInWait + left.fast/2, 1 + left.slow/2, max(left.still, 1)}
	if w.oneIn(8) {
		step.limit.slow += maxTicksInWait
	}
	return step, true
}

var errGoesOn = errors.New("the wait goes on")

// waitByTicks tells the watchdog of each tick. If there is a limit, it stops there, and makes the step say
// how long it has lasted.
func (s *session) waitByTicks(target ticking, d time.Duration, limit ticks) {
	var (
		start   = target.Now()
		last    = start
		wakes   = s.wakes()
		limited = limit != ticks{}
		used    ticks
		still   int // minutes since the last tick
	)
	_ = target.WaitFor(testkit.Condition{Check: func(tui.Frame) error {
		s.pulse.tick()
		now, before := target.Now(), wakes
		wakes = s.wakes()
		gap := now.Sub(last)
		switch still = int(gap / time.Minute); {
		case gap == 0, wakes == before && len(s.held.Kits) > 0: // a kit also looks between ticks
		case gap < time.Second:
			used.fast, last = used.fast+1, now
		default:
			used.slow, used.still, still, last = used.slow+1, used.still+still, 0, now
		}
		if s.handedOver() || limited && (used.fast >= limit.fast || used.slow >= limit.slow || used.still+still >= limit.still) {
			return nil
		}
		return errGoesOn
	}}, d)
	s.beat()
	s.spent = ticks{s.spent.fast + used.fast, s.spent.slow + used.slow, s.spent.still + used.still + still}
	s.lengthy = s.lengthy || used.fast > 10*maxTicksInWait || used.slow > maxTicksInWait/2 || d > time.Minute
	if limited {
		s.taken = slices.Clone(s.taken) // the watchdog may read the old ones
		step := &s.taken[len(s.taken)-1]
		step.text, step.limit = target.Now().Sub(start).String(), ticks{}
	}
	s.check()
}

func (s *session) wakes() (sum int64) {
	for _, kit := range s.held.Kits {
		sum += kit.Wakes()
	}
	return sum
}
