package tui

import "errors"

// Focus is the message that moves the keyboard focus. A widget records whether ID is its own,
// and declares that when it draws its zone.
//
// The first focusable zone gets the focus by itself. Tab, Shift+Tab and a mouse press move it,
// a modal takes it, and it returns when the modal closes. If its zone goes, or its child app is
// replaced, it moves to the first focusable zone of that child, or else of the view.
type Focus struct {
	ID string // "" if nothing in the receiver's scope has the focus
}

// ErrNotRouted is wrapped by the [Error] for a widget that is drawn but left out of [Route], and for
// a zone that ignores the Focus that it is sent. It fails a test.
var ErrNotRouted = errors.New("pass its widget to tui.Route, or record the Focus message in Update")

// FocusCmd is the Cmd that [SetFocus] and [MoveFocus] return.
type FocusCmd struct {
	ID   string
	Step int
}

func (FocusCmd) isCmd() {}

// SetFocus moves the focus to a zone, or to the first focusable zone inside it. It takes effect
// when the view is next drawn, so the same Update can add the zone. If a modal blocks the zone,
// it gets the focus when that closes. If there is no such zone, Update receives an [Error].
func SetFocus(id string) Cmd { return FocusCmd{ID: id} }

// MoveFocus moves the focus along the tab order, backwards for a negative step, wrapping around.
func MoveFocus(step int) Cmd { return FocusCmd{Step: step} }
