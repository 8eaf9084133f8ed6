package tui_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
)

// twins runs two copies of a bench side by side. The message "swap" replaces the left one.
type twins struct {
	left, right tui.Child
	inner       bench
}

func (m twins) start(ctx tui.Ctx, id string) (tui.Child, tui.Cmd) {
	m.inner.name = id
	return tui.Start(ctx, id, m.inner)
}

func (m twins) Init(ctx tui.Ctx) (twins, tui.Cmd) {
	var left, right tui.Cmd
	m.left, left = m.start(ctx, "left")
	m.right, right = m.start(ctx, "right")
	return m, tui.Batch(left, right)
}

func (m twins) Update(ctx tui.Ctx, msg tui.Msg) (twins, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &m.left, &m.right)
	if text, ok := msg.(string); ok {
		m.inner.log.note("parent", text)
		if text == "swap" {
			m.left, cmd = m.start(ctx, "left")
		}
	}
	return m, cmd
}

func (m twins) View() tui.Node { return tui.Row(tui.Fixed(8, m.left), tui.Fill(m.right)) }

func startTwins(view func(bench) tui.Node, subs ...tui.Sub) (*testkit.TestDriver[twins], *journal) {
	inner, log := newBench(view)
	inner.a.subs = subs
	return testkit.New(twins{inner: inner}, 20, 5), log
}

func to(scope string, cmd tui.Cmd) tui.Msg { return tui.Scoped{Scope: scope, Msg: do{cmd}} }

var load = tui.Task("load", func(context.Context) (string, error) { return "loaded", nil })

func TestScopesKeepWorkApart(t *testing.T) {
	d, log := startTwins(column)
	d.Send(to("left", load), to("right", load))
	d.Task("right/load").Run()
	d.Task("left/load").Fail(errors.New("lost"))
	if want := (journal{"right:loaded", "left:load: lost"}); len(*log) != 2 || (*log)[0] != want[0] || (*log)[1] != want[1] {
		t.Errorf("journal = %q, want %q", *log, want)
	}
	if errs := d.ObservedErrors(); len(errs) != 1 || errs[0].Key != "left/load" {
		t.Errorf("errors = %v, want one for left/load", errs)
	}
}

func TestSendStaysInAScopeAndEmitLeavesIt(t *testing.T) {
	d, log := startTwins(column)
	d.Send(to("right", tui.Batch(tui.Send("mine"), tui.Emit("yours"))))
	log.take(t, "right:mine parent:yours")
}

func TestReplacingAChildEndsItsWork(t *testing.T) {
	d, log := startTwins(column, tui.Every("tick", time.Second, "tick"))
	d.Send(to("left", tui.Batch(load, tui.After("late", 600*time.Millisecond, "late"))))
	task := d.Task("left/load")
	d.AdvanceTime(500 * time.Millisecond)
	d.Send("swap")
	task.Resolve("stale")
	d.AdvanceTime(time.Second)
	log.take(t, "parent:swap right:tick left:tick")
}

// A score counts the strings that it is sent.
type score int

func (n score) Init(tui.Ctx) (score, tui.Cmd) { return n, nil }
func (n score) View() tui.Node                { return tui.Textf("%d", n) }

func (n score) Update(_ tui.Ctx, msg tui.Msg) (score, tui.Cmd) {
	if _, ok := msg.(string); ok {
		n++
	}
	return n, nil
}

func TestACopyOfAChildKeepsItsModel(t *testing.T) {
	ctx := testkit.NewRuntimeCtx(10, 1)
	child, _ := tui.Start(ctx, "score", score(0))
	before := child
	child.Send(ctx, "one")
	old, _ := tui.ChildModel[score](before)
	if now, _ := tui.ChildModel[score](child); old != 0 || now != 1 {
		t.Errorf("the copy has %d and the child %d, want 0 and 1", old, now)
	}
}

func TestInputReachesOneChild(t *testing.T) {
	d, log := startTwins(func(m bench) tui.Node { return tui.Bind(m.a, tui.On("bound", "k")) })
	wantFocus(t, d, "left/a")
	d.Send(keysim.Type("zk\tk"))
	log.take(t, "a:z left:z a:k left:bound a:tab left:tab a:k right:bound")
	d.ClickZone("left/a")
	log.take(t, "a:press(a,4,2) left:press(a,4,2) a:release(a,4,2) left:release(a,4,2)")
	left, _ := tui.ChildModel[bench](d.Model().left)
	right, _ := tui.ChildModel[bench](d.Model().right)
	if !left.a.focused || right.a.focused {
		t.Errorf("focused: left %v, right %v; want the left alone", left.a.focused, right.a.focused)
	}
}

// sizer shows the size that it was last told.
type sizer struct{ size tui.Resize }

func (s sizer) Init(tui.Ctx) (sizer, tui.Cmd) { return s, nil }
func (s sizer) View() tui.Node                { return tui.Textf("%dx%d", s.size.Width, s.size.Height) }
func (s sizer) Update(_ tui.Ctx, msg tui.Msg) (sizer, tui.Cmd) {
	if size, ok := msg.(tui.Resize); ok {
		s.size = size
	}
	return s, nil
}

type framed struct{ child tui.Child }

func (f framed) View() tui.Node { return tui.Box(f.child) }
func (f framed) Init(ctx tui.Ctx) (framed, tui.Cmd) {
	child, cmd := tui.Start(ctx, "child", sizer{})
	return framed{child}, cmd
}

func (f framed) Update(ctx tui.Ctx, msg tui.Msg) (framed, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &f.child)
	return f, cmd
}

func TestAChildIsToldItsOwnSize(t *testing.T) {
	d := testkit.New(framed{}, 20, 5)
	testkit.AssertContains(t, d.Frame(), "18x3")
	d.Resize(30, 10)
	testkit.AssertContains(t, d.Frame(), "28x8")
}

type unreachable struct{}

func (u unreachable) Init(tui.Ctx) (unreachable, tui.Cmd)            { return u, nil }
func (u unreachable) Update(tui.Ctx, tui.Msg) (unreachable, tui.Cmd) { return u, nil }
func (u unreachable) View() tui.Node                                 { return nil }
func (u *unreachable) Subscriptions() []tui.Sub                      { return nil }

func TestBadChildren(t *testing.T) {
	wantPanic(t, "pointer receiver", func() { testkit.New(unreachable{}, 1, 1) })
	wantPanic(t, `not "a/b"`, func() { tui.Start(testkit.NewRuntimeCtx(1, 1), "a/b", sizer{}) })
}
