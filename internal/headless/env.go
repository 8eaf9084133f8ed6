package headless

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/child"
)

// Variables that change what programs draw on any terminal.
var ambientNames = []string{"NO_COLOR", "FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "CI", "LANG", "LANGUAGE", "RUNEWIDTH_EASTASIAN"}

func isAmbient(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return child.DescribesTerminal(entry) || slices.Contains(ambientNames, name) || strings.HasPrefix(name, "LC_")
}

// Environment returns that of cmd with the headless terminal described in place of ours. What the
// caller has set, on its own or appended to our environment, stands.
func Environment(cmd *exec.Cmd, terminalName string) []string {
	env := slices.Clone(cmd.Env)
	if env == nil {
		env = cmd.Environ()
	}
	ours := os.Environ()
	missing := func(entry string) bool { return !strings.HasPrefix(entry, "PWD=") && !slices.Contains(env, entry) }
	if cmd.Env == nil || !slices.ContainsFunc(ours, missing) {
		for _, entry := range ours {
			if i := slices.Index(env, entry); i >= 0 && isAmbient(entry) {
				env = slices.Delete(env, i, i+1)
			}
		}
	}
	locale := "C.UTF-8"
	if runtime.GOOS == "darwin" {
		locale = "en_US.UTF-8"
	}
	described := append(child.Describe(terminalName), "LANG="+locale)
	// Of two entries with one name, package exec keeps the later.
	return append(described, env...)
}
