package widget

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
)

// A Log shows lines, with their colours and links as tui.ANSI does. It follows the end until the
// user scrolls away, and again once they return. The "/" key searches in any letter case, and "n"
// and "N" go to the next and the previous line that matches.
type Log struct {
	ID    string
	Lines Source[string] // set it, or call Append
	Limit int            // the most lines that Append keeps; 0 for any number
	Wrap  bool           // otherwise Left and Right scroll long lines
	Empty string         // shown when there are no lines

	appended appendedLines
	top      logPos // the first row that shows, while paused
	paused   bool
	bar      scroller
	cols     scroller
	box      searchBox
	found    int // the line of the current match plus one, or 0
	focused  bool
}

// A logPos is a row of a wrapped line.
type logPos struct{ line, row int }

// appendedLines is the memory behind Lines after an Append. Copies of a log share it, and only the
// first to append after the copy may do so in place.
type appendedLines struct {
	source  Source[string]
	lines   []string
	appends int64
	latest  *atomic.Int64 // the appends of the log that holds the end of the array
}

// Append adds text, which may be several lines, and drops the oldest beyond Limit. A line break at
// its end adds no empty line, and styles end with each line.
func (l *Log) Append(text string) {
	a := &l.appended
	if a.latest == nil || a.source != l.Lines || !a.latest.CompareAndSwap(a.appends, a.appends+1) {
		*a = appendedLines{lines: make([]string, l.Lines.Len()), appends: -1, latest: new(atomic.Int64)}
		for i := range a.lines {
			a.lines[i] = l.Lines.At(i)
		}
	}
	a.appends++
	a.lines = slices.AppendSeq(a.lines, strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n"))
	if drop := len(a.lines) - l.Limit; l.Limit > 0 && drop > 0 {
		a.lines, l.found = a.lines[drop:], max(l.found-drop, 0)
		if l.top.line -= drop; l.top.line < 0 {
			l.top = logPos{}
		}
	}
	a.source = Items(a.lines...)
	l.Lines = a.source
}

// Following reports whether the log keeps its last line in view.
func (l Log) Following() bool { return !l.paused }

// Follow goes to the end and stays there.
func (l *Log) Follow() { l.paused = false }

// ScrollTo stops following, and puts a line as near to the top as it can go.
func (l *Log) ScrollTo(line int) { l.top, l.paused = logPos{line: max(line, 0)}, true }

// ZoneID implements tui.Widget.
func (l Log) ZoneID() string { return l.ID }

// Handle implements tui.Widget.
func (l *Log) Handle(ctx tui.Ctx, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	if l.top.line > l.Lines.Len() { // the lines that it was paused at have gone
		l.top, l.paused, l.found = logPos{}, false, 0
	}
	before := l.box.text()
	cmd, consumed = l.box.handle(ctx, l.ID, msg)
	switch msg := msg.(type) {
	case tui.Focus:
		l.focused = msg.ID == l.ID
	case tui.Key, tui.Paste, tui.Mouse:
		area := zoneRect(ctx, l.ID)
		area.Height -= l.box.rows(area.Height)
		page := l.page(area.Width, area.Height)
		if l.box.text() != before {
			l.search(page)
		}
		consumed = consumed || l.handleInput(msg, page, area)
	}
	return cmd, consumed
}

func (l *Log) handleInput(msg tui.Msg, page logPage, area tui.Rect) bool {
	switch msg := msg.(type) {
	case tui.Key:
		return l.handleKey(arrowFor(msg), page)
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

func (l *Log) handleKey(key tui.Key, page logPage) bool {
	switch by := (scroller{view: page.height}).travel(key); {
	case key == tui.KeyHome:
		l.moveTo(page, logPos{})
	case key == tui.KeyEnd:
		l.Follow()
	case by != 0:
		l.moveTo(page, page.step(page.top, by))
	case key == 'n' && l.box.text() != "":
		l.findNext(page, 1)
	case key == 'N' && l.box.text() != "":
		l.findNext(page, -1)
	case l.Wrap:
		return false
	default:
		l.fitColumns(page)
		return l.cols.handleSideways(key)
	}
	return true
}

// moveTo puts a row at the top, or follows if that shows the end. It reports whether it scrolled.
func (l *Log) moveTo(page logPage, top logPos) bool {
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
	if !l.find(page, page.top.line, 1, l.Lines.Len()-page.top.line) {
		l.find(page, page.top.line-1, -1, page.top.line)
	}
}

func (l *Log) findNext(page logPage, step int) {
	from := page.top.line
	if l.found > 0 {
		from = l.found - 1 + step
	}
	l.find(page, from, step, l.Lines.Len())
}

// find looks through count lines, going round the ends, and shows the first that matches.
func (l *Log) find(page logPage, from, step, count int) bool {
	l.found = 0
	search, total := newMatcher(l.box.text()), l.Lines.Len()
	for i := 0; i < count && search.folded != ""; i++ {
		line := (from + i*step + total) % total
		text := tui.StripANSI(page.line(line))
		if start, end := search.find(text); start >= 0 {
			l.found = line + 1
			l.show(page, line, text, start, end)
			return true
		}
	}
	return false
}
