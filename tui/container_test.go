package tui_test

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

type containerApp struct {
	focus     string
	hasButton bool
}

func (a containerApp) Init(tui.Ctx) (containerApp, tui.Cmd) { return a, nil }

func (a containerApp) Update(_ tui.Ctx, msg tui.Msg) (containerApp, tui.Cmd) {
	switch msg := msg.(type) {
	case tui.Focus:
		a.focus = msg.ID
	case tui.Key:
		a.hasButton = !a.hasButton
	}
	return a, nil
}

func (a containerApp) View() tui.Node {
	return tui.Draw(func(c tui.Canvas) {
		c = c.ContainerZone("outer", a.focus == "outer").ContainerZone("inner", a.focus == "inner")
		if a.hasButton {
			c.FocusZone("button", a.focus == "button")
		}
	})
}

func TestContainerZoneYieldsToWhatIsInside(t *testing.T) {
	d := testkit.New(containerApp{}, 10, 2)
	for _, want := range []string{"inner", "button", "inner"} {
		for _, zone := range d.Layout().Zones() {
			if zone.Focusable != (zone.ID == want) || d.Model().focus != want {
				t.Errorf("got %+v with the focus on %q, want only %q focusable and focused", zone, d.Model().focus, want)
			}
		}
		d.Send(tui.Key('x'))
	}
}

func TestStripANSI(t *testing.T) {
	for in, want := range map[string]string{
		"a\tb":                  "a\tb",
		"\x1b[1;31m界\x1b[0m!\n": "界!\n",
		"\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x1b\\\x1b[2J": "link",
	} {
		if got := tui.StripANSI(in); got != want {
			t.Errorf("StripANSI(%q) = %q, want %q", in, got, want)
		}
	}
}
