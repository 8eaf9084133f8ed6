package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("INSTALLER_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

// shell runs a script in which $0 is the installer, on a screen that the live region nearly fills.
func shell(t *testing.T, script string) *ptytest.Program {
	t.Setenv("INSTALLER_MAIN", "1")
	return ptytest.Start(t, exec.Command("sh", "-c", script, os.Args[0]), 50, 5)
}

func TestTheScrollbackKeepsWhatWasPrinted(t *testing.T) {
	program := shell(t, `printf '%s\n' 1 2 3 4 5 6; "$0" a b c d; echo prompt`)
	program.WaitForText("to go")
	program.AssertExit(0)
	program.AssertRestored()

	got := strings.Split(strings.TrimSpace(program.Terminal().Transcript()), "\n")
	want := []string{"1", "2", "3", "4", "5", "6", "✓ a", "✓ b", "✓ c", "✓ d", "4 installed, 0 failed, 0 to go", "prompt"}
	if len(got) == len(want) {
		slices.Sort(got[6:10]) // the downloads race
	}
	if !slices.Equal(got, want) {
		t.Errorf("the terminal holds %q, want %q", got, want)
	}
}

func TestCtrlCLeavesTheLastFrameAndFails(t *testing.T) {
	program := shell(t, `"$0" `+strings.Repeat("slow", 100)+`; echo "status $?"`)
	program.WaitForText("1 to go")
	program.Send(keysim.Ctrl('c'))
	program.AssertExit(0)
	program.AssertRestored()
	testkit.AssertContains(t, program.Frame(), "slowslow", "0 installed, 0 failed, 1 to go", "status 1")
}
