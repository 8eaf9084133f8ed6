package tui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/tui"
)

// A journal is the string messages and input that widgets and apps have seen, in order.
type journal []string

func (j *journal) note(who string, msg tui.Msg) {
	switch msg := msg.(type) {
	case string, tui.Key, tui.Error:
		*j = append(*j, fmt.Sprint(who, ":", msg))
	case tui.Paste:
		*j = append(*j, who+":paste")
	case tui.Mouse:
		*j = append(*j, fmt.Sprintf("%s:%v(%s,%d,%d)", who, msg.Action, msg.Zone, msg.LocalCol, msg.LocalRow))
	}
}

// take checks the entries, given with spaces between them, and forgets them.
func (j *journal) take(t *testing.T, want string) {
	t.Helper()
	if !slices.Equal(*j, strings.Fields(want)) {
		t.Errorf("journal = %v, want [%s]", *j, want)
	}
	*j = nil
}

// A probe is a widget that notes its input and consumes the key "x".
type probe struct {
	id      string
	log     *journal
	focused bool
	subs    []tui.Sub
}

func (p probe) ZoneID() string             { return p.id }
func (p probe) Subscriptions() []tui.Sub   { return p.subs }
func (p probe) Measure(tui.Space) tui.Size { return tui.Size{Width: 6, Height: 1} }
func (p probe) Draw(c tui.Canvas)          { c.FocusZone(p.id, p.focused).Text(0, 0, p.id, tui.Style{}) }

func (p *probe) Handle(_ tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case tui.Focus:
		p.focused = msg.ID == p.id
	case tui.Key, tui.Paste, tui.Mouse:
		p.log.note(p.id, msg)
	}
	return nil, msg == tui.Msg(tui.Key('x'))
}

// A bench is an app with the probes a, b and c. It notes what Route leaves for it, runs the
// command in a do, and opens its dialog for "open" and shuts it for "shut".
type bench struct {
	name    string
	log     *journal
	a, b, c probe
	open    bool
	view    func(bench) tui.Node
}

type do struct{ cmd tui.Cmd }

func newBench(view func(bench) tui.Node) (bench, *journal) {
	log := new(journal)
	return bench{
		name: "app", log: log, view: view,
		a: probe{id: "a", log: log}, b: probe{id: "b", log: log}, c: probe{id: "c", log: log},
	}, log
}

func (m bench) Init(tui.Ctx) (bench, tui.Cmd) { return m, nil }
func (m bench) View() tui.Node                { return m.view(m) }

func (m bench) Update(ctx tui.Ctx, msg tui.Msg) (bench, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &m.a, &m.b, &m.c)
	m.log.note(m.name, msg)
	switch msg := msg.(type) {
	case do:
		return m, msg.cmd
	case string:
		m.open = msg == "open" || m.open && msg != "shut"
	}
	return m, cmd
}

func wantPanic(t *testing.T, want string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Errorf("panic = %s, want it to say %q", got, want)
		}
	}()
	f()
}
