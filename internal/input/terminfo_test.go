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
	"kf1": "f1", "kf2": "f2", "kf3": "f3", "kf4": "f4", "kf5": "f5", "kf6": "f6", "kf10": "f10", "kf12": "f12",
	"kLFT": "shift+left", "kRIT": "shift+right", "kUP": "shift+up", "kDN": "shift+down",
	"kHOM": "shift+home", "kEND": "shift+end", "kDC": "shift+delete", "kLFT3": "alt+left",
	"kLFT5": "ctrl+left", "kRIT5": "ctrl+right", "kUP5": "ctrl+up", "kDN5": "ctrl+down",
	"kHOM5": "ctrl+home", "kEND5": "ctrl+end", "kDC5": "ctrl+delete", "kEND6": "ctrl+shift+end",
}

func TestKeysOfTerminfoEntries(t *testing.T) {
	sequence := regexp.MustCompile(`(?m)^\t(k\w+)=(\\E.*),$`)
	unescape := strings.NewReplacer(`\E`, "\x1b", `\^`, "^", "^I", "\t")
	keypad := regexp.MustCompile(`^k([abc][123]|p[0-9A-Z]+|f0)$`)
	for _, name := range strings.Fields(`xterm-256color xterm-vt220 xterm-xfree86 xterm-r6 rxvt rxvt-unicode-256color
		putty-256color putty-vt100 linux screen-256color screen.xterm-256color screen.rxvt screen.putty screen.linux
		tmux-256color konsole vte-256color kitty alacritty foot st mlterm`) {
		t.Run(name, func(t *testing.T) {
			entry, err := exec.CommandContext(t.Context(), "infocmp", "-1x", name).Output()
			if err != nil {
				t.Skip("no such terminfo entry is installed:", err)
			}
			capabilities := sequence.FindAllStringSubmatch(string(entry), -1)
			if len(capabilities) < 10 {
				t.Fatalf("too few keys in\n%s", entry)
			}
			for _, c := range capabilities {
				capability, sent := c[1], unescape.Replace(c[2])
				if capability == "kmous" { // only the start of a report
					continue
				}
				d := Decoder{LinuxConsole: strings.HasSuffix(name, "linux")}
				got := d.Feed(nil, []byte(sent))
				if len(got) != 1 || d.Wait() != 0 {
					t.Errorf("%s, %q, gives %v", capability, sent, d.Flush(got))
					continue
				}
				k, _ := got[0].(tui.Key)
				text := k.Text()
				onKeypad := keypad.MatchString(capability) && strings.Contains("0123456789+-*/.,", text)
				switch want, known := terminfoKeys[capability]; {
				case known && !slices.Equal(got, keys(want)):
					t.Errorf("%s, %q, gives %v, not %s", capability, sent, got, want)
				case text != "" && !onKeypad && sent != "\x1bOX": // xterm's keypad =, and F9 in PuTTY's VT100+ mode
					t.Errorf("%s, %q, types %q", capability, sent, text)
				}
			}
		})
	}
}
