package input

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/tui"
)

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
	case mod == tui.Shift || unicode.SimpleFold(r) == r:
		mod &^= tui.Shift
	case mod&tui.Ctrl != 0:
		k = k.With(tui.Ctrl).Base() // the small letter, whatever Caps Lock did
	}
	return inLatin(press(k, mod), 0), ok
}

// kittyKey decodes the kitty protocol, which names a key by its character without Shift, then
// perhaps by that with Shift, and by the US key in its place.
func kittyKey(c *csi) (tui.Key, bool) {
	code, shifted, us := c.params[0][0], c.params[0][1], rune(c.params[0][2])
	mod := modifiers(c.at(1))
	k, ok := keyOfCode(code)
	if !ok {
		return noKey, false
	}
	if latin := inLatin(press(k, mod), us); latin != press(k, mod) {
		return latin, true
	}
	r, capsLock := rune(code), max(c.at(1)-1, 0)&capsLockBit != 0
	switch {
	case capsLock && mod&^tui.Shift == 0 && unicode.IsLower(r) && (shifted == 0 || unicode.IsLetter(rune(shifted))):
		mod ^= tui.Shift
	case mod&tui.Shift == 0:
	case shifted != code && isCharacter(shifted):
		k, ok = keyOfCode(shifted)
		mod &^= tui.Shift
	case keyboard.IsShifted(r): // xterm and tmux apply Shift themselves when they use this form
		mod &^= tui.Shift
	}
	return press(k, mod), ok
}

// movedKey returns k, which kittyKey has made of c, with the US key in its place, if that is
// another digit or sign. Letters are left out, since a Latin layout has them all somewhere.
func movedKey(c *csi, k tui.Key) (_ keyboard.Moved, ok bool) {
	code, mod := rune(c.params[0][0]), modifiers(c.at(1))
	us := cmp.Or(rune(c.params[0][2]), code)
	if mod&^tui.Shift == 0 || !keyboard.IsDigitOrSign(us) || code <= unicode.MaxASCII && unicode.IsLetter(code) {
		return keyboard.Moved{}, false
	}
	moved := keyboard.Moved{Key: k, US: keyboard.OnUS(tui.Key(us).With(mod))}
	return moved, moved.US != keyboard.OnUS(k)
}

// displacedSigns holds the signs that Greek and Hebrew layouts have in place of Q and W.
var displacedSigns = map[rune]rune{';': 'q', '/': 'q', '\'': 'w'}

// inLatin names a shortcut of another script after us, the US key in its place, or 0 if the
// terminal has not told. So Ctrl+С on a Russian layout is ctrl+c, as in the legacy encoding.
//
// That encoding sends Alt with the letter itself, which an app may bind. So such a key stays,
// wherever the engine can tell its place from the letter.
func inLatin(k tui.Key, us rune) tui.Key {
	r, mod := rune(k.Base()), k.Mod()
	switch control := mod&(tui.Ctrl|tui.Super) != 0; {
	case control && us != 0 && displacedSigns[r] == us:
	case !keyboard.IsForeign(r):
		return k
	case control:
		us = cmp.Or(us, keyboard.USKey(r))
	case mod&tui.Alt == 0 || us == keyboard.USKey(r):
		return k
	}
	if us <= ' ' || us >= del {
		return k
	}
	return keyboard.OnUS(tui.Key(us).With(mod))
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
