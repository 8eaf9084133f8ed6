package tealoop

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"

	"github.com/flipbook/flipbook/testkit/internal/bubble"
	"github.com/flipbook/flipbook/tui"
)

// Bridge runs a real Program that draws nothing, and whose filter must give every message to
// [Loop.Forwarder]'s function. It is what an app calls Send on, and its input must be [Loop.NoInput].
// Bridge returns the messages that the Program begins with.
func (l *Loop) Bridge(program any, run func() error) []tui.Msg {
	in := l.inbox
	l.msgs = reflect.ValueOf(Field[any](program, "msgs"))
	ctx := field(program, "ctx", reflect.TypeFor[context.Context]())
	ctx.Set(reflect.ValueOf(orderly{Field[context.Context](program, "ctx"), l.Host.Bubble}))
	defer in.restored.Store(false) // the first read is Run's
	return l.Capture(func() {
		go func() {
			_ = run() // it is always killed
			in.mu.Lock()
			defer in.mu.Unlock()
			in.closed = true
			in.wake()
		}()
	})
}

// An orderly context has commands that wake together call Send in the order in which they started. Done
// is all that Send calls on the sender's goroutine. Sorting the messages afterwards would not do: one may
// have been sent because another had been.
type orderly struct {
	context.Context
	bubble *bubble.Bubble
}

func (o orderly) Done() <-chan struct{} {
	var caller [1]uintptr
	runtime.Callers(2, caller[:])
	if strings.HasSuffix(runtime.FuncForPC(caller[0]-1).Name(), ".(*Program).Send") {
		o.bubble.TakeTurn()
	}
	return o.Context.Done()
}

// NoInput returns an input that has ended, so that ReleaseTerminal has no reader to wait for. Each
// RestoreTerminal reads it again, which is how the loop learns of that call.
func (l *Loop) NoInput() io.Reader { return noInput{l.inbox} }

type noInput struct{ in *inbox }

func (n noInput) Read([]byte) (int, error) {
	n.in.restored.Store(true)
	n.in.wake()
	return 0, io.EOF
}

func (in *inbox) isClosed() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.closed
}

// Forwarder returns a function that queues a message from the Program, and lets the sender go on. One
// that had to wait might hold a lock, and the bubble cannot settle while a goroutine wants that lock.
// Only a flood holds the Program up, until it has been dealt with or stop is closed.
func (l *Loop) Forwarder(stop <-chan struct{}) func(tui.Msg) {
	in := l.inbox
	return func(msg tui.Msg) {
		taken, ok := msg.(pause)
		if !ok {
			if in.capture(msg) {
				return
			}
			if in.burst.Add(1) <= maxBurst {
				in.put(arrival{order: sentOrder, msg: msg})
				return
			}
			taken = make(pause)
			in.put(arrival{order: sentOrder, msg: msg, done: func() { close(taken) }})
		}
		select {
		case <-taken:
		case <-stop:
		}
	}
}

// A pause keeps the Program from receiving until it is closed.
type pause chan struct{}

// Occupy calls f while the Program takes no message. A real one takes none while it runs the app's
// code, so a Send from there must block here too. The commands that f gives to [Loop.Run] start
// afterwards, when they can Send.
func (l *Loop) Occupy(f func()) {
	wasClosed := l.inbox.isClosed()
	l.whilePaused(f)
	l.Host.Bubble.Wait() // so that what f has started with go does not race with the commands
	if !wasClosed && l.inbox.isClosed() {
		l.exited = true // a real Program would not have taken the messages that are queued
	}
	l.startCommands()
}

func (l *Loop) whilePaused(f func()) {
	p := make(pause)
	defer close(p)
	if !l.msgs.TrySend(reflect.ValueOf(p)) {
		l.Host.Bubble.Wait()
		l.msgs.TrySend(reflect.ValueOf(p)) // which fails if a flood holds the Program up already
	}
	f()
}

func (in *inbox) capture(msg tui.Msg) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.capturing {
		in.captured = append(in.captured, msg)
	}
	return in.capturing
}

// Capture returns the messages that f makes the Program give out, which go no further.
func (l *Loop) Capture(f func()) []tui.Msg {
	in := l.inbox
	swap := func(capturing bool) (captured []tui.Msg) {
		in.mu.Lock()
		defer in.mu.Unlock()
		captured, in.captured, in.capturing = in.captured, nil, capturing
		return captured
	}
	swap(true)
	f()
	l.Host.Bubble.Wait()
	return swap(false)
}

// Field returns a field of one of Bubble Tea's structs, or of one that is pointed to, exported or not.
func Field[T any](of any, name string) T {
	want := reflect.TypeFor[T]()
	value, _ := reflect.TypeAssert[T](field(of, name, want).Convert(want))
	return value
}

// field returns one that can be set, and converted to the type want.
func field(of any, name string, want reflect.Type) reflect.Value {
	v := reflect.Indirect(reflect.ValueOf(of))
	if !v.CanAddr() {
		addressable := reflect.New(v.Type()).Elem()
		addressable.Set(v)
		v = addressable
	}
	found := v.FieldByName(name)
	if !found.IsValid() || !found.CanConvert(want) {
		panic(fmt.Sprintf("testkit: this release of Bubble Tea is not supported: its %T has no field %s of the type %v", of, name, want))
	}
	return reflect.NewAt(found.Type(), found.Addr().UnsafePointer()).Elem()
}

// Command returns a tea.Cmd, which may be nil, as a Cmd.
func Command[C ~func() M, M any](cmd C) Cmd {
	entry := reflect.ValueOf(cmd).Pointer()
	if cmd == nil || readsSystemClipboard(runtime.FuncForPC(entry).Name()) {
		return Cmd{}
	}
	return Cmd{func() tui.Msg { return cmd() }, entry}
}

// readsSystemClipboard knows the commands that Bubbles has for Ctrl+V. They would put whatever the
// developer last copied into frames and reports.
func readsSystemClipboard(function string) bool {
	return strings.Contains(function, "/bubbles/") && strings.HasSuffix(function, ".Paste")
}

// commandsIn returns those of a BatchMsg or a sequenceMsg.
func commandsIn[C ~func() M, M any](msg tui.Msg) []Cmd {
	var cmds []Cmd
	for _, cmd := range reflect.ValueOf(msg).Convert(reflect.TypeFor[[]C]()).Interface().([]C) {
		cmds = append(cmds, Command(cmd))
	}
	return cmds
}
