package runtime

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/tui"
)

// inboxSize is how many messages wait for an app before their senders do.
const inboxSize = 256

// An Inbox carries messages from other goroutines to the app of one [Run]; see [Receive].
// The zero Inbox is ready to use, also before Run is called. It is safe for concurrent use.
type Inbox struct {
	once    sync.Once
	events  chan event
	stopped chan struct{}
	claimed atomic.Bool
	wake    atomic.Pointer[func()]
}

// An event is a message from an Inbox's user, or else from a job.
type event struct {
	job *engine.Job
	msg tui.Msg
	err error
}

// Send queues msg for Update. Each goroutine's messages arrive in the order sent, and all of
// them do unless the app ends first. Send waits while 256 are queued, so Update itself should
// return tui.Send instead. It fails with [ErrStopped], or with the error of ctx.
//
// Messages that are still queued are dropped if the app quits, but have a second to be delivered if the
// Run's context is cancelled.
func (b *Inbox) Send(ctx context.Context, msg tui.Msg) error {
	b.init()
	return b.post(ctx, event{msg: msg})
}

func (b *Inbox) init() {
	b.once.Do(func() { b.events, b.stopped = make(chan event, inboxSize), make(chan struct{}) })
}

// claim makes the inbox that of the calling Run.
func (b *Inbox) claim() error {
	if b.claimed.Swap(true) {
		return errors.New("flipbook: this Inbox has been given to another Run")
	}
	b.init()
	return nil
}

func (b *Inbox) post(ctx context.Context, e event) error {
	select {
	case <-b.stopped:
		return ErrStopped
	default:
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case b.events <- e: // the common case, at a third of the cost
	default:
		select {
		case b.events <- e:
		case <-b.stopped:
			return ErrStopped
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if wake := b.wake.Load(); wake != nil {
		(*wake)()
	}
	return nil
}
