package stage

import (
	"iter"
	"slices"
)

// A Key is a tui.Key.
type Key uint32

// A Binding is the content of a tui.Binding.
type Binding struct {
	Chords                   []Chord
	Actions                  []*Action // whose keys those are, if any
	Msg                      any       // a tui.Msg
	Help                     string
	Global, Detail, Override bool
	EveryKey                 bool // its widget leaves none for later bindings
}

// A Chord is one way to fire a binding: a key, or several in turn.
type Chord struct {
	Keys   []Key
	Action *Action // that it is a key of, or nil
}

// Resolve gives b the keys that its actions have for a widget. The first key of each comes first,
// so that help, which names two keys, shows "↑/↓".
func (b *Binding) Resolve(keys *KeyMap, widget string) {
	b.Chords = nil
	for rank, more := 0, true; more; rank++ {
		more = false
		for _, a := range b.Actions {
			if chords := keys.Chords(widget, a); rank < len(chords) {
				b.Chords, more = append(b.Chords, Chord{chords[rank], a}), true
			}
		}
	}
}

// Match returns the chord of b that typed is the whole of, or nil, and whether it starts a longer one.
func (b *Binding) Match(typed []Key) (whole *Chord, longer bool) {
	for i, chord := range b.Chords {
		switch {
		case len(chord.Keys) < len(typed) || !slices.Equal(chord.Keys[:len(typed)], typed):
		case len(chord.Keys) > len(typed):
			longer = true
		case whole == nil:
			whole = &b.Chords[i]
		}
	}
	return whole, longer
}

func (b Binding) sameKeys(other Binding) bool {
	return b.Help == other.Help && b.Global == other.Global && b.Detail == other.Detail && b.Override == other.Override &&
		b.EveryKey == other.EveryKey && slices.Equal(b.Actions, other.Actions) &&
		slices.EqualFunc(b.Chords, other.Chords, func(x, y Chord) bool { return slices.Equal(x.Keys, y.Keys) })
}

// A Bound is a binding as it was once drawn in a scope. Its message may be out of date, since a new
// message alone makes no new Layout.
type Bound struct {
	Scope   string
	Binding Binding
}

// Is reports whether b, which hangs on n, is the same binding in a later drawing.
func (old Bound) Is(n *Node, b *Binding) bool {
	return n.Scope == old.Scope && b.Msg != nil && b.sameKeys(old.Binding)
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
// rest from the last drawn. Those that override the widgets come before all others.
func (t Tree) ActiveBindings(focus int) iter.Seq2[*Node, *Binding] {
	return func(yield func(*Node, *Binding) bool) {
		nodes := t.KeyChain(t.KeyTarget(focus))
		onChain := len(nodes)
		for i := len(t) - 1; i >= 0; i-- {
			if len(t[i].Bindings) > 0 && !slices.Contains(nodes[:onChain], i) {
				nodes = append(nodes, i)
			}
		}
		for _, overriding := range []bool{true, false} {
			for rank, node := range nodes {
				for i := range t[node].Bindings {
					n, b := &t[node], &t[node].Bindings[i]
					if !n.Blocked && b.Override == overriding && (rank < onChain || focus < 0 || b.Global) && !yield(n, b) {
						return
					}
				}
			}
		}
	}
}
