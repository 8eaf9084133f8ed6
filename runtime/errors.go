package runtime

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
)

var (
	// ErrNoTerminal is wrapped by the error of a [Run] that has no terminal to draw on.
	ErrNoTerminal = errors.New("flipbook: this program needs an interactive terminal")
	// ErrStopped is the error of an [Inbox.Send] to an app that has ended.
	ErrStopped = errors.New("flipbook: the app has stopped")
)

// A SignalError is the error of a [Run] that SIGINT, SIGTERM or SIGHUP ended.
type SignalError struct{ Signal os.Signal }

func (e *SignalError) Error() string { return "flipbook: ended by a signal: " + e.Signal.String() }

// A PanicError is the error of a [Run] whose app panicked, in a method, a task or a source.
type PanicError struct {
	Value any    // what was passed to panic
	Stack []byte // of the goroutine that panicked
}

// Error returns the value and the stack, as an unrecovered panic prints them.
func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v\n\n%s", e.Value, e.Stack) }

// Unwrap returns the value, if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// A StuckError is the error of a [Run] that Ctrl+C ended because Init, Update or View had not
// returned for two seconds. The method's goroutine is left as it is.
type StuckError struct {
	Stack []byte // of that goroutine
}

// Error returns the cause and the stack.
func (e *StuckError) Error() string {
	return fmt.Sprintf("flipbook: ended by Ctrl+C while the app was stuck in\n\n%s", e.Stack)
}

// guard calls f, and reports it if f panics or ends its goroutine.
func guard(f func(), report func(error)) {
	returned := false
	defer func() {
		if returned {
			return
		}
		value := recover()
		if value == nil {
			value = "the goroutine was ended by runtime.Goexit"
		}
		report(&PanicError{value, debug.Stack()})
	}()
	f()
	returned = true
}
