package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/tui"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("COUNTER_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestTmuxShowsTheDriversFrames(t *testing.T) {
	t.Setenv("COUNTER_MAIN", "1")
	program := ptytest.Start(t, ptytest.InTmux(t, exec.Command(os.Args[0])), 40, 9)
	driver := testkit.New(counter{}, 40, 9)
	program.WaitFor(testkit.Matches(driver.Frame()))
	more, _ := driver.Frame().Find(" + ")
	for _, input := range []tui.Msg{
		keysim.Up, mousesim.ClickPair(more.Col, more.Row), keysim.Type(":add 世界"), tui.Resize{Width: 60, Height: 12},
		keysim.Enter, tui.Resize{Width: 22, Height: 8}, keysim.Char(':'), keysim.Escape, keysim.Type(":set -3\n"),
	} {
		driver.Send(input)
		program.Send(input)
		program.WaitFor(testkit.Matches(driver.Frame()))
	}
	program.Send(keysim.Char('q'))
	program.AssertExit(0)
}
