package input

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/tui"
)

// terminfoKeys holds the keys whose meaning is the same in every entry.
var terminfoKeys = map[string]string{
	"kcuu1": "up", "kcud1": "down", "kcub1": "left", "kcuf1": "right", "khome": "home", "kend": "end",
	"kpp": "pgup", "knp": "pgdown", "kich1": "insert", "kdch1": "delete", "kent": "enter", "kcbt": "shift+tab",
	"kf1": "f1", "kf2": "f2", "kf3": "f3", "kf4": "f4", "kf5": "f5", "kf6": "f6", "kf9": "f9", "kf10": "f10", "kf12": "f12",
	"kLFT": "shift+left", "kRIT": "shift+right", "kUP": "shift+up", "kDN": "shift+down",
	"kHOM": "shift+home", "kEND": "shift+end", "kDC": "shift+delete", "kLFT3": "alt+left",
	"kLFT5": "ctrl+left", "kRIT5": "ctrl+right", "kUP5": "ctrl+up", "kDN5": "ctrl+down",
	"kHOM5": "ctrl+home", "kEND5": "ctrl+end", "kDC5": "ctrl+delete", "kEND6": "ctrl+shift+end",
}

var (
	// Parts of entries, terminals with the keys of a VT52 or a Minitel, and Solaris's own xterm.
	foreignEntries = regexp.MustCompile(`\+|vt52|minitel|^screen[23]$|^xterm[cm]$`)
	// These give Shift the sequences that others have for Ctrl, or for no modifier.
	oddShift = []string{"putty-noapp", "xterm-xf86-v40"}
)

func terminfoEntries(t *testing.T) (names []string) {
	list, err := exec.CommandContext(t.Context(), "toe", "-a").Output()
	if err != nil {
		t.Skip("terminfo's tools are not installed:", err)
	}
	ours := regexp.MustCompile(`(?m)^((putty|xterm|rxvt|linux|screen|tmux)\S*|konsole|vte-256color|kitty|alacritty|foot|st|mlterm)\s`)
	for _, match := range ours.FindAllStringSubmatch(string(list), -1) {
		if !foreignEntries.MatchString(match[1]) {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestKeysOfTerminfoEntries(t *testing.T) {
	sequence := regexp.MustCompile(`(?m)^\t(k\w+)=(\\(?:E|217|233).*),$`)
	unescape := strings.NewReplacer(`\E`, "\x1b", `\217`, "\x8f", `\233`, "\x9b", `\^`, "^", `\\`, `\`, `\r`, "\r", `\s`, " ", "^I", "\t")
	keypad := regexp.MustCompile(`^k([abc][123]|p[0-9A-Z]+|f0|beg)$`)
	for _, name := range terminfoEntries(t) {
		entry, err := exec.CommandContext(t.Context(), "infocmp", "-1x", name).Output()
		if err != nil {
			t.Fatal(name, err)
		}
		keyboards := []Keyboard{KeyboardOf(name, PC)}
		if strings.HasPrefix(name, "putty") { // which is mostly run with TERM=xterm
			keyboards = append(keyboards, PuTTY)
		}
		for _, c := range sequence.FindAllStringSubmatch(string(entry), -1) {
			capability, sent := c[1], unescape.Replace(c[2])
			for i, keyboard := range keyboards {
				d := Decoder{Keyboard: keyboard}
				got := d.Flush(d.Feed(nil, []byte(sent)))
				k, _ := got[0].(tui.Key)
				onKeypad := keypad.MatchString(capability) && strings.Contains("0123456789+-*/.,", k.Text())
				switch want, known := terminfoKeys[capability]; {
				case capability == "kmous": // only the start of a report
				case len(got) != 1 || k.Text() != "" && !onKeypad:
					t.Errorf("%s of %s, %q, types %v", capability, name, sent, got)
				case slices.Contains(oddShift, name) && strings.HasPrefix(want, "shift+"):
				case known && i == 0 && !slices.Equal(got, keys(want)):
					t.Errorf("%s of %s, %q, gives %v, not %s", capability, name, sent, got, want)
				}
			}
		}
	}
}

func TestKeyboards(t *testing.T) {
	const sent = "\x1bOl\x1bOX\x1b[M\x1b[P\x1b[p\x1b[L\x1bD\x1b[["
	for keyboard, want := range map[Keyboard]string{
		PC:      ", = alt+[ M f1 alt+[ p alt+[ L alt+shift+d alt+[ [",
		AnyMode: ", = f1 f1 ctrl+f6 insert alt+shift+d ctrl+shift+f6",
		PuTTY:   "+ f9 f1 f1 ctrl+f6 insert alt+shift+d ctrl+shift+f6",
		SCO:     ", = f1 f4 ctrl+f6 insert alt+shift+d ctrl+shift+f6",
	} {
		d := Decoder{Keyboard: keyboard}
		if got := d.Flush(d.Feed(nil, []byte(sent))); !slices.Equal(got, keys(want)) {
			t.Errorf("keyboard %d gives %v, want %s", keyboard, got, want)
		}
	}
}
