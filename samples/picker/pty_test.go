package main

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("PICKER_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

// shell runs a script in which $0 is the picker.
func shell(t *testing.T, script string) *ptytest.Program {
	t.Setenv("PICKER_MAIN", "1")
	return ptytest.Start(t, exec.Command("sh", "-c", script, os.Args[0]), 40, 6, ptytest.Timeout(time.Minute))
}

func TestInAPipeline(t *testing.T) {
	program := shell(t, `ls | "$0" | tr a-z A-Z`)
	program.WaitForText("main.go")
	program.Send(keysim.Type("searchgo\n"))
	program.AssertExit(0)
	program.AssertRestored()
	testkit.AssertRows(t, program.Frame(), "SEARCH.GO")
}

func TestLeavingChoosesNothing(t *testing.T) {
	program := shell(t, `x=$(yes endless | "$0"); echo "status $? [$x]"`)
	program.WaitForText("endless")
	program.Send(keysim.Escape)
	program.AssertExit(0)
	testkit.AssertRows(t, program.Frame(), "status 1 []")
}

func TestAMillionLines(t *testing.T) {
	program := shell(t, `x=$(awk 'BEGIN { for (i = 1; i <= 1000000; i++) print i }' | "$0"); echo "got [$x]"`)
	program.WaitForText("1000000/1000000")
	program.Send(keysim.Type("98765"))
	program.WaitForText(" 55/1000000")
	program.Send(keysim.Down, keysim.Enter)
	program.AssertExit(0)
	program.AssertRestored()
	testkit.AssertRows(t, program.Frame(), "got [987650]")
}

func TestWithNothingPipedIn(t *testing.T) {
	program := shell(t, `"$0"`)
	program.AssertExit(1)
	testkit.AssertContains(t, program.Frame(), "usage: COMMAND | picker")
}
