package main

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func TestSigningUp(t *testing.T) {
	driver := testkit.New(signup{}, 80, 24, testkit.Wire(t))
	golden.Assert(t, driver.Frame(), "empty")

	driver.Send(keysim.Type("Zoe\nzoe@example.com\nopen sesame\neu\n\t"), keysim.Right, keysim.Type("\t \n"))
	testkit.AssertContains(t, driver.Frame(), "Zoe, your Pro plan is ready in Europe.")
	golden.Assert(t, driver.Frame(), "welcome")

	if driver.Send(keysim.Enter); !driver.Exited() {
		t.Error("closing the welcome did not quit")
	}
}

func TestMistakesAreShownWhereTheyAre(t *testing.T) {
	driver := testkit.New(signup{}, 80, 24, testkit.Wire(t))
	driver.Send(keysim.Type("Zoe\tzoe\tshort"))
	driver.ClickText("Create account")
	testkit.AssertContains(t, driver.Frame(), "not an email address", "use eight characters or more", "required")
	if got := driver.Layout().Focus(); got != "email" {
		t.Errorf("the focus is on %q, want the first mistake", got)
	}
	golden.Assert(t, driver.Frame(), "mistakes")
}
