package main

import (
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
)

func TestCounter(t *testing.T) {
	driver := testkit.New(counter{}, 80, 24)     // a TestDriver: no terminal, goroutines or sleeps
	driver.Send(keysim.Up, mousesim.Click(3, 0)) // KeySim and MouseSim
	driver.AdvanceTime(time.Minute)              // its ManualClock
	testkit.AssertContains(t, driver.Frame(), "count: 12")
	golden.Assert(t, driver.Frame(), "twelve") // every cell; UPDATE_GOLDENS=1 writes the file
}
