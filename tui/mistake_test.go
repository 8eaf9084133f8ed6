package tui_test

import (
	"context"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// takers are the commands that take a message, and deliver it within a second of virtual time.
var takers = map[string]func(tui.Msg) tui.Cmd{
	"Send":    tui.Send,
	"Emit":    tui.Emit,
	"After":   func(msg tui.Msg) tui.Cmd { return tui.After("key", time.Second, msg) },
	"OnQueue": func(msg tui.Msg) tui.Cmd { return load.OnQueue(msg) },
	"Task": func(msg tui.Msg) tui.Cmd {
		return tui.Task("key", func(context.Context) (tui.Msg, error) { return msg, nil })
	},
}

func TestACommandGivenAsAMessageIsRun(t *testing.T) {
	for name, take := range takers {
		d, log := startTwins(column)
		d.Send(to("left", take(tui.Sequence(tui.Send("ran"), tui.Send("again")))))
		d.RunTasks()
		d.AdvanceTime(time.Second)
		switch name {
		case "Emit":
			log.take(t, "parent:ran parent:again")
		case "OnQueue":
			log.take(t, "left:ran left:again left:loaded")
		default:
			log.take(t, "left:ran left:again")
		}
	}

	d, log := startTwins(column, tui.Every("tick", time.Second, tui.Emit("ran")))
	d.AdvanceTime(time.Second)
	d.Send(tui.Scoped{Scope: "left", Msg: tui.Send("own")})
	log.take(t, "parent:ran parent:ran left:own")
}

func TestWhatCanNeverBeAMessageIsRefusedByName(t *testing.T) {
	all := map[string]func(tui.Msg){
		"On":        func(msg tui.Msg) { tui.On(msg, "q") },
		"OnClick":   func(msg tui.Msg) { tui.Zone("z", nil).OnClick(msg) },
		"OnDismiss": func(msg tui.Msg) { tui.Modal(nil).OnDismiss(msg) },
		"Every":     func(msg tui.Msg) { tui.Every("key", time.Second, msg) },
		"Exec":      func(msg tui.Msg) { tui.Exec("key", nil, msg) },
	}
	for name, take := range takers {
		all[name] = func(msg tui.Msg) {
			d, _ := startTwins(column)
			d.Send(to("left", take(msg)))
			d.RunTasks()
		}
	}
	for name, take := range all {
		t.Run(name, func(t *testing.T) {
			wantPanic(t, "the function tui.Quit, not the command", func() { take(tui.Quit) })
			wantPanic(t, "the function tui.Cancel, not the command", func() { take(tui.Cancel) })
			wantPanic(t, "which nothing would call", func() { take(func() tui.Msg { return nil }) })
			wantPanic(t, "tui.Sub, which works only", func() { take(tui.Every("tick", time.Second, nil)) })
			wantPanic(t, "Batch or Sequence", func() { take([]tui.Cmd{tui.Quit()}) })
		})
	}
}

func TestACallbackIsNoMessageForAKeyOrAClick(t *testing.T) {
	wantPanic(t, "On was given the function", func() { tui.On(func() {}, "q") })
	wantPanic(t, "which nothing would call", func() { tui.Zone("z", tui.Text("")).OnClick(func() {}) })
}

func TestEveryWidgetLeftOutOfRouteIsReported(t *testing.T) {
	child, _ := tui.Start(testkit.NewRuntimeCtx(1, 1), "lost", sizer{})
	for name, node := range map[string]tui.Node{
		"a spinner":   widget.Spinner{ID: "lost"},
		"help":        widget.Help{ID: "lost"},
		"a child app": child,
		"a memo's":    tui.Memo(0, func() tui.Node { return widget.Spinner{ID: "lost"} }),
	} {
		t.Run(name, func(t *testing.T) {
			d := watch(func(v viewer) tui.Node { return v.scroll.Around(tui.If(v.number == 1, node)) }, 20, 3)
			wantPanic(t, `"lost" is drawn but gets no messages: pass its widget to tui.Route`, func() { d.Send(1) })
		})
	}
	wantPanic(t, `"lost" is drawn`, func() {
		watch(func(v viewer) tui.Node { return widget.ScrollView{ID: "lost"}.Around(v.stop("inside")) }, 20, 3)
	})
}

// A nest is an app around a child that is itself, to a depth. It counts its views and Layouts.
type nest struct {
	depth          int
	views, layouts []int
	child          tui.Child
	spinner        widget.Spinner
}

func (n nest) Init(ctx tui.Ctx) (_ nest, cmd tui.Cmd) {
	if n.depth > 0 {
		n.child, cmd = tui.Start(ctx, "child", nest{depth: n.depth - 1, views: n.views, layouts: n.layouts})
	}
	n.spinner.ID = "spinner"
	return n, cmd
}

func (n nest) Update(ctx tui.Ctx, msg tui.Msg) (nest, tui.Cmd) {
	switch msg := msg.(type) {
	case time.Duration:
		n.spinner.Period = msg
		return n, nil
	case tui.Layout:
		n.layouts[n.depth]++
	}
	_, cmd := tui.Route(ctx, msg, &n.child, &n.spinner)
	return n, cmd
}

func (n nest) View() tui.Node {
	n.views[n.depth]++
	return tui.Center(tui.Row(n.spinner, tui.Column(n.child)))
}

func TestAChildsViewIsCalledOnceAFrame(t *testing.T) {
	app := nest{depth: 5, views: make([]int, 6), layouts: make([]int, 6)}
	d := testkit.New(app, 40, 5)
	clear(app.views)
	d.Send(keysim.Char('x'))
	for depth, count := range app.views {
		if count != 1 {
			t.Errorf("View was called %d times at a depth of %d", count, 5-depth)
		}
	}
}

func TestSubscriptionsFollowAnEarlyReturnWithoutALayout(t *testing.T) {
	app := nest{depth: 1, views: make([]int, 2), layouts: make([]int, 2)}
	d := testkit.New(app, 40, 5)
	clear(app.layouts)
	d.Send(time.Second, tui.Scoped{Scope: "child", Msg: time.Minute})
	if subs := d.Subs(); len(subs) != 2 || subs[0].Period != time.Minute || subs[1].Period != time.Second {
		t.Errorf("the subscriptions are %v, want the child's at a minute and the root's at a second", subs)
	}
	if app.layouts[0]+app.layouts[1] != 0 {
		t.Errorf("Layouts were sent: %v", app.layouts)
	}
}

// A panel is a widget that holds a child app.
type panel struct{ tui.Child }

func (p panel) ZoneID() string { return "panel" }

func (p *panel) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	if msg == "close" {
		p.Child = tui.Child{}
	}
	msg, cmd := tui.Route(ctx, msg, &p.Child)
	return cmd, msg == nil
}

type panelled struct{ panel panel }

func (p panelled) View() tui.Node { return p.panel }

func (p panelled) Init(ctx tui.Ctx) (_ panelled, cmd tui.Cmd) {
	p.panel.Child, cmd = tui.Start(ctx, "child", nest{views: []int{0}, layouts: []int{0}})
	return p, cmd
}

func (p panelled) Update(ctx tui.Ctx, msg tui.Msg) (panelled, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &p.panel)
	return p, cmd
}

func TestTheWidgetsOfAChildInsideAWidgetSubscribe(t *testing.T) {
	d := testkit.New(panelled{}, 5, 1)
	d.Send("something else")
	d.AdvanceTime(200 * time.Millisecond)
	testkit.AssertContains(t, d.Frame(), "⠹")
	d.Send("close")
	if subs := d.Subs(); len(subs) != 0 {
		t.Errorf("the child has gone, and has left %v", subs)
	}
}
