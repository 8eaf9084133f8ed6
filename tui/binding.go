package tui

import (
	"errors"
	"strings"

	"github.com/flipbook/flipbook/internal/stage"
)

// A Binding turns keys into a message. Hang it on a node with [Bind].
type Binding struct {
	bound stage.Binding
	scope string // of the app that drew it, in a Layout
}

// On returns a binding that sends msg for any of keys, each spelt as for [ParseKey]. Keys
// with spaces between them, such as "g g" or "ctrl+x ctrl+s", are a chord. Keys that are bound both
// by themselves and as the start of a chord fire after half a second, or with the next key. On panics
// on a misspelt key.
//
// If msg is a Cmd it is run rather than sent, as in On(Quit(), "q"). If it is nil the key goes
// on as if unbound: that lists a key in help, or lets Update see Ctrl+C.
func On(msg Msg, keys ...string) Binding {
	b := stage.Binding{Msg: checkMsg("On", msg)}
	for _, chord := range mustParseChords(keys) {
		b.Chords = append(b.Chords, stage.Chord{Keys: chord})
	}
	return Binding{bound: b}
}

// OnEveryKey declares that a widget consumes every key, Tab and Ctrl+C included, as a terminal does.
// Bind it last. Help then leaves out the bindings that would come after it.
func OnEveryKey() Binding {
	b := On(nil, "ctrl+c")
	b.bound.EveryKey = true
	return b
}

func parseChord(chord string) (keys []stage.Key, err error) {
	for name := range strings.FieldsSeq(chord) {
		key, err := ParseKey(name)
		if err != nil {
			return nil, err
		}
		keys = append(keys, stage.Key(key))
	}
	if keys == nil {
		return nil, errors.New(`an empty key; the space bar is "space"`)
	}
	return keys, nil
}

func mustParseChords(spellings []string) [][]stage.Key {
	chords := make([][]stage.Key, len(spellings))
	for i, spelling := range spellings {
		var err error
		if chords[i], err = parseChord(spelling); err != nil {
			panic("tui: cannot bind " + err.Error())
		}
	}
	return chords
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

// Override returns a binding that takes its keys before the focused widget sees them, and before
// any other binding.
func (b Binding) Override() Binding {
	b.bound.Override = true
	return b
}

// Keys returns the binding's alternatives, each one key or the keys of a chord.
func (b Binding) Keys() [][]Key {
	chords := make([][]Key, len(b.bound.Chords))
	for i, chord := range b.bound.Chords {
		chords[i] = keysOf(chord.Keys)
	}
	return chords
}

func keysOf(chord []stage.Key) (keys []Key) {
	for _, key := range chord {
		keys = append(keys, Key(key))
	}
	return keys
}

// Actions returns those given to [OnAction].
func (b Binding) Actions() []Action {
	var actions []Action
	for _, a := range b.bound.Actions {
		actions = append(actions, Action{a})
	}
	return actions
}

// Cmd returns the command that does what a binding of a [Layout] does, as for a command palette. It
// waits for the focus to settle, and sends the message that the binding has then, if it is still
// active. It is nil for one that does no single thing, such as "↑/↓ move", or that has neither a
// message nor a key.
func (b Binding) Cmd() Cmd {
	switch actions, keys := b.Actions(), b.Keys(); {
	case b.bound.Msg != nil:
		return PressCmd{stage.Bound{Scope: b.scope, Binding: b.bound}}
	case len(actions) == 1:
		return PressCmd{actions[0]}
	case len(actions) == 0 && len(keys) == 1 && len(keys[0]) == 1:
		return PressCmd{keys[0][0]}
	}
	return nil
}

// IsOverride reports whether the binding comes from [Binding.Override].
func (b Binding) IsOverride() bool { return b.bound.Override }

// IsEveryKey reports whether the binding comes from [OnEveryKey].
func (b Binding) IsEveryKey() bool { return b.bound.EveryKey }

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
	return c.enter(stage.Node{Bindings: c.resolve(bindings...)})
}

// resolve gives bindings the keys that their actions have here.
func (c *Canvas) resolve(bindings ...Binding) []stage.Binding {
	all := make([]stage.Binding, len(bindings))
	for i, b := range bindings {
		all[i] = b.bound
		if c.env.keys != nil && b.bound.Actions != nil {
			all[i].Resolve(c.env.keys, c.surface.widgetPath())
		}
	}
	return all
}
