package wincon

import (
	"bytes"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
)

const firstLowSurrogate = 0xdc00

var namedKeys = map[uint16]tui.Key{
	vkBackspace: tui.KeyBackspace, vkTab: tui.KeyTab, vkEnter: tui.KeyEnter, vkEscape: tui.KeyEscape,
	vkPageUp: tui.KeyPageUp, vkPageDown: tui.KeyPageDown, vkEnd: tui.KeyEnd, vkHome: tui.KeyHome,
	vkLeft: tui.KeyLeft, vkUp: tui.KeyUp, vkRight: tui.KeyRight, vkDown: tui.KeyDown,
	vkInsert: tui.KeyInsert, vkDelete: tui.KeyDelete,
}

// A Translator turns records into terminal input. The zero value is ready to use.
//
// A console that is asked for terminal input spells the keys that it knows as sequences, with a
// record for each character. It passes on the rest as they are, which in Windows 10 is every
// release and some presses, and in Wine is everything.
type Translator struct {
	high rune // the first half of a surrogate pair, or 0
}

// Append appends to dst what a terminal would send for r, which is often nothing.
func (t *Translator) Append(dst []byte, r Record) []byte {
	// A character entered by its number, on the keypad with Alt held, comes with the release
	// of Alt. Some consoles also paste in that way what the layout cannot type.
	composed := r.Down == 0 && r.Virtual == vkAlt && r.Char != 0
	if r.Kind != KeyEvent || r.Down == 0 && !composed {
		return dst
	}
	char := rune(r.Char)
	switch {
	case utf16.IsSurrogate(char) && char < firstLowSurrogate:
		t.high = char
		return dst
	case utf16.IsSurrogate(char):
		char, t.high = utf16.DecodeRune(t.high, char), 0
	case char != 0:
		t.high = 0
	}
	if composed {
		return utf8.AppendRune(dst, char)
	}
	return append(dst, bytes.Repeat(press(r, char), max(int(r.Repeat), 1))...)
}

// press returns the bytes for one press of the key of r, which types char.
func press(r Record, char rune) []byte {
	mod := r.State.mod()
	if r.State&altGr == altGr || mod&tui.Ctrl != 0 && mod&tui.Alt != 0 && char > ' ' {
		mod &= tui.Shift // the layout has used them to choose the character, or a dead key
	}
	ctrl, alt := mod&tui.Ctrl != 0, mod&tui.Alt != 0
	switch named, isNamed := namedKeys[r.Virtual]; {
	case char == '\n' && r.Virtual == vkEnter && !alt: // Ctrl+Enter, which is also how a pasted LF comes
		return []byte{'\n'}
	case isNamed:
		return encode(named.With(mod))
	case r.Virtual >= vkF1 && r.Virtual <= vkF24:
		return encode((tui.KeyF1 + tui.Key(r.Virtual-vkF1)).With(mod))
	case r.Virtual >= vkNumpad0 && r.Virtual <= vkNumpad9 && alt: // a digit of a character's number
		return nil
	case char == 0 && (r.Virtual == 0 && r.Scan == 0 || r.Virtual == '2' && ctrl && !alt):
		return []byte{0} // the two ways in which consoles spell the NUL of Ctrl+Space
	case char != 0 && char < ' ' && mod&^tui.Ctrl == 0:
		return []byte{byte(char)}
	case ctrl && (r.Virtual == vkSpace || r.Virtual >= '0' && r.Virtual <= '9' && char == 0 || r.Virtual >= 'A' && r.Virtual <= 'Z'):
		return encode(tui.Key(unicode.ToLower(rune(r.Virtual))).With(mod))
	case char == 0: // a modifier, a lock or a dead key
		return nil
	case alt && char < ' ':
		return encode(input.KeyOf(char).With(tui.Alt))
	case alt: // which is also what a console makes of the start of a sequence that it does not know
		return utf8.AppendRune([]byte{'\x1b'}, char)
	}
	return utf8.AppendRune(nil, char)
}

// encode spells k as xterm does when it keeps every modifier.
func encode(k tui.Key) []byte {
	p, _ := input.Encode(k, input.Modes{ModifyOtherKeys: 2}) // nil for what is not a key
	return p
}

func (s State) mod() (mod tui.Mod) {
	if s&Shift != 0 {
		mod |= tui.Shift
	}
	if s&(LeftAlt|RightAlt) != 0 {
		mod |= tui.Alt
	}
	if s&(LeftCtrl|RightCtrl) != 0 {
		mod |= tui.Ctrl
	}
	return mod
}
