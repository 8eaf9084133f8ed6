package main

import (
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/tui"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("SINEWAVE_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestTmuxShowsTheDriversFrames(t *testing.T) {
	t.Setenv("SINEWAVE_MAIN", "1")
	program := ptytest.Start(t, ptytest.InTmux(t, exec.Command(os.Args[0])), 40, 9)
	program.WaitFor(aFrameOfTheWave(40, 9))
	program.Resize(70, 15)
	program.WaitFor(aFrameOfTheWave(70, 15))
	program.Send(keysim.Space)
	program.Resize(25, 6)
	program.WaitFor(aFrameOfTheWave(25, 6))
	program.Send(keysim.Char('q'))
	program.AssertExit(0)
}

func aFrameOfTheWave(width, height int) testkit.Condition {
	var frames []tui.Frame
	driver := testkit.New(wave{}, width, height, testkit.OnStep(func(step testkit.Step) { frames = append(frames, step.Frame) }))
	driver.AdvanceTime(wavelength * framePeriod)
	return testkit.That("one of the driver's frames", func(got tui.Frame) bool {
		return slices.ContainsFunc(frames, func(want tui.Frame) bool { return testkit.Matches(want).Check(got) == nil })
	})
}
