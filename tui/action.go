package tui

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/flipbook/flipbook/internal/stage"
)

// An Action is something that keys do, under a name by which a [KeyMap] can give it other keys. Bind it
// with [OnAction]. It is also an input message, which goes the way of a key: a widget receives it
// for a chord, and from a command palette.
//
// A test can send an Action in place of its key.
type Action struct{ defined *stage.Action }

// NewAction defines an action with its default keys, spelt as for [On]. Keep it in a package variable,
// so that it is known when a key map is loaded.
//
// A name is in lower case, such as "quit" or "diff.next-hunk". Actions whose names agree up to the
// last dot are active together, so a key map may not give two of them one key. NewAction panics on
// a bad name or key, and on a name that is defined with other keys.
func NewAction(name string, keys ...string) Action {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r == '/' || unicode.IsSpace(r) || unicode.IsUpper(r) }) {
		panic(fmt.Sprintf("tui: the name of an action must be in lower case, without spaces or a slash, not %q", name))
	}
	return Action{stage.Define(name, mustParseChords(keys))}
}

// String returns the action's name.
func (a Action) String() string {
	if a.defined == nil {
		return ""
	}
	return a.defined.Name
}

// Matches reports whether msg calls for the action in the widget with an ID: it is the action itself,
// or a key that the action has where that widget was drawn.
func (a Action) Matches(ctx Ctx, id string, msg Msg) bool {
	key, isKey := msg.(Key)
	if !isKey || a.defined == nil {
		return a.defined != nil && msg == Msg(a)
	}
	var keys *stage.KeyMap
	c := ctx.state()
	path := stage.Path(c.scope, id)
	if zone := c.stage.Layout.Find(path); zone >= 0 {
		keys = c.stage.Layout.Tree[zone].Keys
	}
	return slices.ContainsFunc(keys.Chords(path, a.defined), func(chord []stage.Key) bool {
		return len(chord) == 1 && chord[0] == stage.Key(key)
	})
}

// KeysOf returns the keys that an action has on the canvas, as [Binding.Keys] does.
func (c Canvas) KeysOf(a Action) [][]Key {
	return Binding{bound: c.resolve(OnAction(nil, a))[0]}.Keys()
}

// OnAction is [On] for the keys of actions, which the key map in force may have changed. If msg is
// nil, it declares actions that a widget handles by itself, with [Action.Matches].
//
// Several actions make one entry in help, such as "↑/↓ move". It panics on a zero Action.
func OnAction(msg Msg, actions ...Action) Binding {
	b := stage.Binding{Msg: checkMsg("OnAction", msg)}
	for _, a := range actions {
		if a.defined == nil {
			panic("tui: OnAction was given an Action that NewAction has not made")
		}
		b.Actions = append(b.Actions, a.defined)
	}
	b.Resolve(nil, "")
	return Binding{bound: b}
}

// PressCmd is the Cmd that [Binding.Cmd] returns.
type PressCmd struct {
	Input Msg // a Key, an Action, a Mouse or a binding, delivered once the view has been drawn and the focus has settled
}

func (PressCmd) isCmd() {}
