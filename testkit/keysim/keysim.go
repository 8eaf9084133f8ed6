// Package keysim makes the messages that a keyboard causes, for a test driver or a program
// under a PTY. Each equals what an app receives when that key is pressed in a terminal.
package keysim

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
)

// The named keys. See [F] for the function keys.
const (
	Enter     = tui.KeyEnter
	Tab       = tui.KeyTab
	Backspace = tui.KeyBackspace
	Escape    = tui.KeyEscape
	Space     = tui.KeySpace
	Up        = tui.KeyUp
	Down      = tui.KeyDown
	Left      = tui.KeyLeft
	Right     = tui.KeyRight
	Home      = tui.KeyHome
	End       = tui.KeyEnd
	PageUp    = tui.KeyPageUp
	PageDown  = tui.KeyPageDown
	Insert    = tui.KeyInsert
	Delete    = tui.KeyDelete
)

// Char returns the key that types r. A control character gives the key that sends it, such as
// Tab for '\t' or Ctrl+C for '\x03', and both '\n' and '\r' give Enter. It panics if r is
// not a character.
func Char(r rune) tui.Key {
	switch {
	case r == '\n':
		return Enter
	case !utf8.ValidRune(r) || r >= utf8.RuneSelf && unicode.IsControl(r):
		panic(fmt.Sprintf("keysim: no key types %U", r))
	}
	return input.KeyOf(r)
}

// F returns a function key. It panics unless n is from 1 to 24.
func F(n int) tui.Key {
	if n < 1 || n > 24 {
		panic(fmt.Sprintf("keysim: there is no key F%d: want 1 to 24", n))
	}
	return tui.KeyF1 + tui.Key(n-1)
}

// With returns a character or a key with modifiers held, as in With(tui.Ctrl|tui.Shift, End).
// With Ctrl the case of a character does not matter: to hold Shift too, say so.
func With[K rune | tui.Key](mod tui.Mod, key K) tui.Key {
	r, isRune := any(key).(rune)
	if !isRune {
		return tui.Key(key).With(mod)
	}
	if mod&tui.Ctrl != 0 && unicode.IsUpper(r) {
		return Char(r).With(mod).Base().With(mod) // without the Shift that a capital implies
	}
	return Char(r).With(mod)
}

// Ctrl returns a character or a key with Ctrl held. Ctrl('C') equals Ctrl('c').
func Ctrl[K rune | tui.Key](key K) tui.Key { return With(tui.Ctrl, key) }

// Alt returns a character or a key with Alt held. Alt('P') is "alt+shift+p".
func Alt[K rune | tui.Key](key K) tui.Key { return With(tui.Alt, key) }

// Shift returns a character or a key with Shift held. Shift('a') is Char('A'), and Shift(Tab) is
// a terminal's back-tab. What Shift makes of a digit or a sign depends on the keyboard, so
// write Char('!') rather than Shift('1').
func Shift[K rune | tui.Key](key K) tui.Key { return With(tui.Shift, key) }

// Parse returns the key with a spelling such as "ctrl+shift+end". It panics on one that
// [tui.ParseKey] refuses.
func Parse(spelling string) tui.Key {
	k, err := tui.ParseKey(spelling)
	if err != nil {
		panic("keysim: " + err.Error())
	}
	return k
}

// Type returns the keys that type text, one for each code point, as [Char] gives them.
// CRLF is one Enter.
func Type(text string) []tui.Msg {
	var keys []tui.Msg
	for _, r := range Paste(text).Text {
		keys = append(keys, Char(r))
	}
	return keys
}

// Paste returns the message for pasting text. Its line ends become "\n", as in a real paste.
func Paste(text string) tui.Paste { return input.PasteOf(text) }
