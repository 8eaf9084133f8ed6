package widget

import (
	"strconv"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// size fits the view to the editor's text and size. The last column is kept for the scroll bar, so
// that lines do not wrap afresh when it appears.
func (e *Editor) size(width, height int) {
	v := &e.view
	v.text, v.wrap, v.gutter, v.height = e.buf.text, !e.NoWrap, 0, height
	if e.LineNumbers {
		v.gutter = min(max(len(strconv.Itoa(v.text.lineCount())), 2)+2, width/2)
	}
	v.width = max(width-v.gutter-1, 1)
}

func (e *Editor) place(width, height int) {
	e.size(width, height)
	e.view.follow(e.buf.caret())
}

// Measure implements tui.Node.
func (e Editor) Measure(space tui.Space) tui.Size {
	const usualRows = 5 // where there is no end to fill to
	size := tui.Size{Width: fieldWidth, Height: max(e.Rows, 1), FillWidth: true}
	if e.MaxRows > e.Rows {
		e.start()
		e.size(space.Width, 0)
		rows := 0
		for line := 0; line < e.buf.text.lineCount() && rows < e.MaxRows; line++ {
			rows += len(e.view.starts(line))
		}
		size.Height = clamp(rows, size.Height, e.MaxRows)
	} else if e.Rows <= 0 {
		size.Height, size.FillHeight = usualRows, true
	}
	return size
}

var (
	rowKeys   = tui.OnAction(nil, editorMoves...)
	breakKeys = tui.OnAction(nil, editorNewLine)
	sendKey   = tui.OnAction(nil, editorSubmit).Help("send")
	indentKey = tui.OnAction(nil, editorIndent)
)

func (e *Editor) keys() []tui.Binding {
	keys := []tui.Binding{rowKeys}
	if e.SubmitOnEnter {
		keys = append(keys, sendKey, breakKeys.Help("new line"))
	} else if !e.ReadOnly {
		keys = append(keys, breakKeys)
	}
	if e.TypesTabs && !e.ReadOnly {
		keys = append(keys, indentKey)
	}
	return keys
}

// Draw implements tui.Node.
func (e Editor) Draw(c tui.Canvas) {
	e.start()
	c = e.buf.zone(c, e.ID, e.focused, e.Disabled, e.keys()...)
	e.place(c.Width(), c.Height())
	v, theme, active := &e.view, c.Theme(), e.focused && !e.Disabled
	style := theme.Field
	if e.Disabled {
		style = theme.Muted
	}
	// An underline is all that marks some themes' fields. The last row is enough.
	baseline := tui.Style{Underline: style.Underline}
	style.Underline = cell.NoUnderline
	defer c.Restyle(tui.Rect{Row: c.Height() - 1, Width: c.Width(), Height: 1}, baseline)
	c.Fill(c.Bounds(), ' ', style)
	c = c.WithStyle(style)
	v.measureBar()
	v.bar.drawBar(c, active)
	if v.text.empty() {
		c.Draw(tui.Rect{Col: v.gutter, Width: v.width, Height: c.Height()}, note{text: singleLine(e.Placeholder), style: theme.Muted})
	}

	caret := e.buf.caret()
	caretRow := v.rowOf(caret)
	for row, r := 0, v.top; row < c.Visible().Bottom(); row++ {
		if r.part == 0 && v.gutter > 0 {
			number, numberStyle := strconv.Itoa(r.line+1), theme.Muted
			if active && r.line == caret.line {
				numberStyle = theme.Accent
			}
			c.Text(v.gutter-1-len(number), row, number, numberStyle)
		}
		text := c.Sub(tui.Rect{Col: v.gutter, Row: row, Width: v.width, Height: 1})
		e.drawRow(text.Sub(tui.Rect{Col: -v.left, Width: v.left + v.width, Height: 1}), r, selectionStyle(theme, active))
		if active && r == caretRow {
			col := v.columnOf(r, caret.at) - v.left
			if v.wrap { // spaces may hang past the edge
				col = min(col, v.width-1)
			}
			if text.Bounds().Contains(col, 0) { // the user may have scrolled away from it
				text.SetCursor(col, 0, cell.CursorDefault)
			}
		}
		next := v.walk(r, 1)
		if next == r {
			break
		}
		r = next
	}
}

func (e *Editor) drawRow(c tui.Canvas, r textRow, selected tui.Style) {
	v := &e.view
	line := v.text.line(r.line)
	start, end := v.span(r)
	c.Text(0, 0, inert(line[start:end]), tui.Style{})

	from, to := e.buf.selection()
	if from == to || !(textPos{r.line, start}).before(to) || (textPos{r.line, end}).before(from) {
		return
	}
	left, right := 0, v.columnOf(r, end)
	if from.line == r.line {
		left = v.columnOf(r, max(from.at, start))
	}
	if to.line == r.line {
		right = v.columnOf(r, min(to.at, end))
	} else if end == len(line) {
		right++ // the line break
	}
	link.Highlight(c, tui.Rect{Col: left, Width: right - left, Height: 1}, selected)
}
