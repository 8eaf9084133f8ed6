package widget

import (
	"fmt"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A List shows items with a cursor on one. It sends [Selected] and [Activated].
type List[T any] struct {
	ID    string
	Items Source[T]
	// Label gives the text that is shown and filtered. The default is fmt.Sprint.
	Label func(item T) string
	// Row, if set, draws an item in place of its label, in RowHeight rows (by default one).
	Row       func(item T) tui.Node
	RowHeight int
	Empty     string // shown when there are no items

	rows    rowSet[T]
	filter  string
	focused bool
}

// Index returns where in Items the cursor is, or -1 if no item shows.
func (l List[T]) Index() int { return l.arranged().index() }

// Item returns the item under the cursor, if there is one.
func (l List[T]) Item() (T, bool) { return l.arranged().item() }

// Select moves the cursor to an index of Items, unless the filter hides that.
func (l *List[T]) Select(index int) { l.arranged().selectIndex(index) }

// Count returns the number of items that pass the filter.
func (l List[T]) Count() int { return l.arranged().order.count() }

// Filter returns the text of the filter.
func (l List[T]) Filter() string { return l.filter }

// SetFilter shows only the items whose label contains text, in any letter case.
func (l *List[T]) SetFilter(text string) { l.filter = text }

func (l *List[T]) arranged() *rowSet[T] {
	if q := (rowQuery[T]{source: l.Items, filter: l.Filter()}); l.rows.stale(q) {
		l.rows.arrange(q, labeler[T](l.Label))
	}
	return &l.rows
}

func (l *List[T]) resize(height int) {
	l.rows.rowHeight = l.RowHeight
	l.rows.resize(l.arranged().order.count(), height)
}

// ZoneID implements tui.Widget.
func (l List[T]) ZoneID() string { return l.ID }

// Handle implements tui.Widget.
func (l *List[T]) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	if focus, ok := msg.(tui.Focus); ok {
		l.focused = focus.ID == l.ID
	}
	area := zoneRect(ctx, l.ID)
	l.resize(area.Height)
	before := l.rows.index()
	g := l.rows.handle(ctx, msg, area)
	return l.rows.events(l.ID, before, g), g != gestureNone
}

// Measure implements tui.Node.
func (l List[T]) Measure(tui.Space) tui.Size { return measureRows(l.Items.Len() * max(l.RowHeight, 1)) }

// Draw implements tui.Node.
func (l List[T]) Draw(c tui.Canvas) {
	c = c.Bind(moveKeys, pageKeys, letterKeys, activateKeys).FocusZone(l.ID, l.focused)
	l.resize(c.Height())
	if l.rows.order.count() == 0 {
		drawEmpty(c, l.Empty, l.Items.Len() > 0)
	}
	filter := newMatcher(l.Filter())
	l.rows.draw(c, l.focused, func(c tui.Canvas, row int) {
		item := l.Items.At(l.rows.order.index(row))
		c = c.Sub(tui.Rect{Col: 1, Width: c.Width() - 2, Height: c.Height()})
		if l.Row != nil {
			c.Draw(c.Bounds(), l.Row(item))
			return
		}
		label := labeler[T](l.Label).text(item)
		c.Text(0, 0, cell.Truncate(label, c.Width(), "…"), tui.Style{})
		filter.highlight(c, label, matchStyle)
	})
}

// A labeler gives the text of an item. A nil one prints it.
type labeler[T any] func(T) string

func (label labeler[T]) text(item T) string {
	if label != nil {
		return label(item)
	}
	if text, ok := any(item).(string); ok {
		return text
	}
	return fmt.Sprint(item)
}

func (label labeler[T]) matches(item T, filter matcher) bool { return filter.in(label.text(item)) }
func (labeler[T]) compareBy(int) func(a, b T) int            { return nil }
