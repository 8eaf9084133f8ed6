package tui

import (
	"github.com/flipbook/flipbook/internal/selection"
	"github.com/flipbook/flipbook/internal/stage"
)

// A SelectableNode is a pane whose text the user can select. See [Selectable].
type SelectableNode struct {
	id    string
	child Node
	part  func(index int) Node
}

// Selectable makes child a zone in which a drag selects text, a double click a word and a triple
// click a line. Dragging past its edge scrolls whatever the wheel would. The app receives
// [TextSelected], and Ctrl+C copies the text rather than quitting.
//
// The selection keeps to its text as that scrolls, grows or wraps anew, and ends if the text goes.
// What is copied is the text as it was written, without soft wraps, borders or padding. Text inputs,
// hidden text and whatever is [Unselectable] are left out.
//
// Text, Spans, ANSI, Screen and Canvas.Text are all selectable. Texts that stand side by side are
// copied with a space between them, those below each other with a line break, and those with rows
// between them with a blank line. A drag after two or three clicks goes on by words or lines, and one
// past the edge scrolls every 50 ms on the app's clock.
func Selectable(id string, child Node) SelectableNode { return SelectableNode{id: id, child: child} }

// Parts is for a pane that draws only what shows of a long run of parts, such as lines, each in a
// [SelectablePart]. Copying calls part for those that are selected; it returns nil for one that has gone.
func (n SelectableNode) Parts(part func(index int) Node) SelectableNode {
	n.part = part
	return n
}

// SelectablePart marks child as a part of the pane around it. See [SelectableNode.Parts]. Indexes run on by one
// from top to bottom, and a part keeps its index when others come or go.
func SelectablePart(index int, child Node) Node { return partNode{index, child} }

// Unselectable keeps child out of selections, as for line numbers.
func Unselectable(child Node) Node { return unselectableNode{child} }

// Selecting reports whether the text that is drawn on c is being selected. A node that draws only
// what is [Canvas.Visible] must then draw it all, unless it is in a pane that has Parts.
func (c Canvas) Selecting() bool { return c.surface.pane != nil }

// TextSelected is the message for the user letting go of the button with text selected.
type TextSelected struct {
	ID   string // of the pane
	Text string
}

// SelectionCmd is the Cmd that [CopySelection] and [ClearSelection] return.
type SelectionCmd struct{ Copy bool }

// CopySelection puts the selected text, if there is any, in the clipboard, and ends the selection.
func CopySelection() Cmd { return SelectionCmd{Copy: true} }

// ClearSelection ends the selection.
func ClearSelection() Cmd { return SelectionCmd{} }

func (SelectionCmd) isCmd() {}

var copyKey = OnAction(CopySelection(), NewAction("selection.copy", "ctrl+c")).Help("copy").Global().Override()

// Measure implements [Node].
func (n SelectableNode) Measure(space Space) Size {
	space.declare(registers)
	return space.Measure(n.child)
}

// Draw implements [Node].
func (n SelectableNode) Draw(c Canvas) {
	s := c.surface
	c = c.enter(stage.Node{ID: c.zonePath(n.id), Selectable: true})
	if outer := s.pane; outer != nil || s.parts != nil || s.Tree[c.node].ID != s.order.Selection.Pane {
		if outer != nil {
			defer outer.enterPart(outer.part)() // the parts in here are not the outer pane's
		}
		c.Draw(c.Bounds(), n.child)
		return
	}
	leaves := c.collect(pane{zone: c.node, inPart: n.part == nil, off: n.part != nil}, n.child)
	selected := s.order.Selection
	selected.Follow(leaves, c.rect)
	if s.Selection = selected; !selected.HasText() {
		return
	}
	c.Bind(copyKey)
	selected.Cells(leaves, func(area Rect) {
		area.Col, area.Row = area.Col-c.rect.Col, area.Row-c.rect.Row
		c.highlight(area, c.Theme().Selection)
	})
	if s.order.WantsText {
		s.SelectedText = selected.Text(func(index int) selection.Leaves {
			if n.part == nil {
				return leaves
			}
			return c.leavesOf(index, n.part(index))
		})
	}
}

type partNode struct {
	index int
	child Node
}

func (n partNode) Measure(space Space) Size { return space.Measure(n.child) }

func (n partNode) Draw(c Canvas) {
	if p := c.surface.pane; p != nil && !p.inPart {
		defer p.enterPart(n.index)()
		p.off = false
	}
	c.Draw(c.Bounds(), n.child)
}

type unselectableNode struct{ child Node }

func (n unselectableNode) Measure(space Space) Size { return space.Measure(n.child) }

func (n unselectableNode) Draw(c Canvas) {
	if p := c.surface.pane; p != nil {
		defer p.enterPart(p.part)()
		p.off = true
	}
	c.Draw(c.Bounds(), n.child)
}
