package clock

import (
	"container/heap"
	"sync"
	"time"
)

// A schedule orders the timers of one clock.
type schedule struct {
	mu      sync.Mutex
	timers  timerHeap
	created uint64
	changed func() // if set, called with mu held when a timer is added or cancelled
}

type timer struct {
	schedule *schedule
	due      time.Time
	period   time.Duration // zero for a single call
	order    uint64
	index    int // in the heap; -1 when done
	call     func()
}

// add requires s.mu.
func (s *schedule) add(due time.Time, period time.Duration, f func()) *timer {
	s.created++
	t := &timer{schedule: s, due: due, period: period, order: s.created, call: f}
	heap.Push(&s.timers, t)
	if s.changed != nil {
		s.changed()
	}
	return t
}

// next returns the first timer due by limit, and when it was due, or nil. A single call is
// removed, and a periodic one moved on by a period. It requires s.mu.
func (s *schedule) next(limit time.Time) (t *timer, due time.Time) {
	if len(s.timers) == 0 || s.timers[0].due.After(limit) {
		return nil, due
	}
	t = s.timers[0]
	due = t.due
	if t.period == 0 {
		heap.Pop(&s.timers)
	} else {
		t.due = due.Add(t.period)
		heap.Fix(&s.timers, 0)
	}
	return t, due
}

// skipMissed moves a periodic timer to its first instant after now. It requires s.mu.
func (s *schedule) skipMissed(t *timer, now time.Time) {
	if late := now.Sub(t.due); t.index >= 0 && late >= 0 {
		t.due = t.due.Add(late / t.period * t.period).Add(t.period)
		heap.Fix(&s.timers, t.index)
	}
}

func (t *timer) Cancel() bool {
	s := t.schedule
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.index < 0 {
		return false
	}
	heap.Remove(&s.timers, t.index)
	if s.changed != nil {
		s.changed()
	}
	return true
}

type timerHeap []*timer

func (h timerHeap) Len() int { return len(h) }

func (h timerHeap) Less(i, j int) bool {
	if c := h[i].due.Compare(h[j].due); c != 0 {
		return c < 0
	}
	return h[i].order < h[j].order
}

func (h timerHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *timerHeap) Push(x any) {
	t := x.(*timer)
	t.index = len(*h)
	*h = append(*h, t)
}

func (h *timerHeap) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], t.index = nil, -1
	*h = (*h)[:last]
	return t
}
