// Package probe lets this module's packages reach into a test driver by a way that is no part of
// the testkit's API.
package probe

import "github.com/flipbook/flipbook/internal/secret"

// A Port adds nothing public to the type that embeds it, under an unexported alias, but lets
// [Open] get a T from it.
type Port[T any] struct{ inside T }

// NewPort returns a port that leads to inside.
func NewPort[T any](inside T) Port[T] { return Port[T]{inside} }

func (p Port[T]) open() T { return p.inside }

// A Holder is a type that embeds a [Port].
type Holder[T any] interface{ open() T }

// Open returns the [Driver] of a testkit.TestDriver, or the *engine.Job of a Task, Source or Exec.
func Open[T any](holder Holder[T]) T { return holder.open() }

// Driver is the inside of a testkit.TestDriver.
type Driver interface {
	// Redraw calls View again, with no message, and draws the result. The frame stays the same
	// unless View depends on more than the model, or changes it. It describes a Memo whose key has
	// missed a change, if there is one.
	Redraw() (staleMemo string)
	// LostCursor reports whether the cursor is hidden because a node put it outside both its own
	// rectangle and the screen, as a field does that fails to scroll, and where. The cursor of a
	// node that is itself scrolled off is not lost.
	LostCursor() (col, row int, lost bool)
	// Watch returns what is to be hidden now.
	Watch() secret.Watch
	// Scrub takes what was typed into masked fields out of text.
	Scrub(text string) string
	// T returns that on which each function between the test and the driver must call Helper.
	T() interface{ Helper() }
	// Refuse ends the test for a misuse, or panics if the driver has no test.
	Refuse(format string, args ...any)
}
