package tui

import (
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
)

// A printed address or line of code is of little use in pieces. This file joins the rows that a layout
// has broken one into, for the terminal to wrap.

// A rowBreak is where such a text goes on in the next row of the screen.
type rowBreak struct {
	end, next int // the columns after its text in this row, and at which it starts in the next
	spaces    int // that were dropped between them
}

// noteBreak takes note of the break between two rows of a text, if it would spoil a copy. The first is
// row y of c, and ends before a column.
func (t *TextNode) noteBreak(c *Canvas, text string, first, second textRow, y, end int) {
	dropped, hang := text[first.end:second.start], t.hang(c.rect.Width)
	if strings.Contains(dropped, "\n") || t.look.align > AlignStart {
		return
	}
	if !t.is(isCode) {
		const most = 4096 // bytes that are searched for the ends of a word
		before, after := text[max(first.end-most, 0):first.end], text[first.end:min(first.end+most, len(text))]
		after, _, _ = strings.Cut(after, " ")
		after, _, _ = strings.Cut(after, "\n")
		word := before[strings.LastIndexAny(before, " \n")+1:] + after
		if dropped != "" || !strings.Contains(word, "://") && (len(word) <= c.rect.Width || !grid.IsASCII(word)) {
			return
		}
	}
	c.surface.breaks[c.rect.Row+y] = rowBreak{c.rect.Col + end, c.rect.Col + hang, len(dropped)}
}

// rejoin joins rows at the breaks that have no border or other column after them. A bar before the second
// row, such as a quote's, is dropped.
func rejoin(screen *grid.Screen, breaks map[int]rowBreak) {
	shows := func(c grid.Cell) bool { return !c.IsBlank() || c.IsTail() }
	rows := make([][]grid.Cell, 0, screen.Height)
	for y, row := range screen.Rows {
		b, broken := breaks[y-1]
		onScreen := min(b.end, b.next) >= 0 && b.end <= screen.Width && b.next < screen.Width
		if !broken || !onScreen || slices.ContainsFunc(screen.Rows[y-1][b.end:], shows) || slices.ContainsFunc(row[:b.next], isText) {
			rows = append(rows, slices.Clone(row))
			continue
		}
		line := &rows[len(rows)-1]
		*line = (*line)[:len(*line)-screen.Width+b.end]
		*line = append(*line, slices.Repeat([]grid.Cell{background(row[b.next].Pen())}, b.spaces)...)
		*line = append(*line, row[b.next:]...)
	}
	for y, line := range rows {
		for len(line) > screen.Width && !shows(line[len(line)-1]) {
			line = line[:len(line)-1]
		}
		rows[y] = append(line, make([]grid.Cell, max(screen.Width-len(line), 0))...)
	}
	screen.Rows, screen.Height, screen.Untouched = rows, len(rows), make([]bool, len(rows))
}
