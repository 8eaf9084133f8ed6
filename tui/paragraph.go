package tui

import (
	"strings"
	"sync"
	"unsafe"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// Measure implements [Node].
func (t TextNode) Measure(space Space) Size {
	if space.heightOnly && !t.wrap && t.more == nil && strings.IndexByte(t.text, '\n') < 0 {
		return Size{Height: 1}
	}
	lines := lineScanner{text: t.text, wrap: t.wrap, width: space.Width}
	if t.isRich() {
		rich := flatten(&t, nil, grid.Pen{}, space.Height)
		defer richPool.Put(rich)
		lines.text = rich.text()
	}
	var size Size
	for ; size.Height < space.Height && lines.scan(); size.Height++ {
		_, width := grid.Fit(lines.line(), 0, space.Width+1)
		size.Width = max(size.Width, width)
	}
	return size
}

// Draw implements [Node].
func (t TextNode) Draw(c Canvas) {
	if c.clip.Empty() {
		return
	}
	pen := t.pen.Over(c.pen)
	blank := background(pen)
	paints := blank != background(c.pen)
	if !paints && !t.isRich() && !t.wrap && !t.ellipsis && t.align <= AlignStart && strings.IndexByte(t.text, '\n') < 0 {
		c.print(0, 0, t.text, pen) // most text is one plain line
		return
	}
	lines := lineScanner{text: t.text, wrap: t.wrap, width: c.rect.Width}
	var rich *richText
	if t.isRich() {
		rich = flatten(&t, c.surface, c.pen, c.Visible().Bottom())
		defer richPool.Put(rich)
		lines.text = rich.text()
	}
	visible, left := c.Visible(), c.rect.Col
	for row := 0; row < visible.Bottom() && lines.scan(); row++ {
		if row < visible.Row {
			continue
		}
		if paints {
			c.fill(Rect{Row: row, Width: c.rect.Width, Height: 1}, blank)
		}
		col, size, cut := t.placeLine(lines.line(), c.rect.Width, row == c.rect.Height-1 && !lines.done)
		c.rect.Col = left + col // so that tab stops move with the line
		last := pen
		if rich != nil {
			col, last = rich.print(&c, row, lines.start, lines.start+size, pen)
		} else {
			col = c.print(0, row, lines.line()[:size], pen)
		}
		if cut {
			c.print(col, row, "…", last)
		}
		c.rect.Col = left
	}
}

// placeLine returns the column at which a line starts, how many of its bytes to draw, and
// whether an ellipsis follows them.
func (t *TextNode) placeLine(line string, room int, moreBelow bool) (col, size int, cut bool) {
	if !t.ellipsis && t.align <= AlignStart {
		return 0, len(line), false
	}
	size, width := grid.Fit(line, 0, room)
	if cut = t.ellipsis && (size < len(line) || moreBelow); cut {
		size, width = grid.Fit(line, 0, room-1)
		width++
	} else if size < len(line) {
		return 0, len(line), false
	}
	col, _ = t.align.place(width, room)
	return col, size, cut
}

// A lineScanner yields the rows of a text, without its escape sequences.
type lineScanner struct {
	text  string // the lines that are still to come
	wrap  bool
	width int

	row, rest  string // rest is what remains of the line that is being wrapped
	start      int    // of the row, in a text that has no sequences
	lineEnd    int    // the same for the line, with its "\n"
	last, done bool   // of the line, and of the row
}

func (s *lineScanner) line() string { return s.row }

func (s *lineScanner) scan() bool {
	if s.done {
		return false
	}
	if s.rest == "" {
		var more bool
		s.rest, s.text, more = ansi.CutLine(s.text)
		s.lineEnd, s.last = s.lineEnd+len(s.rest)+1, !more
	}
	s.start = s.lineEnd - 1 - len(s.rest)
	s.row, s.rest = s.rest, ""
	if s.wrap {
		s.row, s.rest = cell.BreakLine(s.row, s.width)
	}
	if s.rest == "\r" {
		s.rest = ""
	}
	s.done = s.last && s.rest == ""
	return true
}

func (t *TextNode) isRich() bool { return t.escapes || t.more != nil }

// A richText is spans and escapes flattened to plain text with runs of style.
type richText struct {
	bytes []byte
	runs  []run
	at    int // the first run that print still needs
	lines int // that are still wanted
}

type run struct {
	end int
	pen grid.Pen
}

// shortText is how many bytes are not worth counting the lines of.
const shortText = 4096

var richPool = sync.Pool{New: func() any { return new(richText) }}

// flatten takes a richText from the pool. Without a surface it leaves out links. It may
// stop reading escapes after the given number of lines.
func flatten(t *TextNode, s *surface, base grid.Pen, lines int) *richText {
	r := richPool.Get().(*richText)
	r.bytes, r.runs, r.at, r.lines = r.bytes[:0], r.runs[:0], 0, lines
	r.add(t, s, base)
	return r
}

// text is valid until r returns to the pool. A table copies the clusters that it keeps.
func (r *richText) text() string { return unsafe.String(unsafe.SliceData(r.bytes), len(r.bytes)) }

func (r *richText) add(t *TextNode, s *surface, base grid.Pen) {
	pen := t.pen.Over(base)
	if t.more != nil {
		if s != nil {
			pen = s.linked(pen, t.more.link)
		}
		for i := range t.more.spans {
			r.add(&t.more.spans[i], s, pen)
		}
	}
	if !t.escapes {
		r.append(ansi.Strip(t.text), pen)
		return
	}
	var link func(string) grid.LinkID
	if s != nil {
		link = s.table.Link
	}
	ansi.Runs(t.text, link, func(text string, own grid.Pen) bool {
		r.append(text, own.Over(pen))
		if len(r.bytes) < shortText {
			return true
		}
		r.lines -= strings.Count(text, "\n")
		return r.lines > 0
	})
}

func (r *richText) append(text string, pen grid.Pen) {
	r.bytes = append(r.bytes, text...)
	if n := len(r.runs); n > 0 && r.runs[n-1].pen == pen {
		r.runs[n-1].end = len(r.bytes)
	} else if text != "" {
		r.runs = append(r.runs, run{len(r.bytes), pen})
	}
}

// print draws the bytes from start to end, which must not lie before those of the last call, on a
// visible row. It returns the column after them and their last style, or pen if there are none.
func (r *richText) print(c *Canvas, row, start, end int, pen grid.Pen) (col int, last grid.Pen) {
	text, runs, at := r.text(), r.runs, r.at
	cells, left := c.surface.Row(c.rect.Row+row), c.rect.Col
	for col = left; start < end && col < c.clip.Right(); {
		for runs[at].end <= start {
			at++
		}
		stop := min(runs[at].end, end)
		pen = runs[at].pen
		col, start = c.surface.table.Print(cells, c.clip.Col, c.clip.Right(), left, col, text[start:stop], pen), stop
	}
	r.at = at
	return col - left, pen
}
