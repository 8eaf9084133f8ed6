package tui

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Mod is a set of modifier keys.
type Mod uint8

// The modifiers. Only terminals with the kitty keyboard protocol report Super.
const (
	Shift Mod = 1 << iota
	Alt
	Ctrl
	Super
)

// String returns the modifiers as they prefix a key, such as "ctrl+shift".
func (m Mod) String() string {
	var names []string
	for _, mod := range modNames {
		if m&mod.Mod != 0 {
			names = append(names, mod.name)
		}
	}
	return strings.Join(names, "+")
}

var modNames = [...]struct {
	Mod
	name string
}{{Ctrl, "ctrl"}, {Alt, "alt"}, {Shift, "shift"}, {Super, "super"}}

// A Key is the message for a key press: a character, such as Key('q'), or a named key,
// with its modifiers. Each press has one value and one spelling, so keys can be compared
// with == or by [Key.String].
//
// Shift with a digit or a sign is the character that it types, as in "alt+>". Ctrl with a letter
// of another script is the US key in its place, so Ctrl+C is "ctrl+c" on a Russian layout too.
type Key uint32

// The named keys.
const (
	KeyEnter Key = unicode.MaxRune + 1 + iota
	KeyTab
	KeyBackspace
	KeyEscape
	KeyUp
	KeyDown
	KeyRight
	KeyLeft
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyInsert
	KeyDelete
	KeyF1 // F2 to F24 follow in order
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12

	lastKey = KeyF1 + 23

	KeySpace Key = ' '
)

const modShift = 24

const keyShiftSpace = KeySpace | Key(Shift)<<modShift

var keyNames = [...]string{
	"enter", "tab", "backspace", "esc", "up", "down", "right", "left",
	"home", "end", "pgup", "pgdown", "insert", "delete",
}

// With returns k with more modifiers held. Shift alone on a letter gives its capital:
// Key('a').With(Shift) is Key('A'), and Key('A').With(Alt) is "alt+shift+a".
func (k Key) With(mod Mod) Key {
	r, mod := rune(k.Base()), mod|k.Mod()
	if lower := unshifted(r); lower != r {
		r, mod = lower, mod|Shift
	}
	if upper := unicode.ToUpper(r); mod == Shift && upper != r && unicode.ToLower(upper) == r {
		return Key(upper)
	}
	return Key(r) | Key(mod)<<modShift
}

// unshifted returns the small letter whose capital is r. Any other character stays as it is, even
// İ, since the capital of its small letter is I.
func unshifted(r rune) rune {
	if lower := unicode.ToLower(r); unicode.ToUpper(lower) == r {
		return lower
	}
	return r
}

// Base returns k without its modifiers.
func (k Key) Base() Key { return k & (1<<modShift - 1) }

// Mod returns the modifiers of k. A capital letter has none.
func (k Key) Mod() Mod { return Mod(k >> modShift) }

// Text returns the character that k types, or "" for a named key or a shortcut.
func (k Key) Text() string {
	if k == keyShiftSpace {
		return " "
	}
	if k > unicode.MaxRune || unicode.IsControl(rune(k)) {
		return ""
	}
	return string(rune(k))
}

// String returns the key's spelling: the modifiers in the order ctrl, alt, shift, super,
// then a character or one of enter, tab, backspace, esc, space, up, down, left, right,
// home, end, pgup, pgdown, insert, delete and f1 to f24. Examples: "q", "Q", "ctrl+c",
// "shift+tab".
func (k Key) String() string {
	if k.Mod() != 0 {
		return k.Mod().String() + "+" + k.Base().String()
	}
	switch {
	case k == KeySpace:
		return "space"
	case k >= KeyEnter && k < KeyF1:
		return keyNames[k-KeyEnter]
	case k >= KeyF1 && k <= lastKey:
		return "f" + strconv.Itoa(int(k-KeyF1)+1)
	case k.Text() == "":
		return fmt.Sprintf("Key(%#x)", uint32(k))
	}
	return k.Text()
}

var keysByName = sync.OnceValue(func() map[string]Key {
	keys := map[string]Key{
		"space": KeySpace, "escape": KeyEscape, "return": KeyEnter, "del": KeyDelete,
		"pageup": KeyPageUp, "pagedown": KeyPageDown,
	}
	for k := KeyEnter; k <= lastKey; k++ {
		keys[k.String()] = k
	}
	return keys
})

// ParseKey reads a key's spelling. Modifiers may come in any order, and letter case
// matters only for a character on its own: "Ctrl+C" is "ctrl+c", but "Q" is not "q".
// It also takes escape, return, del, pageup and pagedown.
func ParseKey(s string) (Key, error) {
	var mod Mod
	rest := s
	for {
		prefix, after, _ := strings.Cut(rest, "+")
		if prefix == "" || after == "" {
			break
		}
		before := mod
		for _, m := range modNames {
			if strings.EqualFold(prefix, m.name) {
				mod |= m.Mod
			}
		}
		if mod == before {
			return 0, fmt.Errorf("key %q: %q is an unknown or repeated modifier: want ctrl, alt, shift or super", s, prefix)
		}
		rest = after
	}
	if r, size := utf8.DecodeRuneInString(rest); size > 0 && size == len(rest) && utf8.ValidString(rest) && !unicode.IsControl(r) {
		if mod != 0 {
			r = unshifted(r)
		}
		return Key(r).With(mod), nil
	}
	if k, ok := keysByName()[strings.ToLower(rest)]; ok {
		return k.With(mod), nil
	}
	return 0, fmt.Errorf("key %q: want one character, space, f1 to f24, or one of %s", s, strings.Join(keyNames[:], ", "))
}

// MarshalText implements encoding.TextMarshaler with the key's spelling.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler with [ParseKey].
func (k *Key) UnmarshalText(text []byte) error {
	key, err := ParseKey(string(text))
	if err == nil {
		*k = key
	}
	return err
}
