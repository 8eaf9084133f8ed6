package explore

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

// endless is the cause of a failure whose goroutine is still inside the app, where nothing can stop it.
const endless = "the app never returns"

const (
	defaultPatience = 4 * time.Second
	maxGrowth       = 1 << 30 // bytes that an endless loop may take before it is reported
)

// A pulse tells the watchdog that the goroutine which takes the steps is getting on.
type pulse struct {
	mu        sync.Mutex
	beats     int
	steps     []Step
	screen    tui.Frame
	abandoned bool
}

// beat ends a goroutine that comes back after it was given up, since the explorer is no longer its own.
func (s *session) beat() {
	p := s.pulse
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.abandoned {
		runtime.Goexit()
	}
	p.beats, p.steps, p.screen = p.beats+1, s.taken, s.shown
}

// tick is a beat from within a step, on any goroutine.
func (p *pulse) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.beats++
}

// watch calls f on a goroutine of its own, and returns its result, or a failure if it gets stuck.
func (e *explorer) watch(patience time.Duration, f func(*pulse) *failure) *failure {
	var (
		p        = new(pulse)
		label    = fmt.Sprintf("%p", p) // which the goroutines that f starts inherit
		done     = make(chan struct{})
		found    *failure
		returned bool
	)
	go pprof.Do(context.Background(), pprof.Labels("explore", label), func(context.Context) {
		defer close(done)
		found, returned = f(p), true
	})
	for seen := -1; ; {
		select {
		case <-done:
			if !returned {
				runtime.Goexit() // as an invariant has, with t.Fatal
			}
			return found
		case <-time.After(patience / 16):
		}
		if stuck := p.outwait(seen, patience, label, done); stuck != nil {
			return stuck
		}
		seen = p.count()
	}
}

func (p *pulse) count() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.beats
}

// outwait returns nil as soon as there are more beats than those seen, and a failure if none comes.
//
// A slow machine, a busy one and the race detector all stretch a step. So besides letting the time pass,
// the watchdog does a fixed amount of work, which they stretch alike.
func (p *pulse) outwait(seen int, patience time.Duration, label string, done <-chan struct{}) *failure {
	p.mu.Lock()
	if n := len(p.steps); n > 0 && p.steps[n-1].kind == execute {
		patience *= 30 // for real work
	}
	p.mu.Unlock()
	start, heap, work := time.Now(), heapSize(), int(patience/choreTime)
	for heapSize() < heap+maxGrowth && (work > 0 || time.Since(start) < patience) {
		select {
		case <-done:
			return nil
		default:
		}
		if p.count() != seen {
			return nil
		}
		if work > 0 {
			chore()
			work--
		} else {
			time.Sleep(choreTime)
		}
	}
	message, stack := "a call has not returned after "+time.Since(start).Round(time.Second).String(), stackOf(label)
	grows := heapSize() >= heap+maxGrowth
	if grows {
		message = "a call has taken over a gigabyte of memory, and has not returned"
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.abandoned = p.beats == seen; !p.abandoned {
		return nil
	}
	return &failure{cause: endless, message: endless + ": " + message, stack: fault.Trace(stack), steps: slices.Clone(p.steps), screen: p.screen, urgent: grows}
}

// choreTime is about twice what a chore takes on an idle machine.
const choreTime = 5 * time.Millisecond

// chore mixes arithmetic with the use of memory, so that the race detector slows it about as much as an app.
func chore() {
	numbers, n := make([]uint32, 10_000), uint32(1)
	for i := range numbers {
		for range 100 {
			n = (n ^ n>>7) * 2654435761
		}
		numbers[i] = n
	}
	slices.Sort(numbers)
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// stackOf returns the app's calls on a goroutine with the label: one that runs, or else the one that is
// deepest in the app.
func stackOf(label string) []runtime.Frame {
	var profile strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1)
	var deepest []runtime.Frame
	for group := range strings.SplitSeq(profile.String(), "\n\n") {
		// The goroutine that awaits signals has the label if this run was the first to need it.
		if !strings.Contains(group, strconv.Quote(label)) || strings.Contains(group, "os/signal.loop") {
			continue
		}
		_, addresses, _ := strings.Cut(group, " @ ")
		addresses, _, _ = strings.Cut(addresses, "\n")
		var pcs []uintptr
		for address := range strings.FieldsSeq(addresses) {
			pc, _ := strconv.ParseUint(address, 0, 64)
			pcs = append(pcs, uintptr(pc))
		}
		stack := fault.Frames(pcs)
		waits := stack[0].Function == "runtime.gopark"
		if stack = fault.OfApp(stack); !waits && len(stack) > 0 {
			return stack
		} else if len(stack) > len(deepest) && !isStandIn(stack) {
			deepest = stack
		}
	}
	return deepest
}

// isStandIn reports whether a goroutine belongs to the idle Program that a kit for Bubble Tea runs.
func isStandIn(stack []runtime.Frame) bool {
	return !slices.ContainsFunc(stack, func(f runtime.Frame) bool { return !strings.Contains(f.Function, ".(*Program).") })
}
