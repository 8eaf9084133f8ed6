package widget

import (
	"iter"
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A logPage is a log's window at some size. Working it out reads only the lines at the window and
// at the end.
type logPage struct {
	lines         Source[string]
	wrap          bool
	gutter        int
	width, height int // for text
	top, last     textRow
}

// pageIn also brings the scroll bar up to date.
func (l *Log) pageIn(area tui.Rect) logPage {
	width, height := area.Width, area.Height
	// The column of the scroll bar is always left free, so that lines wrap the same without it.
	gutter := clamp(l.Gutter, 0, width/2)
	p := logPage{lines: l.Lines, wrap: l.Wrap, gutter: gutter, width: max(width-gutter-2, 1), height: height}
	p.last = p.step(textRow{line: l.Lines.Len()}, -max(height, 1))
	if p.top = p.last; l.paused && l.top.before(p.last) {
		p.top = textRow{l.top.line, min(l.top.part, p.rowsOf(l.top.line)-1)}
	}
	l.bar.resize(p.barOffset(p.last)+height, height)
	l.bar.scrollTo(p.barOffset(p.top))
	return p
}

// barOffset places a position on the scroll bar, which counts each line above the last window as
// one row, since only reading them all would tell their height.
func (p logPage) barOffset(at textRow) int {
	if at.line < p.last.line {
		return at.line
	}
	return at.line + at.part
}

// atBar undoes barOffset.
func (p logPage) atBar(offset int) textRow {
	return textRow{min(offset, p.last.line), max(offset-p.last.line, 0)}
}

// rows yields the offsets at which each row of a line without escapes starts and ends.
func (p logPage) rows(text string) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for rest := text; ; {
			from, first := len(text)-len(rest), rest
			if rest = ""; p.wrap {
				first, rest = cell.BreakLine(first, p.width)
			}
			if !yield(from, from+len(first)) || rest == "" {
				return
			}
		}
	}
}

// line returns a line without a line ending, or any break inside it.
func (p logPage) line(index int) string {
	return overprint(oneLine(strings.TrimRight(p.lines.At(index), "\r\n")))
}

func (p logPage) rowsOf(line int) (count int) {
	if !p.wrap {
		return 1
	}
	for range p.rows(tui.StripANSI(p.line(line))) {
		count++
	}
	return count
}

// step returns the position that is some rows below another, stopping at the ends.
func (p logPage) step(at textRow, rows int) textRow {
	return at.moved(rows, p.lines.Len(), p.rowsOf)
}

// fitColumns lets the log scroll sideways as far as the lines that show go.
func (l *Log) fitColumns(p logPage) {
	widest := 0
	for line := p.top.line; line < min(p.top.line+p.height, p.lines.Len()); line++ {
		widest = max(widest, cell.Width(tui.StripANSI(p.line(line))))
	}
	l.cols.resize(widest, p.width)
}

// show stops following, and scrolls to the bytes from start to end of a line's text.
func (l *Log) show(p logPage, line int, text string, start, end int) {
	first, last := textRow{line, -1}, textRow{line, -1}
	for from := range p.rows(text) {
		if from <= start {
			first.part++
		}
		if from < end {
			last.part++
		}
	}
	l.top, l.paused = p.top, true
	if first.before(p.top) || !last.before(p.step(p.top, p.height)) {
		l.top = p.step(first, -(p.height-1)/2)
	}
	if !l.Wrap {
		col := cell.Width(text[:start])
		l.cols.resize(cell.Width(text), p.width)
		l.cols.reveal(col, cell.Width(text[:end])-col)
	}
}

var (
	logKeys       = []tui.Binding{scrollKeys, searchKey, tui.OnAction(nil, navLast).Help("follow"), pageKeys}
	nextMatchKeys = tui.OnAction(nil, logNext, logPrevious).Help("next, previous")
)

// Measure implements tui.Node.
func (l Log) Measure(space tui.Space) tui.Size { return measureRows(space, l.Lines.Len()) }

// Draw implements tui.Node.
func (l Log) Draw(c tui.Canvas) {
	keys := append(make([]tui.Binding, 0, len(logKeys)+2), logKeys...)
	if l.box.text() != "" {
		keys = append(keys, nextMatchKeys)
	}
	if !l.Wrap {
		keys = append(keys, sidewaysKeys.Detail("scroll sideways"))
	}
	c = c.Bind(l.box.keys(keys)...).FocusZone(l.ID, l.focused)
	c = l.box.draw(c, func() tui.TextNode {
		switch {
		case l.box.text() == "" || l.foundWent:
			return tui.Text("")
		case l.seek.busy():
			return tui.Text("searching…").Style(c.Theme().Muted)
		case l.found == 0:
			return tui.Text("no match").Style(c.Theme().Error)
		}
		return tui.Textf("line %d", l.found).Style(c.Theme().Muted)
	})
	if l.Lines.Len() == 0 {
		drawEmpty(c, l.Empty, l.lit)
		return
	}
	p := l.pageIn(c.Bounds())
	l.bar.drawBar(c, l.focused || l.box.open)
	if !l.bar.showsBar(c.Width()) {
		defer l.lit.draw(c)
	}
	area := tui.Rect{Col: min(c.Width()-1, 1), Width: p.gutter + p.width, Height: p.height}
	if !l.Selectable {
		l.drawLines(c.Sub(area), p)
		return
	}
	lines := tui.Draw(func(c tui.Canvas) { l.drawLines(c.Sub(area), p) })
	// The pane takes in the margin, where a drag often starts.
	c.Draw(tui.Rect{Width: area.Right(), Height: area.Height}, tui.Selectable(textZone(l.ID), lines).Parts(func(part int) tui.Node {
		if line := part - l.firstLine; line >= 0 && line < l.Lines.Len() {
			return tui.ANSI(p.line(line))
		}
		return nil
	}))
}

func (l Log) drawLines(c tui.Canvas, p logPage) {
	gutters := c.Sub(tui.Rect{Width: p.gutter, Height: c.Height()})
	c = c.Sub(tui.Rect{Col: p.gutter, Width: p.width, Height: c.Height()})
	search, visible, left := newMatcher(l.box.text()), c.Visible(), l.cols.offset
	if l.Wrap {
		left = 0
	}
	at := p.step(p.top, visible.Row)
	for line, row := at.line, visible.Row-at.part; row < visible.Bottom() && line < p.lines.Len(); line++ {
		styled := p.line(line)
		node := tui.ANSI(styled)
		if l.Row != nil {
			var gutter tui.Node
			gutter, node = l.Row(line)
			gutters.Draw(tui.Rect{Row: row, Width: p.gutter, Height: 1}, tui.Unselectable(gutter))
		}
		if l.Wrap {
			node = node.Wrap()
		} else if search.folded == "" {
			c.Draw(tui.Rect{Col: -left, Row: row, Width: left + p.width, Height: 1}, tui.SelectablePart(l.firstLine+line, node))
			row++
			continue
		}
		c.Draw(tui.Rect{Col: -left, Row: row, Width: left + p.width, Height: visible.Bottom() - row}, tui.SelectablePart(l.firstLine+line, node))
		if line == l.found-1 {
			c.MarkCurrent(max(row, visible.Row))
		}
		text, style := tui.StripANSI(styled), selectionStyle(c.Theme(), line == l.found-1)
		var shown []ByteRange
		for from, to := range p.rows(text) {
			shown = append(shown, ByteRange{from, to})
			if row+len(shown) == visible.Bottom() {
				break
			}
		}
		end := shown[len(shown)-1].End
		if !l.Wrap {
			end = len(cell.Truncate(text, left+p.width, ""))
		}
		matches := search.matchesIn(text, end)
		for _, part := range shown {
			if row >= visible.Row {
				highlight(c.Sub(tui.Rect{Col: -left, Row: row, Width: left + p.width, Height: 1}), matches, text, part.Start, part.End, style)
			}
			row++
		}
	}
}
