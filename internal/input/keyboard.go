package input

import (
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A Keyboard settles what the sequences mean on which terminals disagree.
type Keyboard uint8

// The keyboards.
const (
	PC Keyboard = iota // xterm's default, which nearly all terminals share
	// AnyMode is PC, for a terminal that may have been set to send SCO function keys unannounced.
	// Those that mean nothing else are taken, and not read as Alt+[ and a letter.
	AnyMode
	PuTTY // AnyMode, and SS3 X and SS3 l are F9 and +, not the = and the comma of xterm's keypad
	Linux // ESC and Tab are Shift+Tab, not Alt+Tab
	SCO   // CSI and a letter is a function key, whatever else it could be
	HP    // ESC and a letter is a function key, not Alt with the letter
)

// KeyboardOf returns the keyboard that a value of TERM names, or else fallback.
func KeyboardOf(term string, fallback Keyboard) Keyboard {
	switch term = strings.TrimPrefix(strings.TrimPrefix(term, "screen-bce."), "screen."); {
	case strings.HasSuffix(term, "-sco"):
		return SCO
	case term == "xterm-hp":
		return HP
	case strings.HasPrefix(term, "linux"), strings.HasPrefix(term, "putty-m"):
		return Linux
	case strings.HasPrefix(term, "putty"):
		return PuTTY
	}
	return fallback
}

func (k Keyboard) mayBeSCO() bool { return k == AnyMode || k == PuTTY || k == SCO }

// scoFunctionKeys are F1 to F12 after CSI: plain, with Shift, with Ctrl, and with both.
const scoFunctionKeys = "MNOPQRSTUVWX" + "YZabcdefghij" + "klmnopqrstuv" + "wxyz@[\\]^_`{"

var scoEditingKeys = map[byte]tui.Key{'I': tui.KeyPageUp, 'G': tui.KeyPageDown, 'L': tui.KeyInsert}

// scoKey returns the key that is sent as CSI and final. Shift+F2 is left to be Shift+Tab.
func scoKey(final byte) (tui.Key, bool) {
	i := strings.IndexByte(scoFunctionKeys, final)
	if i < 0 || final == 'Z' {
		k, ok := scoEditingKeys[final]
		return k, ok
	}
	return press(tui.KeyF1+tui.Key(i%12), [...]tui.Mod{0, tui.Shift, tui.Ctrl, tui.Ctrl | tui.Shift}[i/12]), true
}

// hpKey returns the key that is sent as ESC and b.
func hpKey(b byte) (tui.Key, bool) {
	if b >= 'p' && b <= 'w' {
		return tui.KeyF1 + tui.Key(b-'p'), true
	}
	k, ok := hpEditingKeys[b]
	return k, ok
}

var hpEditingKeys = map[byte]tui.Key{
	'A': tui.KeyUp, 'B': tui.KeyDown, 'C': tui.KeyRight, 'D': tui.KeyLeft, 'h': tui.KeyHome, 'F': tui.KeyEnd,
	'T': tui.KeyPageUp, 'S': tui.KeyPageDown, 'Q': tui.KeyInsert, 'P': tui.KeyDelete,
}

// sunKey returns the key that is sent as CSI, n and z. No other keyboard sends these.
func sunKey(n int) (tui.Key, bool) {
	switch {
	case n >= 224 && n <= 233:
		return tui.KeyF1 + tui.Key(n-224), true
	case n == 192 || n == 193:
		return tui.KeyF11 + tui.Key(n-192), true
	}
	k, ok := sunEditingKeys[n]
	return k, ok
}

var sunEditingKeys = map[int]tui.Key{
	2: tui.KeyInsert, 3: tui.KeyDelete, 214: tui.KeyHome, 220: tui.KeyEnd, 216: tui.KeyPageUp, 222: tui.KeyPageDown,
}
