package main

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
)

func start(t *testing.T) *testkit.TestDriver[counter] {
	return testkit.New(counter{}, 40, 8, testkit.Wire(t))
}

func TestKeysAndClicksCount(t *testing.T) {
	driver := start(t)
	golden.Assert(t, driver.Frame(), "initial")

	driver.Send(keysim.Up, keysim.Char('+'))
	driver.ClickText(" + ")
	testkit.AssertContains(t, driver.Frame(), "count: 3")

	driver.Send(keysim.Type("----"))
	testkit.Assert(t, driver.Frame(), testkit.HasStyle("-1", tui.Style{Fg: tui.DuskTheme().Error.Fg, Bold: true}))
}

func TestATypedCommand(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Type(":set 40\n:add -2"))
	golden.Assert(t, driver.Frame(), "typing")

	driver.Send(keysim.Enter)
	if got := driver.Model().count; got != 38 {
		t.Errorf("count = %d, want 38", got)
	}
}

func TestABadCommandIsReported(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Type(":add one\n"))
	golden.Assert(t, driver.Frame(), "bad-command")
	if errs := driver.ObservedErrors(); len(errs) != 1 {
		t.Errorf("errors = %v, want one", errs)
	}
}

func TestQQuitsUnlessItIsBeingTyped(t *testing.T) {
	driver := start(t)
	if driver.Send(keysim.Type(":q")); driver.Exited() {
		t.Fatal("a q in a command quit the app")
	}
	if driver.Send(keysim.Escape, keysim.Char('q')); !driver.Exited() {
		t.Error("q did not quit")
	}
}
