package tcellkit

import (
	"sync"
	"sync/atomic"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/testkit/internal/bubble"
)

// queueSize is that of tcell's queue.
const queueSize = 256

// A queue has the app's events in the place of tcell's own. When that one is full, tcell waits with a
// lock held, and a goroutine that wants the lock stops the bubble's time. So the driver keeps it empty,
// and holds back here what the app is not ready for.
type queue struct {
	events   chan tcell.Event
	finished chan struct{}
	finish   func()

	backlog []tcell.Event // only the bubble's worker uses it
	posting atomic.Bool   // the event before the backlog waits for room
}

func newQueue() *queue {
	q := &queue{events: make(chan tcell.Event, queueSize), finished: make(chan struct{})}
	q.finish = sync.OnceFunc(func() { close(q.finished) })
	return q
}

// relay returns once the bubble has settled, and the app has every event of source that there is room
// for. It gets them one at a time, and only after tcell has decoded all, so that nothing races.
func (q *queue) relay(b *bubble.Bubble, source tcell.Screen) {
	for {
		b.Wait()
		switch {
		case q.isFinished():
			return
		case source.HasPendingEvent():
			for source.HasPendingEvent() {
				q.hold(source.PollEvent())
			}
		case len(q.backlog) > 0 && !q.posting.Load():
			q.postNext(b.Wake)
		default:
			return
		}
	}
}

func (q *queue) hold(event tcell.Event) { q.backlog = append(q.backlog, event) }

// postNext posts the first of the backlog. If that has to wait for room, wake is called afterwards.
func (q *queue) postNext(wake func()) {
	event := q.backlog[0]
	q.backlog = q.backlog[1:]
	if q.post(event) == nil {
		return
	}
	q.posting.Store(true)
	go func() {
		q.postWait(event)
		q.posting.Store(false)
		wake()
	}()
}

func (q *queue) post(event tcell.Event) error {
	select {
	case q.events <- event:
		return nil
	default:
		return tcell.ErrEventQFull
	}
}

func (q *queue) postWait(event tcell.Event) {
	select {
	case q.events <- event:
	case <-q.finished:
	}
}

// next waits for an event. It gives up once the screen is finished or quit is closed.
func (q *queue) next(quit <-chan struct{}) (event tcell.Event, ok bool) {
	if q.isFinished() {
		return nil, false
	}
	select {
	case event = <-q.events:
		return event, true
	case <-q.finished:
	case <-quit:
	}
	return nil, false
}

func (q *queue) isFinished() bool {
	select {
	case <-q.finished:
		return true
	default:
		return false
	}
}
