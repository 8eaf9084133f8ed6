package explore

import (
	"slices"
	"strings"
	"unicode"

	"github.com/flipbook/flipbook/internal/secret"
)

// A textSort is a sort of text to type or paste.
type textSort struct {
	name   string
	weight float64
	draw   func(*walker) string
}

func anyOf(texts ...string) func(*walker) string {
	return func(w *walker) string { return oneOf(w.dice, texts) }
}

var typedTexts = []textSort{
	{"letter", 2, func(w *walker) string { return string('a' + w.Int32N(26)) }},
	{"shown", 3, (*walker).shownWord},
	{"unmatched", 1, anyOf("qzx")}, // by any filter
	{"words", 1, anyOf("a b", "ab cd ef", " a", "a  ", "A.b")},
	{"number", 1, anyOf("0", "-1", "42", "1.5", "99999999999999999999")},
	{"wide", 1.5, anyOf("界", "日本語", "a界")},
	{"cluster", 1, anyOf("e\u0301", "👩‍👩‍👧", "❤️", "🇳🇿")},
	{"mark", 1.5, anyOf("\u0301", "\u200d", "\ufe0f")},            // with nothing of its own to join
	{"unseen", 1.5, anyOf("\u200b", "a\u2060", " \u200b\u200b")},  // a character, or a whole word, that takes no cell
	{"foreign", 0.5, anyOf("é", "שלום", "İ", "ß", "\u212a", "Ⱥ")}, // some change their length with their case
	{"syntax", 0.5, anyOf("%s", "../", "[", "[a]", `\`, "(", "*", `"`)},
	{"any", 0.5, (*walker).anyText},
}

var pastedTexts = append([]textSort{
	{"lines", 4, anyOf("one\ntwo", "\n", "one\n\n two \n")},
	{"long", 4, anyOf(strings.Repeat("long ", 60), strings.Repeat("x", 200), strings.Repeat("界", 70))},
	{"tall", 2, anyOf(strings.Repeat("line\n", 40))},
	{"controls", 2, anyOf("a\tb", "", "\x1b[31mred")},
}, typedTexts...)

// drawText draws one of the sorts, or of the test's Words.
func (w *walker) drawText(k kind, sorts []textSort, optional bool) (string, bool) {
	if len(w.words) > 0 && w.oneIn(2) {
		return oneOf(w.dice, w.words), true
	}
	choices := make([]choice, len(sorts))
	for i, sort := range sorts {
		choices[i] = choice{action{kind: k, name: sort.name}, sort.weight}
	}
	i, ok := w.choose(choices, optional)
	if !ok {
		return "", false
	}
	w.entered = sorts[i].name
	return sorts[i].draw(w), true
}

func (w *walker) text() (Step, bool) {
	text, ok := w.drawText(typeText, typedTexts, true)
	return Type(text), ok
}

func (w *walker) paste() (Step, bool) {
	text, ok := w.drawText(paste, pastedTexts, true)
	return Paste(text), ok
}

// fill types into the field that has the focus and goes on, as a form needs several times in a row.
func (w *walker) fill() (Step, bool) {
	layout := w.layout()
	zone, _ := layout.Zone(layout.Focus())
	if _, known := w.target.(laidOut); known && !zone.TextInput || !known && !w.oneIn(3) {
		return Step{}, false
	}
	text, _ := w.drawText(typeText, typedTexts, false)
	w.chosen = nil // the effect may be that of the last key
	return Type(text + oneOf(w.dice, []string{"\t", "\n"})), true
}

// command submits a word of the screen by itself, since a prompt's commands are often listed beside it.
func (w *walker) command() (Step, bool) {
	const maxWords, maxTries = 40, 2 // twice, since a field that looks empty may not be
	if c := w.state.cursor; !c.shows || c.before || len(w.submitted) >= maxWords {
		return Step{}, false
	}
	words := slices.DeleteFunc(w.shownWords("/:."), func(word string) bool { return w.submitted[word] == maxTries || len(word) < 2 || len(word) > 16 })
	if len(words) == 0 {
		return Step{}, false
	}
	word := oneOf(w.dice, words)
	w.submitted[word]++
	return Type(word + "\n"), true
}

// shownWords returns the screen's words, which may have some signs in them. It passes over the test's
// Words, since a report could not hide a piece of one.
func (w *walker) shownWords(signs string) []string {
	return strings.FieldsFunc(secret.Scrub(w.state.frame.Text(), w.words), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(signs, r)
	})
}

// shownWord returns the start of a word on the screen, which is what a filter matches.
func (w *walker) shownWord() string {
	words := w.shownWords("")
	if len(words) == 0 {
		return "a"
	}
	word := []rune(oneOf(w.dice, words))
	return string(word[:w.between(1, min(len(word), 8))])
}

func (w *walker) anyText() string {
	var text []rune
	for range w.between(1, 6) {
		if r := rune(w.between(' ', 0x1faff)); unicode.IsGraphic(r) {
			text = append(text, r)
		}
	}
	return string(text)
}
