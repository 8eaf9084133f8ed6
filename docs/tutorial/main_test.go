package main

import (
	"errors"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func TestSearchAndChoose(t *testing.T) {
	driver := testkit.New(finder{}, 30, 8, testkit.Wire(t))
	driver.Send(keysim.Type("go"))
	driver.AdvanceTime(200 * time.Millisecond)
	testkit.AssertContains(t, driver.Frame(), "Searching…")

	driver.Task("search").Resolve(found{"go.mod", "main.go"})
	golden.Assert(t, driver.Frame(), "results")

	driver.Send(keysim.Tab, keysim.Down, keysim.Enter)
	if got := driver.Model().chosen; got != "main.go" || !driver.Exited() {
		t.Errorf("chosen = %q, want the app to quit with main.go", got)
	}
}

func TestASlowAnswerNeverWins(t *testing.T) {
	driver := testkit.New(finder{}, 30, 8)
	driver.Send(keysim.Type("g"))
	driver.AdvanceTime(time.Second)
	slow := driver.Task("search")

	driver.Send(keysim.Type("o"))
	driver.AdvanceTime(time.Second)
	driver.Task("search").Fail(errors.New("offline"))
	slow.Resolve(found{"stale.txt"})

	testkit.Assert(t, driver.Frame(), testkit.Shows("search: offline"), testkit.Lacks("stale.txt"))
}
