package tui

import "github.com/flipbook/flipbook/internal/stage"

// Reflow keeps a reader's place when a width changes. Given a row of node as it was laid out
// oldWidth wide, it returns the row that has the same content when it is as wide as the space. In
// both, node is as tall as it measures.
func (s Space) Reflow(node Node, row, oldWidth int) int {
	if s.env == nil || node == nil || row <= 0 || oldWidth == s.Width {
		return row
	}
	surface := s.env.surface
	record := surface.Record
	surface.Record = stage.Record{}
	defer func() { surface.Record = record }()

	place := func(width int) part {
		height := Space{Width: width, Height: Unbounded, env: s.env}.Measure(node).Height
		return part{Canvas{surface: surface, env: s.env, rect: Rect{Width: width, Height: height}, node: -1}, node}
	}
	return reflow(place(oldWidth), place(s.Width), row)
}

// A part is a node with the place that its parent has given it.
type part struct {
	Canvas
	node Node
}

// children returns the nodes that p draws, without drawing them.
func (p part) children() (children []part) {
	outer := p.surface.parts
	p.surface.parts = &children
	p.node.Draw(p.Canvas)
	p.surface.parts = outer
	return children
}

// reflow returns the row of after that shows what a row of before did. They are the same node.
func reflow(before, after part, row int) int {
	into := row - before.rect.Row
	if text, ok := before.node.(TextNode); ok && into > 0 {
		if _, rows := before.env.layOut(&text, before.Width(), into+1); into < len(rows) {
			start := rows[into].start
			_, rows = after.env.layOut(&text, after.Width(), after.Height())
			return after.rect.Row + rowsBefore(rows, start+1) - 1
		}
	}
	if into <= 0 {
		return after.rect.Row + into
	}
	old, now := before.children(), after.children()
	if len(old) > 0 && len(old) == len(now) {
		// Go by the widest child on the row, or else by the nearest one below it or the bottom.
		on, below := -1, -1
		for i, child := range old {
			switch r := child.rect; {
			case r.Row <= row && row < r.Bottom() && (on < 0 || r.Width > old[on].rect.Width):
				on = i
			case r.Row > row && (below < 0 || r.Row < old[below].rect.Row):
				below = i
			}
		}
		switch {
		case on >= 0:
			return reflow(old[on], now[on], row)
		case below >= 0:
			return reflow(old[below], now[below], row)
		}
		return after.rect.Bottom() - (before.rect.Bottom() - row)
	}
	return after.rect.Row + int(int64(into)*int64(after.Height())/int64(max(before.Height(), 1)))
}
