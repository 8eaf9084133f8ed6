package tui

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"
)

// A Cmd describes an effect. It is data: one of the types of this package whose name
// ends in Cmd, which a test can inspect. A nil Cmd does nothing.
type Cmd interface{ isCmd() }

// QuitCmd is the Cmd that [Quit] returns.
type QuitCmd struct{}

// Quit ends the app, cancelling pending work and dropping queued messages. The other
// commands of its Batch are still started.
//
// What is typed after the key that quits is left for the shell.
func Quit() Cmd { return QuitCmd{} }

// SendCmd is the Cmd that [Send] returns.
type SendCmd struct{ Msg Msg }

// Send queues msg for Update. Queued messages are handled first in, first out, before
// any message from outside. A nil msg is not delivered.
//
// Painting may be put off, but handling never is, so keys that are typed ahead act as if they were
// typed one at a time.
func Send(msg Msg) Cmd { return SendCmd{checkMsg("Send", msg)} }

// FailCmd is the Cmd that [Fail] returns.
type FailCmd struct{ Err error }

// Fail reports err, which Update receives as an [Error]. The app goes on, but a Sequence
// that it is part of stops. Fail(nil) does nothing.
func Fail(err error) Cmd {
	if err == nil {
		return nil
	}
	return FailCmd{err}
}

// Error is the message for a [Fail], or for work that failed.
type Error struct {
	Key string // of the work; "" for a Fail
	Err error
}

// Error returns the text of Err, after the key if there is one.
func (e Error) Error() string {
	if e.Key == "" {
		return fmt.Sprint(e.Err)
	}
	return fmt.Sprintf("%s: %v", e.Key, e.Err)
}

// Unwrap returns Err.
func (e Error) Unwrap() error { return e.Err }

// TaskCmd is the Cmd that [Task] returns.
type TaskCmd struct {
	Key    string
	Queued Msg          // see OnQueue
	Result reflect.Type // of the message that Run gives
	Run    func(context.Context) (Msg, error)
}

// Task runs work in the background and sends its result to Update, or an [Error] that
// carries the key. The context is cancelled when the result is no longer wanted.
//
// Tasks and timers share one space of keys per scope. Reusing a key cancels its holder,
// whose result is never delivered, so the latest request wins. An empty key cancels nothing.
func Task[T any](key string, work func(context.Context) (T, error)) TaskCmd {
	return TaskCmd{Key: key, Result: reflect.TypeFor[T](), Run: func(ctx context.Context) (Msg, error) {
		return work(ctx)
	}}
}

// OnQueue returns the task with a message to send as soon as it is queued.
func (t TaskCmd) OnQueue(msg Msg) TaskCmd {
	t.Queued = checkMsg("OnQueue", msg)
	return t
}

// AfterCmd is the Cmd that [After] returns.
type AfterCmd struct {
	Key   string
	Delay time.Duration
	Msg   Msg
}

// After sends msg when d has passed on the app's clock. The key works as for [Task], so
// repeating an After debounces it.
func After(key string, d time.Duration, msg Msg) Cmd { return AfterCmd{key, d, checkMsg("After", msg)} }

// CancelCmd is the Cmd that [Cancel] returns.
type CancelCmd struct{ Key string }

// Cancel ends the task or timer that holds key, and all the tasks and timers of the
// child app with that ID.
func Cancel(key string) Cmd { return CancelCmd{key} }

// BatchCmd is the Cmd that [Batch] returns for two or more commands.
type BatchCmd struct{ Cmds []Cmd }

// Batch starts commands together, in order. As a step of a Sequence it ends when they
// all have, and fails if any does.
func Batch(cmds ...Cmd) Cmd {
	if single, ok := atMostOne(cmds); ok {
		return single
	}
	return BatchCmd{withoutNil(cmds)}
}

// SequenceCmd is the Cmd that [Sequence] returns for two or more commands.
type SequenceCmd struct{ Cmds []Cmd }

// Sequence runs commands one after another, however they are nested. A step ends when
// Update has handled its message. A step that fails or is cancelled drops the rest, so
// Sequence(save, Quit()) never quits unsaved.
func Sequence(cmds ...Cmd) Cmd {
	if single, ok := atMostOne(cmds); ok {
		return single
	}
	return SequenceCmd{withoutNil(cmds)}
}

func atMostOne(cmds []Cmd) (single Cmd, ok bool) {
	for _, cmd := range cmds {
		if cmd != nil && single != nil {
			return nil, false
		}
		if cmd != nil {
			single = cmd
		}
	}
	return single, true
}

func withoutNil(cmds []Cmd) []Cmd {
	kept := make([]Cmd, len(cmds))
	copy(kept, cmds)
	return slices.DeleteFunc(kept, func(cmd Cmd) bool { return cmd == nil })
}

func (QuitCmd) isCmd()     {}
func (SendCmd) isCmd()     {}
func (FailCmd) isCmd()     {}
func (TaskCmd) isCmd()     {}
func (AfterCmd) isCmd()    {}
func (CancelCmd) isCmd()   {}
func (BatchCmd) isCmd()    {}
func (SequenceCmd) isCmd() {}
