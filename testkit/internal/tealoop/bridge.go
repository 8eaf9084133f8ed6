package tealoop

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// Bridge runs a real Program that draws nothing, and whose filter must give every message to
// [Loop.Forwarder]'s function. It decodes input, and is what an app calls Send on. Bridge returns the
// messages that the Program begins with. msgs is the channel on which the Program receives.
func (l *Loop) Bridge(msgs any, run func() error) []tui.Msg {
	in := l.inbox
	l.msgs = reflect.ValueOf(msgs)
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

func (in *inbox) isClosed() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.closed
}

// Forwarder returns a function that takes a message from the Program, and holds that up until the
// message has been dealt with or stop is closed, as a slow Update would.
func (l *Loop) Forwarder(stop <-chan struct{}) func(tui.Msg) {
	in := l.inbox
	return func(msg tui.Msg) {
		taken, ok := msg.(pause)
		if !ok {
			if in.capture(msg) {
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
// code, so a Send from there must block here too.
func (l *Loop) Occupy(f func()) {
	p := make(pause)
	defer close(p)
	if !l.msgs.TrySend(reflect.ValueOf(p)) {
		l.Host.Bubble.Wait()
		l.msgs.TrySend(reflect.ValueOf(p)) // which fails if a Send holds the Program up already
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
	v := reflect.Indirect(reflect.ValueOf(of))
	if !v.CanAddr() {
		addressable := reflect.New(v.Type()).Elem()
		addressable.Set(v)
		v = addressable
	}
	field, want := v.FieldByName(name), reflect.TypeFor[T]()
	if !field.IsValid() || !field.CanConvert(want) {
		panic(fmt.Sprintf("testkit: this release of Bubble Tea is not supported: its %T has no field %s of the type %v", of, name, want))
	}
	value, _ := reflect.TypeAssert[T](reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Convert(want))
	return value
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
