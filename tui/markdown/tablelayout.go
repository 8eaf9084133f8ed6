package markdown

import (
	"encoding/binary"
	"slices"
	"sort"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A shape is how all the rows of a table share some room.
type shape struct {
	shapeKey
	widths []int // nil for records
	bars   []int // the columns that are lines
}

type shapeKey struct {
	width   int
	columns string // their widths
	wraps   bool   // then lines tell the rows apart
}

func (t *table) shape(room int) *shape {
	s := &shape{widths: t.widths(room)}
	if s.widths == nil {
		s.width = room
	}
	var key []byte
	for i, width := range s.widths {
		if i > 0 {
			s.bars = append(s.bars, s.width+columnGap/2)
			s.width += columnGap
		}
		s.width, s.wraps = s.width+width, s.wraps || width < t.columns[i].most
		key = binary.AppendUvarint(key, uint64(width))
	}
	s.columns = string(key)
	return s
}

// A tableLayout is where some rows of a table go.
type tableLayout struct {
	before *tableLayout
	rows   []placedRow
	count  int // of the rows, with those before
	height int // likewise
}

type placedRow struct {
	top   int
	ruled bool // it starts with a line
	cells []placed
}

type placed struct {
	area tui.Rect
	node tui.Node
}

func (t *table) layOut(s *shape, space tui.Space, images imageFinder) *tableLayout {
	space.Height = tui.Unbounded
	layOut := func() *tableLayout {
		l := new(tableLayout)
		if t.before != nil {
			l.before = t.before.layOut(s, space, images)
			l.count, l.height = l.before.count, l.before.height
		}
		for _, cells := range t.rows {
			row := placedRow{top: l.height, ruled: l.count == 1 || l.count > 1 && (s.wraps || s.widths == nil)}
			if row.ruled {
				l.height++
			}
			if s.widths != nil {
				row.cells = l.placeInGrid(t, cells, s.widths, space, images)
			} else {
				row.cells = l.placeAsRecord(t, cells, space, images)
			}
			l.rows, l.count = append(l.rows, row), l.count+1
		}
		return l
	}
	if t.hasImages && images != nil {
		return layOut()
	}
	return t.layouts.get(s.shapeKey, layOut)
}

func (l *tableLayout) placeInGrid(t *table, cells []*prose, widths []int, space tui.Space, images imageFinder) []placed {
	all, col, height := make([]placed, len(cells)), 0, 1
	for i, text := range cells {
		node := text.aligned(t.columns[i].align, images)
		space.Width = widths[i]
		area := tui.Rect{Col: col, Row: l.height, Width: widths[i], Height: space.Measure(node).Height}
		all[i], col, height = placed{area, node}, area.Right()+columnGap, max(height, area.Height)
	}
	l.height += height
	return all
}

// placeAsRecord puts each cell on lines of its own, after the name of its column. The cells that do not
// show are placed too, without room, so that a resize can match them with those of a grid.
func (l *tableLayout) placeAsRecord(t *table, cells []*prose, space tui.Space, images imageFinder) []placed {
	all, isHeader := make([]placed, len(cells)), l.count == 0
	for i, text := range cells {
		shows := text.text != "" && (!isHeader || len(t.rows) == 1)
		if name := t.header[i].text; shows && !isHeader && name != "" {
			label := span{text: cell.Truncate(name, longestName, "…") + ": ", marks: bold}
			text = newProse(append([]span{label}, text.spans...))
			text.hang = min(recordHang, space.Width/4)
		}
		p := placed{tui.Rect{Row: l.height, Width: space.Width}, text.node(images)}
		if shows {
			p.area.Height = space.Measure(p.node).Height
		}
		all[i], l.height = p, p.area.Bottom()
	}
	return all
}

// between returns the rows that reach into some of the table's, from the top.
func (l *tableLayout) between(top, bottom int) []placedRow {
	var pieces [][]placedRow
	for ; l != nil && l.height >= top; l = l.before {
		from := sort.Search(len(l.rows), func(i int) bool { return l.rows[i].top >= top })
		to := sort.Search(len(l.rows), func(i int) bool { return l.rows[i].top >= bottom })
		if to > 0 {
			pieces = append(pieces, l.rows[max(from-1, 0):to])
		}
	}
	slices.Reverse(pieces)
	return slices.Concat(pieces...)
}

func (t *table) node(images imageFinder) tui.Node { return tableNode{t, images} }

type tableNode struct {
	*table
	images imageFinder
}

// closed reports whether a line ends the table, as it does records and a header by itself.
func (l *tableLayout) closed(s *shape) bool { return s.widths == nil || l.count == 1 }

func (n tableNode) Measure(space tui.Space) tui.Size {
	s := n.shape(space.Width)
	l := n.layOut(s, space, n.images)
	if l.closed(s) {
		return tui.Size{Width: s.width, Height: l.height + 1}
	}
	return tui.Size{Width: s.width, Height: l.height}
}

func (n tableNode) Draw(c tui.Canvas) {
	s, theme := n.shape(c.Width()), c.Theme()
	l := n.layOut(s, c.Space(), n.images)
	crossing := '┼'
	if theme.Glyphs.Vertical != '│' || theme.Glyphs.Horizontal != '─' {
		crossing = rune(theme.Glyphs.Vertical)
	}
	rule := func(row int) {
		c.Fill(tui.Rect{Row: row, Width: s.width, Height: 1}, rune(theme.Glyphs.Horizontal), theme.Border)
		for _, col := range s.bars {
			c.Set(col, row, crossing, theme.Border)
		}
	}
	for _, col := range s.bars {
		c.Fill(tui.Rect{Col: col, Width: 1, Height: l.height}, rune(theme.Glyphs.Vertical), theme.Border)
	}
	area := c.Visible()
	if wantsAll(c) {
		area = tui.Rect{Height: l.height + 1}
	}
	for _, row := range l.between(area.Row, area.Bottom()) {
		if row.ruled {
			rule(row.top)
		}
		for _, p := range row.cells {
			if wanted(c, p.area) {
				c.Draw(p.area, p.node)
			}
		}
	}
	if l.closed(s) {
		rule(l.height)
	}
}
