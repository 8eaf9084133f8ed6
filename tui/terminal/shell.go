package terminal

import (
	"cmp"
	"os"
	"runtime"
)

// Shell returns the user's shell, as a pane's Command: $SHELL or /bin/sh, and on Windows %ComSpec% or cmd.exe.
func Shell() []string {
	if runtime.GOOS == "windows" {
		return []string{cmp.Or(os.Getenv("ComSpec"), "cmd.exe")}
	}
	return []string{cmp.Or(os.Getenv("SHELL"), "/bin/sh")}
}
