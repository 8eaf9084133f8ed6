package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/flipbook/flipbook/tui"
)

type subID struct {
	scope, key string
	period     time.Duration
}

func idOf(sub *tui.Sub) subID { return subID{sub.Scope, sub.Key, sub.Period} }

// subscribe makes the running subscriptions those that are listed.
func (e *Engine) subscribe() {
	listed := e.listed()
	if slices.EqualFunc(e.subs, listed, func(job *Job, sub tui.Sub) bool { return idOf(&job.Sub) == idOf(&sub) }) {
		for i, job := range e.subs {
			job.tick = listed[i].Msg
		}
		return
	}
	e.round++
	jobs := make([]*Job, len(listed))
	for i, sub := range listed {
		job := e.subsByID[idOf(&sub)]
		switch {
		case job != nil && job.round == e.round:
			panic(fmt.Sprintf("flipbook: two subscriptions have the key %q", job.Path()))
		case (sub.Source == nil) == (sub.Period <= 0):
			panic(fmt.Sprintf("flipbook: the subscription %q was not made by Every or Listen", sub.Key))
		case job == nil:
			job = &Job{Kind: Ticker, Scope: sub.Scope, Key: sub.Key, Sub: sub}
			if sub.Source != nil {
				job.Kind = Source
			}
			e.subsByID[idOf(&sub)] = job
		}
		job.round, job.tick, jobs[i] = e.round, sub.Msg, job
	}
	e.unsubscribe(func(job *Job) bool { return job.round != e.round })
	e.subs = jobs
	for _, job := range jobs {
		if job.Serial == 0 {
			e.launch(job)
		}
	}
}

func (e *Engine) unsubscribe(drop func(*Job) bool) {
	e.subs = slices.DeleteFunc(e.subs, func(job *Job) bool {
		if !drop(job) {
			return false
		}
		job.halt()
		delete(e.subsByID, idOf(&job.Sub))
		return true
	})
}

// Subs returns the running subscriptions, each with its latest message.
func (e *Engine) Subs() []tui.Sub {
	subs := make([]tui.Sub, len(e.subs))
	for i, job := range e.subs {
		subs[i] = job.Sub
		subs[i].Msg = job.tick
	}
	return subs
}
