package bubble

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// turns puts in order the goroutines of [Bubble.Go] that wake together, which package synctest runs in
// a random one.
//
// One that waits for its turn may hold a lock that another wants. synctest.Wait would then never return,
// and nothing outside can wake a goroutine that it counts as blocked. So the wait is on a mutex, and
// [Bubble.giveTurns] ends it from outside once the stacks show that nothing else can move.
type turns struct {
	asked chan struct{} // made outside

	mu      sync.Mutex
	members []*member // that have not ended, in the order in which they started
	settled int       // how often the bubble has
}

type member struct {
	id   string
	turn int         // the value of settled for which it has the turn
	gate *sync.Mutex // locked while it waits
}

// join adds the calling goroutine, which starts with the turn.
func (t *turns) join() (leave func()) {
	m := &member{id: currentID()}
	t.mu.Lock()
	defer t.mu.Unlock()
	m.turn, t.members = t.settled, append(t.members, m)
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.members = slices.DeleteFunc(t.members, func(other *member) bool { return other == m })
	}
}

func currentID() string {
	var buffer [32]byte
	return idIn(string(buffer[:runtime.Stack(buffer[:], false)]))
}

func idIn(stack string) string {
	id, _, _ := strings.Cut(strings.TrimPrefix(stack, "goroutine "), " ")
	return id
}

// TakeTurn returns once the goroutines that [Bubble.Go] started before the caller can get no further
// without it. The turn lasts until the bubble settles. A goroutine that Go did not start does not wait.
func (b *Bubble) TakeTurn() {
	if gate := b.turns.ask(); gate != nil {
		gate.Lock()
		defer gate.Unlock()
	}
}

// ask returns the gate at which the caller must wait, or nil.
func (t *turns) ask() *sync.Mutex {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.members) < 2 {
		return nil
	}
	id := currentID()
	i := slices.IndexFunc(t.members, func(m *member) bool { return m.id == id })
	if i < 1 || t.members[i].turn == t.settled {
		return nil
	}
	gate := new(sync.Mutex)
	gate.Lock()
	t.members[i].gate = gate
	select {
	case t.asked <- struct{}{}:
	default:
	}
	return gate
}

// giveTurns returns once no goroutine waits for its turn. One that stays busy may need one that waits, as
// a child program needs the reader of its output, so it is waited for only for half of the patience.
func (b *Bubble) giveTurns() {
	for start := time.Now(); b.turns.anyWaits(); {
		switch look := time.Now(); {
		case look.Sub(start) > b.patience/2, len(b.results) > 0: // or the call has panicked
			b.turns.giveNext()
		case b.quiet():
			b.turns.giveNext()
			start = time.Now()
			if b.OnTurn != nil {
				b.OnTurn()
			}
		default:
			time.Sleep(time.Since(look) + look.Sub(start)/8) // since each look stops the whole process
		}
	}
}

func (m *member) waits() bool { return m.gate != nil }

func (t *turns) anyWaits() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.ContainsFunc(t.members, (*member).waits)
}

// giveNext gives the turn to the first that waits for it.
func (t *turns) giveNext() {
	t.mu.Lock()
	defer t.mu.Unlock()
	m := t.members[slices.IndexFunc(t.members, (*member).waits)]
	m.gate.Unlock()
	m.gate, m.turn = nil, t.settled
}

func (t *turns) noteSettled() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.settled++
}

// quiet reports whether each goroutine inside waits for another, or for time to pass.
func (b *Bubble) quiet() bool {
	stacks, inside := dump(true), map[string]bool{}
	for _, g := range parse(stacks, b.worker.Load().bubble) {
		if !g.isDurable() && !strings.Contains(g.state, "Mutex.") {
			return false
		}
		inside[g.id] = true
	}
	// One that is helping the garbage collector is shown in no bubble, so it is known by its parent.
	for text := range strings.SplitSeq(stacks, "\n\n") {
		_, rest, _ := strings.Cut(text, " in goroutine ")
		if parent, _, _ := strings.Cut(rest, "\n"); inside[parent] && !inside[idIn(text)] {
			return false
		}
	}
	return true
}
