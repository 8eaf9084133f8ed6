package main

import (
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func TestTheClockTicksIntoANewYear(t *testing.T) {
	eve := time.Date(1999, time.December, 31, 23, 59, 58, 0, time.UTC)
	driver := testkit.New(clock{}, 40, 9, testkit.StartTime(eve), testkit.Wire(t))
	driver.AdvanceTime(1999 * time.Millisecond)
	testkit.AssertContains(t, driver.Frame(), "23:59:59")

	driver.AdvanceTime(time.Millisecond)
	golden.Assert(t, driver.Frame(), "midnight")
}

func TestPausingStopsTheTimer(t *testing.T) {
	driver := testkit.New(clock{}, 40, 9, testkit.Wire(t))
	driver.Send(keysim.Space)
	if subs := driver.Subs(); len(subs) != 0 {
		t.Errorf("a paused clock has the subscriptions %v", subs)
	}
	driver.AdvanceTime(time.Hour)
	testkit.AssertContains(t, driver.Frame(), "Paused", "00:00:00")

	driver.Send(keysim.Space)
	driver.AdvanceTime(time.Second)
	testkit.AssertContains(t, driver.Frame(), "01:00:01")
}
