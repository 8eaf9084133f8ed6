package runtime

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/tui"
)

// jobGrace is how long Run waits for cancelled tasks and sources, so that those which heed
// their context can clean up before the process exits.
const jobGrace = 50 * time.Millisecond

// jobs is a session's work in progress.
type jobs struct {
	handovers []*engine.Job // Execs and Suspends that wait for the terminal
	fired     chan struct{} // tells the clock that its tick has been handled

	running *atomic.Int64 // goroutines of tasks and sources
	ended   chan struct{} // told when one ends
}

func newJobs() jobs {
	return jobs{fired: make(chan struct{}, 1), running: new(atomic.Int64), ended: make(chan struct{}, 1)}
}

func (j *jobs) await() {
	for timeout := time.After(jobGrace); j.running.Load() > 0; {
		select {
		case <-j.ended:
		case <-timeout:
			return
		}
	}
}

// notify leaves a token in a channel with room for one.
func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// background runs the app's code on a new goroutine.
func (s *session) background(f func()) {
	s.jobs.running.Add(1)
	go func() {
		defer notify(s.jobs.ended)
		defer s.jobs.running.Add(-1)
		guard(f, s.fail)
	}()
}

func (s *session) deliver(e event) {
	s.inApp(func() {
		switch {
		case e.job == nil:
			s.engine.Send(e.msg)
		case e.job.Kind == engine.Source:
			s.engine.Emit(e.job, e.msg)
		case e.job.Kind == engine.Timer, e.job.Kind == engine.Ticker:
			s.engine.Fire(e.job)
			notify(s.jobs.fired)
		default:
			s.engine.Finish(e.job, e.msg, e.err)
		}
	})
}

// A host is a session as its engine sees it. The engine calls it from within inApp.
type host struct{ *session }

func (h host) Start(job *engine.Job) {
	// A post fails only when its message is no longer wanted.
	switch job.Kind {
	case engine.Task:
		h.background(func() {
			msg, err := job.Cmd.(tui.TaskCmd).Run(job.Ctx)
			_ = h.inbox.post(job.Ctx, event{job, msg, err})
		})
	case engine.Source:
		h.background(func() {
			job.Sub.Source(job.Ctx, func(msg tui.Msg) { _ = h.inbox.post(job.Ctx, event{job: job, msg: msg}) })
		})
	default:
		h.jobs.handovers = append(h.jobs.handovers, job)
	}
}

func (h host) Due(job *engine.Job) {
	if h.inbox.post(context.Background(), event{job: job}) == nil {
		select {
		case <-h.jobs.fired:
		case <-h.inbox.stopped:
		}
	}
}

func (h host) Print(lines *grid.Screen) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.takeStrays(false) // which came first
	h.out.renderer.Println(lines)
	h.out.dirty = true
}

func (h host) Effect(cmd tui.Cmd) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.finished {
		return
	}
	h.emit(func(dst []byte) []byte {
		switch c := cmd.(type) {
		case tui.ClipboardCmd:
			return h.probe.dialect.AppendClipboard(dst, c.Text)
		case tui.RepaintCmd:
			h.out.dirty, h.probe.due = true, true // as after reclaim
			h.out.renderer.Repaint()
			return dst
		case tui.NotifyCmd:
			return h.probe.dialect.AppendNotify(dst, notification(c))
		}
		return render.AppendBell(dst)
	})
}

// notification joins a title and a body, for a sequence that has room for one text.
func notification(c tui.NotifyCmd) string {
	if strings.TrimSpace(c.Title) == "" || strings.TrimSpace(c.Body) == "" {
		return c.Title + c.Body
	}
	return c.Title + ": " + c.Body
}

func (h host) Report(err tui.Error) {
	if h.logger != nil {
		h.logger.ErrorContext(h.ctx, "the app received an error", "key", err.Key, "error", err.Err)
	}
}
