package tui

import (
	"context"
	"fmt"
	"time"
)

// A Subscriber is an app or widget that receives messages from timers or outside sources.
// Its subscriptions are read after every Update and compared with those that are running,
// so they cannot leak or double. A widget's count while the app passes it to [Route]; a
// widget made of others lists theirs too.
//
// A widget's subscriptions are read from the copy that Route was last given, or that the view last
// drew.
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
	Msg    Msg                                       // for Every; a Listen may describe its source here, for tests
	Source func(ctx context.Context, send func(Msg)) // for Listen
}

// Every sends msg each time that period has passed. It panics if period is not positive.
//
// After a stall, such as a suspend, it fires once and skips the periods that it missed.
func Every(key string, period time.Duration, msg Msg) Sub {
	if period <= 0 {
		panic(fmt.Sprintf("tui: the period of Every(%q) must be positive, not %v", key, period))
	}
	return Sub{Key: key, Period: period, Msg: checkMsg("Every", msg)}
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
