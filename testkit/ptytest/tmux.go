package ptytest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// InTmux returns a command for [Start] that runs cmd in a tmux server of its own, whose one pane is
// the whole terminal. It keeps cmd's arguments, folder and environment. The exit status is tmux's.
// The server ends with the test, which is skipped if tmux is not installed.
func InTmux(t testing.TB, cmd *exec.Cmd) *exec.Cmd {
	t.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("ptytest:", err)
	}
	dir, err := os.MkdirTemp("", "tmux") // t.TempDir can be too long for a socket
	if err != nil {
		t.Fatalf("ptytest: %v", err)
	}
	socket := filepath.Join(dir, "s")
	t.Cleanup(func() {
		_ = exec.Command("tmux", "-S", socket, "kill-server").Run() // it has gone if cmd has exited
		_ = os.RemoveAll(dir)
	})
	tmux := exec.Command("tmux", "-u", "-T", "RGB", "-f", os.DevNull, "-S", socket,
		"set", "-g", "status", "off", ";", "set", "-s", "escape-time", "20", ";",
		"new-session", "sh", "-c", `exec "$@"`, "sh") // tmux would have a shell parse a lone argument
	for _, arg := range append([]string{cmd.Path}, cmd.Args[1:]...) {
		if rest, ends := strings.CutSuffix(arg, ";"); ends { // which would end tmux's command
			arg = rest + `\;`
		}
		tmux.Args = append(tmux.Args, arg)
	}
	tmux.Dir, tmux.Env = cmd.Dir, cmd.Env
	return tmux
}
