package widget_test

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func TestHelpListsTheKeysThatWork(t *testing.T) {
	d := newPage(widget.ConfirmDialog{ID: "d"}, 80, 24,
		tui.On("quit", "q", "ctrl+q").Help("quit"), tui.On("top", "g g").Help("top"), tui.On("open", "enter").Help("open"),
		tui.On("unlisted", "ctrl+g"), tui.On("rare", "ctrl+r").Detail("rare"))
	line := func(want string) {
		t.Helper()
		assertEqual(t, "help", d.Frame().Row(d.Frame().Height()-1), want)
	}
	line("ctrl+q quit   tab next   f1 more")
	d.Send(keysim.Tab)
	line("enter/space press   q/ctrl+q quit   g g top   tab next   f1 more")
	d.Resize(45, 24)
	line("q/ctrl+q quit   g g top   f1 more") // the app's own keys stay longest
	d.Resize(80, 24)
	d.Send(opening[widget.ConfirmDialog]())
	line("enter/space press   esc close   y yes   n no   tab next")
}

func TestFullHelp(t *testing.T) {
	d := newPage(widget.MenuBar{ID: "m"}, 40, 6, tui.On("rare", "ctrl+r").Detail("rare"), tui.On("up", "shift+up").Help("up"))
	d.Send(keysim.Tab, keysim.F(1))
	testkit.AssertRows(t, d.Frame(), "", "", "[ Go ]",
		"enter/space press   ctrl+r    rare",
		"shift+↑     up      shift+tab previous",
		"tab         next    f1        less")
	d.ClickText("less")
	testkit.Assert(t, d.Frame(), testkit.Lacks("rare"), testkit.Shows("f1 more"))
}

func TestHelpAtAnySize(t *testing.T) {
	sweep(t, widget.Help{ID: "h"})
	eachSize(t, func(width, height int) {
		newPage(widget.MenuBar{ID: "m"}, width, height).Send(keysim.F(1), keysim.Tab, keysim.Tab, keysim.F(1))
	})
}
