package input

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui"
)

// KeyOf returns the key that a terminal sends as the one character r.
func KeyOf(r rune) tui.Key {
	switch {
	case r == '\r':
		return tui.KeyEnter
	case r == '\t':
		return tui.KeyTab
	case r == esc:
		return tui.KeyEscape
	case r == del:
		return tui.KeyBackspace
	case r == 0:
		return tui.KeySpace.With(tui.Ctrl)
	case r < ' ':
		return tui.Key(unicode.ToLower(r + '@')).With(tui.Ctrl)
	}
	return tui.Key(r)
}

func isCharacter(code int) bool { return utf8.ValidRune(rune(code)) && !unicode.IsControl(rune(code)) }

// press is Key.With, sparing plain text its case look-ups.
func press(k tui.Key, mod tui.Mod) tui.Key {
	if mod == 0 {
		return k
	}
	return k.With(mod)
}

// letterKeys are sent as CSI or SS3 and a letter.
var letterKeys = map[byte]tui.Key{
	'A': tui.KeyUp, 'B': tui.KeyDown, 'C': tui.KeyRight, 'D': tui.KeyLeft, 'H': tui.KeyHome, 'F': tui.KeyEnd,
	'P': tui.KeyF1, 'Q': tui.KeyF2, 'R': tui.KeyF3, 'S': tui.KeyF4,
}

// numberKeys are sent as CSI, a number and ~.
var numberKeys = sync.OnceValue(func() map[int]tui.Key {
	keys := map[int]tui.Key{2: tui.KeyInsert, 3: tui.KeyDelete, 5: tui.KeyPageUp, 6: tui.KeyPageDown}
	for i, n := range [24]int{11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34, 42, 43, 44, 45} {
		keys[n] = tui.KeyF1 + tui.Key(i)
	}
	return keys
})

// homeAndEnd holds the numbers that tmux, the Linux console and rxvt use instead of letters.
var homeAndEnd = map[int]tui.Key{1: tui.KeyHome, 4: tui.KeyEnd, 7: tui.KeyHome, 8: tui.KeyEnd}

// rxvtModifiers holds the bytes that rxvt puts in place of ~.
var rxvtModifiers = map[byte]tui.Mod{'$': tui.Shift, '^': tui.Ctrl, '@': tui.Ctrl | tui.Shift}

// Bits of a modifier parameter above those of tui.Mod, which has the protocol's order.
const (
	metaBit     = 32
	capsLockBit = 64
)

func modifiers(param int) tui.Mod {
	bits := max(param-1, 0)
	mod := tui.Mod(bits) & (tui.Shift | tui.Alt | tui.Ctrl | tui.Super)
	if bits&metaBit != 0 {
		mod |= tui.Alt
	}
	return mod
}

// noKey stands for a key that has no tui.Key, such as the keypad's 5 without Num Lock.
const noKey tui.Key = 0

// applicationKeypad holds the keypad's keys that are not sent as SS3 and their character plus 64.
var applicationKeypad = map[byte]tui.Key{'M': tui.KeyEnter, 'I': tui.KeyTab, 'X': '=', 'E': noKey, 'G': noKey}

// puttyKeys are F5 to F12 after SS3 in PuTTY's VT100+ mode.
const puttyKeys = "TUVWXYZ["

// puttyOwn holds the keys that PuTTY spells as xterm does the = and the comma of its keypad.
var puttyOwn = map[byte]tui.Key{'X': tui.KeyF9, 'l': '+'}

func ss3Key(c *csi, keyboard Keyboard) (tui.Key, bool) {
	mod := modifiers(c.at(max(c.count-1, 0)))
	if k, ok := puttyOwn[c.final]; ok && keyboard == PuTTY {
		return press(k, mod), true
	}
	k, ok := letterKeys[c.final]
	if !ok {
		k, ok = applicationKeypad[c.final]
	}
	switch f := strings.IndexByte(puttyKeys, c.final); {
	case ok:
	case c.final >= 'j' && c.final <= 'y':
		k, mod = tui.Key(c.final-64), mod&^tui.Shift
	case isRxvtArrow(c):
		k, mod = letterKeys[c.final-'a'+'A'], tui.Ctrl
	case f >= 0:
		k = tui.KeyF5 + tui.Key(f)
	default:
		return noKey, false
	}
	return press(k, mod), true
}

// isRxvtArrow reports whether c ends in an arrow's small letter, which means Shift after CSI
// and Ctrl after SS3.
func isRxvtArrow(c *csi) bool { return c.count == 0 && c.final >= 'a' && c.final <= 'd' }

func csiKey(c *csi) (tui.Key, bool) {
	mod := modifiers(c.at(1))
	switch c.final {
	case 'u':
		return kittyKey(c)
	case 'E', 'G':
		return noKey, true
	case 'z':
		k, ok := sunKey(c.at(0))
		return press(k, mod), ok
	case 'Z':
		return tui.KeyTab.With(mod | tui.Shift), c.at(0) <= 1
	case '~', '$', '^', '@':
		if c.at(0) == 27 && c.count == 3 {
			return otherKey(c.at(2), mod)
		}
		k, ok := numberKeys()[c.at(0)]
		if !ok {
			k, ok = homeAndEnd[c.at(0)]
		}
		return press(k, mod|rxvtModifiers[c.final]), ok
	}
	if isRxvtArrow(c) {
		return letterKeys[c.final-'a'+'A'].With(tui.Shift), true
	}
	k, ok := letterKeys[c.final]
	if c.count == 1 { // xterm's modifyCursorKeys at level 1
		return press(k, modifiers(c.at(0))), ok
	}
	return press(k, mod), ok && c.at(0) <= 1
}
