package tui

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"strings"
	"time"
)

// A Subscriber is an app or widget that receives messages from timers or outside sources.
// Its subscriptions are read after every Update and compared with those that are running,
// so they cannot leak or double. A widget's count while the app passes it to [Route]; a
// widget made of others lists theirs too.
type Subscriber interface {
	Subscriptions() []Sub
}

// A Sub describes a lasting source of messages. Its identity is its Scope, Key and Period,
// never its message: a timer that survives an Update keeps its phase and sends the latest
// Msg. A Sub that is no longer listed delivers nothing more. Listing one twice panics.
type Sub struct {
	Scope  string // the path of the child app that declared it; set for you
	Key    string
	Period time.Duration                             // for Every
	Msg    Msg                                       // for Every
	Source func(ctx context.Context, send func(Msg)) // for Listen
}

// Every sends msg each time that period has passed. It panics if period is not positive.
func Every(key string, period time.Duration, msg Msg) Sub {
	if period <= 0 {
		panic(fmt.Sprintf("tui: the period of Every(%q) must be positive, not %v", key, period))
	}
	return Sub{Key: key, Period: period, Msg: msg}
}

// Listen runs source in the background, once, for as long as the Sub is listed; then ctx is
// cancelled. send blocks while the app is behind, and does nothing after that cancellation.
// To report a failure, send an [Error]. To restart a source, change its key.
func Listen(key string, source func(ctx context.Context, send func(Msg))) Sub {
	if source == nil {
		panic(fmt.Sprintf("tui: the source of Listen(%q) is nil", key))
	}
	return Sub{Key: key, Source: source}
}

type subID struct {
	scope, key string
	period     time.Duration
}

// routedWidgets records what one Update does with its widgets.
type routedWidgets struct {
	called      bool // Route was
	subscribers []Subscriber

	// children is those that the app itself started or sent to. It may have done that in a copy
	// of its model, so these are newer than the ones that Route was given.
	children map[string]*Child
}

func (r *routedWidgets) noteChild(c *Child) {
	if r == nil || c.scope == "" {
		return
	}
	if r.children == nil {
		r.children = map[string]*Child{}
	}
	r.children[c.id] = c
}

// subs returns the subscriptions of the widgets that Route was given.
func (r *routedWidgets) subs(scope string) []Sub {
	lists := make([][]Sub, len(r.subscribers))
	for i, w := range r.subscribers {
		lists[i] = w.Subscriptions()
	}
	return mergeSubs(scope, lists...)
}

// withChildren returns subs with those of r.children in place of any older ones.
func (r *routedWidgets) withChildren(subs []Sub, scope string) []Sub {
	subs = slices.DeleteFunc(slices.Clone(subs), func(sub Sub) bool {
		path, _ := relative(scope, sub.Scope)
		id, _, _ := strings.Cut(path, "/")
		return r.children[id] != nil
	})
	for _, id := range slices.Sorted(maps.Keys(r.children)) {
		subs = append(subs, r.children[id].Subscriptions()...)
	}
	return subs
}

// mergeSubs joins lists in a scope, leaving out what an earlier list has: an app may list a
// widget's subscriptions itself, or route to a widget twice.
func mergeSubs(scope string, lists ...[]Sub) []Sub {
	count := 0
	for _, list := range lists {
		count += len(list)
	}
	if count == 0 {
		return nil
	}
	subs, listOf := make([]Sub, 0, count), make(map[subID]int, count)
	for i, list := range lists {
		for _, sub := range list {
			sub.Scope = cmp.Or(sub.Scope, scope)
			id := subID{sub.Scope, sub.Key, sub.Period}
			if first, listed := listOf[id]; !listed || first == i {
				subs, listOf[id] = append(subs, sub), i
			}
		}
	}
	return subs
}

var subSeed = maphash.MakeSeed()

// noteSubs adds a drawn widget's subscriptions to the surface's sum. Route reads them from the
// copy of a value model that it was given, so only the view shows a change made to another copy.
func (s *surface) noteSubs(scope string, node Node) {
	w, subscribes := node.(Subscriber)
	if _, isChild := node.(Child); subscribes && !isChild {
		for _, sub := range w.Subscriptions() {
			s.subSum += maphash.Comparable(subSeed, subID{scope, sub.Key, sub.Period})
		}
	}
}
