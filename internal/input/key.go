package input

import (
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

// The kitty protocol numbers keys that type nothing within the private use area.
const (
	kittyFirst  = 57344
	kittyF13    = 57376
	kittyKeypad = 57399
	kittyLast   = 57454
)

var keypad = [...]tui.Key{
	'0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '/', '*', '-', '+', tui.KeyEnter, '=', ',',
	tui.KeyLeft, tui.KeyRight, tui.KeyUp, tui.KeyDown, tui.KeyPageUp, tui.KeyPageDown,
	tui.KeyHome, tui.KeyEnd, tui.KeyInsert, tui.KeyDelete,
}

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

func ss3Key(c *csi) (tui.Key, bool) {
	k, ok := letterKeys[c.final]
	if c.final == 'M' {
		k, ok = tui.KeyEnter, true
	}
	return press(k, modifiers(c.at(max(c.count-1, 0)))), ok
}

func csiKey(c *csi) (tui.Key, bool) {
	mod := modifiers(c.at(1))
	switch c.final {
	case 'u':
		return kittyKey(c, mod)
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
	k, ok := letterKeys[c.final]
	return press(k, mod), ok && c.at(0) <= 1
}

// keyOfCode returns the key that a number stands for in the kitty and modifyOtherKeys encodings.
func keyOfCode(code int) (tui.Key, bool) {
	switch {
	case code == '\b':
		return tui.KeyBackspace, true
	case code > 0 && code < utf8.RuneSelf:
		return KeyOf(rune(code)), true
	case code >= kittyF13 && code < kittyF13+12:
		return tui.KeyF12 + 1 + tui.Key(code-kittyF13), true
	case code >= kittyKeypad && code < kittyKeypad+len(keypad):
		return keypad[code-kittyKeypad], true
	}
	return tui.Key(code), isCharacter(code) && (code < kittyFirst || code > kittyLast)
}

// otherKey decodes modifyOtherKeys, whose character already has Shift and Caps Lock applied.
func otherKey(code int, mod tui.Mod) (tui.Key, bool) {
	k, ok := keyOfCode(code)
	switch r := rune(code); {
	case !isCharacter(code) || r == ' ':
	case !unicode.IsLetter(r):
		mod &^= tui.Shift
	case mod&tui.Ctrl != 0:
		k = k.With(tui.Ctrl).Base() // the small letter, whatever Caps Lock did
	}
	return press(k, mod), ok
}

func kittyKey(c *csi, mod tui.Mod) (tui.Key, bool) {
	code, shifted, latin := c.params[0][0], c.params[0][1], c.params[0][2]
	switch {
	case mod&tui.Ctrl != 0 && latin != 0 && code > unicode.MaxLatin1:
		code = latin // so that Ctrl+C is Ctrl+C on a Cyrillic keyboard
	case mod&tui.Shift != 0 && shifted != 0 && shifted != ' ':
		code, mod = shifted, mod&^tui.Shift
	case mod == 0 && max(c.at(1)-1, 0)&capsLockBit != 0:
		code = int(unicode.ToUpper(rune(code)))
	}
	k, ok := keyOfCode(code)
	return press(k, mod), ok
}

// kittyText returns a key for each character of the text that comes with a kitty key.
func kittyText(c *csi) []tui.Msg {
	var keys []tui.Msg
	for _, code := range c.params[2] {
		if isCharacter(code) {
			keys = append(keys, tui.Key(code))
		}
	}
	return keys
}
