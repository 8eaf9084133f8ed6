package tui

import (
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Node is a part of a view. Its parent may measure it, and then draws it into a rectangle of
// the parent's choice, of any size from 0×0 up. A nil Node is skipped wherever one is taken.
//
// A node must not change during a frame, in which it is measured once for each room. Unless it fills,
// the height that it asks for in [Unbounded] room stands for any room that holds it.
//
// While it is out of sight it is drawn only if it may add zones or bindings: it holds a widget or a
// node that does, or a node of its type has done so before. Every node is drawn before the focus is moved.
type Node interface {
	// Measure returns the size that the node would like, given the room there is.
	Measure(Space) Size
	// Draw draws the node into the whole canvas.
	Draw(Canvas)
}

// Unbounded is the width or height of a Space that has no end, as inside a scroll view.
const Unbounded = 1 << 30

// A Space is the room that a node is measured in. To measure a child in less, change a copy.
type Space struct {
	Width, Height int
	env           *env
}

// Size is what a node asks for.
type Size struct {
	Width, Height int
	// FillWidth and FillHeight mark a node that suits any width or height, as a list does. A
	// Row or Column gives such nodes what the others leave, and passes the mark on.
	FillWidth, FillHeight bool
}

// Capabilities returns what is known of the terminal.
func (s Space) Capabilities() Capabilities {
	if s.env == nil {
		return Capabilities{CellWidth: grid.CellWidth, CellHeight: grid.CellHeight}
	}
	return s.env.surface.caps
}

// shrink returns the space with less room, which leaves an unbounded side unbounded.
func (s Space) shrink(cols, rows int) Space {
	if s.Width < Unbounded {
		s.Width = max(s.Width-cols, 0)
	}
	if s.Height < Unbounded {
		s.Height = max(s.Height-rows, 0)
	}
	return s
}

// filling is the size of a node that takes whatever there is.
func (s Space) filling() Size {
	return Size{Width: s.Width % Unbounded, Height: s.Height % Unbounded, FillWidth: true, FillHeight: true}
}

// Align is where something goes in the room that it has.
type Align uint8

// The alignments. Start is left or top. Stretch takes all the room, and for text means Start.
const (
	AlignStretch Align = iota
	AlignStart
	AlignCenter
	AlignEnd
)

// place returns the offset and length of something of the given size in room.
func (a Align) place(size, room int) (offset, length int) {
	size = min(size, room)
	switch a {
	case AlignStretch:
		return 0, room
	case AlignCenter:
		return (room - size) / 2, size
	case AlignEnd:
		return room - size, size
	}
	return 0, size
}

// Each makes a node of each item, as in Column(Each(items, row)...).
func Each[T any](items []T, node func(index int, item T) Node) []Node {
	nodes := make([]Node, len(items))
	for i, item := range items {
		nodes[i] = node(i, item)
	}
	return nodes
}

// If returns node if show is true, and otherwise nil.
func If(show bool, node Node) Node {
	if show {
		return node
	}
	return nil
}

// Draw returns a node that calls draw with its canvas. It fills the room that it is given.
func Draw(draw func(Canvas)) Node { return drawNode(draw) }

type drawNode func(Canvas)

func (n drawNode) Measure(space Space) Size { return space.filling() }
func (n drawNode) Draw(c Canvas)            { n(c) }

// Sized returns a node that is built once its size is known. It fills the room that it is given.
func Sized(build func(width, height int) Node) Node { return sizedNode(build) }

type sizedNode func(width, height int) Node

func (n sizedNode) Measure(space Space) Size { return space.filling() }
func (n sizedNode) Draw(c Canvas)            { c.Draw(c.Bounds(), n(c.Width(), c.Height())) }

// Cursor shows the text cursor at a position inside child.
func Cursor(col, row int, shape cell.CursorShape, child Node) Node {
	return cursorNode{col, row, shape, child}
}

type cursorNode struct {
	col, row int
	shape    cell.CursorShape
	child    Node
}

func (n cursorNode) Measure(space Space) Size {
	size := space.Measure(n.child)
	size.Width, size.Height = max(size.Width, n.col+1), max(size.Height, n.row+1)
	return size
}

func (n cursorNode) Draw(c Canvas) {
	c.Draw(c.Bounds(), n.child)
	c.SetCursor(n.col, n.row, n.shape)
}
