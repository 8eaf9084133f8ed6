package secret

import (
	"slices"
	"strings"
	"unicode"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// Another framework's app has no layout to tell of its masked fields. There is only what its screen
// does with the text that it is given.

// SeeEcho takes note of input with text, from the frames before and after it. Text counts as a secret
// unless it is all that the screen has gained. A sign may be a mask and a space shows nowhere, so those
// count as secrets too unless they follow text that was none.
func (w *Watch) SeeEcho(text string, before, after tui.Frame) {
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	more := gained(before, after)
	alone := !slices.ContainsFunc(more, func(r rune) bool { return !strings.ContainsRune(text, r) })
	w.echoes = alone && (slices.ContainsFunc(more, isWord) || w.echoes && !strings.ContainsFunc(text, isWord))
	w.guesses, w.typing, w.wary = true, !w.echoes, w.wary || !w.echoes
}

// Leave takes note of input with no text, which may lead to another field.
func (w *Watch) Leave() { w.echoes = false }

// Masked reports whether the screen has shown a usual mask in the place of a message's text.
func Masked(msg tui.Msg, before, after tui.Frame) bool {
	text := TextOf(msg)
	return text != "" && slices.ContainsFunc(gained(before, after), func(r rune) bool {
		return strings.ContainsRune("*•●", r) && !strings.ContainsRune(text, r)
	})
}

// gained returns the characters, other than spaces, that a frame has more of than an earlier one.
func gained(before, after tui.Frame) []rune {
	counts := map[rune]int{}
	add := func(frame, other tui.Frame, n int) {
		others := grid.Snapshot(other).Screen().Rows
		for row, cells := range grid.Snapshot(frame).Screen().Rows {
			if row < len(others) && grid.RowsEqual(cells, others[row]) {
				continue
			}
			for col, c := range cells {
				if !c.IsBlank() {
					for _, r := range frame.Cell(col, row).Text {
						counts[r] += n
					}
				}
			}
		}
	}
	add(after, before, 1)
	add(before, after, -1)
	var more []rune
	for r, n := range counts {
		if n > 0 {
			more = append(more, r)
		}
	}
	return more
}
