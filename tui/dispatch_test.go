package tui_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

func column(m bench) tui.Node { return tui.Column(m.a, m.b, m.c) }

func start(view func(bench) tui.Node) (*testkit.TestDriver[bench], *journal) {
	app, log := newBench(view)
	return testkit.New(app, 20, 9), log
}

func wantFocus(t *testing.T, d interface{ Layout() tui.Layout }, want string) {
	t.Helper()
	if got := d.Layout().Focus(); got != want {
		t.Errorf("the focus is on %q, want %q", got, want)
	}
}

func TestKeyGoesToWidgetThenBindingsThenApp(t *testing.T) {
	d, log := start(func(m bench) tui.Node {
		inner := tui.Bind(m.a, tui.On("inner", "x", "i"))
		return tui.Bind(tui.Column(inner, m.b), tui.On("outer", "x", "i", "o"))
	})
	d.Send(keysim.Type("xioz"), keysim.Paste("p"))
	log.take(t, "a:x a:i app:inner a:o app:outer a:z app:z a:paste app:paste")
	d.Send(keysim.Tab, keysim.Char('i'))
	log.take(t, "a:tab b:i app:outer")
}

func TestGlobalBinding(t *testing.T) {
	d, log := start(func(m bench) tui.Node {
		return tui.Column(m.a, tui.Bind(m.b, tui.On("local", "l").Help("l"), tui.On("global", "g").Global().Help("g")))
	})
	d.Send(keysim.Type("lg"))
	log.take(t, "a:l app:l a:g app:global")
	if got := d.Layout().Bindings(); len(got) != 1 || got[0].HelpText() != "g" {
		t.Errorf("the active bindings are %v, want the global one", got)
	}
}

func TestChords(t *testing.T) {
	d, log := start(func(m bench) tui.Node { return tui.Bind(m.a, tui.On("top", "g g"), tui.On("cut", "g x")) })
	d.Send(keysim.Type("gg"))
	log.take(t, "a:g app:top")
	d.Send(keysim.Type("gx"))
	log.take(t, "a:g app:cut")
	d.Send(keysim.Type("gz"))
	log.take(t, "a:g a:z app:z")
}

func TestBindingsWorkWithoutAFocus(t *testing.T) {
	d, log := start(func(bench) tui.Node { return tui.Bind(tui.Text("hi"), tui.On("up", "k"), tui.On(tui.Quit(), "q")) })
	d.Send(keysim.Type("kz\tq"))
	log.take(t, "app:up app:z app:tab")
	if !d.Exited() {
		t.Error("a binding to Quit did not quit")
	}
}

func TestCtrlC(t *testing.T) {
	behindModal := func(b tui.Binding) func(bench) tui.Node {
		return func(m bench) tui.Node { return tui.Layers(tui.Bind(m.a, b), tui.Modal(m.b)) }
	}
	for name, tt := range map[string]struct {
		view  func(bench) tui.Node
		quits bool
		log   string
	}{
		"unbound":              {column, true, ""},
		"unbound, in a modal":  {behindModal(tui.On("other", "q")), true, ""},
		"bound":                {func(m bench) tui.Node { return tui.Bind(m.a, tui.On("ask", "ctrl+c")) }, false, "a:ctrl+c app:ask"},
		"bound to nothing":     {func(bench) tui.Node { return tui.Bind(nil, tui.On(nil, "ctrl+c")) }, false, "app:ctrl+c"},
		"bound behind a modal": {behindModal(tui.On("ask", "ctrl+c")), false, "app:ask"},
	} {
		t.Run(name, func(t *testing.T) {
			d, log := start(tt.view)
			d.Send(keysim.Ctrl('c'))
			log.take(t, tt.log)
			if d.Exited() != tt.quits {
				t.Errorf("Exited() = %v", d.Exited())
			}
		})
	}
}

func TestFocusRing(t *testing.T) {
	d, _ := start(column)
	for _, step := range []struct {
		msg  tui.Msg
		want string
	}{
		{nil, "a"}, {keysim.Tab, "b"}, {keysim.Tab, "c"}, {keysim.Tab, "a"}, {keysim.Shift(keysim.Tab), "c"},
		{mousesim.ClickPair(0, 1), "b"}, {mousesim.ClickPair(0, 8), "b"}, {mousesim.ScrollOnce(0, 0, mousesim.Down), "b"},
		{do{tui.SetFocus("a")}, "a"}, {do{tui.MoveFocus(-4)}, "c"}, {do{tui.SetFocus("missing")}, "c"},
	} {
		d.Send(step.msg)
		wantFocus(t, d, step.want)
		m := d.Model()
		if got := []bool{m.a.focused, m.b.focused, m.c.focused}; slices.Index(got, true) != strings.Index("abc", step.want) {
			t.Errorf("after %v the model's flags are %v", step.msg, got)
		}
	}
	if errs := d.ObservedErrors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), `"missing"`) {
		t.Errorf("errors = %v, want one that names the missing zone", errs)
	}
}

func dialog(m bench) tui.Node {
	page := tui.Bind(tui.Column(m.a, m.b), tui.On("page", "p").Global())
	return tui.Layers(page, tui.If(m.open, tui.Modal(tui.Bind(m.c, tui.On("ok", "enter"))).OnDismiss("shut")))
}

func TestModalTrapsInputAndGivesTheFocusBack(t *testing.T) {
	d, log := start(dialog)
	d.Send(keysim.Tab, "open")
	log.take(t, "a:tab app:open")
	wantFocus(t, d, "c")
	if zone, _ := d.Layout().Zone("a"); !zone.Blocked {
		t.Error("the page is not blocked")
	}
	d.Send(keysim.Type("pz\t\n"), mousesim.ScrollOnce(0, 0, mousesim.Down))
	log.take(t, "c:p c:z c:tab c:enter app:ok")
	d.Send(keysim.Escape)
	log.take(t, "c:esc app:shut")
	wantFocus(t, d, "b")

	d.Send("open", mousesim.Click(0, 0))
	log.take(t, "app:open app:shut")
	wantFocus(t, d, "b")
}

func TestMouseCarriesItsZoneAndADragStays(t *testing.T) {
	d, log := start(func(m bench) tui.Node { return tui.Pad(tui.Column(m.a, m.b), 1, 2) })
	d.Send(mousesim.Press(3, 2), mousesim.Drag(0, 1), mousesim.Release(0, 1), mousesim.Move(0, 0))
	log.take(t, "b:press(b,1,0) app:press(b,1,0) b:drag(b,-2,-1) app:drag(b,-2,-1) b:release(b,-2,-1) app:release(b,-2,-1) app:move(,0,0)")
}

func TestOnClickAndOpaqueLayers(t *testing.T) {
	d, log := start(func(bench) tui.Node {
		return tui.Layers(tui.Zone("z", tui.Text("click me")).OnClick("clicked"), tui.Layer(tui.Text("##")).At(0, 0))
	})
	d.Send(mousesim.Click(4, 0), mousesim.Click(1, 0))
	log.take(t, "app:clicked app:press(,1,0)")
}

func TestLayoutKeepsZonesThatAreScrolledOff(t *testing.T) {
	d, _ := start(func(m bench) tui.Node {
		return tui.Zone("page", tui.Draw(func(c tui.Canvas) { c.Draw(tui.Rect{Row: -1, Width: 6, Height: 3}, column(m)) }))
	})
	want := tui.ZoneInfo{ID: "a", Parent: "page", Rect: tui.Rect{Row: -1, Width: 6, Height: 1}, Focusable: true, Focused: true}
	if zones := d.Layout().Zones(); len(zones) != 4 || zones[1] != want {
		t.Errorf("zones = %+v, want the second to be %+v", zones, want)
	}
}

func TestMisuseIsRefusedByName(t *testing.T) {
	wantPanic(t, `"ctrl+entr"`, func() { tui.On("msg", "ctrl+entr") })
	wantPanic(t, "empty key", func() { tui.On("msg", " ") })
	wantPanic(t, `the ID "a"`, func() { start(func(m bench) tui.Node { return tui.Column(m.a, m.a) }) })
	wantPanic(t, "empty ID", func() { testkit.Render(tui.Zone("", nil), 1, 1) })
	wantPanic(t, `Route have the ID "a"`, func() {
		app, _ := newBench(column)
		app.b.id = "a"
		testkit.New(app, 1, 1)
	})
}

// restless moves its zone for every Layout.
type restless struct{ flip bool }

func (r restless) Init(tui.Ctx) (restless, tui.Cmd) { return r, nil }
func (r restless) View() tui.Node                   { return tui.If(r.flip, tui.Zone("z", nil)) }
func (r restless) Update(_ tui.Ctx, msg tui.Msg) (restless, tui.Cmd) {
	_, isLayout := msg.(tui.Layout)
	return restless{r.flip != isLayout}, nil
}

func TestLayoutThatNeverSettles(t *testing.T) {
	wantPanic(t, "layout never settles", func() { testkit.New(restless{true}, 5, 5) })
}

func TestTheAppDoesNotSeeWhatABindingOfItsOwnZoneTakes(t *testing.T) {
	view := func(bench) tui.Node {
		return tui.Bind(tui.Zone("z", tui.Text("z")).OnClick("clicked"), tui.On("up", "k"))
	}
	d, log := startTwins(view)
	d.ClickZone("right/z")
	log.take(t, "right:clicked right:release(z,6,2)")

	solo, log := start(func(bench) tui.Node { return tui.Bind(tui.Zone("own", nil).Focusable(true), tui.On("up", "k")) })
	solo.Send(keysim.Type("kz"))
	log.take(t, "app:up app:z")
}
