package explore

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/flipbook/flipbook/tui"
)

// spellings has the words and signs for keys that help texts use and tui.ParseKey does not know.
var spellings = map[string]string{
	"↑": "up", "↓": "down", "←": "left", "→": "right", "⏎": "enter", "↵": "enter", "↩": "enter", "⌫": "backspace",
	"⇥": "tab", "⎋": "esc", "␣": "space", "return": "enter", "ret": "enter", "cr": "enter", "escape": "esc", "spc": "space",
	"del": "delete", "ins": "insert", "bksp": "backspace", "pgdn": "pgdown", "pagedown": "pgdown", "pageup": "pgup", "backtab": "shift+tab",
}

var modifiers = map[string]tui.Mod{
	"ctrl": tui.Ctrl, "control": tui.Ctrl, "c": tui.Ctrl, "^": tui.Ctrl, "⌃": tui.Ctrl,
	"alt": tui.Alt, "meta": tui.Alt, "opt": tui.Alt, "m": tui.Alt, "⌥": tui.Alt,
	"shift": tui.Shift, "s": tui.Shift, "⇧": tui.Shift,
}

// functionKey matches one that has its label joined on, as in F5Copy.
var functionKey = regexp.MustCompile(`^F\d\d?`)

// keysNamedIn returns the keys that text seems to name, as in "↑/k up • ctrl+s save", "^X Exit",
// "<C-w>" or "[q]uit", in order of their values.
func keysNamedIn(text string) []tui.Key {
	var keys []tui.Key
	add := func(word string) bool {
		key, ok := keyNamed(word)
		if ok {
			keys = append(keys, key)
		}
		return ok
	}
	isFrame := func(r rune) bool { return r >= '─' && r <= '▟' } // lines and blocks
	isPunctuation := func(r rune) bool { return strings.ContainsRune(`/,|:=[]()<>'"`, r) }
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == '\n' || isFrame(r) }) {
		if add(word) {
			continue
		}
		for part := range strings.FieldsFuncSeq(word, isPunctuation) {
			if (part == word || !add(part)) && part[0] == 'F' {
				add(functionKey.FindString(part))
			}
		}
		for _, r := range word { // arrows stand together, as in ←↓↑→
			if r >= '←' && r <= '↓' {
				add(string(r))
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func keyNamed(word string) (tui.Key, bool) {
	var held tui.Mod
	for {
		name, rest := cutModifier(word)
		if modifiers[name] == 0 || rest == "" {
			break
		}
		held, word = held|modifiers[name], rest
	}
	if held != 0 || len(word) > 1 {
		word = strings.ToLower(word)
	}
	if spelt, ok := spellings[word]; ok {
		word = spelt
	}
	key, err := tui.ParseKey(word)
	if err != nil || strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		return 0, false
	}
	return key.With(held), true
}

// cutModifier cuts off the start of a word that may be a modifier, in lower case.
func cutModifier(word string) (name, rest string) {
	for _, sign := range []string{"^", "⌃", "⌥", "⇧"} {
		if rest, ok := strings.CutPrefix(word, sign); ok {
			return sign, rest
		}
	}
	if i := strings.IndexAny(word, "+-"); i > 0 {
		return strings.ToLower(word[:i]), word[i+1:]
	}
	return "", word
}
