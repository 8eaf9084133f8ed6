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
	header = regexp.MustCompile(`^goroutine (\d+) .*?\[([^,\]]+).*?synctest bubble (\d+)`)
	call   = regexp.MustCompile(`\n(created by \S+|.+\().*\n\t(.+):(\d+)`)

	programSend = regexp.MustCompile(`/bubbletea(/v2)?\.\(\*Program\)\.(Send|Print)`)
)

// dump returns the stacks of all goroutines, or just the caller's.
func dump(all bool) string {
	size := 4 << 10
	if all {
		size += runtime.NumGoroutine() << 11
	}
	for ; ; size *= 8 {
		buffer := make([]byte, size)
		if n := runtime.Stack(buffer, all); n < size {
			return string(buffer[:n])
		}
	}
}

// parse returns the goroutines of a dump that are in a bubble, or in any if that is "".
func parse(dump, bubble string) []goroutine {
	var found []goroutine
	mark := "synctest bubble " + bubble
	for text := range strings.SplitSeq(dump, "\n\n") {
		first, _, _ := strings.Cut(text, "\n")
		if !strings.Contains(first, mark) { // which is far faster than the pattern
			continue
		}
		if m := header.FindStringSubmatch(first); m != nil && (bubble == "" || m[3] == bubble) {
			found = append(found, goroutine{m[1], m[2], m[3], text[len(first):]})
		}
	}
	return found
}

// goroutines returns those inside.
func (b *Bubble) goroutines() []goroutine { return parse(dump(true), b.worker.Load().bubble) }

// isDurable reports whether only something inside its bubble can wake the goroutine.
func (g goroutine) isDurable() bool { return strings.Contains(g.state, "(durable)") }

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
	for _, g := range b.goroutines() {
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
	for _, g := range b.goroutines() {
		durable := g.isDurable()
		asksNetwork := strings.Contains(g.calls, "\nnet/http.(*Client).") // and leaves the waiting to others
		if durable && g.id != worker.id && !asksNetwork {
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
