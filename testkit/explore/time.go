package explore

import (
	"errors"
	"math/bits"
	"slices"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

var (
	durations = []time.Duration{10 * time.Millisecond, 100 * time.Millisecond, 500 * time.Millisecond, time.Second, 5 * time.Second, time.Minute}
	stalls    = []time.Duration{10 * time.Second, time.Minute, time.Hour, 25 * time.Hour}
)

const maxTicksInWait = 12

func (w *walker) passTime() (Step, bool) {
	if _, ok := w.target.(timed); !ok {
		return Step{}, false
	}
	next, scheduled := w.nextTimer()
	if _, ok := w.choose([]choice{{action{kind: wait}, 1}}, !scheduled); !ok {
		return Step{}, false
	}
	d := oneOf(w.dice, durations)
	switch {
	case w.driver == nil: // whose timers are unknown, and may tick many times a second
		return w.waitAtMost(min(d, oneOf(w.dice, durations))), true
	case w.oneIn(6):
		return newStep(stall, oneOf(w.dice, stalls).String()), true
	case scheduled && w.oneIn(2):
		d = next
	case scheduled:
		for _, sub := range w.driver.Subs() {
			if sub.Period > 0 && sub.Period < d/maxTicksInWait {
				d = sub.Period * maxTicksInWait
			}
		}
		d = min(d, max(next, time.Millisecond)*10*maxTicksInWait)
	}
	return newStep(wait, d.String()), true
}

// waitAtMost returns a wait that ends early in an app that ticks fast, since each tick costs as much as
// a step. The search has as many of them to spend as it has steps, and a wait may take half of what is left.
func (w *walker) waitAtMost(d time.Duration) Step {
	step := newStep(wait, d.String())
	step.maxTicks = maxTicksInWait + w.ticksLeft()/2
	return step
}

func (e *explorer) ticksLeft() int { return max(e.runs*e.steps-e.ticks, 0) }

// overtake presses one of the screen's keys, holds another, and waits. The first may have started work,
// which then ends in a state that it was not started in.
func (w *walker) overtake() (Step, bool) {
	if _, ok := w.target.(ticking); !ok || w.driver != nil || w.tally.recordOf(finishing, &w.state).effects == 0 {
		return Step{}, false
	}
	w.then(func(w *walker) (Step, bool) {
		step, ok := w.pressOneOf(w.ownKeys(), false)
		if ok {
			w.then((*walker).finish)
			w.hold(step, oneOf(w.dice, []int{0, 8}))
		}
		return step, ok
	})
	return w.pressOneOf(w.ownKeys(), false)
}

var finishing = action{kind: wait, name: "last"}

// finish ends a trip with a wait, if the target does not show its work. What a key has started then
// comes back to whatever the later ones have left.
func (w *walker) finish() (Step, bool) {
	if _, ok := w.target.(ticking); !ok || w.driver != nil || w.ticksLeft() == 0 {
		return Step{}, false
	}
	d := 10 * time.Second
	w.finishes++
	// A key may start a timer and leave the screen much as it was, so a few later trips wait as long.
	if w.triesOf(finishing, ofScreen) == 0 || w.finishes >= 8 && bits.OnesCount(w.finishes) == 1 {
		d = 10 * time.Minute // in which most countdowns end
	}
	_, ok := w.choose([]choice{{finishing, 1}}, d < time.Minute && w.tally.recordOf(finishing, &w.state).effects == 0)
	return w.waitAtMost(d), ok
}

// nextTimer returns how long it is until a timer is due, if one is known of.
func (s *session) nextTimer() (time.Duration, bool) {
	if s.driver == nil {
		return 0, false
	}
	return s.driver.Clock().UntilNext()
}

// wait advances from timer to timer, so that each instant is checked.
func (s *session) wait(target timed, step *Step) {
	d := parseDuration(step.text)
	if target, ok := target.(ticking); ok {
		s.waitByTicks(target, d, step.maxTicks)
		return
	}
	for !s.target.Exited() && !s.handedOver() {
		next, ok := s.nextTimer()
		if !ok || next > d {
			target.AdvanceTime(d)
			s.check()
			return
		}
		target.AdvanceTime(next)
		s.check()
		d -= next
	}
}

// A ticking target is another framework's app, whose timers are known only once they have fired.
type ticking interface {
	WaitFor(testkit.Condition, time.Duration) error
	Now() time.Time
}

var errGoesOn = errors.New("the wait goes on")

// waitByTicks tells the watchdog of each tick. If there is a limit to those that come under a second
// apart, it stops there, and makes the step say how long it has lasted.
func (s *session) waitByTicks(target ticking, d time.Duration, limit int) {
	start := target.Now()
	last, ticks := start, 0
	_ = target.WaitFor(testkit.Condition{Check: func(tui.Frame) error {
		s.pulse.tick()
		if now := target.Now(); now.After(last) {
			if now.Sub(last) < time.Second {
				ticks++
			}
			last = now
		}
		if limit > 0 && ticks >= limit || s.handedOver() {
			return nil
		}
		return errGoesOn
	}}, d)
	s.beat()
	s.ticks += ticks
	s.lengthy = s.lengthy || ticks > 10*maxTicksInWait || d > time.Minute
	if limit > 0 {
		s.taken = slices.Clone(s.taken) // the watchdog may read the old ones
		step := &s.taken[len(s.taken)-1]
		step.text, step.maxTicks = target.Now().Sub(start).String(), 0
	}
	s.check()
}
