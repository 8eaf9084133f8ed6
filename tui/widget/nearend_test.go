package widget_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui/widget"
)

func pagedKinds() []rowKind {
	return append(rowKinds(false, true), kindOf("feed", 0, widget.Feed[string]{ID: "w"},
		func(w *widget.Feed[string], items widget.Source[string]) { w.Items = items }, nil))
}

func TestNearEndComesOnceForEachApproach(t *testing.T) {
	eachKind(t, pagedKinds(), func(t *testing.T, kind rowKind) {
		r := kind.start(t, widget.Lazy(0, numbered), 5, testkit.Wire(t))
		seen := 0
		want := func(what, events string) {
			t.Helper()
			assertEqual(t, what, fmt.Sprint(r.events()[seen:]), events)
			seen = len(r.events())
		}
		want("empty", "[]")
		r.items(widget.Lazy(30, numbered))
		want("the first page", "[{w true}]")
		r.send(mousesim.Scroll(3, 3, mousesim.Down, 5))
		want("ten rows short", "[]")
		r.send(mousesim.Scroll(3, 3, mousesim.Down, 2))
		want("by the wheel", "[{w false}]")
		r.items(widget.Lazy(31, numbered))
		want("a short page", "[{w false}]")
		r.items(widget.Lazy(100, numbered))
		want("a long page", "[]")
		r.send(keysim.End, keysim.Up, keysim.Home)
		want("by keys", "[{w false} {w true}]")
	})
}

func TestAnsweringNearEndARowAtATimeFillsTheWindow(t *testing.T) {
	eachKind(t, pagedKinds(), func(t *testing.T, kind rowKind) {
		r, count := kind.start(t, widget.Lazy(0, numbered), 100), 1
		r.onEnd(func() widget.Source[string] { count++; return widget.Lazy(count, numbered) })
		r.items(widget.Lazy(count, numbered))
		r.wait(time.Second)
		assertEqual(t, "rows loaded", count, 100+9)
		testkit.AssertContains(t, r.frame(), "row 99")
	})
}

func TestPagingGoesOnWhileAFilterLeavesRoom(t *testing.T) {
	eachKind(t, rowKinds(false, true), func(t *testing.T, kind rowKind) {
		r, count := kind.start(t, widget.Lazy(50, numbered), 5), 50
		r.onEnd(func() widget.Source[string] { count = min(count+10, 1000); return widget.Lazy(count, numbered) })
		r.send(keysim.Char('/'), keysim.Paste("987"))
		r.wait(time.Second)
		testkit.AssertContains(t, r.frame(), "row 987", "1/1000")
	})
}
