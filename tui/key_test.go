package tui_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/flipbook/flipbook/tui"
)

func ExampleKey() {
	k := tui.Key('s').With(tui.Ctrl)
	fmt.Println(k, k.Base(), k.Mod())
	fmt.Printf("%q %q\n", k.Text(), tui.Key('s').With(tui.Shift).Text())
	// Output:
	// ctrl+s s ctrl
	// "" "S"
}

func ExampleParseKey() {
	fmt.Println(tui.ParseKey("Shift+Ctrl+End"))
	_, err := tui.ParseKey("crtl+c")
	fmt.Println(err)
	// Output:
	// ctrl+shift+end <nil>
	// key "crtl+c": "crtl" is an unknown or repeated modifier: want ctrl, alt, shift or super
}

func ExampleMouse() {
	fmt.Println(tui.Mouse{Action: tui.MousePress, Button: tui.RightButton, Mod: tui.Ctrl, Col: 3, Row: 4})
	fmt.Println(tui.Mouse{Action: tui.MouseScroll, Button: tui.WheelDown})
	fmt.Println(tui.Mouse{Action: tui.MouseMove, Col: 1})
	// Output:
	// ctrl+press right at col 3, row 4
	// scroll wheel-down at col 0, row 0
	// move at col 1, row 0
}

func TestParseKeyGivesOneSpelling(t *testing.T) {
	for in, want := range map[string]string{
		"q": "q", "Q": "Q", "shift+q": "Q", "Ctrl+C": "ctrl+c", "shift+alt+P": "alt+shift+p",
		"+": "+", "ctrl++": "ctrl++", " ": "space", "ctrl+ ": "ctrl+space", "shift+é": "É",
		"ESCAPE": "esc", "Return": "enter", "PageDown": "pgdown", "del": "delete", "F24": "f24",
		"super+shift+alt+ctrl+up": "ctrl+alt+shift+super+up",
	} {
		if got, err := tui.ParseKey(in); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v, want %s", in, got, err, want)
		}
	}
}

func TestParseKeyRefuses(t *testing.T) {
	for _, in := range []string{"", "ctrl", "ctrl+", "+a", "ctrl+ctrl+a", "ctrl-c", "entr", "f0", "f25", "ab", "\t", "\xff"} {
		if k, err := tui.ParseKey(in); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", in)) {
			t.Errorf("%q: got %v, %v, want an error that quotes it", in, k, err)
		}
	}
}

func TestKeySpellingsRoundTrip(t *testing.T) {
	check := func(base tui.Key) {
		for _, mod := range []tui.Mod{0, tui.Shift, tui.Alt, tui.Ctrl | tui.Shift} {
			k := base.With(mod)
			if back, err := tui.ParseKey(k.String()); back != k {
				t.Errorf("%#x is spelt %q, which reads as %#x, %v", uint32(k), k, uint32(back), err)
			}
		}
	}
	for k := tui.KeyEnter; k < tui.KeyF1+24; k++ {
		check(k)
	}
	for r := ' '; r < 0x2200; r++ { // past the last letters with irregular cases, such as the Kelvin sign
		if !unicode.IsControl(r) {
			check(tui.Key(r))
		}
	}
}

func TestKeyText(t *testing.T) {
	for k, want := range map[tui.Key]string{
		'a': "a", '世': "世", tui.KeySpace.With(tui.Shift): " ",
		tui.KeyEnter: "", tui.Key('a').With(tui.Alt): "", 0x1b: "",
	} {
		if got := k.Text(); got != want {
			t.Errorf("%v: got %q, want %q", k, got, want)
		}
	}
}
