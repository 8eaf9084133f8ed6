package widget

import (
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// An Editor edits lines of text, with the keys of a [TextField]. It sends [Changed] for each
// edit. The cost of a key depends on the lines that show, and hardly on how many there are.
//
// A line of 32 KiB or more wraps at the edge, not between words. The scroll bar counts one row for each
// line out of sight. While the text fits, Page Up and Page Down are left to the app.
type Editor struct {
	ID          string
	Placeholder string // drawn while there is no text
	Initial     string // the text that it starts with, as for SetValue
	Rows        int    // its height; 0 to fill
	MaxRows     int    // if more than Rows, it grows with its text up to this height
	NoWrap      bool   // scroll long lines sideways
	LineNumbers bool
	ReadOnly    bool // the text can still be selected and copied
	Disabled    bool
	TypesTabs   bool // Tab types a tab rather than moving the focus, which Shift+Tab still does

	// SubmitOnEnter makes Enter send [Submitted], as in a chat. Alt+Enter, Shift+Enter and Ctrl+J
	// break the line either way.
	SubmitOnEnter bool

	buf       buffer
	started   bool
	crlf, bom bool // how the text was saved
	focusState
	view editorView
	goal int // the column that a run of Up and Down keeps to
}

// start loads the initial text, and keeps the buffer in step with the exported fields.
func (e *Editor) start() {
	if !e.started {
		e.SetValue(e.Initial)
	}
	e.buf.readOnly = e.ReadOnly
}

// SetValue replaces the text and puts the cursor at its start. It cannot be undone. A byte-order
// mark and CRLF line ends are hidden, and [Editor.Value] restores them; mixed line ends all
// become the commoner kind. Escape sequences and other controls are kept, but not shown.
func (e *Editor) SetValue(text string) {
	text, e.bom = strings.CutPrefix(text, byteOrderMark)
	e.crlf = 2*strings.Count(text, "\r\n") > strings.Count(text, "\n")
	e.buf.reset(strings.ReplaceAll(text, "\r\n", "\n"))
	e.buf.moveTo(textPos{}, false)
	e.started, e.view = true, editorView{}
}

// Value returns the text.
func (e Editor) Value() string {
	e.start()
	text := e.buf.value()
	if e.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if e.bom {
		text = byteOrderMark + text
	}
	return text
}

// Insert puts text in place of the selection, as a paste does.
func (e *Editor) Insert(text string) {
	e.start()
	e.buf.insert(plainText(text), otherEdit)
	e.view.detached = false
}

// Selection returns the selected text, with "\n" for line ends.
func (e Editor) Selection() string { return e.buf.selected() }

// Cursor returns where the cursor is in the text, counting characters and lines from 0.
func (e Editor) Cursor() (col, line int) {
	p := e.buf.caret()
	return countClusters(e.buf.text.line(p.line)[:p.at]), p.line
}

// SetCursor moves the cursor as near to a character of a line as the text allows.
func (e *Editor) SetCursor(col, line int) {
	e.start()
	line = clamp(line, 0, e.buf.text.lineCount()-1)
	e.buf.moveTo(textPos{line, skipClusters(e.buf.text.line(line), col)}, false)
	e.view.detached = false
}

// LineCount returns the number of lines, which is at least one.
func (e Editor) LineCount() int {
	e.start()
	return e.buf.text.lineCount()
}

// IsDisabled returns Disabled, for a [Form].
func (e Editor) IsDisabled() bool { return e.Disabled }

// Clone implements [Input].
func (e Editor) Clone() Input { return &e }

// ZoneID implements tui.Widget.
func (e Editor) ZoneID() string { return e.ID }

// Handle implements tui.Widget.
func (e *Editor) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	e.start()
	switch msg := msg.(type) {
	case tui.Focus:
		e.focused = msg.ID == e.ID
	case tui.Key, tui.Action, tui.Paste, tui.Mouse:
		if !e.Disabled {
			return e.handleInput(ctx, msg)
		}
	}
	return nil, false
}

func (e *Editor) handleInput(ctx tui.Ctx, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	area, revision := zoneRect(ctx, e.ID), e.buf.revision
	e.place(area.Width, area.Height)
	switch msg := msg.(type) {
	case tui.Key, tui.Action:
		cmd, consumed = e.handleKey(press{ctx, e.ID, msg})
	case tui.Paste:
		e.Insert(msg.Text)
		consumed = true
	case tui.Mouse:
		if e.view.handleScroll(msg, area) {
			return nil, true
		}
		if consumed = isPointing(msg); consumed {
			e.buf.point(msg, e.view.positionAt(msg.LocalCol, msg.LocalRow), ctx.Clock().Now())
		}
	}
	e.view.detached = e.view.detached && !consumed
	e.place(area.Width, area.Height)
	if e.buf.revision != revision {
		cmd = tui.Batch(cmd, tui.Send(Changed{e.ID}))
	}
	return cmd, consumed
}

var editorMoves = []tui.Action{
	editorUp, editorDown, editorPageUp, editorPageDown,
	editorSelectUp, editorSelectDown, editorSelectPageUp, editorSelectPageDown,
}

func (e *Editor) handleKey(p press) (tui.Cmd, bool) {
	switch {
	case e.SubmitOnEnter && p.is(editorSubmit):
		return tui.Send(Submitted{e.ID}), true
	case p.is(editorNewLine):
		e.buf.insert("\n", otherEdit)
		return nil, !e.ReadOnly
	case e.TypesTabs && p.is(editorIndent):
		e.buf.insert("\t", typing)
		return nil, !e.ReadOnly
	}
	page := max(e.view.height, 1)
	switch move := p.among(editorMoves...); move {
	case editorUp, editorSelectUp:
		e.climb(-1, false, move == editorSelectUp)
	case editorDown, editorSelectDown:
		e.climb(1, false, move == editorSelectDown)
	case editorSelectPageUp:
		e.climb(-page, true, true)
	case editorSelectPageDown:
		e.climb(page, true, true)
	case editorPageUp, editorPageDown:
		if e.view.showsAll() {
			return nil, false // for what is around the editor to scroll
		}
		if move == editorPageUp {
			page = -page
		}
		e.climb(page, true, false)
	default:
		return e.buf.handleKey(p)
	}
	return nil, true
}

// climb moves the cursor down by rows, and for a page the window too. From the first or last row
// it goes to that end of the text.
func (e *Editor) climb(rows int, page, extend bool) {
	b, v := &e.buf, &e.view
	b.settle()
	from := v.rowOf(b.cursor)
	if b.last != climbing {
		e.goal = v.columnOf(from, b.cursor.at)
	}
	switch to := v.walk(from, rows); {
	case to != from:
		b.moveTo(v.positionIn(to, e.goal), extend)
	case rows < 0:
		b.moveTo(textPos{}, extend)
	default:
		b.moveTo(b.text.end(), extend)
	}
	b.last = climbing
	if page {
		v.top = v.walk(v.top, rows)
	}
}
