package widget_test

import (
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A page is an app with a text field, a button and help, and the widget under test above them.
type page[W any, P widgetPointer[W]] struct {
	widget W
	field  widget.TextField
	button widget.Button
	help   widget.Help
	keys   []tui.Binding
	events []tui.Msg
}

// change is a message that has a page change its widget.
type change[W any] func(*W) tui.Cmd

func newPage[W any, P widgetPointer[W]](w W, width, height int, keys ...tui.Binding) *testkit.TestDriver[page[W, P]] {
	return testkit.New(newPageModel[W, P](w, keys...), width, height)
}

func newPageModel[W any, P widgetPointer[W]](w W, keys ...tui.Binding) page[W, P] {
	return page[W, P]{
		widget: w, keys: keys,
		field: widget.TextField{ID: "field"}, button: widget.Button{ID: "button", Label: "Go"}, help: widget.Help{ID: "help"},
	}
}

func (p page[W, P]) Init(tui.Ctx) (page[W, P], tui.Cmd) { return p, nil }

func (p page[W, P]) Update(ctx tui.Ctx, msg tui.Msg) (page[W, P], tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, P(&p.widget), &p.field, &p.button, &p.help)
	switch msg := msg.(type) {
	case nil, tui.Key, tui.Mouse, tui.Resize, tui.Layout, tui.Focus:
	case change[W]:
		cmd = msg(&p.widget)
	default:
		p.events = append(p.events, msg)
	}
	return p, cmd
}

func (p page[W, P]) View() tui.Node {
	return tui.Layers(tui.Bind(tui.Column(tui.Spacer(), p.field, p.button, p.help), p.keys...), P(&p.widget))
}
