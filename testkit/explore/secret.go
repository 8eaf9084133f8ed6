package explore

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/internal/secret"
)

// A walk types any of the Words into any field, so once a masked field has been seen, all of them
// count as secrets. The text that a walk makes up is none, and a failure needs it to be repeated.

// secrets returns the text that a report must not hold.
func (e *explorer) secrets() []string {
	if !e.masked {
		return nil
	}
	return e.words
}

func (e *explorer) wordOf(step *Step) string {
	i := step.args[0]
	if i < 0 || i >= len(e.words) {
		violated("the step cannot be taken", "the option Words gives %d words", len(e.words))
	}
	return e.words[i]
}

// byNumber returns steps with the secret words as numbers, which shrinking cannot cut to pieces.
func (e *explorer) byNumber(steps []Step) []Step {
	steps = slices.Clone(steps)
	for i := range steps {
		step := &steps[i]
		for n, word := range e.secrets() {
			switch more, ok := strings.CutPrefix(step.text, word); {
			case step.kind == paste && step.text == word:
				step.kind, step.text, step.args[0] = pasteWord, "", n
			case step.kind == typeText && ok && strings.Trim(more, "\t\n") == "":
				step.kind, step.text, step.args[0] = typeWord, more, n
			}
		}
	}
	return steps
}

// shrinkAroundSecrets starts again if it is shrinking that first shows a masked field, as when it leaves
// out a resize that hid one. By then it may have cut a word to pieces.
func (e *explorer) shrinkAroundSecrets(found *failure) *failure {
	known := e.masked
	found.steps = e.byNumber(found.steps)
	shrunk := e.shrink(found)
	if e.masked != known && found.cause != endless { // whose text is never cut
		return e.shrinkAroundSecrets(found)
	}
	shrunk.steps = e.byNumber(shrunk.steps)
	return shrunk
}

func (e *explorer) scrub(text string) string { return secret.Scrub(text, e.secrets()) }

// quotesSecret reports whether Go source has a secret word as a literal.
func (e *explorer) quotesSecret(source string) bool {
	return slices.ContainsFunc(e.secrets(), func(word string) bool {
		return strings.Contains(source, strconv.Quote(word)) || strings.Contains(source, "`"+word+"`")
	})
}

// withheld returns a step that the test wrote, without text that may be a secret.
func (e *explorer) withheld(step Step) Step {
	if e.masked && (step.kind == typeText || step.kind == paste || step.kind == press && step.secret) {
		step.text = "•••"
	}
	return step
}
