package widget

import (
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A List shows items with a cursor on one. It sends [Selected] and [Activated]. The "/" key
// opens a filter.
//
// If the cursor's item goes, the cursor moves to the next row that the user saw and is still there, or
// else to the nearest before it. Tabs, menus, selects, radio groups and the file picker do the same. A
// new filter that hides the item leads to the first match. Without a Key, a new source is compared with
// the old one by the text of the five rows on each side of the cursor, and an item that takes the very
// place of another counts as the same one, changed. So set Key if texts change as items come and go.
type List[T any] struct {
	ID    string
	Items Source[T]
	// Label gives the text that is shown and filtered. The default is fmt.Sprint.
	Label func(item T) string
	// Key, if set, identifies an item, so that the cursor and a mark stay on it in new Items.
	// Otherwise marks go by the label and the cursor keeps its index. Either way, it goes
	// to the neighbour of an item that is removed.
	Key func(item T) string
	// Node, if set, draws an item in place of its label, in RowHeight rows (by default one).
	Node func(item T, row RowState) tui.Node
	// Row is Node for an item that needs no state. The cursor's colours go over its own.
	Row       func(item T) tui.Node
	RowHeight int
	Empty     string // shown when there are no items
	NoFilter  bool   // leave "/" to the app, and never show the filter's row
	// Matcher, if set, decides what the filter matches, and puts the best first. See [Fuzzy].
	Matcher  Matcher
	Markable bool // the user can mark any number of items, and it sends [MarksChanged]
	Paged    bool // it sends [NearEnd]

	rows rowSet[T]
	focusState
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
func (l List[T]) Filter() string { return l.rows.box.text() }

// SetFilter shows only the items whose label contains text, in any letter case, or that Matcher matches.
func (l *List[T]) SetFilter(text string) { l.rows.setFilter(text) }

func (l *List[T]) query() rowQuery[T] {
	return rowQuery[T]{source: l.Items, filter: l.rows.box.text(), matcher: l.Matcher, columns: []Column[T]{{Text: l.Label}}}
}

func (l *List[T]) options() rowOptions {
	return rowOptions{l.ID, l.focused, !l.NoFilter, l.Markable, l.Paged}
}

func (l *List[T]) arranged() *rowSet[T] {
	l.rows.arrange(l.query(), l.Key)
	return &l.rows
}

func (l *List[T]) resize(area tui.Rect) tui.Rect {
	if !l.NoFilter {
		area.Height -= l.rows.box.rows(area.Height)
	}
	l.rows.rowHeight = l.RowHeight
	l.rows.resize(l.arranged().order.count(), area.Height)
	return area
}

// ZoneID implements tui.Widget.
func (l List[T]) ZoneID() string { return l.ID }

// Handle implements tui.Widget.
func (l *List[T]) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	if focus, ok := msg.(tui.Focus); ok {
		l.focused = focus.ID == l.ID
	}
	return l.rows.handle(ctx, msg, l)
}

var listKeys = []tui.Binding{moveKeys, pageKeys, activateKeys}

// Measure implements tui.Node.
func (l List[T]) Measure(space tui.Space) tui.Size {
	return measureRows(space, l.Items.Len()*max(l.RowHeight, 1))
}

// Draw implements tui.Node.
func (l List[T]) Draw(c tui.Canvas) {
	c = l.rows.enter(c, l.options(), listKeys, l.resize(c.Bounds()))
	filter := l.Matcher.pattern(l.Filter())
	inset := func(c tui.Canvas) tui.Rect { return tui.Rect{Col: 1, Width: c.Width() - 2, Height: c.Height()} }
	l.rows.drawRows(c, l.options(), l.Empty, func(c tui.Canvas, row int) {
		switch index := l.rows.order.index(row); {
		case l.Node != nil:
		case l.Row != nil:
			c.Draw(inset(c), l.Row(l.Items.At(index)))
		default:
			filter.draw(&c, inset(c), plainLine(labeler[T](l.Label).text(l.Items.At(index))), &tui.Style{})
		}
	})
	if l.Node != nil {
		l.rows.each(c, func(c tui.Canvas, row int) {
			c = afterTick(c, l.Markable)
			state := l.rows.state(row, l.focused, filter)
			state.draw(c, inset(c), l.Node(l.Items.At(state.Index), state))
		})
	}
}

// drawCut draws a plain line in the first row of area, with an ellipsis if it is too wide, and
// returns how many of its bytes show.
func drawCut(c *tui.Canvas, area tui.Rect, line string, style *tui.Style) int {
	if len(line) <= area.Width && strings.IndexByte(line, '\t') < 0 {
		c.Text(area.Col, area.Row, line, *style)
		return len(line)
	}
	shown := cell.Truncate(line, area.Width, "…")
	c.Sub(area).Text(0, 0, shown, *style) // so that tab stops count from the line's start
	if shown == line {
		return len(line)
	}
	return len(strings.TrimSuffix(shown, "…"))
}

// plainLine returns a label as it shows.
func plainLine(text string) string {
	if grid.IsASCII(text) {
		return text
	}
	return oneLine(tui.StripANSI(text))
}

// oneLine keeps the words of a text with line breaks apart.
func oneLine(text string) string {
	if strings.IndexByte(text, '\n') < 0 { // far quicker than the count that ReplaceAll starts with
		return text
	}
	return strings.ReplaceAll(text, "\n", " ")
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
