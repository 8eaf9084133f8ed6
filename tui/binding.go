package tui

import (
	"slices"
	"strings"
)

// A Binding turns keys into a message. Hang it on a node with [Bind].
type Binding struct {
	chords [][]Key
	msg    Msg
	help   string
	global bool
	detail bool
}

// On returns a binding that sends msg for any of keys, each spelt as for [ParseKey]. Keys
// with spaces between them, such as "g g" or "ctrl+x ctrl+s", are a chord. On panics on a
// misspelt key.
//
// If msg is a Cmd it is run rather than sent, as in On(Quit(), "q"). If it is nil the key goes
// on as if unbound: that lists a key in help, or lets Update see Ctrl+C.
func On(msg Msg, keys ...string) Binding {
	b := Binding{msg: msg, chords: make([][]Key, len(keys))}
	for i, chord := range keys {
		for name := range strings.FieldsSeq(chord) {
			key, err := ParseKey(name)
			if err != nil {
				panic("tui: cannot bind " + err.Error())
			}
			b.chords[i] = append(b.chords[i], key)
		}
		if b.chords[i] == nil {
			panic(`tui: cannot bind an empty key; the space bar is "space"`)
		}
	}
	return b
}

// Help returns the binding with a few words for generated help.
func (b Binding) Help(text string) Binding {
	b.help, b.detail = text, false
	return b
}

// Detail is [Binding.Help] for a binding that only the full view of help lists.
func (b Binding) Detail(text string) Binding {
	b.help, b.detail = text, true
	return b
}

// Global returns a binding that is active wherever the focus is, unless a modal blocks it.
// It comes after the bindings on the focus's ancestors.
func (b Binding) Global() Binding {
	b.global = true
	return b
}

// Keys returns the binding's alternatives, each one key or the keys of a chord. The caller
// must not change them.
func (b Binding) Keys() [][]Key { return b.chords }

// HelpText returns the text given to [Binding.Help] or [Binding.Detail].
func (b Binding) HelpText() string { return b.help }

// IsDetail reports whether the help text was given to [Binding.Detail].
func (b Binding) IsDetail() bool { return b.detail }

// match reports whether typed is a whole chord of b, or the start of one.
func (b Binding) match(typed []Key) (whole, start bool) {
	for _, chord := range b.chords {
		if len(chord) >= len(typed) && slices.Equal(chord[:len(typed)], typed) {
			whole, start = whole || len(chord) == len(typed), true
		}
	}
	return whole, start
}

func (b Binding) sameKeys(other Binding) bool {
	return b.help == other.help && b.global == other.global && b.detail == other.detail && slices.EqualFunc(b.chords, other.chords, slices.Equal)
}

// Bind hangs bindings on a node. They are active while the focus is inside it, or while nothing
// has the focus, unless a modal blocks them. The innermost binding of a key wins.
func Bind(child Node, bindings ...Binding) Node { return bindNode{child, bindings} }

type bindNode struct {
	child    Node
	bindings []Binding
}

func (n bindNode) Measure(space Space) Size { return space.Measure(n.child) }
func (n bindNode) Draw(c Canvas)            { c.Bind(n.bindings...).Draw(c.Bounds(), n.child) }

// Bind returns a canvas whose zones have the bindings as an ancestor. See [Bind].
func (c Canvas) Bind(bindings ...Binding) Canvas { return c.enter(treeNode{bindings: bindings}) }
