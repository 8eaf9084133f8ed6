package ptytest_test

import (
	"os/exec"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
)

var t *testing.T // the test's own, in real use

func Example() {
	editor := ptytest.Start(t, exec.Command("vim", "--clean"), 80, 24)
	editor.WaitForText("VIM - Vi IMproved")

	editor.Send(keysim.Type("ihello"), keysim.Escape)
	editor.WaitFor(testkit.CursorAt(4, 0))

	editor.Send(keysim.Type(":q!\n"))
	editor.AssertExit(0)
	editor.AssertRestored()
}

func ExampleTerminal() {
	program := ptytest.Start(t, exec.Command("./viewer", "photo.png"), 80, 24,
		ptytest.Terminal(vt.NoSixel()), ptytest.Timeout(time.Minute))
	program.WaitForText("▀")
}
