// Package stage is what the engine and package tui share without showing it to apps: the record
// that drawing leaves, the paths of scopes, and the state that an Update reads and reports.
package stage

import (
	"fmt"

	"github.com/flipbook/flipbook/clock"
)

// Link gives the engine and the widgets the few things that package tui does not export, such as a Ctx
// and a way to draw a Node. tui sets it. It has no type here, since this package cannot name tui's.
var Link any

// A Stage is the state behind every Ctx of one app. The engine writes the first group of fields,
// and an Update the second.
type Stage struct {
	Clock         clock.Clock
	Width, Height int
	Layout        *Layout
	Focus         string    // the path of the zone that has it, or ""
	Typed         []Key     // the start of a chord, or nil
	Delivery      *Delivery // nil unless input is being delivered

	Turns  []*Turn  // of the root app and the children, in the order in which they began
	Routed []string // the paths of the widgets that Route has offered a Layout, Focus or Resize
}

// A Widget is a tui.Widget, or a copy of one that was drawn.
type Widget interface{ ZoneID() string }

// A Turn is what one app did with its widgets in one call of Init or Update.
type Turn struct {
	Scope    string
	Started  bool     // the call was Init, so the app replaces any other in its scope
	Routed   bool     // it called Route
	Widgets  []Widget // that it passed to Route
	Children []Widget // that it started or sent to by itself
}

// A Delivery is the way of one key, paste or mouse event, which the engine works out before Update.
type Delivery struct {
	// Chain is the zone that the input is for and what lies around it, innermost first. A link that
	// is not a zone is "".
	Chain []string
	// Claimed is the link at which a binding, a click or a modal takes the input, unless a widget at
	// or before that link consumes it. It is [Unclaimed] if none does.
	Claimed int
	// Unfocused says that the chain starts from no focused widget, and Scope in which child app.
	Unfocused bool
	Scope     string

	// Route sets Done once the input has reached a widget that consumed it, or else the claim.
	Done, Consumed bool
}

// Unclaimed lies beyond every link of a chain.
const Unclaimed = 1<<31 - 1

// MustReach panics if app is used by value and only its pointer has the method of the interface I.
func MustReach[I, M any](app M, method string) {
	_, byValue := any(app).(I)
	if _, byPointer := any(&app).(I); byPointer && !byValue {
		panic(fmt.Sprintf("flipbook: %T is used by value, so its %s method must not have a pointer receiver", app, method))
	}
}
