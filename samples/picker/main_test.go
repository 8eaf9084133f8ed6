package main

import (
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func start(t *testing.T) *testkit.TestDriver[picker] {
	const files = "\ufeffmodel/animation.go\r\nREADME.md\r\n\r\ncmd/main.go\r\nMakefile"
	driver := testkit.New(picker{input: strings.NewReader(files)}, 30, 5, testkit.Wire(t))
	driver.Source("input").Run(t.Context())
	driver.RunTasks()
	return driver
}

func wantChoice(t *testing.T, driver *testkit.TestDriver[picker], want string) {
	t.Helper()
	if choice := driver.Model().choice; !driver.Exited() || choice == nil || *choice != want {
		t.Errorf("the app did not quit with %q:\n%v", want, driver.Frame())
	}
}

func TestTheClosestMatchComesFirst(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Type("MAIN"))
	driver.RunTasks()
	golden.Assert(t, driver.Frame(), "filtered")

	driver.Send(keysim.Down, keysim.Enter)
	wantChoice(t, driver, "model/animation.go")
}

func TestEnterWaitsForTheSearchThatWasTypedAhead(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Type("r"))
	first := driver.Task("search")
	driver.Send(keysim.Type("md\n"))
	if !first.Cancelled() || driver.Exited() {
		t.Fatal("want the first search cancelled, and the app waiting for the last")
	}
	driver.RunTasks()
	wantChoice(t, driver, "README.md")
}

func TestLinesThatArriveDuringASearchAreSearchedToo(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Type("late"))
	driver.Source("input").Send(batch{"later.txt"})
	driver.RunTasks()
	testkit.AssertContains(t, driver.Frame(), "1/5", "later.txt")
}
