package child

import (
	"slices"
	"strings"
)

var (
	terminalNames = []string{
		"TERM", "COLORTERM", "COLORFGBG", "LINES", "COLUMNS", "TERMCAP", "TMUX", "TMUX_PANE", "STY", "VTE_VERSION", "XTERM_VERSION", "FLIPBOOK_IMAGES",
	}
	terminalPrefixes = []string{"TERM_", "LC_TERMINAL", "KITTY_", "ITERM_", "WEZTERM_", "GHOSTTY_", "KONSOLE_", "ALACRITTY_", "WT_"}
)

// DescribesTerminal reports whether an entry of the environment tells which terminal a process runs in.
func DescribesTerminal(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return slices.Contains(terminalNames, name) ||
		slices.ContainsFunc(terminalPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// Describe returns the entries that describe the emulator, whose name may be empty.
func Describe(terminalName string) []string {
	entries := []string{"TERM=xterm-256color", "COLORTERM=truecolor"}
	if terminalName != "" {
		entries = append(entries, "TERM_PROGRAM="+terminalName)
	}
	return entries
}
