package widget

import (
	"github.com/flipbook/flipbook/tui"
)

// A Table shows items in columns, with a cursor on one row. It sends [Selected], [Activated] and
// [Sorted]. The "/" key opens a filter on all columns.
//
// Left and Right pick a column, "s" sorts by it, and "<" and ">" change its width. With the mouse,
// click a title to sort and drag the mark after it to resize.
//
// Short of room, the widest columns shrink as far as eight cells, and then the table scrolls sideways.
// With a Matcher, a row scores as its best column.
type Table[T any] struct {
	ID       string
	Items    Source[T]
	Columns  []Column[T]
	Empty    string // shown when there are no items
	NoFilter bool   // leave "/" to the app, and never show the filter's row
	// Key, if set, identifies an item, as in a [List].
	Key func(item T) string
	// Matcher, if set, decides what the filter matches, and puts the best first unless a
	// column is sorted. See [Fuzzy].
	Matcher  Matcher
	Markable bool // the user can mark any number of items, and it sends [MarksChanged]
	Paged    bool // it sends [NearEnd]

	rows       rowSet[T]
	sortBy     int // the column plus one, or 0
	descending bool
	focusState

	widths   columnWidths
	measured measuredRows[T]
	column   int      // the one that keys act on
	cols     scroller // when the columns are too wide together
	colsFree bool     // the wheel has scrolled away from column
	resizing bool     // the edge of column is being dragged
}

// A Column is one column of a [Table].
type Column[T any] struct {
	Title string
	Text  func(item T) string    // by default fmt.Sprint
	Style func(item T) tui.Style // optional
	Align tui.Align
	// Node, if set, draws a cell in place of its Text, which is then only for filtering and sorting.
	Node func(item T, row RowState) tui.Node

	// Compare is the order for sorting. The default goes by Text: first by the number that it
	// starts with, such as -1.5 or $1,024, then by Unicode's collation in any letter case, with
	// "a9" before "a10". It knows nothing of units.
	Compare func(a, b T) int

	// Width is fixed if it is set. Otherwise the column is as wide as the widest cell that it has
	// shown, room allowing, and takes Weight shares of the room that is left.
	Width, Weight int
}

// text returns what a filter sees of an item, which is nothing if the column has only a Node.
func (c *Column[T]) text(item *T) string {
	switch {
	case c.Text != nil:
		return c.Text(*item)
	case c.Node != nil:
		return ""
	}
	return labeler[T](nil).text(*item)
}

// Sorted is the message for the user sorting a [Table].
type Sorted struct {
	ID         string
	Column     int
	Descending bool
}

// Index returns where in Items the cursor is, or -1 if no row shows.
func (t Table[T]) Index() int { return t.arranged().index() }

// Item returns the item under the cursor, if there is one.
func (t Table[T]) Item() (T, bool) { return t.arranged().item() }

// Select moves the cursor to an index of Items, unless the filter hides that.
func (t *Table[T]) Select(index int) { t.arranged().selectIndex(index) }

// Count returns the number of items that pass the filter.
func (t Table[T]) Count() int { return t.arranged().order.count() }

// Filter returns the text of the filter.
func (t Table[T]) Filter() string { return t.rows.box.text() }

// SetFilter shows only the items with a column that contains text, in any letter case.
func (t *Table[T]) SetFilter(text string) { t.rows.setFilter(text) }

// Sort returns the column that the rows are sorted by, or -1.
func (t Table[T]) Sort() (column int, descending bool) {
	if t.sortBy == 0 || t.sortBy > len(t.Columns) {
		return -1, false
	}
	return t.sortBy - 1, t.descending
}

// SetSort sorts the rows by a column, or for -1 leaves them in the order of Items. Equal rows keep
// that order, and Items itself is never changed.
func (t *Table[T]) SetSort(column int, descending bool) {
	t.sortBy, t.descending = max(column+1, 0), descending
	t.rows.keepLatest()
	if column >= 0 {
		t.column = column
	}
}

func (t *Table[T]) query() rowQuery[T] {
	column, descending := t.Sort()
	return rowQuery[T]{t.Items, t.rows.box.text(), t.Matcher, column + 1, descending, t.Columns}
}

func (t *Table[T]) options() rowOptions {
	return rowOptions{t.ID, t.focused, !t.NoFilter, t.Markable, t.Paged}
}

// gutter returns how much of each row comes before the columns.
func (t *Table[T]) gutter() int {
	if t.Markable {
		return tickWidth
	}
	return 0
}

func (t *Table[T]) arranged() *rowSet[T] {
	t.rows.arrange(t.query(), t.Key)
	return &t.rows
}

func (t *Table[T]) resize(area tui.Rect) tui.Rect {
	if !t.NoFilter {
		area.Height -= t.rows.box.rows(area.Height)
	}
	header := headerRows(area.Height)
	area.Row, area.Height = area.Row+header, area.Height-header
	t.rows.resize(t.arranged().order.count(), area.Height)
	t.column = clamp(t.column, 0, len(t.Columns)-1)
	return area
}

// headerRows leaves the titles out if there would be no room for a row below them.
func headerRows(height int) int { return clamp(height-1, 0, 1) }

// ZoneID implements tui.Widget.
func (t Table[T]) ZoneID() string { return t.ID }

// Handle implements tui.Widget.
func (t *Table[T]) Handle(ctx tui.Ctx, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	zone, drawn := ctx.Layout().Zone(t.ID)
	whole := zoneRect(ctx, t.ID)
	area := t.resize(whole)
	if drawn {
		shown := zone.Visible.Intersect(area)
		t.measure(shown.Row-area.Row, shown.Height)
	}
	switch msg := msg.(type) {
	case tui.Focus:
		t.focused = msg.ID == t.ID
	case tui.Key, tui.Action:
		if !t.rows.box.open && len(t.Columns) > 0 {
			cmd, consumed = t.handleKey(press{ctx, t.ID, msg}, t.layout(area.Width))
		}
	case tui.Mouse:
		cmd, consumed = t.handleMouse(msg, t.layout(area.Width), area, msg.Row == whole.Row && area.Row > whole.Row)
	}
	if consumed {
		t.rows.hold()
		return tui.Batch(cmd, nextSlice(t.ID, msg, t.rows.job != nil)), true
	}
	return t.rows.handle(ctx, msg, t)
}

func (t *Table[T]) handleKey(p press, widths []int) (cmd tui.Cmd, consumed bool) {
	switch p.among(navLeft, navRight, tableNarrow, tableWiden, tableSort) {
	case navLeft:
		t.column = max(t.column-1, 0)
	case navRight:
		t.column = min(t.column+1, len(t.Columns)-1)
	case tableNarrow:
		t.widths.choose(t.column, widths[t.column]-1)
	case tableWiden:
		t.widths.choose(t.column, widths[t.column]+1)
	case tableSort:
		cmd = t.toggleSort()
	default:
		return nil, false
	}
	t.colsFree = false
	return cmd, true
}

func (t *Table[T]) toggleSort() tui.Cmd {
	column, descending := t.Sort()
	t.SetSort(t.column, column == t.column && !descending)
	t.rows.request(t.query())
	return tui.Send(Sorted{t.ID, t.column, t.descending})
}

func (t *Table[T]) handleMouse(m tui.Mouse, widths []int, area tui.Rect, inHeader bool) (tui.Cmd, bool) {
	if t.cols.scrollTo(t.cols.offset + wheelCols(m)) {
		t.colsFree = true
		return nil, true
	}
	at := m.Col - area.Col - t.gutter() + t.cols.offset
	if t.resizing && m.Action == tui.MouseDrag && len(widths) > 0 {
		t.widths.choose(t.column, at-columnStart(widths, t.column)-1)
		return nil, true
	}
	t.resizing = false
	for i := 0; i < len(widths) && inHeader && isClick(m); i++ {
		if mark := columnStart(widths, i+1) - 2; at <= mark {
			if t.column, t.resizing, t.colsFree = i, at == mark, true; t.resizing {
				return nil, true
			}
			return t.toggleSort(), true
		}
	}
	return nil, false
}
