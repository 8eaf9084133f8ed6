package widget

import (
	"sort"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// An editorView is an Editor's window on its text. It wraps only the lines that it passes over,
// so it knows where it is by line, and not by row.
type editorView struct {
	text                  rope
	gutter, width, height int // width is for the text, and the cursor after it
	wrap                  bool

	top      textRow
	left     int  // the first column that shows, if lines are not wrapped
	detached bool // the user has scrolled away from the cursor
	bar      scroller

	long wrappedLine // the last long line that was wrapped
}

type wrappedLine struct {
	line   string
	width  int
	starts []int
}

// The lengths in bytes from which a line's wrapping is worth keeping, and from which finding its
// word breaks would slow down typing.
const (
	longLine = 2 << 10
	hugeLine = 32 << 10
)

// breakAnywhere is cell.BreakLine without regard for words.
func breakAnywhere(line string, width int) (first, rest string) {
	if first = cell.Truncate(line, width, ""); first == "" {
		first, _ = firstCluster(line)
	}
	return first, line[len(first):]
}

var oneRow = []int{0}

// starts returns the offsets at which the rows of a line begin.
func (v *editorView) starts(n int) []int {
	if !v.wrap {
		return oneRow
	}
	line, width := v.text.line(n), max(v.width-1, 1)
	if width == v.long.width && line == v.long.line {
		return v.long.starts
	}
	starts, breakLine := oneRow[:1:1], cell.BreakLine
	if len(line) >= hugeLine {
		breakLine = breakAnywhere
	}
	for _, rest := breakLine(inert(line), width); rest != ""; _, rest = breakLine(rest, width) {
		starts = append(starts, len(line)-len(rest))
	}
	if len(line) >= longLine {
		v.long = wrappedLine{line, width, starts}
	}
	return starts
}

// span returns the bytes of its line that a row holds.
func (v *editorView) span(r textRow) (from, to int) {
	starts := v.starts(r.line)
	if r.part+1 < len(starts) {
		return starts[r.part], starts[r.part+1]
	}
	return starts[r.part], len(v.text.line(r.line))
}

func (v *editorView) rowOf(p textPos) textRow {
	return textRow{p.line, sort.SearchInts(v.starts(p.line), p.at+1) - 1}
}

func (v *editorView) columnOf(r textRow, at int) int {
	from, _ := v.span(r)
	return cell.Width(inert(v.text.line(r.line)[from:at]))
}

// positionIn returns the position in a row that is nearest to a column.
func (v *editorView) positionIn(r textRow, col int) textPos {
	line := v.text.line(r.line)
	from, to := v.span(r)
	at := from + offsetAtColumn(inert(line[from:to]), col)
	if at == to && to < len(line) { // that is the start of the next row
		at, _ = sequenceAround(line, clusterFloor(line, at-1))
	}
	return textPos{r.line, at}
}

// positionAt returns the position that is nearest to a cell, which may be outside the editor.
func (v *editorView) positionAt(col, row int) textPos {
	return v.positionIn(v.walk(v.top, row), col-v.gutter+v.left)
}

// walk returns the row that is some rows below r, or the first or last of the text.
func (v *editorView) walk(r textRow, rows int) textRow {
	lines, rowsOf := v.text.lineCount(), func(line int) int { return len(v.starts(line)) }
	if r = r.moved(rows, lines, rowsOf); r.line == lines {
		return textRow{lines - 1, rowsOf(lines-1) - 1}
	}
	return r
}

// follow keeps the window on the text, and unless it is detached on the cursor.
func (v *editorView) follow(cursor textPos) {
	rise := 1 - max(v.height, 1)
	v.top.line = min(v.top.line, v.text.lineCount()-1)
	v.top.part = min(v.top.part, len(v.starts(v.top.line))-1)
	if v.text.lineCount()-v.top.line < v.height { // the end may show, and must not leave rows unused
		v.top = v.walk(v.walk(v.top, -rise), rise)
	}
	if v.wrap {
		v.left = 0
	}
	if v.detached {
		return
	}
	row := v.rowOf(cursor)
	if row.compare(v.top) < 0 {
		v.top = row
	} else if highest := v.walk(row, rise); highest.compare(v.top) > 0 {
		v.top = highest
	}
	if !v.wrap {
		col := v.columnOf(row, cursor.at)
		_, under := firstCluster(v.text.line(cursor.line)[cursor.at:])
		v.left = min(max(v.left, col+max(under, 1)-v.width), col)
	}
}

// measureBar sets up the scroll bar. It counts one row for each line that does not show, so it is
// exact at both ends and an estimate between them.
func (v *editorView) measureBar() {
	total, line := v.top.line, v.top.line
	offset := v.top.line + v.top.part
	for ; line < v.text.lineCount() && total < offset+v.height; line++ {
		total += len(v.starts(line))
	}
	v.bar.offset = offset
	v.bar.resize(total+v.text.lineCount()-line, v.height)
}

func (v *editorView) showsAll() bool {
	v.measureBar()
	return !v.bar.overflows()
}

// handleScroll takes the wheel and the scroll bar.
func (v *editorView) handleScroll(m tui.Mouse, area tui.Rect) bool {
	const farLines = 1000 // further than this, jump by lines rather than wrap them all
	v.measureBar()
	before := v.bar.offset
	if !v.bar.handleMouse(m, area) {
		return false
	}
	switch by, lines := v.bar.offset-before, v.text.lineCount(); {
	case by == 0:
	case v.bar.offset == v.bar.maxOffset() && v.bar.dragging:
		v.top = v.rowOf(v.text.end())
	case v.bar.offset == 0 && v.bar.dragging:
		v.top = textRow{}
	case max(by, -by) > farLines && lines > farLines:
		v.top = textRow{line: min(v.bar.offset, lines-1)}
	default:
		v.top = v.walk(v.top, by)
	}
	v.detached = true
	return true
}
