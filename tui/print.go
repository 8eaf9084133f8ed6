package tui

import (
	"math"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
)

// printed returns the lines that Print makes of a node, in a terminal of some width.
func printed(node Node, caps Capabilities, width int) *grid.Screen {
	caps.Sixel = false // printed lines are text, which every terminal keeps in its scrollback
	if caps.Images != ImagesAuto {
		caps.Images = ImagesBlocks
	}
	if t, ok := node.(TextNode); ok && !t.is(endsInEllipsis) && t.look.align <= AlignStart {
		return t.unbroken(width)
	}
	s := newSurface()
	s.breaks = map[int]rowBreak{}
	drawing := s.paint(Root(node).Inline(), caps, stage.Order{Width: width, Height: Unbounded, Whole: true})
	lines := drawing.Screen.WithHalfBlocks(grid.Depth(caps.Colors))
	if len(s.breaks) > 0 {
		rejoin(lines, s.breaks)
	}
	return lines
}

// unbroken returns a row for each line of the text, as long as the line and at least width.
func (t TextNode) unbroken(width int) *grid.Screen {
	s := &surface{table: grid.NewTable()}
	p, w := paragraph{source: t}, wrapping{}
	p.read(Unbounded)
	w.extend(p.text, Unbounded)
	s.Screen = grid.Screen{Width: width, Height: len(w.rows), Rows: make([][]grid.Cell, len(w.rows)), Untouched: make([]bool, len(w.rows))}
	for y, row := range w.rows {
		_, length := grid.Fit(p.text[row.start:row.end], 0, math.MaxInt32)
		// A cluster that two styles share is drawn as two, so the length is only known afterwards.
		for room := max(length, width) + 2; ; room *= 2 {
			cells := make([]grid.Cell, room)
			grid.Fill(cells, background(t.pen()))
			s.Screen.Rows[y] = cells
			line := Rect{Row: y, Width: room, Height: 1}
			if end, _ := p.print(&Canvas{surface: s, rect: line, clip: line}, 0, row.start, row.end, t.pen()); end < room {
				s.Screen.Rows[y] = cells[:max(end, width)]
				break
			}
		}
	}
	s.Screen.Refs = s.table.Refs
	return &s.Screen
}
