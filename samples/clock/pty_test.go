package main

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/tui"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("CLOCK_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestTmuxShowsTheDriversFrames(t *testing.T) {
	t.Setenv("CLOCK_MAIN", "1")
	program := ptytest.Start(t, ptytest.InTmux(t, exec.Command(os.Args[0])), 40, 9)
	program.WaitForText("space pause")
	before := time.Now()
	program.Send(keysim.Space)
	program.WaitForText("Paused")
	after := time.Now()

	for _, size := range [][2]int{{40, 9}, {61, 14}, {30, 7}} {
		program.Resize(size[0], size[1])
		program.WaitFor(testkit.That("the driver's frame for the second of the pause", func(frame tui.Frame) bool {
			for now := before.Truncate(time.Second); !now.After(after); now = now.Add(time.Second) {
				driver := testkit.New(clock{}, size[0], size[1], testkit.StartTime(now))
				if driver.Send(keysim.Space); testkit.Matches(driver.Frame()).Check(frame) == nil {
					return true
				}
			}
			return false
		}))
	}
	program.Send(keysim.Char('q'))
	program.AssertExit(0)
}
