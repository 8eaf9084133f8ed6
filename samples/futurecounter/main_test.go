package main

import (
	"context"
	"errors"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

// startBusy returns a driver whose task is pending.
func startBusy(t *testing.T) *testkit.TestDriver[counter] {
	atOnce := func(_ context.Context, n int) (int, error) { return n + 1, nil }
	driver := testkit.New(counter{next: atOnce}, 40, 7, testkit.Wire(t))
	driver.Send(keysim.Enter)
	return driver
}

func TestBusyUntilTheTaskFinishes(t *testing.T) {
	driver := startBusy(t)
	golden.Assert(t, driver.Frame(), "busy")
	if task := driver.Task("increment"); task.Queued != (queued{}) {
		t.Errorf("the task's message on queueing is %#v", task.Queued)
	}

	driver.RunTasks()
	golden.Assert(t, driver.Frame(), "counted")
}

func TestTheTestCanSupplyTheOutcome(t *testing.T) {
	driver := startBusy(t)
	driver.Task("increment").Resolve(counted(41))
	driver.Send(keysim.Enter)
	driver.Task("increment").Fail(errors.New("offline"))
	testkit.AssertContains(t, driver.Frame(), "count: 41", "increment: offline")
}

func TestACancelledResultNeverArrives(t *testing.T) {
	driver := startBusy(t)
	task := driver.Task("increment")
	driver.Send(keysim.Escape)
	task.Resolve(counted(1))
	testkit.Assert(t, driver.Frame(), testkit.Shows("count: 0"), testkit.Lacks("counting"))
}
