package main

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func TestTheWaveComesRound(t *testing.T) {
	driver := testkit.New(wave{}, 42, 8, testkit.Wire(t))
	golden.Assert(t, driver.Frame(), "start")

	driver.AdvanceTime(wavelength / 4 * framePeriod)
	golden.Assert(t, driver.Frame(), "quarter")

	driver.AdvanceTime(wavelength * 3 / 4 * framePeriod)
	golden.Assert(t, driver.Frame(), "start")
}

func TestAPausedWaveStandsStill(t *testing.T) {
	driver := testkit.New(wave{}, 42, 8, testkit.Wire(t))
	driver.Send(keysim.Space)
	driver.AdvanceTime(7 * framePeriod)
	golden.Assert(t, driver.Frame(), "start")
}
