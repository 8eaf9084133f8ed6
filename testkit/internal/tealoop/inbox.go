package tealoop

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
)

// sentOrder is the order of a message from Program.Send. It goes first, since the command that sent it
// may have returned by now.
const sentOrder = 0

// maxBurst is how far Program.Send may run ahead of Update. A sender that stops only when Update tells
// it to must be held up well before maxInARow.
const maxBurst = maxInARow / 10

// An arrival is a message that waits for its turn.
type arrival struct {
	order int
	msg   tui.Msg
	done  func() // if set, is called once the message and the commands in it have been dealt with
}

// An inbox is all of the loop that a goroutine which never ends keeps alive.
type inbox struct {
	wake     func()
	burst    atomic.Int64 // calls of Program.Send since the loop last took a message or started a command
	restored atomic.Bool  // the app has called RestoreTerminal

	mu        sync.Mutex
	arrivals  []arrival // sorted by order
	capturing bool
	captured  []tui.Msg
	closed    bool // the Program has been killed
}

func (in *inbox) put(a arrival) {
	in.mu.Lock()
	defer in.mu.Unlock()
	at, _ := slices.BinarySearchFunc(in.arrivals, a.order+1, func(a arrival, order int) int { return cmp.Compare(a.order, order) })
	in.arrivals = slices.Insert(in.arrivals, at, a)
	in.wake()
}

// hasSent reports whether a message from Program.Send is waiting.
func (in *inbox) hasSent() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(in.arrivals) > 0 && in.arrivals[0].order == sentOrder
}

func (in *inbox) take() (a arrival, ok bool) {
	in.burst.Store(0)
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.arrivals) == 0 {
		return a, false
	}
	a, in.arrivals = in.arrivals[0], in.arrivals[1:]
	return a, true
}
