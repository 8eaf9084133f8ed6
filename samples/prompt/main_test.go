package main

import (
	"slices"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
)

func TestEachAnswerIsLeftAsALine(t *testing.T) {
	driver := testkit.New(prompt{}, 44, 10, testkit.Wire(t))
	golden.Assert(t, driver.Frame(), "choosing")
	driver.Send(tui.KeyDown, tui.KeyEnter)
	driver.Send(keysim.Type("fe"))
	golden.Assert(t, driver.Frame(), "completing")
	driver.Send(tui.KeyTab, tui.KeyEnter)
	if got := driver.Frame().Rows(); !slices.Equal(got, []string{"? Deploy now? y/N"}) {
		t.Errorf("the view is %q, want the last question alone", got)
	}
	driver.Send(keysim.Type("y"))

	want := []string{"✓ Environment staging", "✓ Branch feature/login", "✓ Deploy now? yes"}
	if got := driver.Printed(); !slices.Equal(got, want) || !driver.Exited() || !driver.Model().confirmed {
		t.Errorf("printed %q and exited: %v; want %q and a confirmed exit", got, driver.Exited(), want)
	}
}

func TestABranchIsNeededAndEnterDeclines(t *testing.T) {
	driver := testkit.New(prompt{}, 44, 10, testkit.Wire(t))
	driver.Send(tui.KeyEnter, tui.KeyEnter)
	testkit.AssertContains(t, driver.Frame(), "name a branch")
	driver.Send(keysim.Type("other\n\n"))
	if got := driver.Printed(); len(got) != 3 || got[2] != "✓ Deploy now? no" || driver.Model().confirmed {
		t.Errorf("printed %q, want a refusal last", got)
	}
}
