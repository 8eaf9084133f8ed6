package timetravel_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/timetravel"
	"github.com/flipbook/flipbook/tui/widget"
)

// A desk is an app by pointer, with widgets, a modal, a child, work and a subscription. It has no Clone.
type desk struct {
	log            []string // every message
	name, password widget.TextField
	child          tui.Child
	modal, inline  bool
	ticks          int
}

type (
	toggle struct{}
	tick   struct{}
	saved  struct{ name string }
)

func (d *desk) Init(ctx tui.Ctx) (*desk, tui.Cmd) {
	d.name, d.password = widget.TextField{ID: "name"}, widget.TextField{ID: "password", Masked: true}
	var cmd tui.Cmd
	d.child, cmd = tui.Start(ctx, "child", loader{})
	return d, cmd
}

func (d *desk) Subscriptions() []tui.Sub { return []tui.Sub{tui.Every("tick", time.Second, tick{})} }

func (d *desk) Update(ctx tui.Ctx, msg tui.Msg) (*desk, tui.Cmd) {
	d.log = append(d.log, fmt.Sprintf("%T %v, %d bindings", msg, msg, len(ctx.Layout().Bindings())))
	msg, cmd := tui.Route(ctx, msg, &d.name, &d.password, &d.child)
	switch msg {
	case toggle{}:
		d.modal = !d.modal
	case tick{}:
		d.ticks++
	case tui.KeyF2:
		name := d.name.Value() + d.password.Value()
		return d, tui.Sequence(tui.Task("save "+name, func(context.Context) (saved, error) { return saved{name}, nil }), tui.Quit())
	}
	return d, cmd
}

func (d *desk) View() tui.Node {
	page := tui.Column(d.name, tui.If(!d.inline, d.password), d.child, tui.Textf("%d ticks", d.ticks))
	root := tui.Root(tui.Layers(tui.Bind(page, tui.On(toggle{}, "f1")), tui.If(d.modal, tui.Modal(tui.Text("modal")).OnDismiss(toggle{})))).Title("desk")
	if d.inline {
		return root.Inline()
	}
	return root
}

type loader struct{}

func (l loader) Init(tui.Ctx) (loader, tui.Cmd) {
	return l, tui.Task("load", func(context.Context) (int, error) { return 7, nil })
}
func (l loader) Update(tui.Ctx, tui.Msg) (loader, tui.Cmd) { return l, nil }
func (l loader) View() tui.Node                            { return tui.Text("child") }

// A cloningDesk can be rewound.
type cloningDesk struct{ desk }

func (c cloningDesk) Init(ctx tui.Ctx) (cloningDesk, tui.Cmd) {
	_, cmd := c.desk.Init(ctx)
	return c, cmd
}

func (c cloningDesk) Update(ctx tui.Ctx, msg tui.Msg) (cloningDesk, tui.Cmd) {
	_, cmd := c.desk.Update(ctx, msg)
	return c, cmd
}

func (c cloningDesk) View() tui.Node           { return c.desk.View() }
func (c cloningDesk) Subscriptions() []tui.Sub { return c.desk.Subscriptions() }

func (c cloningDesk) Clone() cloningDesk {
	c.log = slices.Clip(c.log)
	return c
}

var f12 = keysim.F(12)

func TestClosedItChangesNothing(t *testing.T) {
	inputs := []tui.Msg{
		keysim.Char('a'), keysim.Tab, keysim.Escape, keysim.Enter, keysim.F(1), keysim.F(2), keysim.Paste("xy"), keysim.Ctrl('c'),
		mousesim.ClickPair(1, 1), mousesim.ClickPair(1, 0), tui.Resize{Width: 9, Height: 3},
	}
	proptest.Check(t, func(t *rapid.T) {
		inline := rapid.Bool().Draw(t, "inline")
		bare, wrapped := testkit.New(&desk{inline: inline}, 30, 6), testkit.New(timetravel.Wrap(&desk{inline: inline}, timetravel.History(3)), 30, 6)
		for _, input := range rapid.SliceOf(rapid.SampledFrom(inputs)).Draw(t, "inputs") {
			if bare.Exited() {
				break
			}
			if rapid.Bool().Draw(t, "look first") {
				wrapped.Send(f12, keysim.Left, keysim.Enter, keysim.Paste("no"), mousesim.ClickPair(1, 1), keysim.Escape)
			}
			bare.Send(input)
			wrapped.Send(input)
			bare.AdvanceTime(400 * time.Millisecond)
			wrapped.AdvanceTime(400 * time.Millisecond)
			if err := goldenfile.Compare(goldenfile.Encode(bare.Frame()), wrapped.Frame()); err != nil {
				t.Fatal(err)
			}
			want := []any{bare.Model().log, bare.Modes(), bare.Exited(), bare.Layout().Zones(), len(bare.Cmds()), len(bare.Tasks())}
			got := []any{wrapped.Model().App().log, wrapped.Modes(), wrapped.Exited(), wrapped.Layout().Zones(), len(wrapped.Cmds()), len(wrapped.Tasks())}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("got  %v\nwant %v", got, want)
			}
		}
	})
}

func TestStepping(t *testing.T) {
	d := testkit.New(timetravel.Wrap(&desk{inline: true}), 70, 16, testkit.Wire(t))
	d.Send(keysim.Type("ab"), keysim.F(2), keysim.F(1), f12) // under a modal
	testkit.AssertContains(t, d.Frame(), "modal", "▸    0.000s  timetravel_test.toggle {}", "command: none")
	testkit.Assert(t, d.Frame(), testkit.Lacks("rewind"))

	d.AdvanceTime(2 * time.Second)
	d.Send(keysim.Left, keysim.Left)
	testkit.AssertContains(t, d.Frame(), "▸    0.000s  key f2", `command: Sequence(Task("save ab"), Quit())`, "0 ticks")
	d.Send(keysim.Home)
	testkit.AssertContains(t, d.Frame(), "Time travel 1/", `command: child: Task("load")`)
	d.Send(keysim.Right, keysim.Right, keysim.Tab, keysim.Tab)
	if got := d.Frame().Rows(); got[0] != "a" || !strings.HasSuffix(got[15], "key a") {
		t.Errorf("with the panel folded, got:\n%v", d.Frame())
	}
	d.Send(f12)
	testkit.AssertContains(t, d.Frame(), "ab", "2 ticks")

	d.Send(f12)
	d.Task("save ab").Run()
	if !d.Exited() || !d.Modes().Inline || d.Frame().Contains("Time travel") {
		t.Errorf("the app quit behind the inspector, and left:\n%v", d.Frame())
	}
}

func TestHistoryIsBounded(t *testing.T) {
	ticks := timetravel.Ignore(func(msg tui.Msg) bool { return msg == tick{} })
	d := testkit.New(timetravel.Wrap(Notes{}, timetravel.History(3), timetravel.Key(tui.KeyF5), ticks), 40, 12)
	d.Send(keysim.Type("abcde"), tick{}, tick{}, f12, keysim.F(5), keysim.PageUp)
	testkit.AssertContains(t, d.Frame(), "Time travel 1/3", "key d", "key e", "key f12")
	if got := d.Frame().Row(0); got != "a b c d" {
		t.Errorf("the oldest frame is %q", got)
	}
}

func TestRewind(t *testing.T) {
	d := testkit.New(timetravel.Wrap(cloningDesk{}), 70, 16, testkit.Wire(t))
	d.Send(keysim.Type("a"), keysim.Tab, keysim.Type("pw"), keysim.F(2), tui.Resize{Width: 60, Height: 16})
	for _, typed := range []string{"x", "y"} { // the saved model survives being used
		d.Send(f12, keysim.Home, keysim.Right, keysim.Right, keysim.Enter, keysim.Type(typed))
		app := d.Model().App()
		if app.name.Value() != "a"+typed || app.password.Value() != "" || len(d.Tasks()) != 0 || !strings.Contains(fmt.Sprint(app.log), "{60 16}") {
			t.Fatalf("got the tasks %v and the log %q\n%v", d.Tasks(), app.log, d.Frame())
		}
	}
	d.AdvanceTime(time.Second)
	testkit.AssertContains(t, d.Frame(), "1 ticks")
}

func TestSecretsAreNotShown(t *testing.T) {
	d := testkit.New(timetravel.Wrap(&desk{}), 70, 16)
	d.Send(keysim.Tab, keysim.Type("§"), keysim.Paste("§§"), keysim.F(2), saved{"§"}, f12)
	testkit.AssertContains(t, d.Frame(), "timetravel_test.saved", "typed in a masked field")
	for range 10 {
		testkit.Assert(t, d.Frame(), testkit.Lacks("§"))
		d.Send(keysim.Left)
	}
}

// A door has a masked field while it is locked.
type door struct{ locked bool }

func (d door) Init(tui.Ctx) (door, tui.Cmd) { return d, nil }

func (d door) Update(_ tui.Ctx, msg tui.Msg) (door, tui.Cmd) {
	if _, ok := msg.(saved); ok {
		d.locked = !d.locked
	}
	return d, nil
}

func (d door) View() tui.Node {
	if d.locked {
		return tui.Zone("pin", tui.Draw(tui.Canvas.MarkSecret))
	}
	return nil
}

func TestSecretsAreNotShownAsTheFieldComesOrAfterItGoes(t *testing.T) {
	d := testkit.New(timetravel.Wrap(door{}), 70, 16)
	d.Send("early", saved{"§"}, saved{"§"}, "§", f12)
	testkit.Assert(t, d.Frame(), testkit.Shows("string early"), testkit.Shows("timetravel_test.saved"), testkit.Lacks("§"))
}

func TestCtrlCReachesTheApp(t *testing.T) {
	d := testkit.New(timetravel.Wrap(Notes{}), 40, 12)
	if d.Send(f12, keysim.Ctrl('c')); !d.Exited() {
		t.Error("the app goes on")
	}
}

type deaf struct{}

func (d deaf) Init(tui.Ctx) (deaf, tui.Cmd)            { return d, nil }
func (d deaf) Update(tui.Ctx, tui.Msg) (deaf, tui.Cmd) { return d, nil }
func (d deaf) View() tui.Node                          { return nil }
func (d *deaf) Subscriptions() []tui.Sub               { return nil }

func TestUnreachableMethodIsRefused(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "Subscriptions method must not have a pointer receiver") {
			t.Errorf("got %q", got)
		}
	}()
	timetravel.Wrap(deaf{})
}

func TestExplore(t *testing.T) {
	newApp := func() timetravel.Model[cloningDesk] { return timetravel.Wrap(cloningDesk{}, timetravel.History(8)) }
	explore.Run(t, newApp, explore.Keys("f12", "f12 left left enter", "f2"), explore.Allow("*"), explore.Runs(30))
}
