package widget

import (
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// fieldWidth is what an input that fills asks for, as in a dialog.
const fieldWidth = 30

// A fieldView is the part of a TextField's line that shows. Its cost depends on the width alone.
type fieldView struct {
	line        string
	masked      bool
	start, room int // the columns after the prompt
	left, right int // the bytes that show
}

// view scrolls as little as shows the cursor, and leaves no room unused.
func (f *TextField) view(width int) fieldView {
	v := fieldView{line: f.buf.text.line(0), masked: f.Masked}
	v.start = min(cell.Width(f.Prompt), width/2)
	v.room = width - v.start
	cursor := f.buf.caret().at
	under, _ := firstCluster(v.line[cursor:])
	v.left = min(clusterFloor(v.line, f.left), cursor, v.back(len(v.line), v.room-1))
	v.left = max(v.left, v.back(cursor, v.room-max(v.width(under), 1)))
	v.right = v.forward(v.left, v.room)
	return v
}

func (v *fieldView) width(text string) int {
	if v.masked {
		return countClusters(text)
	}
	return cell.Width(text)
}

// back returns the earliest offset that is at most cols before at.
func (v *fieldView) back(at, cols int) int {
	for at > 0 {
		start := clusterFloor(v.line, at-1)
		if cols -= v.width(v.line[start:at]); cols < 0 {
			break
		}
		at = start
	}
	return at
}

// forward returns the latest offset that is at most cols after at.
func (v *fieldView) forward(at, cols int) int {
	if v.masked {
		return at + skipClusters(v.line[at:], cols)
	}
	return at + offsetAtColumn(v.line[at:], cols)
}

// offsetAt returns the offset that is drawn at a column, which may be outside the field.
func (v *fieldView) offsetAt(col int) int {
	if col < v.start {
		return v.back(v.left, v.start-col)
	}
	return v.forward(v.left, col-v.start)
}

// column returns where an offset is drawn, or the nearest edge of the text.
func (v *fieldView) column(at int) int {
	return v.start + v.width(v.line[v.left:min(max(at, v.left), v.right)])
}

func (v *fieldView) text(mask tui.Glyph) string {
	if v.masked {
		return strings.Repeat(mask.String(), countClusters(v.line[v.left:v.right]))
	}
	return v.line[v.left:v.right]
}

// Measure implements tui.Node.
func (f TextField) Measure(space tui.Space) tui.Size {
	size := tui.Size{Width: f.Width, Height: 1}
	if f.Width <= 0 {
		size.Width, size.FillWidth = cell.Width(f.Prompt)+fieldWidth, true
	}
	if f.err != nil {
		note := errorNote(f.err, tui.Style{}).Measure(space)
		size.Width, size.Height = max(size.Width, note.Width), 1+note.Height
	}
	return size
}

var (
	submitKey  = tui.OnAction(nil, fieldSubmit).Detail("accept")
	historyKey = tui.OnAction(nil, fieldOlder, fieldNewer).Help("history")
)

func (f *TextField) keys() []tui.Binding {
	if f.suggestions.list.open {
		return completionKeys
	}
	if f.enterHelp != "" {
		return []tui.Binding{submitKey.Help(f.enterHelp)}
	}
	if f.hasHistory() {
		return []tui.Binding{submitKey, historyKey}
	}
	return []tui.Binding{submitKey}
}

// Draw implements tui.Node.
func (f TextField) Draw(c tui.Canvas) {
	f.start()
	theme := c.Theme()
	if f.err != nil {
		c.Draw(tui.Rect{Row: 1, Width: c.Width(), Height: c.Height() - 1}, errorNote(f.err, theme.Error))
	}
	area := tui.Rect{Width: c.Width(), Height: min(c.Height(), 1)}
	if f.Width > 0 {
		area.Width = min(area.Width, f.Width)
	}
	c = f.buf.zone(c.Sub(area), f.ID, f.focused, f.Disabled, f.keys()...)
	v, active := f.view(area.Width), f.focused && !f.Disabled

	prompt, style := theme.Muted, theme.Field
	if active {
		prompt = theme.Accent
	} else if f.Disabled {
		style = theme.Muted
	}
	c.Text(0, 0, cell.Truncate(f.Prompt, v.start, ""), prompt)
	fillField(c, tui.Rect{Col: v.start, Width: v.room, Height: 1}, style)
	if v.line == "" {
		c.Text(v.start, 0, cell.Truncate(f.Placeholder, v.room, "…"), theme.Muted.Over(style))
	}
	c.Text(v.start, 0, v.text(theme.Glyphs.Mask), style)
	if active {
		from, to := f.buf.selection()
		col := v.column(from.at)
		link.Highlight(c, tui.Rect{Col: col, Width: v.column(to.at) - col, Height: 1}, theme.Selection)
		c.SetCursor(v.column(f.buf.caret().at), 0, cell.CursorDefault)
		f.suggestions.draw(c, f.ID, tui.Rect{Col: v.start, Width: v.room, Height: 1})
	}
}

// fillField blanks area in a style, with the underline that marks a field where there is no colour.
func fillField(c tui.Canvas, area tui.Rect, style tui.Style) {
	c.Fill(area, ' ', style)
	c.Restyle(area, style)
}
