package tui

import (
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/selection"
	"github.com/flipbook/flipbook/internal/stage"
)

// A pane gathers the texts that are drawn in the Selectable which has the selection. No other
// drawing pays for that.
type pane struct {
	zone   int // of the tree
	leaves selection.Leaves
	part   int
	inPart bool // so a SelectablePart within is only its child
	off    bool // what is drawn now cannot be selected
}

// enterPart makes what follows belong to a part, until leave is called.
func (p *pane) enterPart(index int) (leave func()) {
	part, inPart, off := p.part, p.inPart, p.off
	p.part, p.inPart = index, true
	return func() { p.part, p.inPart, p.off = part, inPart, off }
}

// collect draws a node, and returns its texts.
func (c Canvas) collect(p pane, node Node) selection.Leaves {
	c.surface.pane = &p
	c.Draw(c.Bounds(), node)
	c.surface.pane = nil
	return p.leaves
}

// leavesOf returns the texts of a part of the pane c, without adding to the drawing.
func (c Canvas) leavesOf(index int, node Node) selection.Leaves {
	s := c.surface
	record, widgets := s.Record, len(s.Widgets)
	s.Record = stage.Record{}
	defer func() { s.Record, s.Widgets = record, s.Widgets[:widgets] }()
	c.rect.Height = Space{Width: c.rect.Width, Height: Unbounded, env: c.env}.Measure(node).Height
	c.clip, c.node = Rect{}, -1
	return c.collect(pane{zone: -1, part: index, inPart: true}, node)
}

// selects reports whether text that is drawn on c in a style belongs to the pane that has the selection.
func (c *Canvas) selects(pen grid.Pen) bool {
	s := c.surface
	if s.pane == nil || s.pane.off || s.parts != nil || pen.Attrs()&grid.Hidden != 0 {
		return false
	}
	for i := c.node; i > s.pane.zone; i = s.Tree[i].Parent {
		if s.Tree[i].TextInput || s.Tree[i].Secret {
			return false
		}
	}
	return true
}

func (c *Canvas) addLeaf(leaf selection.Leaf) {
	leaf.Part, leaf.Clip = c.surface.pane.part, c.clip
	c.surface.pane.leaves = append(c.surface.pane.leaves, leaf)
}

// addLine adds a line that is drawn at a place on the canvas.
func (c *Canvas) addLine(col, row int, line string) {
	line = strings.ReplaceAll(line, "\n", "")
	only := selection.Row{Span: selection.Span{End: len(line)}, Col: c.rect.Col + col}
	c.addLeaf(selection.Leaf{Text: line, Top: c.rect.Row + row, Height: 1, Row: func(int) selection.Row { return only }})
}

// addText adds the text of a node that is drawn on the whole canvas.
func (c *Canvas) addText(t TextNode) {
	rect := c.rect
	if rect.Empty() {
		return
	}
	p, rows := c.env.layOut(&t, rect.Width, Unbounded)
	text := p.text
	leaf := selection.Leaf{Text: text, Top: rect.Row, Height: min(len(rows), rect.Height), Row: func(y int) selection.Row {
		row := rows[y]
		col, _, _ := t.placeRow(text, row, rect.Width, y == rect.Height-1 && y < len(rows)-1)
		return selection.Row{Span: selection.Span{Start: row.start, End: row.end}, Col: rect.Col + col}
	}}
	start := 0
	for _, run := range p.runs {
		if run.pen.Attrs()&grid.Hidden != 0 {
			leaf.Concealed = append(leaf.Concealed, selection.Span{Start: start, End: run.end})
		}
		start = run.end
	}
	c.addLeaf(leaf)
}

// addScreen adds the lines of a screen that is drawn on the canvas, with its soft wraps joined.
func (c *Canvas) addScreen(screen *grid.Screen) {
	for y := 0; y < screen.Height; {
		var (
			text []byte
			rows []selection.Row
		)
		leaf := selection.Leaf{Top: c.rect.Row + y, Row: func(y int) selection.Row { return rows[y] }}
		for from, more := 0, true; more && y < screen.Height; y++ {
			wrap, start := screen.WrapOf(y), len(text)
			cells := screen.Rows[y][from:]
			if more = wrap.Wraps(); more {
				cells = screen.Rows[y][from:max(wrap.End, from)]
			}
			for len(cells) > 0 && !more && (cells[len(cells)-1].IsBlank() || cells[len(cells)-1].IsImage()) {
				cells = cells[:len(cells)-1]
			}
			for _, cell := range cells {
				before := len(text)
				if text = screen.Refs.AppendText(text, cell); cell.Pen().Attrs()&grid.Hidden != 0 {
					leaf.Concealed = append(leaf.Concealed, selection.Span{Start: before, End: len(text)})
				}
			}
			rows, from = append(rows, selection.Row{Span: selection.Span{Start: start, End: len(text)}, Col: c.rect.Col + from}), wrap.Next
		}
		leaf.Text, leaf.Height = string(text), len(rows)
		c.addLeaf(leaf)
	}
}
