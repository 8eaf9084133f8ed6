package tui_test

import (
	"testing"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func TestNothingThatPassesHidesTheLastInlineView(t *testing.T) {
	result, toasts := tui.Text("2 FAILED\nsee the log"), widget.Toasts{ID: "toasts"}
	toasts.Show(widget.Toast{Text: "saved"})
	dialog := tui.Modal(tui.Text("sure?"))
	popup := tui.Draw(func(c tui.Canvas) { c.Popup(tui.Rect{}, tui.Text("list")) })
	for name, tt := range map[string]struct {
		view tui.Node
		want []string
	}{
		"dialog":        {tui.Layers(result, dialog), []string{"2 FAILED", "see the log", "   sure?"}},
		"in a memo":     {tui.Memo(0, func() tui.Node { return tui.Layers(result, dialog) }), []string{"2 FAILED", "see the log", "   sure?"}},
		"a footer":      {tui.Column(tui.Layers(result, dialog), tui.Text("end")), []string{"2 FAILED", "see the log", "end", "   sure?"}},
		"two":           {tui.Layers(result, dialog, toasts), []string{"2 FAILED", "see the log", "   sure?", "╭──────────╮", "│ i saved  │", "╰──────────╯"}},
		"popup":         {tui.Column(tui.Fixed(2, tui.Layers(result, popup))), []string{"2 FAILED", "see the log"}},
		"over no text":  {tui.Layers(tui.Text(""), dialog), []string{"   sure?"}},
		"a plain layer": {tui.Layers(result, tui.Layer(tui.Text("3")).At(0, 0)), []string{"3 FAILED", "see the log"}},
	} {
		t.Run(name, func(t *testing.T) {
			paint, view, order := newPainter(), tui.Root(tt.view).Inline(), stage.Order{Width: 12, Height: 10}
			paint(view, tui.Capabilities{}, order)
			order.Whole = true
			testkit.AssertRows(t, tui.Frame(grid.Freeze(&paint(view, tui.Capabilities{}, order).Screen)), tt.want...)
		})
	}
}
