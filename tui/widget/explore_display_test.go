// Each walk stays on one goroutine, so the race detector would only slow it down.
//go:build !race

package widget_test

import (
	"math"
	"testing"

	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A poster shows a node that takes no input, while the app changes its fields.
type poster[N tui.Node] struct{ node N }

func (p poster[N]) Init(tui.Ctx) (poster[N], tui.Cmd) { return p, nil }
func (p poster[N]) View() tui.Node                    { return tui.Column(tui.Fill(p.node), p.node) }

func (p poster[N]) Update(_ tui.Ctx, msg tui.Msg) (poster[N], tui.Cmd) {
	if c, ok := msg.(tweak); ok {
		c.apply(&p.node)
	}
	return p, nil
}

func exploreDisplay[N tui.Node](t *testing.T, name string, node N) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		explore.Run(t, func() poster[N] { return poster[N]{node} }, explore.Runs(10), explore.Size(30, 10), explore.Messages(tweaksOf(&node)...))
	})
}

func TestExploreDisplays(t *testing.T) {
	t.Parallel()
	values, text := []float64{1, 5, math.NaN(), -2, 1500, 3}, tui.Text("some 界 words").Wrap()
	exploreDisplay(t, "line chart", widget.LineChart{
		Series:  []widget.Series{{Name: "界", Values: values}, {Name: "short", Values: values[:1]}, {}},
		XLabels: []string{"a", "long label", "c"},
	})
	exploreDisplay(t, "sparkline", widget.Sparkline{Values: values})
	exploreDisplay(t, "progress", widget.Progress{Label: "界界"})
	exploreDisplay(t, "separator", widget.Separator{Title: "界"})
	exploreDisplay(t, "status bar", widget.StatusBar{Left: text, Center: text, Right: widget.Progress{}})
	exploreDisplay(t, "grid", widget.Grid{
		Columns: []widget.Track{{Size: 4}, {}, {Weight: 1}}, Rows: []widget.Track{{Weight: 1, Size: 2}, {}},
		Cells: []tui.Node{text, widget.Span{Columns: 2, Rows: 2, Node: text}, nil, text, widget.Span{Columns: 5, Node: text}, text, text, widget.Span{Columns: 2}},
	})
}
