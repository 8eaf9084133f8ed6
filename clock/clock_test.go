package clock_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flipbook/flipbook/clock"
)

const ms = time.Millisecond

// A recorder notes calls, each with its time since the start.
type recorder struct {
	clock.Clock
	start time.Time
	mu    sync.Mutex
	calls []string
}

func (r *recorder) note(name string) func() {
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.calls = append(r.calls, fmt.Sprint(name, "@", r.Now().Sub(r.start).Milliseconds()))
	}
}

func (r *recorder) want(t *testing.T, want string) {
	t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.calls, strings.Fields(want)) {
		t.Errorf("calls = %v, want [%s]", r.calls, want)
	}
}

// onBothClocks runs a test on a ManualClock, and on a SystemClock in a bubble of virtual time.
func onBothClocks(t *testing.T, test func(t *testing.T, r *recorder, advance func(time.Duration))) {
	t.Run("manual", func(t *testing.T) {
		c := new(clock.ManualClock)
		test(t, &recorder{Clock: c, start: c.Now()}, c.Advance)
	})
	t.Run("system", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			test(t, &recorder{Clock: new(clock.SystemClock), start: time.Now()}, passVirtualTime)
		})
	})
}

func passVirtualTime(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func TestEachCallSeesItsOwnInstant(t *testing.T) {
	onBothClocks(t, func(t *testing.T, r *recorder, advance func(time.Duration)) {
		defer r.Every(100*ms, r.note("tick")).Cancel()
		r.After(150*ms, r.note("once"))
		r.want(t, "")
		advance(300 * ms)
		r.want(t, "tick@100 once@150 tick@200 tick@300")
	})
}

func TestCancel(t *testing.T) {
	onBothClocks(t, func(t *testing.T, r *recorder, advance func(time.Duration)) {
		cancelled, fired := r.After(10*ms, r.note("cancelled")), r.After(20*ms, r.note("fired"))
		ticker := r.Every(15*ms, r.note("tick"))
		if !cancelled.Cancel() || cancelled.Cancel() {
			t.Error("only the first Cancel of a pending timer should report true")
		}
		advance(20 * ms)
		if fired.Cancel() || !ticker.Cancel() {
			t.Error("Cancel should report false after a single call, and true for a ticker")
		}
		advance(time.Second)
		r.want(t, "tick@15 fired@20")
	})
}

func TestACallCanSchedule(t *testing.T) {
	onBothClocks(t, func(t *testing.T, r *recorder, advance func(time.Duration)) {
		r.After(10*ms, func() { r.After(5*ms, r.note("second")) })
		advance(time.Second)
		r.want(t, "second@15")
	})
}

func TestTiesGoByCreation(t *testing.T) {
	onBothClocks(t, func(t *testing.T, r *recorder, advance func(time.Duration)) {
		defer r.Every(20*ms, r.note("a")).Cancel()
		defer r.Every(10*ms, r.note("b")).Cancel()
		r.After(20*ms, r.note("c"))
		advance(20 * ms)
		r.want(t, "b@10 a@20 b@20 c@20")
	})
}

func TestManualStallFiresOnceAndKeepsThePhase(t *testing.T) {
	c := new(clock.ManualClock)
	r := &recorder{Clock: c, start: c.Now()}
	c.Every(100*ms, r.note("tick"))
	c.Stall(1050 * ms)
	c.Advance(150 * ms)
	r.want(t, "tick@1050 tick@1100 tick@1200")
}

func TestSystemSkipsTheTicksOfAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &recorder{Clock: new(clock.SystemClock), start: time.Now()}
		defer r.Every(100*ms, r.note("tick")).Cancel()
		r.After(50*ms, func() { <-time.After(time.Second) })
		passVirtualTime(1200 * ms)
		r.want(t, "tick@1050 tick@1100 tick@1200")
	})
}

func TestZone(t *testing.T) {
	if now := new(clock.ManualClock).Now(); now.Unix() != 0 || now.Location() != time.UTC {
		t.Errorf("the zero ManualClock is at %v, want the Unix epoch in UTC", now)
	}
	zone := time.FixedZone("east", 3600)
	if got := clock.NewManualClock(time.Unix(0, 0).In(zone)).Zone(); got != zone {
		t.Errorf("Zone() = %v, want %v", got, zone)
	}
	if got := new(clock.SystemClock).Zone(); got != time.Local {
		t.Errorf("the system's Zone() = %v, want the local one", got)
	}
}

func TestMisuse(t *testing.T) {
	nested := new(clock.ManualClock)
	nested.After(0, func() { nested.Advance(ms) })
	for want, misuse := range map[string]func(){
		"must be positive, not 0s":   func() { new(clock.ManualClock).Every(0, func() {}) },
		"must be positive, not -1ms": func() { new(clock.SystemClock).Every(-ms, func() {}) },
		"backwards, by -1ms":         func() { new(clock.ManualClock).Advance(-ms) },
		"already being moved":        func() { nested.Advance(0) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panic = %s", got)
				}
			}()
			misuse()
		})
	}
}
