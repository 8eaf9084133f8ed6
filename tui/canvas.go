package tui

import (
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Canvas is the rectangle that a node draws into. Positions are relative to its top left
// corner, and whatever falls outside it is clipped. It carries the style and theme that the
// node inherits, and is valid until Draw returns.
type Canvas struct {
	surface *surface
	env     *env
	rect    Rect // on the screen
	clip    Rect // the visible part of rect
	pen     grid.Pen
	node    int // the enclosing node of the tree, or -1
}

// Width returns the number of columns.
func (c Canvas) Width() int { return c.rect.Width }

// Height returns the number of rows.
func (c Canvas) Height() int { return c.rect.Height }

// Bounds returns the whole canvas, at column 0, row 0.
func (c Canvas) Bounds() Rect { return Rect{Width: c.rect.Width, Height: c.rect.Height} }

// Visible returns the part of the canvas that is not clipped or scrolled off.
func (c Canvas) Visible() Rect {
	if c.clip.Empty() {
		return Rect{}
	}
	return Rect{Col: c.clip.Col - c.rect.Col, Row: c.clip.Row - c.rect.Row, Width: c.clip.Width, Height: c.clip.Height}
}

// Space returns the canvas's size, for measuring children.
func (c Canvas) Space() Space { return Space{Width: c.rect.Width, Height: c.rect.Height, env: c.env} }

// Theme returns the theme in force. The caller must not change it.
func (c Canvas) Theme() *Theme { return c.env.theme.resolved }

// Sub returns the canvas for a rectangle of c. The rectangle may reach outside c, which
// still clips it: that is how content is scrolled.
func (c Canvas) Sub(area Rect) Canvas {
	c.narrow(area)
	return c
}

func (c *Canvas) narrow(area Rect) {
	c.rect = Rect{Col: c.rect.Col + area.Col, Row: c.rect.Row + area.Row, Width: max(area.Width, 0), Height: max(area.Height, 0)}
	c.clip = c.clip.Intersect(c.rect)
}

// WithStyle returns a canvas on which everything inherits style. It draws nothing itself.
func (c Canvas) WithStyle(style Style) Canvas {
	c.pen = c.penFor(&style)
	return c
}

// Draw draws a child node into a rectangle of the canvas.
func (c Canvas) Draw(area Rect, node Node) { c.draw(area, node) }

func (c *Canvas) draw(area Rect, node Node) {
	if t, ok := node.(TextNode); ok && c.surface.pane == nil && c.surface.parts == nil && t.drawAsLine(c, area) {
		return // most nodes are such, and making them a canvas costs more than drawing them
	}
	if node != nil {
		c.drawNode(area, node)
	}
}

func (c Canvas) drawNode(area Rect, node Node) {
	c.narrow(area)
	s := c.surface
	if s.parts != nil {
		*s.parts = append(*s.parts, part{c, node})
		return
	}
	k := s.kinds.of(node)
	if !k.foreign && !k.widget {
		node.Draw(c)
		return
	}
	outer := s.widget
	if k.widget {
		s.widget = stage.Drawn{Scope: c.env.scope, Widget: node.(stage.Widget)}
		s.Widgets = append(s.Widgets, s.widget)
	}
	s.drawForeign(c, node, k)
	s.widget = outer
}

// Text draws one line and returns the column after it, or at least the right edge if it was
// cut there. Tabs go to a stop every eight columns of the canvas, and other control characters
// and escape sequences draw nothing. On a row that is not visible it returns col.
func (c Canvas) Text(col, row int, line string, style Style) int {
	pen := c.penFor(&style)
	if c.surface.pane != nil && c.selects(pen) {
		c.addLine(col, row, ansi.Strip(line))
	}
	return c.print(col, row, line, pen)
}

func (c *Canvas) print(col, row int, line string, pen grid.Pen) int {
	row += c.rect.Row
	if row < c.clip.Row || row >= c.clip.Bottom() {
		return col
	}
	s, left := c.surface, c.rect.Col
	if start := left + col; start >= c.clip.Col && start+len(line) <= c.clip.Right() && line != "" && grid.IsASCII(line) {
		grid.PrintASCII(s.Row(row), start, line, pen)
		return col + len(line)
	}
	return s.table.Print(s.Row(row), c.clip.Col, c.clip.Right(), left, left+col, ansi.Strip(line), pen) - left
}

// Set draws one character.
func (c Canvas) Set(col, row int, char rune, style Style) {
	x, y := c.rect.Col+col, c.rect.Row+row
	pen := c.penFor(&style)
	if !grid.IsLine(char) && !isNarrow(char) { // the first test spares a screen of blocks a call a cell
		c.print(col, row, string(char), pen)
	} else if c.clip.Contains(x, y) {
		cells := c.surface.Row(y)
		if cells[x].Width() != 1 {
			grid.Split(cells, x)
			grid.Split(cells, x+1)
		}
		cells[x] = pen.Narrow(char)
	}
}

func isNarrow(char rune) bool {
	return char >= ' ' && char <= '~' || char > '~' && utf8.ValidRune(char) && grid.PlainWidth(char) == 1
}

// Fill draws a character in every cell of area. One that is not a single column wide
// is drawn as a space.
func (c Canvas) Fill(area Rect, char rune, style Style) {
	if pen := c.penFor(&style); char != ' ' && isNarrow(char) {
		c.fill(area, pen.Narrow(char))
	} else {
		c.fill(area, background(pen))
	}
}

// background returns a blank with only what shows of pen behind nothing, so that padding is
// neither underlined nor a link.
func background(pen grid.Pen) grid.Cell {
	bare := grid.Pen{}.WithBg(pen.Bg())
	if pen.Attrs()&grid.Reverse != 0 {
		bare = bare.WithFg(pen.Fg()).WithAttrs(grid.Reverse)
	}
	return bare.Blank()
}

func (c *Canvas) fill(area Rect, with grid.Cell) {
	area = c.onScreen(area)
	for _, row := range c.surface.Rows(area) {
		if area.Width == 1 && row[area.Col].Width() == 1 { // as on the side of a box
			row[area.Col] = with
			continue
		}
		grid.Split(row, area.Col)
		grid.Split(row, area.Right())
		grid.Fill(row[area.Col:area.Right()], with)
	}
}

// onScreen returns the visible part of area in the screen's coordinates.
func (c *Canvas) onScreen(area Rect) Rect {
	area.Col += c.rect.Col
	area.Row += c.rect.Row
	return area.Intersect(c.clip)
}

// paint makes pen the inherited style, and fills area if that changes the background.
func (c *Canvas) paint(area Rect, pen grid.Pen) {
	if blank := background(pen); blank != background(c.pen) {
		c.fill(area, blank)
	}
	c.pen = pen
}

// Restyle lays style over what has been drawn in area, as for a selection or a match. A wide
// character goes by its first half.
func (c Canvas) Restyle(area Rect, style Style) {
	pen := c.surface.linked(grid.Pack(&style), style.Link)
	area = c.onScreen(area)
	for _, row := range c.surface.Rows(area) {
		for col := area.Col; col < area.Right(); col++ {
			stage.Restyle(row, col, pen)
		}
	}
}

// highlight is Restyle for a mark that must show. Where a cell already looks like style, as reversed
// text does under a reversed selection, it is turned the other way round, bold and underlined.
func (c Canvas) highlight(area Rect, style Style) {
	pen, v := c.surface.linked(grid.Pack(&style), style.Link), newViewer(c.surface.caps)
	usual := max(v.contrast(pen.Over(c.pen), c.pen), weightContrast)
	over := func(under grid.Pen) grid.Pen {
		marked := pen.Over(under)
		if pen.Bg() != 0 && !style.Reverse { // or its colours would be swapped
			marked = marked.WithAttrs(marked.Attrs() &^ grid.Reverse)
		}
		if v.contrast(marked, under) < usual {
			marked = marked.WithAttrs(marked.Attrs() ^ grid.Reverse | grid.Bold).WithUnderline(grid.Underline(cell.UnderlineSingle))
		}
		return marked
	}
	area = c.onScreen(area)
	under, marked := c.pen, over(c.pen)
	for _, row := range c.surface.Rows(area) {
		start := area.Col
		if !area.Empty() && start > c.clip.Col && row[start].IsTail() { // either half marks a wide character
			start--
		}
		for col := start; col < area.Right(); col++ {
			if row[col].Pen() != under {
				under, marked = row[col].Pen(), over(row[col].Pen())
			}
			for half := range row[col].Width() {
				row[col+half] = row[col+half].WithPen(marked)
			}
		}
	}
}

// SetCursor shows the text cursor, if its position is visible. The last call wins.
func (c Canvas) SetCursor(col, row int, shape cell.CursorShape) { c.setCursor(col, row, shape, false) }

func (c *Canvas) setCursor(col, row int, shape cell.CursorShape, needsFocus bool) {
	cursor := grid.Cursor{Col: c.rect.Col + col, Row: c.rect.Row + row, Visible: true, Shape: uint8(min(shape, cell.CursorBar))}
	if c.clip.Contains(cursor.Col, cursor.Row) {
		c.surface.Cursors = append(c.surface.Cursors, stage.Cursor{Cursor: cursor, Node: c.node, NeedsFocus: needsFocus})
	} else if !c.clip.Empty() && !c.Bounds().Contains(col, row) {
		c.surface.Stray = cursor
	}
}

// MarkCurrent says that a row holds the choice of a widget that shows no text cursor, as a list
// does. While the widget has the focus, an inline view that is too tall keeps the row in sight.
func (c Canvas) MarkCurrent(row int) {
	if row += c.rect.Row; c.clip.Contains(c.clip.Col, row) {
		c.surface.Cursors = append(c.surface.Cursors, stage.Cursor{Cursor: grid.Cursor{Col: c.clip.Col, Row: row}, Node: c.node})
	}
}

// penFor returns style on top of the inherited one.
func (c *Canvas) penFor(style *Style) grid.Pen {
	return c.surface.linked(grid.Pack(style), style.Link).Over(c.pen)
}

func (s *surface) linked(pen grid.Pen, url string) grid.Pen {
	if url == "" {
		return pen
	}
	return pen.WithLink(s.table.Link(url))
}
