package tui

import (
	"iter"
	"slices"
)

// A tree is what drawing leaves behind for input: zones, bindings and layers, in drawing order.
type tree []treeNode

type treeNode struct {
	id      string // a zone's path; "" for bindings and layers
	scope   string // of the app that drew it
	parent  int    // -1 at the top
	rect    Rect
	visible Rect

	focusable, focused, blocked bool
	textInput, secret           bool
	child                       bool // the zone of a Child
	passive                     bool // no reason to turn the mouse on
	container                   bool // focusable only while nothing inside it is
	opaque, modal, popup        bool
	modalEnd                    int  // a modal leaves the nodes from itself up to here unblocked
	layer                       Rect // the rectangle that a layer floats in

	bindings []Binding
	click    Msg
	dismiss  Msg
}

// sameLayout compares all that a Layout shows. Messages need not be comparable, and are left out.
func (t tree) sameLayout(other tree) bool {
	if len(t) != len(other) {
		return false
	}
	for i := range t {
		a, b := &t[i], &other[i]
		if a.id != b.id || a.parent != b.parent || a.blocked != b.blocked ||
			a.focusable != b.focusable || a.focused != b.focused || a.modal != b.modal ||
			a.textInput != b.textInput || a.secret != b.secret ||
			a.id != "" && (a.rect != b.rect || a.visible != b.visible) ||
			!slices.EqualFunc(a.bindings, b.bindings, Binding.sameKeys) {
			return false
		}
	}
	return true
}

// find returns the zone with the given path, or -1.
func (t tree) find(path string) int {
	if path != "" {
		for i := range t {
			if t[i].id == path {
				return i
			}
		}
	}
	return -1
}

// appendChain appends node and its ancestors.
func (t tree) appendChain(chain []int, node int) []int {
	for ; node >= 0; node = t[node].parent {
		chain = append(chain, node)
	}
	return chain
}

// zoneAround returns node if it is a zone, or else its nearest ancestor that is, or -1.
func (t tree) zoneAround(node int) int {
	for node >= 0 && t[node].id == "" {
		node = t[node].parent
	}
	return node
}

// inside reports whether node is outer or one of its descendants.
func (t tree) inside(node, outer int) bool {
	for node > outer {
		node = t[node].parent
	}
	return node == outer
}

// topModal returns the modal that was drawn last, or -1.
func (t tree) topModal() int {
	for i := len(t) - 1; i >= 0; i-- {
		if t[i].modal {
			return i
		}
	}
	return -1
}

// block marks what the top modal shuts out. A popup shares the fate of its owner.
func (t tree) block(firstPopup int) {
	modal := t.topModal()
	if modal < 0 {
		return
	}
	for i := range t {
		switch n := &t[i]; {
		case i >= modal && i < t[modal].modalEnd:
		case i >= firstPopup && n.parent >= 0:
			n.blocked = t[n.parent].blocked
		default:
			n.blocked = true
		}
	}
}

// hit returns the topmost zone or opaque layer that shows at a cell, or -1.
func (t tree) hit(col, row int) int {
	for i := len(t) - 1; i >= 0; i-- {
		if n := &t[i]; (n.id != "" || n.opaque || n.modal) && n.visible.Contains(col, row) {
			return i
		}
	}
	return -1
}

// mouseTarget returns the node that m is for. A press outside an open popup is for its owner.
func (t tree) mouseTarget(m Mouse) int {
	target := t.hit(m.Col, m.Row)
	if m.Action == MousePress {
		for i := len(t) - 1; i >= 0; i-- {
			if owner := t.zoneAround(i); t[i].popup && !t[i].blocked && owner >= 0 && !t.inside(target, owner) {
				return owner
			}
		}
	}
	return target
}

// keyTarget returns the node that keys are for: the focus, or else a child app in the top modal, or -1.
func (t tree) keyTarget(focus int) int {
	if focus >= 0 {
		return focus
	}
	if modal := t.topModal(); modal >= 0 {
		for i := modal; i < t[modal].modalEnd; i++ {
			if t[i].child && t.inside(i, modal) {
				return i
			}
		}
	}
	return -1
}

// appendKeyChain is appendChain for a key. Nothing inside a child app that is the target has the
// focus, so its bindings come first, other than those of its focusable zones.
func (t tree) appendKeyChain(chain []int, target int) []int {
	if target >= 0 && t[target].child {
		for i := len(t) - 1; i > target; i-- {
			outer := i
			for outer > target && !t[outer].focusable {
				outer = t[outer].parent
			}
			if outer == target && len(t[i].bindings) > 0 {
				chain = append(chain, i)
			}
		}
	}
	return t.appendChain(chain, target)
}

// activeBindings yields the unblocked nodes that have bindings, in their order of precedence: the
// chain of the focus, and then the rest from the last drawn. With each comes whether all its
// bindings are active, or only the global ones.
func (t tree) activeBindings(focus int) iter.Seq2[*treeNode, bool] {
	return func(yield func(*treeNode, bool) bool) {
		offer := func(i int, all bool) bool { return t[i].blocked || len(t[i].bindings) == 0 || yield(&t[i], all) }
		inChain := map[int]bool{}
		for _, i := range t.appendKeyChain(nil, t.keyTarget(focus)) {
			if inChain[i] = true; !offer(i, true) {
				return
			}
		}
		for i := range slices.Backward(t) {
			if !inChain[i] && !offer(i, focus < 0) {
				return
			}
		}
	}
}
