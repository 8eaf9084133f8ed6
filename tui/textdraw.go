package tui

import (
	"sort"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
)

// shortLine is the length in bytes up to which measuring a line costs no more than finding it in the cache.
const shortLine = 128

// Measure implements [Node].
func (t TextNode) Measure(space Space) Size {
	if space.Height <= 0 {
		return Size{}
	}
	if t.isLineIn(space.Width) {
		return Size{Width: len(t.text), Height: 1}
	}
	_, rows := space.env.layOut(&t, space.Width, space.Height)
	height := min(len(rows), space.Height)
	return Size{Width: rows[height-1].widest, Height: height}
}

// isLineIn reports whether the text is one row of a cell a byte, in a width that may cut it.
func (t TextNode) isLineIn(width int) bool {
	return t.is(simpleLine) && (len(t.text) <= width || !t.is(wraps))
}

// drawAsLine draws a text that needs no layout and no background in area, and reports whether it is one.
func (t TextNode) drawAsLine(c *Canvas, area Rect) bool {
	if !t.isLineIn(area.Width) || t.look.align > AlignStart || t.is(endsInEllipsis) && len(t.text) > area.Width {
		return false
	}
	pen := t.pen().Over(c.pen)
	if pen != c.pen && background(pen) != background(c.pen) {
		return false
	}
	left := c.rect.Col + area.Col
	area.Width, area.Height = min(area.Width, len(t.text)), min(area.Height, 1)
	if shown := c.onScreen(area); !shown.Empty() {
		grid.PrintASCII(c.surface.Row(shown.Row), shown.Col, t.text[shown.Col-left:][:shown.Width], pen)
	}
	return true
}

// Draw implements [Node].
func (t TextNode) Draw(c Canvas) {
	pen := t.pen().Over(c.pen)
	if c.selects(pen) {
		c.addText(t)
	}
	if c.clip.Empty() || t.drawAsLine(&c, c.Bounds()) {
		return
	}
	blank := background(pen)
	paints := blank != background(c.pen)
	visible := c.Visible()
	p, rows := c.env.layOut(&t, c.rect.Width, visible.Bottom()+1)
	printsAddress := c.surface.breaks != nil && strings.Contains(p.text, "://")
	for y := visible.Row; y < min(visible.Bottom(), len(rows)); y++ {
		if paints {
			c.fill(Rect{Row: y, Width: c.rect.Width, Height: 1}, blank)
		}
		row := rows[y]
		col, size, cut := t.placeRow(p.text, row, c.rect.Width, y == c.rect.Height-1 && y < len(rows)-1)
		line := c
		line.rect.Col += col // so that tab stops move with the line
		col, last := p.print(&line, y, row.start, row.start+size, pen)
		if printsAddress {
			linkPieces(&line, p.text, row, y)
		}
		if cut {
			line.print(col, y, "…", last)
		} else if c.surface.breaks != nil && y+1 < min(visible.Bottom(), len(rows)) {
			t.noteBreak(&c, p.text, row, rows[y+1], y, line.rect.Col-c.rect.Col+col)
		}
	}
}

// placeRow returns the column at which a row of the text starts, how many of its bytes to draw, and
// whether an ellipsis follows them.
func (t *TextNode) placeRow(text string, row textRow, room int, moreBelow bool) (col, size int, cut bool) {
	line, indent := text[row.start:row.end], indentAt(text, row.start, t.hang(room))
	room -= indent
	if !t.is(endsInEllipsis) && t.look.align <= AlignStart {
		return indent, len(line), false
	}
	size, width := grid.Fit(line, 0, room)
	if cut = t.is(endsInEllipsis) && (size < len(line) || moreBelow); cut {
		size, width = grid.Fit(line, 0, room-1)
		width++
	} else if size < len(line) {
		return indent, len(line), false
	}
	col, _ = t.look.align.place(width, room)
	return indent + col, size, cut
}

// print draws the bytes from start to end on a visible row, in their styles over base. It returns
// the column after them and their last style, or base if there are none.
func (p *paragraph) print(c *Canvas, row, start, end int, base grid.Pen) (col int, last grid.Pen) {
	s, left := c.surface, c.rect.Col
	cells := s.Row(c.rect.Row + row)
	at := sort.Search(len(p.runs), func(i int) bool { return p.runs[i].end > start })
	for col, last = left, base; start < end && col < c.clip.Right(); at++ {
		run := &p.runs[at]
		stop := min(run.end, end)
		last = s.linked(run.pen, run.link).Over(base)
		col, start = s.table.Print(cells, c.clip.Col, c.clip.Right(), left, col, p.text[start:stop], last), stop
	}
	return col - left, last
}
