package widget

import (
	"math"

	"github.com/flipbook/flipbook/tui"
)

// A Log shows lines, with their colours and links as tui.ANSI does. It follows the end until the
// user scrolls away, and again once they return. The "/" key searches in any letter case, and "n"
// and "N" go to the next and the previous line that matches. A line that writes over itself, as a
// progress report does, shows as it would in a terminal.
//
// Carriage returns, backspaces and the sequences that erase or move within a line all work. Every other
// escape sequence is dropped, including those that move to another line.
type Log struct {
	ID         string
	Lines      Source[string] // set it, or call Append
	Limit      int            // the most lines that Append keeps; 0 for any number
	Wrap       bool           // otherwise Left and Right scroll long lines
	Empty      string         // shown when there are no lines
	Selectable bool           // its text is, as in tui.Selectable

	// Row, if set, draws a line that shows: its text in styles of the app's own, and a node for the
	// Gutter columns before it, such as its number. The text must be that of Lines.
	Row    func(index int) (gutter tui.Node, text tui.TextNode)
	Gutter int

	firstLine int // how many lines have been dropped or replaced, so that a selection keeps to its own
	appended  appendedLines
	top       textRow // the first row that shows, while paused
	paused    bool
	bar       scroller
	cols      scroller
	box       searchBox
	found     int  // the line of the current match plus one, or 0
	foundWent bool // Limit has dropped that line
	seek      logSeek
	lit       focusMark
	focusState
}

// A logSeek is what is left of a search: some lines in one direction, going round the ends, and
// then those above where it began.
type logSeek struct{ line, step, left, above int }

func (s logSeek) busy() bool { return s.left > 0 || s.above > 0 }

// SetText makes the log a viewer of a new text: it shows the first line, with no search.
func (l *Log) SetText(text string) {
	l.firstLine += l.Lines.Len()
	l.Lines = splitLines(text)
	l.appended, l.cols, l.box, l.found, l.seek = appendedLines{}, scroller{}, searchBox{}, 0, logSeek{}
	l.foundWent = false
	l.ScrollTo(0)
}

// Following reports whether the log keeps its last line in view.
func (l Log) Following() bool { return !l.paused }

// Follow goes to the end and stays there.
func (l *Log) Follow() { l.paused = false }

// ScrollTo stops following, and puts a line as near to the top as it can go.
func (l *Log) ScrollTo(line int) { l.top, l.paused = textRow{line: max(line, 0)}, true }

// ZoneID implements tui.Widget.
func (l Log) ZoneID() string { return l.ID }

// Handle implements tui.Widget.
func (l *Log) Handle(ctx tui.Ctx, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	l.lit.follow(ctx, msg, l.ID)
	if l.top.line > l.Lines.Len() { // the lines that it was paused at have gone
		l.top, l.paused, l.found = textRow{}, false, 0
	}
	before := l.box.text()
	cmd, consumed = l.box.handle(ctx, l.ID, msg)
	switch msg := msg.(type) {
	case tui.Focus:
		l.focused = msg.ID == l.ID
	case sliceDue:
		if consumed = msg.id == l.ID; consumed {
			l.find(l.pageIn(l.area(ctx)), sliceRows)
		}
	case tui.Key, tui.Action, tui.Paste, tui.Mouse:
		area := l.area(ctx)
		if isPress(msg) && !consumed && l.seek.busy() {
			l.find(l.pageIn(area), math.MaxInt) // a key that was typed ahead starts from the match
		}
		page := l.pageIn(area)
		if l.box.text() != before {
			l.search(page)
		}
		consumed = consumed || l.handleInput(ctx, msg, page, area)
	}
	return tui.Batch(cmd, nextSlice(l.ID, msg, l.seek.busy())), consumed
}

// area returns the part of the screen that shows lines.
func (l *Log) area(ctx tui.Ctx) tui.Rect {
	area := zoneRect(ctx, l.ID)
	area.Height -= l.box.rows(area.Height)
	return area
}

func (l *Log) handleInput(ctx tui.Ctx, msg tui.Msg, page logPage, area tui.Rect) bool {
	switch msg := msg.(type) {
	case tui.Key, tui.Action:
		return l.handleKey(press{ctx, l.ID, msg}, page)
	case tui.Mouse:
		if by := wheelRows(msg); by != 0 {
			return l.moveTo(page, page.step(page.top, by))
		}
		if by := wheelCols(msg); by != 0 && !l.Wrap {
			l.fitColumns(page)
			return l.cols.scrollTo(l.cols.offset + by)
		}
		if offset := l.bar.offset; l.bar.handleMouse(msg, area) {
			if l.bar.offset != offset {
				l.moveTo(page, page.atBar(l.bar.offset))
			}
			return true
		}
	}
	return false
}

func (l *Log) handleKey(p press, page logPage) bool {
	move := p.among(rowMoves...)
	switch by := (scroller{view: page.height}).travel(move); {
	case move == navFirst:
		l.moveTo(page, textRow{})
	case move == navLast:
		l.Follow()
	case by != 0:
		l.moveTo(page, page.step(page.top, by))
	case p.is(logNext) && l.box.text() != "":
		l.findNext(page, 1)
	case p.is(logPrevious) && l.box.text() != "":
		l.findNext(page, -1)
	case l.Wrap:
		return false
	default:
		l.fitColumns(page)
		return l.cols.handleSideways(p)
	}
	return true
}

// moveTo puts a row at the top, or follows if that shows the end. It reports whether it scrolled.
func (l *Log) moveTo(page logPage, top textRow) bool {
	if l.top, l.paused = top, top.before(page.last); !l.paused {
		l.top = page.last
	}
	return l.top != page.top
}

// search goes to the first match from the top of the window, or else to the nearest above it.
func (l *Log) search(page logPage) {
	if l.box.text() == "" {
		l.moveTo(page, page.top) // follow again if the end shows
	}
	l.startSeek(page, logSeek{page.top.line, 1, l.Lines.Len() - page.top.line, page.top.line})
}

func (l *Log) findNext(page logPage, step int) {
	from := page.top.line
	if l.found > 0 {
		from = l.found - 1 + step
	} else if l.foundWent {
		from = min(step, 0) // the first line, or round to the last
	}
	l.startSeek(page, logSeek{from, step, l.Lines.Len(), 0})
}

// startSeek reads only a window's worth of a long log, and leaves the rest to the clock.
func (l *Log) startSeek(page logPage, seek logSeek) {
	limit := sliceRows
	if l.Lines.Len() > sliceRows {
		limit = page.height
	}
	l.found, l.foundWent, l.seek = 0, false, seek
	l.find(page, limit)
}

// find goes on with the search for up to limit lines, and shows the first that matches.
func (l *Log) find(page logPage, limit int) {
	search, total, s := newMatcher(l.box.text()), l.Lines.Len(), &l.seek
	if search.folded == "" || total == 0 {
		*s = logSeek{}
	}
	for ; limit > 0 && s.busy(); limit-- {
		if s.left <= 0 {
			*s = logSeek{s.above - 1, -1, s.above, 0}
		}
		line := (s.line + total) % total
		s.line, s.left = line+s.step, s.left-1
		text := tui.StripANSI(page.line(line))
		for start, end := range search.all(text) {
			l.found, *s = line+1, logSeek{}
			l.show(page, line, text, start, end)
			return
		}
	}
}
