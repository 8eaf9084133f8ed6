package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("PROMPT_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

// atTheBottom runs the program on the last row of a terminal that reflows.
func atTheBottom(t *testing.T) *ptytest.Program {
	t.Setenv("PROMPT_MAIN", "1")
	script := `printf '%s\n' 1 2 3 4 5 6 7 8 9; "$0"; echo "status $?"`
	return ptytest.Start(t, exec.Command("sh", "-c", script, os.Args[0]), 40, 8, ptytest.Terminal(vt.Reflow()))
}

const earlier = "1\n2\n3\n4\n5\n6\n7\n8\n9\n"

func TestOnlyTheAnswersStay(t *testing.T) {
	program := atTheBottom(t)
	program.WaitForText("production")
	program.Send(tui.KeyEnd, tui.KeyEnter)
	program.WaitForText("? Branch")
	long := "feature/" + strings.Repeat("long-", 12) + "name"
	program.SendBytes([]byte(long[:2]))
	program.WaitForText("feature/search")
	program.SendBytes([]byte(long[2:] + "\ry"))
	program.AssertExit(0)
	program.AssertRestored()

	want := earlier + "✓ Environment production\n✓ Branch " + long + "\n✓ Deploy now? yes\nstatus 0"
	if got := program.Terminal().Transcript(); got != want {
		t.Errorf("the terminal holds\n%s\nwant\n%s", got, want)
	}
}

func TestCtrlCFails(t *testing.T) {
	program := atTheBottom(t)
	program.WaitForText("production")
	program.Send(keysim.Ctrl('c'))
	program.WaitForText("status 1")
	program.AssertExit(0)
	program.AssertRestored()
}
