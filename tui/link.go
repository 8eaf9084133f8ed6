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
