// Package keyboard knows where the keys of other layouts lie on a US keyboard, so that a
// shortcut works on any of them.
package keyboard

import (
	"strings"
	"sync"
	"unicode"

	"github.com/flipbook/flipbook/tui"
)

// The signs of a US keyboard, without Shift and with it.
const (
	usPlain   = "`1234567890-=[]\\;',./"
	usShifted = "~!@#$%^&*()_+{}|:\"<>?"
)

// usKeys holds the US key under each letter of the standard layout of its script.
var usKeys = sync.OnceValue(func() map[rune]rune {
	keys := map[rune]rune{}
	for _, layout := range [][2]string{
		{"ёйцукенгшщзхъфывапролджэячсмитьбю", "`qwertyuiop[]asdfghjkl;'zxcvbnm,."}, // Russian
		{"їієґў", "]s'\\o"}, // Ukrainian and Belarusian
		{"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},
		{"קראטוןםפשדגכעיחלךףזסבהנמצתץ", "ertyuiopasdfghjkl;zxcvbnm,."},
		{"ذضصثقفغعهخحجدشسيبلاتنمكطئءؤرىةوزظ", "`qwertyuiop[]asdfghjkl;'zxcvnm,./"},
	} {
		for i, r := range []rune(layout[0]) {
			keys[r] = rune(layout[1][i])
		}
	}
	return keys
})

// IsForeign reports whether r belongs to a script other than Latin. A layout for such a script
// has no keys of its own for the letters that shortcuts are named after.
func IsForeign(r rune) bool {
	return r > unicode.MaxLatin1 && r <= unicode.MaxRune && !unicode.In(r, unicode.Latin, unicode.Common, unicode.Co)
}

// USKey returns the US key in the place where the letter r usually is, or 0 if it is unknown.
func USKey(r rune) rune { return usKeys()[r] }

// IsShifted reports whether r is a sign that needs Shift on a US keyboard.
func IsShifted(r rune) bool { return strings.ContainsRune(usShifted, r) }

// IsDigitOrSign reports whether a US keyboard has a key for r that is not a letter's.
func IsDigitOrSign(r rune) bool { return strings.ContainsRune(usPlain, r) }

// Moved is the message for a shortcut whose key has another digit or sign on a US keyboard. Which
// of the two the user means depends on what is bound, so the engine makes a tui.Key of it.
type Moved struct{ Key, US tui.Key }

// OnUS returns the shortcut that the same press makes on a US keyboard: "alt+a" for "alt+ф", and
// "ctrl+!" for "ctrl+shift+1". Any other key, and any that types text, stays as it is.
func OnUS(k tui.Key) tui.Key {
	r, mod := rune(k.Base()), k.Mod()
	if mod&^tui.Shift == 0 {
		return k
	}
	if IsForeign(r) && USKey(r) != 0 {
		r = USKey(r)
	}
	if mod&tui.Shift != 0 && r <= unicode.MaxASCII {
		if i := strings.IndexRune(usPlain, r); i >= 0 {
			r = rune(usShifted[i])
		}
		if IsShifted(r) {
			mod &^= tui.Shift
		}
	}
	return tui.Key(r).With(mod)
}
