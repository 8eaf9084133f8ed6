package markdown

import (
	"sort"
	"strings"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A table is a grid while its columns have room for their words, and otherwise a record for each row.
type table struct {
	columns   []column
	rows      [][]*prose // the first is the header
	hasImages bool
	latest    atomic.Pointer[tableLayout]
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
	longestWord = 24 // that is never broken to keep a grid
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

// A tableLayout is where the cells of a table go in some room.
type tableLayout struct {
	room          int
	width, height int
	cells         []placed
	rules         []int // the rows that are lines
	bars          []int // the columns that are lines
}

type placed struct {
	area tui.Rect
	node tui.Node
}

func (t *table) layOut(space tui.Space, images imageFinder) *tableLayout {
	keeps := images == nil || !t.hasImages
	if l := t.latest.Load(); keeps && l != nil && l.room == space.Width {
		return l
	}
	l := &tableLayout{room: space.Width}
	space.Height = tui.Unbounded
	if widths := t.widths(space.Width); widths != nil {
		l.grid(t, widths, space, images)
	} else {
		l.records(t, space, images)
	}
	if keeps {
		t.latest.Store(l)
	}
	return l
}

func (l *tableLayout) addRule() {
	l.rules = append(l.rules, l.height)
	l.height++
}

func (l *tableLayout) grid(t *table, widths []int, space tui.Space, images imageFinder) {
	wraps := false // then lines tell the rows apart
	for i, width := range widths {
		if i > 0 {
			l.bars = append(l.bars, l.width+columnGap/2)
			l.width += columnGap
		}
		l.width += width
		wraps = wraps || width < t.columns[i].most
	}
	for y, row := range t.rows {
		if y > 1 && wraps {
			l.addRule()
		}
		col, height := 0, 1
		for i, text := range row {
			node := text.aligned(t.columns[i].align, images)
			space.Width = widths[i]
			area := tui.Rect{Col: col, Row: l.height, Width: widths[i], Height: space.Measure(node).Height}
			l.cells = append(l.cells, placed{area, node})
			col, height = area.Right()+columnGap, max(height, area.Height)
		}
		if l.height += height; y == 0 {
			l.addRule()
		}
	}
}

// records puts each cell on lines of its own, after the name of its column. The cells that do not show
// are placed too, without room, so that a resize can match them with those of a grid.
func (l *tableLayout) records(t *table, space tui.Space, images imageFinder) {
	l.width = space.Width
	for y, row := range t.rows {
		if y > 0 {
			l.addRule()
		}
		for i, text := range row {
			shows := text.text != "" && (y > 0 || len(t.rows) == 1)
			if name := t.rows[0][i].text; shows && y > 0 && name != "" {
				label := span{text: cell.Truncate(name, longestName, "…") + ": ", marks: bold}
				text = newProse(append([]span{label}, text.spans...))
			}
			p := placed{tui.Rect{Row: l.height, Width: l.width}, text.node(images)}
			if shows {
				p.area.Height = space.Measure(p.node).Height
			}
			l.cells, l.height = append(l.cells, p), p.area.Bottom()
		}
	}
	l.addRule()
}

func (t *table) node(images imageFinder) tui.Node { return tableNode{t, images} }

type tableNode struct {
	*table
	images imageFinder
}

func (n tableNode) Measure(space tui.Space) tui.Size {
	l := n.layOut(space, n.images)
	return tui.Size{Width: l.width, Height: l.height}
}

func (n tableNode) Draw(c tui.Canvas) {
	l, theme := n.layOut(c.Space(), n.images), c.Theme()
	crossing := '┼'
	if theme.Glyphs.Vertical != '│' || theme.Glyphs.Horizontal != '─' {
		crossing = rune(theme.Glyphs.Vertical)
	}
	for _, col := range l.bars {
		c.Fill(tui.Rect{Col: col, Width: 1, Height: l.height}, rune(theme.Glyphs.Vertical), theme.Border)
	}
	for _, row := range l.rules {
		if line := (tui.Rect{Row: row, Width: l.width, Height: 1}); line.Overlaps(c.Visible()) {
			c.Fill(line, rune(theme.Glyphs.Horizontal), theme.Border)
			for _, col := range l.bars {
				c.Set(col, row, crossing, theme.Border)
			}
		}
	}
	for _, p := range l.cells {
		if wanted(c, p.area) {
			c.Draw(p.area, p.node)
		}
	}
}
