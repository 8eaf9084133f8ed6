package ptytest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// paneScript runs its arguments. tmux exits with 0 whatever they do, so after a failure it replaces the
// client with a shell that shows the pane, by way of the file $0, and exits with their status.
const paneScript = `trap : INT QUIT; "$@" && exit; status=$?
printf %s "$(tmux capture-pane -p)" >"$0"
tmux detach-client -E "cat '$0'; exit $status"`

// InTmux returns a command for [Start] that runs cmd in a tmux server of its own, whose one pane is
// the whole terminal. It keeps cmd's arguments, folder and environment. It exits with cmd's status.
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
		"new-session", "sh", "-c", paneScript, filepath.Join(dir, "screen"))
	for _, arg := range append([]string{cmd.Path}, cmd.Args[1:]...) {
		if rest, ends := strings.CutSuffix(arg, ";"); ends { // which would end tmux's command
			arg = rest + `\;`
		}
		tmux.Args = append(tmux.Args, arg)
	}
	tmux.Dir, tmux.Env, tmux.Err = cmd.Dir, cmd.Env, cmd.Err
	return tmux
}
