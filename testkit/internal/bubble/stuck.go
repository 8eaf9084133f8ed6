package bubble

import (
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/testkit/internal/fault"
)

// A goroutine is one of those in a dump of stacks.
type goroutine struct {
	id, state, bubble string
	calls             string
}

var (
	header = regexp.MustCompile(`(?s)^goroutine (\d+) .*?\[([^,\]]+)[^\n]*?synctest bubble (\d+)[^\n]*(.*)`)
	call   = regexp.MustCompile(`\n(created by \S+|.+\().*\n\t(.+):(\d+)`)

	programSend = regexp.MustCompile(`/bubbletea(/v2)?\.\(\*Program\)\.(Send|Print)`)
)

// goroutines returns those that are in any bubble, or just the caller's.
func goroutines(all bool) []goroutine {
	var dump []byte
	for size := 4 << 10; dump == nil; size *= 8 {
		buffer := make([]byte, size)
		if n := runtime.Stack(buffer, all); n < size {
			dump = buffer[:n]
		}
	}
	var found []goroutine
	for text := range strings.SplitSeq(string(dump), "\n\n") {
		if m := header.FindStringSubmatch(text); m != nil {
			found = append(found, goroutine{m[1], m[2], m[3], m[4]})
		}
	}
	return found
}

// stack returns the calls that are neither the runtime's nor the testkit's, innermost first.
func (g goroutine) stack() []runtime.Frame {
	var stack []runtime.Frame
	for _, m := range call.FindAllStringSubmatch(g.calls, -1) {
		line, _ := strconv.Atoi(m[3])
		stack = append(stack, runtime.Frame{Function: strings.TrimSuffix(m[1], "("), File: m[2], Line: line})
	}
	return fault.OfApp(stack)
}

// Stacks returns the stack of each goroutine inside that has a call of the app's.
func (b *Bubble) Stacks() [][]runtime.Frame {
	var stacks [][]runtime.Frame
	for _, g := range goroutines(true) {
		if g.bubble != b.worker.Load().bubble {
			continue
		}
		if stack := g.stack(); len(stack) > 0 {
			stacks = append(stacks, stack)
		}
	}
	return stacks
}

// diagnose names the goroutines that keep the bubble from settling.
func (b *Bubble) diagnose() string {
	const maxNamed = 5
	var culprits []string
	waitsOutside, sendsToItself := false, false
	worker := b.worker.Load()
	for _, g := range goroutines(true) {
		durable := strings.Contains(g.state, "(durable)")
		asksNetwork := strings.Contains(g.calls, "\nnet/http.(*Client).") // and leaves the waiting to others
		if g.bubble != worker.bubble || durable && g.id != worker.id && !asksNetwork {
			continue
		}
		if stack := g.stack(); len(stack) > 0 && len(culprits) < maxNamed {
			culprits = append(culprits, "\n  goroutine "+g.id+" ["+g.state+"]"+fault.Trace(stack))
			waitsOutside = waitsOutside || !durable && !strings.HasPrefix(g.state, "run")
			sendsToItself = sendsToItself || g.id == worker.id && programSend.MatchString(stack[0].Function)
		}
	}
	text := "testkit: the app does not settle: "
	switch {
	case sendsToItself:
		text += "Program.Send, Quit and Println wait for ever when called from Init, Update or View, or before Run. Return a command, or call them with go"
	case waitsOutside:
		text += "a goroutine waits on the network, a lock, or a channel that was made outside the app's bubble. " +
			"Give the app a fake, make its channels, contexts and tview.Application in the function that the driver is given, or allow more than " + b.patience.String() + " with testkit.Patience"
	default:
		text += "a call does not return"
	}
	if f := runtime.FuncForPC(b.awaited.Load()); f != nil {
		file, line := f.FileLine(f.Entry())
		culprits = slices.Insert(culprits, 0, "\n  since the start of the command"+fault.Trace([]runtime.Frame{{Function: f.Name(), File: file, Line: line}}))
	}
	return text + strings.Join(culprits, "")
}
