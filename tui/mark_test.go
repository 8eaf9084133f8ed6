package tui_test

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// markedApp marks its zone, and lists a key as a detail, once it has been sent true.
type markedApp struct{ marked bool }

func (a markedApp) Init(tui.Ctx) (markedApp, tui.Cmd) { return a, nil }

func (a markedApp) Update(_ tui.Ctx, msg tui.Msg) (markedApp, tui.Cmd) {
	if marked, ok := msg.(bool); ok {
		a.marked = marked
	}
	return a, nil
}

func (a markedApp) View() tui.Node {
	return tui.Draw(func(c tui.Canvas) {
		c.MarkSecret() // outside any zone
		c = c.Zone("outer").Zone("inner").Bind(tui.On(nil, "a").Detail("rare"), tui.On(nil, "b").Help("common"))
		if a.marked {
			c.MarkSecret()
			c.MarkTextInput()
		}
	})
}

func TestMarksReachTheLayoutForTheInnermostZone(t *testing.T) {
	d := testkit.New(markedApp{}, 10, 1)
	for _, want := range []bool{false, true, false} {
		d.Send(want)
		inner, _ := d.Layout().Zone("inner")
		outer, _ := d.Layout().Zone("outer")
		if inner.Secret != want || inner.TextInput != want || outer.Secret || outer.TextInput {
			t.Errorf("marked %v: got inner %+v and outer %+v", want, inner, outer)
		}
	}
}

func TestDetailIsHelpForTheFullView(t *testing.T) {
	b := testkit.New(markedApp{}, 10, 1).Layout().Bindings()
	if len(b) != 2 || !b[0].IsDetail() || b[0].HelpText() != "rare" || b[1].IsDetail() {
		t.Errorf("got %+v, want a detail and then an ordinary binding", b)
	}
}
