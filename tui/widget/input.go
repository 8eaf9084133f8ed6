package widget

import "github.com/flipbook/flipbook/tui"

// An Input is a widget whose value the user sets, and so can be a field of a [Form].
// If it also has a method Check() error, the form validates it with that. If it has
// IsDisabled() bool, the form neither checks it nor stops at it while that is true.
type Input interface {
	tui.Widget
	// Value returns the value as text, which is empty if there is none.
	Value() string
	// Clone returns a copy that later changes to the original leave alone.
	Clone() Input
}

// Changed is the message for a change that the user has made to the value of an [Input].
type Changed struct{ ID string }

// Submitted is the message for Enter in a valid [TextField], and for a valid [Form].
type Submitted struct{ ID string }

// focusState is what a widget knows of the focus.
type focusState struct{ focused bool }

// Focused reports whether the widget has the focus.
func (f focusState) Focused() bool { return f.focused }

// inputZone registers a widget's zone, which is in the tab order unless it is disabled. While it
// has the focus, help and exploration see its keys.
func inputZone(c tui.Canvas, id string, focused, disabled bool, keys ...tui.Binding) tui.Canvas {
	if disabled {
		return c.Zone(id)
	}
	if focused {
		c = c.Bind(keys...)
	}
	return c.FocusZone(id, focused)
}
