package main

import (
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func TestTheChartFollowsTheTable(t *testing.T) {
	driver := testkit.New(dashboard{}, 100, 28, testkit.Wire(t))
	golden.Assert(t, driver.Frame(), "start")
	driver.ClickText("payments")
	driver.ClickText("Req/s")
	driver.AdvanceTime(5 * time.Second)
	testkit.AssertContains(t, driver.Frame(), "payments  latency", "Req/s ▲", "00:00:05")
	driver.Send(keysim.Enter)
	testkit.AssertContains(t, driver.Frame(), "In the last minute")
	driver.Send(keysim.Escape, keysim.Type("/nothing"))
	testkit.AssertContains(t, driver.Frame(), "No service is selected")
}

func TestPausingStopsTheTimer(t *testing.T) {
	driver := testkit.New(dashboard{}, 80, 24)
	driver.Send(keysim.Char('p'))
	driver.AdvanceTime(time.Minute)
	testkit.AssertContains(t, driver.Frame(), "paused  00:00:00")
	driver.Send(keysim.Char('p'))
	driver.AdvanceTime(time.Second)
	testkit.AssertContains(t, driver.Frame(), "live  00:01:01")
}

func TestAnySizeWillDo(t *testing.T) {
	driver := testkit.New(dashboard{}, 0, 0)
	for size := range 30 {
		driver.Resize(3*size, size)
	}
	testkit.AssertContains(t, driver.Frame(), "Traffic", "auth  latency")
}

func TestExplore(t *testing.T) {
	explore.Run(t, func() dashboard { return dashboard{} }, explore.Runs(5))
}
