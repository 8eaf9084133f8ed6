package secret

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui"
)

// minScrubbed is the fewest characters that Scrub looks for. Fewer occur in any text, and the
// gaps would tell what they were.
const minScrubbed = 3

// Scrub replaces each secret in text with bullets, also where it is quoted. It is for text that
// cannot be withheld whole, such as that of a panic.
func Scrub(text string, secrets []string) string {
	var pairs []string
	for _, s := range slices.SortedFunc(slices.Values(secrets), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		s = strings.TrimSpace(s)
		if n := utf8.RuneCountInString(s); n >= minScrubbed {
			quoted, bullets := strconv.Quote(s), strings.Repeat("•", n)
			pairs = append(pairs, s, bullets, quoted[1:len(quoted)-1], bullets)
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// Typed is the text that a test has put into masked fields.
type Typed struct {
	earlier []string
	run     []rune // since the last input of another sort
}

// Note takes note of a message, which watch judges.
func (t *Typed) Note(watch Watch, msg tui.Msg) {
	switch msg.(type) {
	case tui.Key, tui.Paste, tui.Mouse:
	default:
		return
	}
	switch {
	case watch.Hides(msg):
		t.run = append(t.run, []rune(TextOf(msg))...)
		if paste, ok := msg.(tui.Paste); ok {
			t.earlier = append(t.earlier, paste.Text)
		}
	case len(t.run) == 0:
	case msg == tui.KeyBackspace:
		t.run = t.run[:len(t.run)-1]
	default:
		t.earlier, t.run = append(t.earlier, string(t.run)), nil
	}
}

// Scrub is the function [Scrub] for what was typed.
func (t *Typed) Scrub(text string) string {
	return Scrub(text, append(slices.Clip(t.earlier), string(t.run)))
}
