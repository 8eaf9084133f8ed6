package tui_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

var (
	save = tui.NewAction("doc.save", "ctrl+s")
	drop = tui.NewAction("doc.drop", "d")
)

func TestAKeyThatStartsAChordWaits(t *testing.T) {
	for _, order := range [][]tui.Binding{
		{tui.On("one", "d"), tui.On("two", "d d")},
		{tui.On("two", "d d"), tui.On("one", "d")},
	} {
		app, log := newBench(func(bench) tui.Node { return tui.Bind(tui.Zone("z", nil), append(order, tui.On("other", "o"))...) })
		d := testkit.New(app, 10, 3, testkit.Wire(t))
		d.Send(keysim.Char('d'))
		d.AdvanceTime(499 * time.Millisecond)
		log.take(t, "")
		if got := fmt.Sprint(d.Layout().Chord()); got != "[d]" {
			t.Errorf("the chord is %s, want [d]", got)
		}
		d.AdvanceTime(time.Millisecond)
		log.take(t, "app:one")

		d.Send(keysim.Type("dddodz"))
		log.take(t, "app:two app:one app:other app:one app:z")
		d.Send(keysim.Char('d'), mousesim.Click(0, 0))
		log.take(t, "app:one app:press(z,0,0)")
		d.Send(keysim.Char('d'), keysim.Escape)
		d.AdvanceTime(time.Minute)
		log.take(t, "app:esc")
		if got := d.Layout().Chord(); got != nil {
			t.Errorf("the chord %v still waits", got)
		}
	}
}

func TestTheKeyThatBreaksAChordSeesItsEffect(t *testing.T) {
	app, log := newBench(func(m bench) tui.Node {
		return tui.Layers(tui.Bind(nil, tui.On("open", "d"), tui.On("two", "d d")), tui.If(m.open, tui.Modal(m.a)))
	})
	testkit.New(app, 10, 3).Send(keysim.Type("dx"))
	log.take(t, "app:open a:x")
}

func TestAChordWithNothingInReserveWaitsForEver(t *testing.T) {
	app, log := keyed()
	d := testkit.New(app, 10, 3)
	d.Send(keysim.Char('g'))
	d.AdvanceTime(time.Hour)
	d.Send(keysim.Char('g'))
	log.take(t, "app:bound")
}

func TestOverrideComesBeforeTheWidget(t *testing.T) {
	app, log := newBench(func(m bench) tui.Node {
		return tui.Bind(tui.Bind(m.a, tui.On("inner", "x")), tui.On("first", "x").Override().Help("first"))
	})
	d := testkit.New(app, 10, 3)
	d.Send(keysim.Char('x'))
	log.take(t, "app:first")
	if first := d.Layout().Bindings()[0]; first.HelpText() != "first" || !first.IsOverride() {
		t.Errorf("the first binding is %+v", first)
	}
}

func TestKeyMapsNest(t *testing.T) {
	app, log := newBench(func(bench) tui.Node {
		bound := tui.Bind(nil, tui.OnAction("saved", save), tui.OnAction("dropped", drop))
		return tui.Keyed(tui.KeyMap{"doc.save": {"w"}, "doc.drop": {}}, tui.Keyed(tui.KeyMap{"doc.save": {"default", ": w"}}, bound))
	})
	d := testkit.New(app, 10, 3)
	d.Send(keysim.Type("w:wd"), keysim.Ctrl('s'), drop)
	log.take(t, "app:saved app:saved app:d app:ctrl+s app:dropped")
	if got := fmt.Sprint(d.Layout().Bindings()[0].Keys()); got != "[[w] [: w]]" {
		t.Errorf("the keys are %s", got)
	}
}

func TestTheCommandOfABindingGoesToItsApp(t *testing.T) {
	d, log := startTwins(func(m bench) tui.Node { return tui.Bind(m.a, tui.On("bound", "k"), tui.On(nil, "x")) })
	for _, b := range d.Layout().Bindings() {
		d.Send(to("right", b.Cmd()))
	}
	log.take(t, "left:bound a:x")
}

func TestAKeyMapLoadsFromJSON(t *testing.T) {
	keys := tui.KeyMap{"doc.save": {"w"}, "doc.drop": {"x"}}
	if err := json.Unmarshal([]byte("{\r\n\"Doc.Save\": \"Ctrl+W\", \"side/doc.drop\": [\"Default\", \"d d\"]}"), &keys); err != nil {
		t.Fatal(err)
	}
	if want := (tui.KeyMap{"Doc.Save": {"Ctrl+W"}, "doc.drop": {"x"}, "side/doc.drop": {"Default", "d d"}}); !reflect.DeepEqual(keys, want) {
		t.Errorf("got %v, want %v", keys, want)
	}

	defaults, err := json.Marshal(tui.DefaultKeys())
	if err != nil || !strings.Contains(string(defaults), `"doc.save":["ctrl+s"]`) {
		t.Fatalf("the default keys are %s, with the error %v", defaults, err)
	}
	if err := json.Unmarshal(defaults, new(tui.KeyMap)); err != nil {
		t.Errorf("the default keys do not load: %v", err)
	}
}

func TestABadKeyMapIsRefusedByName(t *testing.T) {
	for config, want := range map[string]string{
		`{"doc.save": ["ctlr+s"]}`:                `doc.save: key "ctlr+s": "ctlr" is an unknown`,
		`{"doc.save": [""]}`:                      `doc.save: an empty key`,
		`{"doc.save": 5}`:                         `doc.save: json: cannot unmarshal number`,
		`{"doc.svae": ["w"]}`:                     `doc.svae: no such action; there are doc.drop, doc.save`,
		`{"doc.save": ["d"]}`:                     `"d" is a key of both doc.drop and doc.save`,
		`{"side/doc.save": "x", "doc.drop": "x"}`: `"x" is a key of both doc.drop and doc.save`,
		`{"table.sort": ["j"]}`:                   `"j" is a key of both nav.down and table.sort`,
		`{"doc.save": "w", "DOC.SAVE": "x"}`:      `given twice`,
		`["doc.save"]`:                            `want an object`,
	} {
		keys := tui.KeyMap{"doc.drop": {"default"}}
		if err := json.Unmarshal([]byte(config), &keys); err == nil || !strings.Contains(err.Error(), want) || len(keys) != 1 {
			t.Errorf("%s gave %v and the error %v, want one that says %s", config, keys, err, want)
		}
	}
	if err := (tui.KeyMap{"doc.save": {"d"}, "doc.drop": {"ctrl+s"}, "button.press": {"d"}}).Check(); err != nil {
		t.Errorf("keys that are swapped, or of two widgets, clash: %v", err)
	}
	wantPanic(t, `key map: doc.save: key "nope"`, func() { testkit.Render(tui.Keyed(tui.KeyMap{"doc.save": {"nope"}}, nil), 1, 1) })
	wantPanic(t, "defined twice", func() { tui.NewAction("doc.save", "w") })
	wantPanic(t, "lower case", func() { tui.NewAction("a/b") })
}

func FuzzKeyMap(f *testing.F) {
	f.Add(`{"doc.save": ["default", "g g"], "a/nav.up": "ctrl+p", "doc.drop": null}`)
	f.Fuzz(func(t *testing.T, config string) {
		var keys tui.KeyMap
		if json.Unmarshal([]byte(config), &keys) == nil {
			testkit.Render(tui.Keyed(keys, tui.Bind(nil, tui.OnAction(nil, save, drop))), 1, 1, testkit.Test(t))
		}
	})
}
