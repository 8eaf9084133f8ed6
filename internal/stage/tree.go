package stage

import (
	"fmt"
	"slices"

	"github.com/flipbook/flipbook/tui/cell"
)

// A Tree is what drawing leaves behind for input: zones, bindings and layers, in drawing order.
// Its methods name a node by its index, and none by -1.
type Tree []Node

// A Node is a zone, a set of bindings or a layer.
type Node struct {
	ID      string // a zone's path; "" for bindings and layers
	Scope   string // of the app that drew it
	Parent  int
	Rect    cell.Rect
	Visible cell.Rect

	Focusable, Focused, Blocked bool
	TextInput, Secret           bool
	Child                       bool // the zone of a child app
	Selectable                  bool // the zone of a pane whose text is
	Passive                     bool // no reason to turn the mouse on
	Container                   bool // focusable only while nothing inside it is
	Opaque, Modal, Popup        bool
	ModalEnd                    int       // a modal leaves the nodes from itself up to here unblocked
	Layer                       cell.Rect // the rectangle that a layer floats in

	Keys           *KeyMap // in force
	Bindings       []Binding
	Click, Dismiss any // each a tui.Msg
}

// TakesFocus reports whether n is a stop in the tab order.
func (n *Node) TakesFocus() bool { return n.Focusable && !n.Blocked }

// Find returns the zone with the given path.
func (t Tree) Find(path string) int {
	if path != "" {
		for i := range t {
			if t[i].ID == path {
				return i
			}
		}
	}
	return -1
}

// Chain returns node and its ancestors.
func (t Tree) Chain(node int) []int {
	var chain []int
	for ; node >= 0; node = t[node].Parent {
		chain = append(chain, node)
	}
	return chain
}

// ZoneAround returns node if it is a zone, or else its nearest ancestor that is.
func (t Tree) ZoneAround(node int) int {
	for node >= 0 && t[node].ID == "" {
		node = t[node].Parent
	}
	return node
}

// Inside reports whether node is outer or one of its descendants.
func (t Tree) Inside(node, outer int) bool {
	for node > outer {
		node = t[node].Parent
	}
	return node == outer
}

// HasFocus reports whether a zone of t was drawn as focused.
func (t Tree) HasFocus() bool {
	for i := range t {
		if t[i].Focused && t[i].Focusable {
			return true
		}
	}
	return false
}

// TopModal returns the modal that was drawn last.
func (t Tree) TopModal() int {
	for i := len(t) - 1; i >= 0; i-- {
		if t[i].Modal {
			return i
		}
	}
	return -1
}

// Block marks what the top modal shuts out. A popup shares the fate of its owner.
func (t Tree) Block(firstPopup int) {
	modal := t.TopModal()
	if modal < 0 {
		return
	}
	for i := range t {
		switch n := &t[i]; {
		case i >= modal && i < t[modal].ModalEnd:
		case i >= firstPopup && n.Parent >= 0:
			n.Blocked = t[n.Parent].Blocked
		default:
			n.Blocked = true
		}
	}
}

// Hit returns the topmost zone or opaque layer that shows at a cell.
func (t Tree) Hit(col, row int) int {
	for i := len(t) - 1; i >= 0; i-- {
		if n := &t[i]; (n.ID != "" || n.Opaque || n.Modal) && n.Visible.Contains(col, row) {
			return i
		}
	}
	return -1
}

// A Layout is a copy of a tree that never changes, for apps to keep.
type Layout struct {
	Tree
	zones map[string]int
}

// NewLayout copies t. It panics if two zones have the same path.
func NewLayout(t Tree) *Layout {
	l := &Layout{Tree: slices.Clone(t), zones: make(map[string]int, len(t))}
	for i := range t {
		if id := t[i].ID; id != "" {
			if l.Find(id) >= 0 {
				panic(fmt.Sprintf("tui: two zones in the view have the ID %q", id))
			}
			l.zones[id] = i
		}
	}
	return l
}

// Find is [Tree.Find] by an index.
func (l *Layout) Find(path string) int {
	if i, ok := l.zones[path]; ok {
		return i
	}
	return -1
}

// Describes reports whether t has all that l shows. Messages need not be comparable, and are left out.
func (l *Layout) Describes(t Tree) bool {
	if len(t) != len(l.Tree) {
		return false
	}
	for i := range t {
		a, b := &t[i], &l.Tree[i]
		if a.ID != b.ID || a.Parent != b.Parent || a.Blocked != b.Blocked || a.Child != b.Child || a.Selectable != b.Selectable ||
			a.Focusable != b.Focusable || a.Focused != b.Focused || a.Modal != b.Modal ||
			a.TextInput != b.TextInput || a.Secret != b.Secret || a.Keys != b.Keys ||
			a.ID != "" && (a.Rect != b.Rect || a.Visible != b.Visible) ||
			!slices.EqualFunc(a.Bindings, b.Bindings, Binding.sameKeys) {
			return false
		}
	}
	return true
}
