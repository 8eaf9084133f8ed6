package runtime

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// This file tells what it can of a terminal from its environment, which is all that the first
// frame has to go on.

func getenv(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if key, value, _ := strings.Cut(entry, "="); key == name {
			return value
		}
	}
	return ""
}

func dialect(env []string) render.Dialect {
	switch term := getenv(env, "TERM"); {
	case strings.HasPrefix(term, "tmux"):
		return render.Xterm
	case getenv(env, "STY") != "", strings.HasPrefix(term, "screen") && getenv(env, "TMUX") == "":
		return render.GNUScreen
	case strings.HasPrefix(term, "rxvt"):
		return render.Rxvt
	case strings.HasPrefix(term, "linux"):
		return render.LinuxConsole
	}
	return render.Xterm
}

// notPuTTY holds variables that other terminals set, and that a multiplexer passes on.
var notPuTTY = []string{"COLORFGBG", "KITTY_WINDOW_ID", "LC_TERMINAL", "TERM_SESSION_ID", "VTE_VERSION", "XTERM_VERSION"}

// keyboardOf also goes by the name that the terminal has given, if any. PuTTY gives none, and calls
// itself xterm in TERM. A multiplexer passes on the keys that it does not know, and has the keypad in
// the mode where some of its keys are spelt as PuTTY's, so the terminal around it counts. If that is
// not known it is taken for PuTTY, since a function key must never type.
func keyboardOf(env []string, g *graphics) input.Keyboard {
	fallback := input.PC
	other := slices.ContainsFunc(notPuTTY, func(name string) bool { return getenv(env, name) != "" })
	switch name := g.product.name; {
	case name == "" && dialect(env) == render.GNUScreen && other:
		fallback = input.AnyMode
	case name == "", name == "tmux" && !g.tmux.report.named && !other:
		fallback = input.PuTTY
	case name == "xterm", name == "tmux":
		fallback = input.AnyMode
	}
	return input.KeyboardOf(getenv(env, "TERM"), fallback)
}

// xtermBehind returns the multiplexer that the app is in, if that seems to be in xterm.
func xtermBehind(env []string) render.Multiplexer {
	switch term, xterm := getenv(env, "TERM"), getenv(env, "XTERM_VERSION") != ""; {
	case strings.HasPrefix(term, "screen.xterm"), xterm && dialect(env) == render.GNUScreen:
		return render.InScreen
	case xterm && getenv(env, "TMUX") != "" && !strings.HasPrefix(term, "xterm"):
		return render.InTmux
	}
	return render.Direct
}

// colorDepth takes a terminal with no TERM for the console if it is the controlling one on Windows.
func colorDepth(env []string, controlling bool) tui.ColorDepth {
	if getenv(env, "TERM") == "" && !controlling {
		env = append(slices.Clip(env), "TERM=xterm")
	}
	profile := colorprofile.Env(env)
	switch {
	case getenv(env, "NO_COLOR") != "": // colorprofile heeds only a value that spells true
		return tui.NoColor
	case profile == colorprofile.TrueColor,
		getenv(env, "TMUX") != "": // which reduces colours itself, to suit each client
		if dialect(env) == render.GNUScreen { // it passes on the variables of the terminal around it
			return tui.Colors256
		}
		return tui.TrueColor
	case profile == colorprofile.ANSI256:
		return tui.Colors256
	}
	return tui.Colors16
}

// background returns the colour whose palette index ends COLORFGBG, or cell.Default.
func background(env []string) cell.Color {
	colors := getenv(env, "COLORFGBG")
	index, err := strconv.ParseUint(colors[strings.LastIndex(colors, ";")+1:], 10, 8)
	switch {
	case err != nil:
		return cell.Default
	case index == 8: // a middling grey in xterm's palette, but a dark one where it is a background
		index = 0
	}
	return cell.RGB(cell.Palette(uint8(index)).RGB())
}

// underlineStylers begin the names of the terminals that read SGR with colons, as TERM,
// TERM_PROGRAM or the answer to askVersion gives them.
var underlineStylers = []string{
	"alacritty", "contour", "flipbook", "foot", "ghostty", "iterm", "kitty", "konsole", "mintty", "rio",
	"tmux", "vscode", "vte", "wezterm", "xterm.js", "zellij",
}

func stylesUnderlines(name string) bool {
	name = strings.TrimPrefix(strings.ToLower(name), "xterm-")
	return slices.ContainsFunc(underlineStylers, func(styler string) bool { return strings.HasPrefix(name, styler) })
}

func hasStyledUnderlines(env []string) bool {
	version := func(name string) int {
		n, _ := strconv.Atoi(getenv(env, name))
		return n
	}
	switch term := getenv(env, "TERM"); {
	case stylesUnderlines(term), getenv(env, "TMUX") != "" && strings.HasPrefix(term, "screen"):
		return true
	case term != "" && !strings.HasPrefix(term, "xterm"), getenv(env, "XTERM_VERSION") != "":
		return false // the other variables are left from a terminal that started this one
	}
	return stylesUnderlines(getenv(env, "TERM_PROGRAM")) || version("VTE_VERSION") >= 5200 ||
		version("KONSOLE_VERSION") >= 221200 || getenv(env, "ALACRITTY_WINDOW_ID") != "" || getenv(env, "WT_SESSION") != ""
}
