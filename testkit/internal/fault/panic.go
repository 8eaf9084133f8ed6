// Package fault turns what goes wrong inside a driver into the failure of one test, at that test's
// own line. It knows nothing of the app or of what runs it.
package fault

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// maxShown is how many calls of a stack are printed.
const maxShown = 20

// A Panic is one that was caught. To raise it again on another goroutine, panic with the *Panic.
type Panic struct {
	Value any
	// Stack is the calls that led to it, innermost first, without the driver's and the loop's. It is
	// empty if those refused something.
	Stack []runtime.Frame
}

// Stuck is the Value of a [Panic] for an app that was given up, and may still be running. It says why.
type Stuck string

// Catch calls f, and returns its panic or nil.
func Catch(f func()) (caught *Panic) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Panic:
			caught = value
		default:
			caught = &Panic{value, stackOf(value)}
		}
	}()
	f()
	return nil
}

// stackOf must be called by the function that Catch defers.
func stackOf(value any) []runtime.Frame {
	stack := callers()[2:]
	if end := slices.IndexFunc(stack, func(f runtime.Frame) bool { return strings.HasSuffix(f.Function, "/internal/fault.Catch") }); end >= 0 {
		stack = stack[:end]
	}
	_, crashed := value.(runtime.Error) // which may be the fault of any call
	stack = slices.DeleteFunc(stack, func(f runtime.Frame) bool { return strings.HasPrefix(f.Function, "runtime.") })
	first := 0
	for crashed && first < len(stack) && isMachinery(stack[first]) {
		first++
	}
	return append(stack[:first], slices.DeleteFunc(stack[first:], isMachinery)...)
}

// callers returns the stack, from its own caller outwards.
func callers() []runtime.Frame {
	pcs := make([]uintptr, 200)
	return Frames(pcs[:runtime.Callers(2, pcs)])
}

// Frames returns the calls at addresses such as runtime.Callers gives.
func Frames(pcs []uintptr) []runtime.Frame {
	var stack []runtime.Frame
	for frames, more := runtime.CallersFrames(pcs), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		stack = append(stack, frame)
	}
	return stack
}

// machinery matches the files of the drivers, the loop and package tui. The names of functions would
// not do: a closure that is inlined takes its caller's.
var machinery = sync.OnceValue(func() *regexp.Regexp {
	_, file, _, _ := runtime.Caller(0)
	module := strings.TrimSuffix(file, "testkit/internal/fault/panic.go")
	return regexp.MustCompile("^" + regexp.QuoteMeta(module) + `((testkit|internal|clock)/|tui/\w+\.go$)`)
})

func isMachinery(f runtime.Frame) bool {
	return machinery().MatchString(f.File) && !strings.HasSuffix(f.File, "_test.go")
}

// Trace returns calls as lines, each of which starts with a line break.
func Trace(stack []runtime.Frame) string {
	var b strings.Builder
	for _, f := range stack[:min(len(stack), maxShown)] {
		fmt.Fprintf(&b, "\n    %s\n        %s:%d", f.Function, f.File, f.Line)
	}
	return b.String()
}

// OfApp takes out of the stack of a goroutine the calls that say nothing of the app.
func OfApp(stack []runtime.Frame) []runtime.Frame {
	return slices.DeleteFunc(stack, func(f runtime.Frame) bool {
		return isMachinery(f) || plumbing.MatchString(strings.TrimPrefix(f.Function, "created by "))
	})
}

var plumbing = regexp.MustCompile(`^((runtime|runtime/pprof|sync|testing|testing/synctest)\.|internal/)`)
