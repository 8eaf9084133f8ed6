package widget

import (
	"slices"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/flipbook/flipbook/tui"
)

// A choice is which of some options is chosen. It goes by the option's text, so it survives the
// app reordering them, and lapses if the app removes it.
type choice struct {
	set  bool // until then the widget's Initial is chosen
	none bool
	text string
	seen bookmark // tells equal texts apart, and places the cursor once the choice has lapsed
}

// in returns the index of the chosen option, or -1.
func (ch choice) in(options []string, initial string) int {
	switch {
	case !ch.set && initial != "":
		return indexOfText(options, initial)
	case !ch.set || ch.none:
		return -1
	}
	if index, kept := ch.seen.findLabel(len(options), func(i int) string { return options[i] }); kept {
		return index
	}
	return slices.Index(options, ch.text)
}

// indexOfText returns the index of text, or else of an option that differs only in how its accents are encoded.
func indexOfText(options []string, text string) int {
	if index := slices.Index(options, text); index >= 0 {
		return index
	}
	text = norm.NFC.String(text)
	return slices.IndexFunc(options, func(option string) bool { return norm.NFC.String(option) == text })
}

// choiceOf returns the choice of an option, or of none if index is out of range.
func choiceOf(options []string, index int) choice {
	if index < 0 || index >= len(options) {
		return choice{set: true, none: true}
	}
	return choice{set: true, text: options[index], seen: bookmarkText(options, index)}
}

// hold notes where the chosen option is, if there is one.
func (ch *choice) hold(options []string, initial string) {
	if index := ch.in(options, initial); index >= 0 {
		ch.seen = bookmarkText(options, index)
	}
}

// cursor returns the index of the chosen option, or of its neighbour if that has gone, or else 0.
func (ch choice) cursor(options []string, initial string) int {
	if index := ch.in(options, initial); index >= 0 {
		return index
	}
	return ch.seen.findText(options)
}

// value returns the text of the chosen option, or "".
func (ch choice) value(options []string, initial string) string {
	if index := ch.in(options, initial); index >= 0 {
		return options[index]
	}
	return ""
}

// pick is the user's choice of an option. It returns the message to send if that is a change.
func (ch *choice) pick(id string, options []string, initial string, index int) tui.Cmd {
	if index < 0 || index >= len(options) || index == ch.in(options, initial) {
		return nil
	}
	*ch = choiceOf(options, index)
	return tui.Send(Changed{id})
}

// A typeAhead finds an option from its first letters, typed in quick succession.
type typeAhead struct {
	typed string
	at    time.Time
}

const typeAheadPause = time.Second

// typing reports whether a word is under way, so that a space is part of it.
func (t typeAhead) typing(now time.Time) bool { return t.typed != "" && now.Sub(t.at) < typeAheadPause }

// find adds a character and returns the option to go to from current. Repeating a letter steps
// through the options that start with it.
func (t *typeAhead) find(options []string, current int, char string, now time.Time) int {
	search := func(prefix string, from int) int {
		for i := range options {
			if at := (from + i) % len(options); startsWith(options[at], prefix) {
				return at
			}
		}
		return current
	}
	fresh := !t.typing(now) || fold(t.typed) == fold(char)
	if t.at = now; fresh {
		t.typed = char
		return search(char, current+1)
	}
	t.typed += char
	return search(t.typed, max(current, 0))
}
