package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("FUTURECOUNTER_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestTmuxShowsTheDriversFrames(t *testing.T) {
	t.Setenv("FUTURECOUNTER_MAIN", "1")
	program := ptytest.Start(t, ptytest.InTmux(t, exec.Command(os.Args[0])), 40, 9)
	driver := testkit.New(counter{}, 40, 9)
	program.WaitFor(testkit.Matches(driver.Frame()))

	driver.Send(keysim.Enter)
	program.Send(keysim.Enter)
	driver.Task("increment").Resolve(counted(1))
	program.WaitFor(testkit.Matches(driver.Frame()))

	driver.Resize(24, 6)
	program.Resize(24, 6)
	program.WaitFor(testkit.Matches(driver.Frame()))
	program.Send(keysim.Char('q'))
	program.AssertExit(0)
}
