package tui

import (
	"strings"

	"github.com/flipbook/flipbook/internal/stage"
)

// A Binding turns keys into a message. Hang it on a node with [Bind].
type Binding struct{ bound stage.Binding }

// On returns a binding that sends msg for any of keys, each spelt as for [ParseKey]. Keys
// with spaces between them, such as "g g" or "ctrl+x ctrl+s", are a chord. On panics on a
// misspelt key.
//
// If msg is a Cmd it is run rather than sent, as in On(Quit(), "q"). If it is nil the key goes
// on as if unbound: that lists a key in help, or lets Update see Ctrl+C.
func On(msg Msg, keys ...string) Binding {
	b := stage.Binding{Msg: checkMsg("On", msg), Chords: make([][]stage.Key, len(keys))}
	for i, chord := range keys {
		for name := range strings.FieldsSeq(chord) {
			key, err := ParseKey(name)
			if err != nil {
				panic("tui: cannot bind " + err.Error())
			}
			b.Chords[i] = append(b.Chords[i], stage.Key(key))
		}
		if b.Chords[i] == nil {
			panic(`tui: cannot bind an empty key; the space bar is "space"`)
		}
	}
	return Binding{b}
}

// Help returns the binding with a few words for generated help.
func (b Binding) Help(text string) Binding {
	b.bound.Help, b.bound.Detail = text, false
	return b
}

// Detail is [Binding.Help] for a binding that only the full view of help lists.
func (b Binding) Detail(text string) Binding {
	b.bound.Help, b.bound.Detail = text, true
	return b
}

// Global returns a binding that is active wherever the focus is, unless a modal blocks it.
// It comes after the bindings on the focus's ancestors.
func (b Binding) Global() Binding {
	b.bound.Global = true
	return b
}

// Keys returns the binding's alternatives, each one key or the keys of a chord.
func (b Binding) Keys() [][]Key {
	chords := make([][]Key, len(b.bound.Chords))
	for i, chord := range b.bound.Chords {
		for _, key := range chord {
			chords[i] = append(chords[i], Key(key))
		}
	}
	return chords
}

// HelpText returns the text given to [Binding.Help] or [Binding.Detail].
func (b Binding) HelpText() string { return b.bound.Help }

// IsDetail reports whether the help text was given to [Binding.Detail].
func (b Binding) IsDetail() bool { return b.bound.Detail }

// Bind hangs bindings on a node. They are active while the focus is inside it, or while nothing
// has the focus, unless a modal blocks them. The innermost binding of a key wins.
func Bind(child Node, bindings ...Binding) Node { return bindNode{child, bindings} }

type bindNode struct {
	child    Node
	bindings []Binding
}

func (n bindNode) Measure(space Space) Size {
	space.declare(registers)
	return space.Measure(n.child)
}

func (n bindNode) Draw(c Canvas) { c.Bind(n.bindings...).Draw(c.Bounds(), n.child) }

// Bind returns a canvas whose zones have the bindings as an ancestor. See [Bind].
func (c Canvas) Bind(bindings ...Binding) Canvas {
	return c.enter(stage.Node{Bindings: bound(bindings...)})
}

func bound(bindings ...Binding) []stage.Binding {
	all := make([]stage.Binding, len(bindings))
	for i, b := range bindings {
		all[i] = b.bound
	}
	return all
}
