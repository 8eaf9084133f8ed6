package headless

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// Variables that describe the terminal that we run in, or change what programs draw on one.
var (
	ambientNames = []string{
		"TERM", "COLORTERM", "COLORFGBG", "LINES", "COLUMNS", "TERMCAP", "TMUX", "TMUX_PANE", "STY", "VTE_VERSION", "XTERM_VERSION",
		"NO_COLOR", "FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "CI", "LANG", "LANGUAGE", "RUNEWIDTH_EASTASIAN", "FLIPBOOK_IMAGES",
	}
	ambientPrefixes = []string{"LC_", "TERM_", "KITTY_", "ITERM_", "WEZTERM_", "GHOSTTY_", "KONSOLE_", "ALACRITTY_", "WT_"}
)

func isAmbient(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return slices.Contains(ambientNames, name) ||
		slices.ContainsFunc(ambientPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// environment returns that of cmd with the headless terminal described in place of ours. What the
// caller has set, on its own or appended to our environment, stands.
func environment(cmd *exec.Cmd, terminalName string) []string {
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
	described := []string{"TERM=xterm-256color", "COLORTERM=truecolor", "LANG=" + locale}
	if terminalName != "" {
		described = append(described, "TERM_PROGRAM="+terminalName)
	}
	// Of two entries with one name, package exec keeps the later.
	return append(described, env...)
}
