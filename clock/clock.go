// Package clock tells the time and schedules calls, either for real ([SystemClock]) or
// under a test's control ([ManualClock]).
package clock

import (
	"fmt"
	"time"
)

// A Clock is a source of time. Its calls run one at a time, in the order in which they
// fall due; calls due at the same instant run in the order in which they were scheduled.
// A Clock is safe for concurrent use, also from within its calls.
type Clock interface {
	// Now returns the current time, in the clock's zone.
	Now() time.Time
	// Zone returns the clock's time zone.
	Zone() *time.Location
	// After calls f once, when d has passed. It never calls f before it returns.
	After(d time.Duration, f func()) Timer
	// Every calls f each time that period has passed, keeping its phase. It panics if
	// period is not positive.
	Every(period time.Duration, f func()) Timer
}

// A Timer is a scheduled call.
type Timer interface {
	// Cancel prevents further calls and reports whether any was still to come. It does
	// not wait for a call that has begun.
	Cancel() bool
}

func checkPeriod(period time.Duration) {
	if period <= 0 {
		panic(fmt.Sprintf("clock: a period must be positive, not %v", period))
	}
}
