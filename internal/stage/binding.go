package stage

import (
	"iter"
	"slices"
)

// A Key is a tui.Key.
type Key uint32

// A Binding is the content of a tui.Binding.
type Binding struct {
	Chords         [][]Key
	Msg            any // a tui.Msg
	Help           string
	Global, Detail bool
}

// Match reports whether typed is a whole chord of b, or the start of one.
func (b *Binding) Match(typed []Key) (whole, start bool) {
	for _, chord := range b.Chords {
		if len(chord) >= len(typed) && slices.Equal(chord[:len(typed)], typed) {
			whole, start = whole || len(chord) == len(typed), true
		}
	}
	return whole, start
}

func (b Binding) sameKeys(other Binding) bool {
	return b.Help == other.Help && b.Global == other.Global && b.Detail == other.Detail &&
		slices.EqualFunc(b.Chords, other.Chords, slices.Equal)
}

// KeyTarget returns the node that keys are for: the focus, or else a child app in the top modal, or -1.
func (t Tree) KeyTarget(focus int) int {
	if focus >= 0 {
		return focus
	}
	if modal := t.TopModal(); modal >= 0 {
		for i := modal; i < t[modal].ModalEnd; i++ {
			if t[i].Child && t.Inside(i, modal) {
				return i
			}
		}
	}
	return -1
}

// KeyChain is [Tree.Chain] for a key. Nothing inside a child app that is the target has the focus,
// so its bindings come first, other than those of its focusable zones.
func (t Tree) KeyChain(target int) []int {
	var inner []int
	if target >= 0 && t[target].Child {
		for i := len(t) - 1; i > target; i-- {
			outer := i
			for outer > target && !t[outer].Focusable {
				outer = t[outer].Parent
			}
			if outer == target && len(t[i].Bindings) > 0 {
				inner = append(inner, i)
			}
		}
	}
	return append(inner, t.Chain(target)...)
}

// ActiveBindings yields the bindings that work while the focus is on a node, each with the node
// that it hangs on, in their order of precedence: those on the chain of the focus, and then the
// rest from the last drawn.
func (t Tree) ActiveBindings(focus int) iter.Seq2[*Node, *Binding] {
	return func(yield func(*Node, *Binding) bool) {
		offer := func(n *Node, all bool) bool {
			for i := range n.Bindings {
				if b := &n.Bindings[i]; !n.Blocked && (all || b.Global) && !yield(n, b) {
					return false
				}
			}
			return true
		}
		inChain := map[int]bool{}
		for _, i := range t.KeyChain(t.KeyTarget(focus)) {
			inChain[i] = true
			if !offer(&t[i], true) {
				return
			}
		}
		for i := len(t) - 1; i >= 0; i-- {
			if len(t[i].Bindings) > 0 && !inChain[i] && !offer(&t[i], focus < 0) {
				return
			}
		}
	}
}
