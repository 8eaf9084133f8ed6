package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/lazy"
	"github.com/flipbook/flipbook/tui/cell"
)

// A printed address or line of code is of little use in pieces. This file joins the rows that a layout
// has broken one into, for the terminal to wrap. Those of a box or a column cannot be joined, so each piece
// of a web address also links to the whole.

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
		from, to := wordAround(text, first.end)
		word := text[from:to]
		if dropped != "" || !strings.Contains(word, "://") && (len(word) <= c.rect.Width || !grid.IsASCII(word)) {
			return
		}
	}
	c.surface.breaks[c.rect.Row+y] = rowBreak{c.rect.Col + end, c.rect.Col + hang, len(dropped)}
}

// wordAround returns the ends of the word around a place in text. One that is too long for a link is cut short.
func wordAround(text string, at int) (from, to int) {
	const most = grid.MaxLinkBytes + 1
	from, to = max(at-most, 0), min(at+most, len(text))
	if length := strings.IndexAny(text[at:to], " \t\n"); length >= 0 {
		to = at + length
	}
	return from + strings.LastIndexAny(text[from:at], " \t\n") + 1, to
}

// webAddress matches a word that ends in an address, which is its first group, and any punctuation. Where
// more follows, or other characters, nothing tells where the address ends, and a wrong link is worse than none.
var webAddress = lazy.Regexp(`(https?://(?:[\w~:/?#@!$&*+,;=%.-]|\([\w.,%-]*\))*(?:[\w~/#&+=%-]|\([\w.,%-]*\)))[\pP\pS]*$`)

// linkPieces links what a row of text, which is row y of c, has of an address that is broken at either of its ends.
func linkPieces(c *Canvas, text string, row textRow, y int) {
	for _, cut := range [...]int{row.start, row.end} {
		from, to := wordAround(text, cut)
		if !strings.Contains(text[from:to], "://") {
			continue
		}
		found := webAddress().FindStringSubmatchIndex(text[from:to])
		if found == nil || cut <= from+found[2] || cut >= from+found[3] {
			continue
		}
		from, to = from+found[2], from+found[3]
		link := c.surface.table.Link(text[from:to])
		left, right := cell.Width(text[row.start:max(from, row.start)]), cell.Width(text[row.start:min(to, row.end)])
		area := c.onScreen(Rect{Col: left, Row: y, Width: right - left, Height: 1})
		for _, cells := range c.surface.Rows(area) {
			for x, old := range cells[area.Col:area.Right()] {
				cells[area.Col+x] = old.WithPen(old.Pen().WithLink(cmp.Or(old.Pen().Link(), link)))
			}
		}
	}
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
