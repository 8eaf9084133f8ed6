package markdown

import (
	"slices"
	"sort"
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A table is a grid while its columns have room for their words, and otherwise a record for each row.
type table struct {
	columns   []column
	header    []*prose
	before    *table     // the rows that have been drafted
	rows      [][]*prose // after those, or else from the header on
	hasImages bool
	layouts   recent[shapeKey, *tableLayout]
}

type column struct {
	align       tui.Align
	least, most int // the widths at which it is easy to read, and at which no cell wraps
}

const (
	columnGap   = 3
	narrowest   = 12 // that a column of sentences is made
	tallest     = 5  // rows of a cell, beyond which its column wants more width,
	widest      = 30 // up to this
	longestWord = 36 // that is never broken to keep a grid
	recordHang  = 2  // of the rows that continue a cell
	longestName = 80 // that a record repeats
)

func (t *table) addRow(cells []*prose) {
	for i, text := range cells {
		t.hasImages = t.hasImages || text.hasImages
		c, width := &t.columns[i], cell.Width(text.text)
		c.most = max(c.most, width, 1)
		c.least = max(c.least, min(width, narrowest), min(width/tallest, widest), 1)
		for word := range strings.FieldsSeq(text.text) {
			// Scripts without spaces break anywhere, so only what a line break would keep together counts.
			if len(word) > c.least && cell.Width(word) <= len([]rune(word)) {
				c.least = max(c.least, min(cell.Width(word), longestWord))
			}
		}
	}
	t.rows = append(t.rows, cells)
}

func (t *table) join(next content) content {
	sequel, ok := next.(*table)
	if !ok || len(sequel.columns) != len(t.columns) {
		return nil
	}
	joined := &table{columns: slices.Clone(t.columns), header: t.header, before: t, rows: sequel.rows[1:], hasImages: t.hasImages || sequel.hasImages}
	for i, c := range sequel.columns {
		own := &joined.columns[i]
		own.least, own.most = max(own.least, c.least), max(own.most, c.most)
	}
	return joined
}

// widths shares room among the columns, or returns nil if it is too little.
func (t *table) widths(room int) []int {
	widths := make([]int, len(t.columns))
	room -= columnGap * (len(t.columns) - 1)
	// upTo gives each column what it wants up to a limit, and returns the room that is left.
	upTo := func(limit int) int {
		left := room
		for i, c := range t.columns {
			widths[i] = max(min(c.most, limit), c.least)
			left -= widths[i]
		}
		return left
	}
	if len(widths) == 1 {
		return []int{min(t.columns[0].most, room)}
	}
	if upTo(0) < 0 {
		return nil
	}
	limit := sort.Search(room, func(limit int) bool { return upTo(limit+1) < 0 })
	upTo(limit)
	return widths
}
