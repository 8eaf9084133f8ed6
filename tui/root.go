package tui

import (
	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
)

// A RootNode declares the terminal's modes. See [Root].
type RootNode struct {
	child Node
	modes stage.Modes
}

// Root wraps a view to declare the terminal's modes. Without one, a view is full screen, leaves
// the title alone, and takes the mouse if it has zones. A child app may have a Root of its own,
// whose settings win.
func Root(child Node) RootNode { return RootNode{child: child} }

// Title sets the window's title. Control characters and escape sequences are left out.
func (r RootNode) Title(title string) RootNode {
	r.modes.Title = grid.StripControls(ansi.Strip(title))
	return r
}

// Mouse sets which mouse events the terminal reports.
func (r RootNode) Mouse(mode MouseMode) RootNode {
	r.modes.Mouse, r.modes.MouseSet = uint8(mode), true
	return r
}

// Inline draws the view below the shell's prompt, as tall as it measures, with its popups. Of a
// view that cannot fit the terminal, the part with the cursor or the focus shows, or else the end.
// The whole last view stays when the app exits. The mouse is off unless it is asked for.
//
// Clicks and drags that begin outside the view are dropped. The view grows to hold a modal, and a layer
// that At places. A popup or layer that would cover what is being typed goes below it, unless it is
// transparent, takes the focus, or is stretched from top to bottom. After a panic or a stuck app, at
// most 4,096 rows of the last view stay.
func (r RootNode) Inline() RootNode {
	r.modes.Inline = true
	return r
}

// Measure implements [Node].
func (r RootNode) Measure(space Space) Size {
	space.declare(registers)
	return space.Measure(r.child)
}

// Draw implements [Node].
func (r RootNode) Draw(c Canvas) {
	c.surface.Modes.Apply(r.modes)
	c.Draw(c.Bounds(), r.child)
}
