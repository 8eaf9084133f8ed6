//go:build linux

package pty

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// inEachHost takes turns at a command in a terminal.Pane, on the bare terminal, and in tmux if that is installed.
func inEachHost(b *testing.B, turn func(*run) []time.Duration, command ...string) {
	hosts := []string{"flipbook", "bare"}
	if _, err := exec.LookPath("tmux"); err == nil {
		hosts = append(hosts, "tmux")
	}
	turns := 0
	inTurns(b, hosts, func(host string) []time.Duration {
		var prefix []string
		switch host {
		case "flipbook":
			prefix = []string{filepath.Join(binaries, "pane")}
		case "tmux":
			turns++
			socket := filepath.Join(binaries, fmt.Sprint(b.Name(), turns))
			prefix = []string{"tmux", "-S", socket, "-f", os.DevNull, "set", "-g", "status", "off", ";", "new-session"}
			defer func() { _ = exec.Command("tmux", "-S", socket, "kill-server").Run() }()
		}
		r, _ := start(b, append(prefix, command...)...)
		defer r.stop()
		return turn(r)
	})
}

// A key goes to the program of KeyToOutput that is written with tcell, and its answer comes back.
func BenchmarkPaneEcho(b *testing.B) {
	inEachHost(b, (*run).typeSlowly, filepath.Join(binaries, "tcell"))
}

// The time from the key that starts cat of 50 MB of code, until what is printed after it shows.
func BenchmarkPaneCat(b *testing.B) {
	const code = "func step(n int) error {\n\tif n > limit {\n\t\treturn fmt.Errorf(\"step %d is past the last one\", n)\n\t}\n\treturn nil\n}\n\n"
	file := filepath.Join(b.TempDir(), "code")
	if err := os.WriteFile(file, []byte(strings.Repeat(code, 50_000_000/len(code))), 0o600); err != nil {
		b.Fatal(err)
	}
	inEachHost(b, func(r *run) []time.Duration {
		began := time.Now()
		r.write('\r')
		return []time.Duration{r.await('#').Sub(began)}
	}, "/bin/sh", "-c", `printf 'key: _'; read line; cat "$0"; printf '\033[H\033[2Jkey: #'; read line`, file)
}
