package tui_test

import (
	"context"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
)

// A shell is an app around one child and a probe. It runs a message that is a change on a copy
// of itself, as a method with a value receiver would.
type shell struct {
	name  string
	log   *journal
	child tui.Child
	field probe
	begin func(tui.Ctx) (tui.Child, tui.Cmd)
	view  func(shell) tui.Node
}

type (
	change      func(tui.Ctx, shell) (shell, tui.Cmd)
	earlyChange change // before Route
)

func newShell[M tui.App[M]](name string, log *journal, child M, view func(shell) tui.Node) shell {
	begin := func(ctx tui.Ctx) (tui.Child, tui.Cmd) { return tui.Start(ctx, "child", child) }
	return shell{name: name, log: log, field: probe{id: "field", log: log}, begin: begin, view: view}
}

func (m shell) View() tui.Node { return m.view(m) }

func (m shell) Init(ctx tui.Ctx) (shell, tui.Cmd) {
	var cmd tui.Cmd
	m.child, cmd = m.begin(ctx)
	return m, cmd
}

func (m shell) Update(ctx tui.Ctx, msg tui.Msg) (shell, tui.Cmd) {
	if f, ok := msg.(earlyChange); ok {
		return f(ctx, m)
	}
	msg, cmd := tui.Route(ctx, msg, &m.child, &m.field)
	if f, ok := msg.(change); ok {
		return f(ctx, m)
	}
	m.log.note(m.name, msg)
	return m, cmd
}

// keyed returns an app with a binding and a chord, and nothing that takes the focus.
func keyed() (bench, *journal) {
	return newBench(func(bench) tui.Node { return tui.Bind(tui.Text("keyed"), tui.On("bound", "k", "g g").Help("own")) })
}

func TestAFocusableChildHasItsBindings(t *testing.T) {
	app, log := keyed()
	d := testkit.New(newShell("shell", log, app, func(m shell) tui.Node {
		return tui.Bind(tui.Column(m.child.Focusable(), m.field), tui.On("outer", "k", "o"))
	}), 20, 4)
	d.Send(keysim.Type("kggoz"))
	log.take(t, "app:bound app:bound app:o shell:outer app:z shell:z")
	if got := d.Layout().Bindings(); len(got) != 2 || got[0].HelpText() != "own" {
		t.Errorf("the active bindings are %v, want the child's and then the shell's", got)
	}
	d.Send(keysim.Type("\tk"))
	log.take(t, "app:tab field:k shell:outer")
}

func TestAFocusableChildPassesKeysToItsOwnChild(t *testing.T) {
	app, log := keyed()
	middle := newShell("middle", log, app, func(m shell) tui.Node { return m.child })
	d := testkit.New(newShell("shell", log, middle, func(m shell) tui.Node { return tui.Column(m.child.Focusable(), m.field) }), 20, 4)
	d.Send(keysim.Type("kz"))
	log.take(t, "app:bound app:z middle:z shell:z")
}

func TestAChildInAModalGetsKeys(t *testing.T) {
	app, log := keyed()
	inner := newShell("inner", log, app, func(m shell) tui.Node { return tui.Layers(m.field, tui.Modal(m.child).OnDismiss("shut")) })
	for _, root := range []shell{inner, newShell("outer", log, inner, func(m shell) tui.Node { return m.child })} {
		testkit.New(root, 20, 4).Send(keysim.Type("kz"), keysim.Paste("p"), keysim.Escape)
		log.take(t, "app:bound app:z app:paste app:esc inner:shut")
	}
}

// A listener is an app with a source that sends its name, unless that is empty.
type listener struct{ name string }

type rename string

func (l listener) Init(tui.Ctx) (listener, tui.Cmd) { return l, nil }
func (l listener) View() tui.Node                   { return nil }

func (l listener) Update(_ tui.Ctx, msg tui.Msg) (listener, tui.Cmd) {
	switch msg := msg.(type) {
	case rename:
		l.name = string(msg)
	case string:
		return l, tui.Emit(msg)
	}
	return l, nil
}

func (l listener) Subscriptions() []tui.Sub {
	if l.name == "" {
		return nil
	}
	return []tui.Sub{tui.Listen("feed", func(_ context.Context, send func(tui.Msg)) { send(l.name) })}
}

func TestSubscriptionsFollowAChangeToACopyOfTheModel(t *testing.T) {
	replace := func(ctx tui.Ctx, m shell) (_ shell, cmd tui.Cmd) {
		m.child, cmd = tui.Start(ctx, "child", listener{"new"})
		return m, cmd
	}
	wake := func(ctx tui.Ctx, m shell) (shell, tui.Cmd) {
		cmd := m.child.Send(ctx, rename("new"))
		return m, cmd
	}
	for name, tt := range map[string]struct {
		first string
		msg   tui.Msg
	}{
		"a child is replaced":              {"old", change(replace)},
		"a child is replaced before Route": {"old", earlyChange(replace)},
		"a child is sent a message":        {"", change(wake)},
	} {
		t.Run(name, func(t *testing.T) {
			log := new(journal)
			d := testkit.New(newShell("shell", log, listener{tt.first}, func(shell) tui.Node { return nil }), 20, 4)
			d.Send(tt.msg)
			d.Source("child/feed").Run(t.Context())
			log.take(t, "shell:new")
		})
	}

	t.Run("a widget is changed", func(t *testing.T) {
		log := new(journal)
		d := testkit.New(newShell("shell", log, listener{}, func(m shell) tui.Node { return m.field }), 20, 4)
		for _, subs := range [][]tui.Sub{{tui.Every("blink", time.Second, "blink")}, nil} {
			d.Send(change(func(_ tui.Ctx, m shell) (shell, tui.Cmd) {
				m.field.subs = subs
				return m, nil
			}))
			d.AdvanceTime(time.Second)
		}
		log.take(t, "shell:blink")
	})
}

func TestAChildThatIsNotStartedChangesNoKey(t *testing.T) {
	log := new(journal)
	app := newShell("shell", log, listener{}, func(shell) tui.Node { return tui.Bind(tui.Zone("z", nil).Focusable(true), tui.On("bound", "k")) })
	app.begin = func(tui.Ctx) (tui.Child, tui.Cmd) { return tui.Child{}, nil }
	testkit.New(app, 20, 4).Send(keysim.Char('k'))
	log.take(t, "shell:bound")
}

func TestTheFocusStaysInAChildThatIsReplaced(t *testing.T) {
	app, log := newBench(column)
	d := testkit.New(newShell("shell", log, app, func(m shell) tui.Node { return tui.Column(m.field, m.child) }), 20, 4)
	restart := change(func(ctx tui.Ctx, m shell) (shell, tui.Cmd) { return m.Init(ctx) })
	d.Send(restart)
	wantFocus(t, d, "field")
	d.ClickZone("child/c")
	d.Send(restart)
	wantFocus(t, d, "child/a")
}

func TestAChildIsToldOfItsOwnBadSetFocus(t *testing.T) {
	d, log := startTwins(column)
	d.Send(to("right", tui.SetFocus("missing")))
	if want := `right:tui: SetFocus: the view has no focusable zone "missing"`; len(*log) != 1 || (*log)[0] != want {
		t.Errorf("journal = %q, want %q", *log, want)
	}
}
