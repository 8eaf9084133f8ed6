package tui

import (
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
)

// link is what the engine needs of this package, and apps do not.
type link struct{}

func init() { stage.Link = link{} }

func (link) NewCtx(s *stage.Stage, caps *Capabilities, turn *stage.Turn) Ctx {
	return &ctxState{stage: s, caps: caps, turn: turn, upTo: stage.Unclaimed}
}

func (link) NewPainter() func(Node, Capabilities, stage.Order) *stage.Drawing {
	return newSurface().paint
}

func (link) Printed(node Node, caps Capabilities, width int) *grid.Screen {
	return printed(node, caps, width)
}

func (link) ActionOf(a *stage.Action) Action { return Action{a} }

func (link) CheckMsg(msg Msg) { checkMsg("Update", msg) }

// Highlight is for package widget, to mark text and the focus.
func (link) Highlight(c Canvas, area Rect, style Style) { c.highlight(area, style) }

// TabStops tells package widget whether the focus needs a mark. It counts those of all the apps.
func (link) TabStops(layout Layout) (count int) {
	for _, n := range layout.nodes() {
		if n.TakesFocus() {
			count++
		}
	}
	return count
}

// AsCode is for package code, to mark its lines.
func (link) AsCode(t TextNode) TextNode {
	t.look.traits |= isCode
	return t
}

// MarkFocus is for a widget that has no cursor or scroll bar to show the focus. It lights the top right
// cell, where a thumb would start. It changes no text, so it goes over what has been drawn.
func (link) MarkFocus(c Canvas) {
	if visible := c.Visible(); !visible.Empty() {
		c.highlight(Rect{Col: visible.Right() - 1, Row: visible.Row, Width: 1, Height: 1}, Style{Reverse: true}.Over(c.Theme().Accent))
	}
}
