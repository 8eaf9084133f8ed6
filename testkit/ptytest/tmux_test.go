package ptytest_test

import (
	"os/exec"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/ptytest"
)

func TestInTmux(t *testing.T) {
	const script = `echo "${TMUX:+in tmux} [$0] [$1] $(stty size)"; read -r line`
	program := ptytest.Start(t, ptytest.InTmux(t, exec.Command("sh", "-c", script, "a b;", "#{$x}")), 40, 5)
	program.WaitFor(testkit.HasRows("in tmux [a b;] [#{$x}] 5 40"))
}
