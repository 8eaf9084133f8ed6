//go:build unix

package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("GALLERY_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestOnARealTerminal(t *testing.T) {
	t.Setenv("GALLERY_MAIN", "1")
	program := ptytest.Start(t, exec.Command(os.Args[0]), 80, 19)
	driver := open(t, generated())
	all := sixel.ImageCount(pageSize + 1)

	program.WaitFor(all)
	for _, region := range driver.Sixels().Regions() {
		if got, _ := program.Sixels().At(region.Col, region.Row); got.String() != region.String() {
			t.Errorf("the terminal has %v where the driver has %v", got, region)
		}
	}

	program.Send(keysim.Char('m'))
	testkit.Assert(t, program.WaitForText("Menu"), sixel.Cleared())
	program.Send(keysim.Char('m'))
	program.WaitFor(all)

	program.Send(keysim.Char('q'))
	program.AssertExit(0)
	program.AssertRestored()
}
