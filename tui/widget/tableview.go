package widget

import (
	"slices"
	"sort"
	"sync"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

const (
	columnGap      = 3 // with the mark for resizing in its middle
	minColumnWidth = 8 // below which a table scrolls sideways rather than squeezing a column
	sortMarkWidth  = 2
)

// columnWidths is what a table has learned of its columns. Copies of the table share it, so it
// is copied before each change.
type columnWidths []struct {
	seen   int // the widest text so far
	chosen int // by the user, or 0
}

func (w *columnWidths) choose(column, width int) {
	*w = slices.Clone(*w)
	(*w)[column].chosen = max(width, 1)
}

// measuredRows says which rows the widths were last taken from.
type measuredRows[T any] struct {
	order        *rowOrder[T]
	first, count int

	// These are set only if there are nodes, whose widths may depend on them.
	cursor  int
	marks   *rowMarks[T]
	focused bool
}

func (t *Table[T]) hasNodes() bool {
	return slices.ContainsFunc(t.Columns, func(c Column[T]) bool { return c.Node != nil })
}

func (t *Table[T]) rowsToMeasure(skip, count int) measuredRows[T] {
	m := measuredRows[T]{order: t.rows.order, first: t.rows.scroll.offset + skip, count: count}
	if t.hasNodes() {
		m.cursor, m.marks, m.focused = t.rows.cursor, t.rows.marks, t.focused
	}
	return m
}

// A tableCell is a text or a node.
type tableCell struct {
	text string
	node tui.Node
}

// cellRoom spares each frame the memory for a screen of cells.
var cellRoom = sync.Pool{New: func() any { return new([]tableCell) }}

// cellSpace is what a node is measured in. It is the same for Handle, which has no canvas.
var cellSpace = tui.Space{Width: 1000, Height: 1}

// keepWidths forgets the widths when the number of columns changes.
func (t *Table[T]) keepWidths() {
	if len(t.widths) != len(t.Columns) {
		t.widths, t.measured = make(columnWidths, len(t.Columns)), measuredRows[T]{}
	}
}

// read returns the items and cells of count rows from the skip-th of the window, and widens the
// columns to them.
func (t *Table[T]) read(skip, count int, room *[]tableCell) (items []T, cells []tableCell) {
	t.keepWidths()
	first := t.rows.scroll.offset + skip
	t.measured = t.rowsToMeasure(skip, count)
	count = clamp(t.rows.order.count()-first, 0, count)
	items, cells = make([]T, count), slices.Grow((*room)[:0], count*len(t.Columns))
	t.widths = slices.Clone(t.widths)
	var filter Pattern
	if t.hasNodes() {
		filter = t.Matcher.pattern(t.Filter())
	}
	for row := range items {
		items[row] = t.Items.At(t.rows.order.index(first + row))
		for i := range t.Columns {
			column, content := &t.Columns[i], tableCell{}
			if column.Node != nil {
				content.node = column.Node(items[row], t.rows.state(first+row, t.focused, filter))
			} else {
				content.text = plainLine(column.text(&items[row]))
			}
			cells = append(cells, content)
			if column.Width <= 0 {
				t.widths[i].seen = max(t.widths[i].seen, content.width())
			}
		}
	}
	*room = cells
	return items, cells
}

func (c tableCell) width() int {
	if c.node != nil {
		return cellSpace.Measure(c.node).Width
	}
	return cell.Width(c.text)
}

// measure remembers the widths of the rows that show, so that columns never narrow on scrolling.
func (t *Table[T]) measure(skip, count int) {
	t.keepWidths()
	stale := t.measured != t.rowsToMeasure(skip, count)
	for i := range t.Columns {
		stale = stale || t.Columns[i].Width <= 0 && t.widths[i].seen == 0 // its Width may have been fixed until now
	}
	if stale {
		t.read(skip, count, new([]tableCell))
	}
}

// columnStart returns where the text of a column begins.
func columnStart(widths []int, column int) int {
	start := 1 + column*columnGap
	for _, width := range widths[:column] {
		start += width
	}
	return start
}

// layout returns the width of each column in a table of the given width, and scrolls sideways to
// the current column.
func (t *Table[T]) layout(width int) []int {
	t.keepWidths()
	if t.rows.scroll.showsBar(width) {
		width--
	}
	width -= t.gutter()
	widths, weights := make([]int, len(t.Columns)), make([]int, len(t.Columns))
	var elastic []int
	for i, column := range t.Columns {
		switch {
		case t.widths[i].chosen > 0:
			widths[i] = t.widths[i].chosen
		case column.Width > 0:
			widths[i] = column.Width
		default:
			widths[i], weights[i] = max(t.widths[i].seen, cell.Width(column.Title)+sortMarkWidth), max(column.Weight, 0)
			elastic = append(elastic, i)
		}
	}
	total := func() int { return columnStart(widths, len(widths)) - columnGap + 1 }
	squeeze(widths, elastic, total()-width)
	shareOut(widths, weights, width-2-columnGap*(len(widths)-1))
	t.cols.resize(total(), width)
	if !t.colsFree && len(widths) > 0 {
		t.cols.reveal(columnStart(widths, t.column)-1, widths[t.column]+2)
	}
	return widths
}

// squeeze takes up to excess cells from the widest of the elastic columns.
func squeeze(widths, elastic []int, excess int) {
	if excess <= 0 || len(elastic) == 0 {
		return
	}
	// Find the lowest limit on their width that saves no more than is needed.
	limit := minColumnWidth + sort.Search(slices.Max(widths), func(above int) bool {
		saved := 0
		for _, i := range elastic {
			saved += max(widths[i]-minColumnWidth-above, 0)
		}
		return saved <= excess
	})
	for _, i := range elastic {
		excess -= max(widths[i]-limit, 0)
		widths[i] = min(widths[i], limit)
	}
	for _, i := range slices.Backward(elastic) {
		if excess > 0 && widths[i] == limit && limit > minColumnWidth {
			widths[i], excess = limit-1, excess-1
		}
	}
}

var tableKeys = append(slices.Clip(listKeys),
	tui.OnAction(nil, navLeft, navRight).Help("column"), tui.OnAction(nil, tableSort).Help("sort"),
	tui.OnAction(nil, tableNarrow, tableWiden).Detail("column width"))

// Measure implements tui.Node.
func (t Table[T]) Measure(space tui.Space) tui.Size {
	size := measureRows(space, 1+max(t.Items.Len(), 1))
	size.Width = max(size.Width, (minColumnWidth+columnGap)*len(t.Columns))
	return size
}

// Draw implements tui.Node.
func (t Table[T]) Draw(c tui.Canvas) {
	area := t.resize(c.Bounds())
	c = t.rows.enter(c, t.options(), tableKeys, area)
	body := c.Sub(area)
	room := cellRoom.Get().(*[]tableCell)
	defer func() {
		clear(*room)
		cellRoom.Put(room)
	}()
	items, cells := t.read(body.Visible().Row, body.Visible().Height, room)
	widths, filter := t.layout(area.Width), t.Matcher.pattern(t.Filter())
	if area.Row > 0 {
		t.drawHeader(c.Sub(tui.Rect{Width: c.Width(), Height: 1}), widths)
	}
	t.rows.drawRows(body, t.options(), t.Empty, func(c tui.Canvas, row int) {
		row -= t.measured.first
		col := 1 - t.cols.offset
		for i := range t.Columns {
			column, style := &t.Columns[i], tui.Style{}
			if column.Style != nil {
				style = column.Style(items[row])
			}
			text := cells[row*len(widths)+i].text
			filter.draw(&c, alignedIn(tui.Rect{Col: col, Width: widths[i], Height: 1}, text, column.Align), text, &style)
			col += widths[i] + columnGap
		}
	})
	if t.hasNodes() {
		t.rows.each(body, func(c tui.Canvas, row int) {
			at := row - t.measured.first
			t.drawNodes(afterTick(c, t.Markable), t.rows.state(row, t.focused, filter), items[at], cells[at*len(widths):], widths)
		})
	}
}

func (t *Table[T]) drawNodes(c tui.Canvas, row RowState, item T, cells []tableCell, widths []int) {
	col := 1 - t.cols.offset
	for i, width := range widths {
		if column, node := &t.Columns[i], cells[i].node; node != nil {
			if column.Align != tui.AlignStart {
				node = tui.Row(node).Justify(column.Align)
			}
			if column.Style != nil && !row.Cursor {
				node = tui.Styled(column.Style(item), node)
			}
			row.draw(c, tui.Rect{Col: col, Width: width, Height: 1}, node)
		}
		col += width + columnGap
	}
}

// alignedIn returns the part of area from where text starts.
func alignedIn(area tui.Rect, text string, align tui.Align) tui.Rect {
	spare := 0
	switch align {
	case tui.AlignEnd:
		spare = max(area.Width-cell.Width(text), 0)
	case tui.AlignCenter:
		spare = max(area.Width-cell.Width(text), 0) / 2
	}
	area.Col, area.Width = area.Col+spare, area.Width-spare
	return area
}

func (t Table[T]) drawHeader(c tui.Canvas, widths []int) {
	theme := c.Theme()
	c = c.WithStyle(theme.Surface)
	c.Fill(c.Bounds(), ' ', tui.Style{})
	c = afterTick(c, t.Markable)
	sorted, descending := t.Sort()
	col := columnStart(widths, 0) - t.cols.offset
	for i, column := range t.Columns {
		area := tui.Rect{Col: col, Width: widths[i], Height: 1}
		col += widths[i] + columnGap
		title, style := plainLine(column.Title), tui.Style{Bold: true}
		if i == sorted {
			mark := " " + theme.Glyphs.Ascending.String()
			if !t.rows.order.sortsAs(t.query()) {
				mark = " …"
			} else if descending {
				mark = " " + theme.Glyphs.Descending.String()
			}
			title = cell.Truncate(title, area.Width-sortMarkWidth, "…") + mark
		}
		if i == t.column && t.focused {
			style = matchStyle.Over(theme.Accent)
		}
		drawCut(&c, alignedIn(area, title, column.Align), title, &style)
		if i < len(widths)-1 {
			c.Set(area.Right()+1, 0, rune(theme.Glyphs.Vertical), theme.Border)
		}
	}
	if t.cols.offset > 0 {
		c.Set(0, 0, rune(theme.Glyphs.MoreLeft), theme.Muted)
	}
	if t.cols.offset < t.cols.maxOffset() {
		c.Set(c.Width()-1, 0, rune(theme.Glyphs.MoreRight), theme.Muted)
	}
}
