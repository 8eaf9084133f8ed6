package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// A painter draws views, one after another, into memory that it reuses.
type painter = func(view tui.Node, caps tui.Capabilities, order stage.Order) *stage.Drawing

// tuiLink is what package tui keeps from apps and gives the engine.
var tuiLink = stage.Link.(interface {
	NewCtx(s *stage.Stage, caps *tui.Capabilities, turn *stage.Turn) tui.Ctx
	NewPainter() painter
	Printed(node tui.Node, caps tui.Capabilities, width int) *grid.Screen
	CheckMsg(msg tui.Msg)
	ActionOf(a *stage.Action) tui.Action
})

// view is the app's drawing, and what has to follow from it.
type view struct {
	paint     painter
	drawing   *stage.Drawing
	stale     bool // the model has changed since it was drawn
	layoutDue bool // the app is owed a Layout
	last      bool // the drawing is to stay in the terminal

	routed    map[string]bool // the zones whose widgets Route has been given
	suspects  []suspect
	clicked   click
	selected  selecting
	wantsText bool      // of the selection, from the next drawing
	presses   []tui.Msg // that wait for the layout to settle
}

// Stale reports whether Draw may give another screen than it last did.
func (e *Engine) Stale() bool {
	return e.stale || e.layoutDue || len(e.focus.requests)+len(e.presses) > 0
}

// Redraw calls View again and draws it, with every Memo built anew. It describes one whose key
// has missed a change, if there is any.
func (e *Engine) Redraw() (staleMemo string) {
	e.draw(stage.Verify)
	staleMemo = e.drawing.StaleMemo
	e.refresh()
	return staleMemo
}

// Draw brings the layout up to date, which may send messages, and returns [Engine.Screen]. After
// an exit it is the final model's view.
func (e *Engine) Draw() (*grid.Screen, tui.Modes) {
	e.refresh()
	return e.Screen()
}

// DrawLast is [Engine.Draw] for the frame that stays, which has all of an inline view that is tall or covered.
func (e *Engine) DrawLast() (*grid.Screen, tui.Modes) {
	screen := &e.drawing.Screen
	covered := e.drawing.Modes.Inline && slices.ContainsFunc(e.drawing.Tree, func(n stage.Node) bool { return n.Opaque })
	e.last, e.stale = true, e.stale || covered || len(screen.Above)+len(screen.Below) > 0
	return e.Draw()
}

// Screen returns the view as it was last drawn, and the modes that it asks for. The screen is
// overwritten by the next drawing. In inline mode it is as tall as the view measures.
func (e *Engine) Screen() (*grid.Screen, tui.Modes) {
	shown := e.drawing
	if e.cover != nil {
		shown = e.cover
	}
	return &shown.Screen, tui.Modes{Title: shown.Modes.Title, Mouse: tui.MouseMode(shown.Modes.Mouse), Inline: shown.Modes.Inline}
}

// LostCursor returns where the view asked for the cursor, if that is outside both the canvas
// that asked and the screen.
func (e *Engine) LostCursor() (col, row int, lost bool) {
	c, screen := e.drawing.Stray, &e.drawing.Screen
	onScreen := tui.Rect{Width: screen.Width, Height: screen.Height}.Contains(c.Col, c.Row)
	return c.Col, c.Row, c.Visible && !onScreen && !screen.Cursor.Visible
}

// MaskedTexts returns the values of the masked fields that were last drawn.
func (e *Engine) MaskedTexts() (texts []string) {
	for _, w := range e.drawing.Widgets {
		field, hasValue := w.Widget.(interface{ Value() string })
		if i := e.drawing.Tree.Find(stage.Path(w.Scope, w.ZoneID())); hasValue && i >= 0 && e.drawing.Tree[i].Secret {
			texts = append(texts, field.Value())
		}
	}
	return texts
}

// refresh draws the view, and sends the messages that the drawing calls for, until it has settled.
func (e *Engine) refresh() {
	wasStale := e.Stale()
	for round := 0; ; round++ {
		if len(e.focus.requests) > 0 && (e.stale || e.drawing.Guessed) {
			e.draw(stage.Thorough)
		} else if e.stale {
			e.draw(stage.Usual)
		}
		if e.exited || !e.moveFocus() && !e.sendLayout() && !e.reportUnrouted() && !e.reportMistakes() && !e.sendPress() {
			break
		}
		if round == maxLayoutRounds {
			panic(fmt.Sprintf("flipbook: the layout never settles: the view's zones still change after %d Layout and Focus messages", round))
		}
	}
	if wasStale && e.OnDraw != nil {
		e.OnDraw()
	}
}

func (e *Engine) size() tui.Resize { return tui.Resize{Width: e.stage.Width, Height: e.stage.Height} }

func (e *Engine) draw(care stage.Care) {
	order := stage.Order{Width: e.stage.Width, Height: e.stage.Height, Focus: e.stage.Focus, Care: care, Whole: e.last}
	order.Selection, order.WantsText = e.aimSelection(), e.wantsText
	e.drawing, e.stale = e.paint(e.app.view(), e.caps, order), false
	e.selected.Selection = e.drawing.Selection
	e.drawCover()
	if old := e.stage.Layout; !old.Describes(e.drawing.Tree) {
		e.stage.Layout, e.layoutDue, e.focus.check = stage.NewLayout(e.drawing.Tree), true, true
		maps.DeleteFunc(e.routed, func(path string, _ bool) bool { return e.stage.Layout.Find(path) < 0 })
		e.suspectNewWidgets(old)
	}
	if !e.exited && e.roster.noteDrawn(e.drawing.Widgets) {
		e.subscribe()
	}
}

// sendLayout sends the Layout that the app is owed, and reports whether there was one.
func (e *Engine) sendLayout() bool {
	if !e.layoutDue {
		return false
	}
	e.layoutDue = false
	e.deliver("", e.ctx.Layout())
	return true
}

// A Mistake is an error in a view. The app goes on, but a test fails.
type Mistake struct{ error }

// reportMistakes sends an Error for what drawing has found wrong, and reports whether there was any.
func (e *Engine) reportMistakes() bool {
	err := errors.Join(e.drawing.Mistakes...)
	e.drawing.Mistakes = nil
	if err != nil {
		e.report("", Mistake{fmt.Errorf("tui: %w", err)})
	}
	return err != nil
}

// sendPress delivers the input of the oldest tui.PressCmd, and reports whether there was one.
func (e *Engine) sendPress() bool {
	if len(e.presses) == 0 {
		return false
	}
	input := e.presses[0]
	e.presses = e.presses[1:]
	if old, ok := input.(stage.Bound); ok {
		input = e.commandOf(old)
	}
	e.deliver("", input)
	return true
}

// commandOf returns what a binding does now, or nil if it is no longer active.
func (e *Engine) commandOf(old stage.Bound) tui.Cmd {
	for n, b := range e.activeBindings() {
		if old.Is(n, b) {
			return sendFrom(n, b.Msg)
		}
	}
	return nil
}

// configure takes note of a Resize or Capabilities from the terminal, and returns the message with
// its values in range. It returns other messages as they are.
func (e *Engine) configure(msg tui.Msg) tui.Msg {
	switch m := msg.(type) {
	case tui.Resize:
		e.stage.Width, e.stage.Height = min(max(m.Width, 0), grid.MaxSize), min(max(m.Height, 0), grid.MaxSize)
		return e.size()
	case tui.Capabilities:
		if m.CellWidth <= 0 || m.CellHeight <= 0 {
			m.CellWidth, m.CellHeight = grid.CellWidth, grid.CellHeight
		}
		e.caps = m
		return m
	}
	return msg
}

// render returns the lines that printing a node makes.
func (e *Engine) render(node tui.Node) *grid.Screen {
	return tuiLink.Printed(node, e.caps, e.stage.Width)
}
