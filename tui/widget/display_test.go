package widget_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func TestProgress(t *testing.T) {
	for value, want := range map[float64]string{
		-1:         "Copy ──────────   0%",
		math.NaN(): "Copy ──────────   0%",
		0.29:       "Copy ━━╸───────  29%",
		0.9999:     "Copy ━━━━━━━━━╸  99%",
		7:          "Copy ━━━━━━━━━━ 100%",
	} {
		testkit.AssertRows(t, testkit.Render(widget.Progress{Label: "Copy", Value: value}, 20, 1), want)
	}
	testkit.AssertRows(t, testkit.Render(widget.Progress{Value: 0.5, HidePercent: true}, 4, 1), "━━──")
}

func TestSpinnerTurnsOnlyWhileItShows(t *testing.T) {
	d := testkit.NewWidget(widget.Spinner{ID: "s", Label: "Wait", Frames: []string{".", ".."}, Period: time.Second}, 10, 1, testkit.Wire(t))
	testkit.AssertRows(t, d.Frame(), ".  Wait")
	d.AdvanceTime(3 * time.Second)
	testkit.AssertRows(t, d.Frame(), ".. Wait")
	d.Resize(10, 0)
	assertEqual(t, "timers while hidden", len(d.Subs()), 0)
	d.Resize(10, 1)
	d.AdvanceTime(time.Second)
	testkit.AssertRows(t, d.Frame(), ".  Wait")
	assertEvents(t, d)
}

func TestStatusBarGivesUpTheCenterAndThenTheLeft(t *testing.T) {
	bar := widget.StatusBar{Left: tui.Text("main.go").Ellipsis(), Center: tui.Text("INS"), Right: tui.Text("1:1")}
	for width, want := range map[int]string{25: " main.go   INS       1:1", 19: " main.go  INS  1:1", 18: " main.go      1:1", 11: " mai…  1:1"} {
		testkit.AssertRows(t, testkit.Render(bar, width, 1), want)
	}
}

func TestSeparator(t *testing.T) {
	row := tui.Row(tui.Text("a\nb"), widget.Separator{Vertical: true}, tui.Text("c"))
	testkit.AssertRows(t, testkit.Render(tui.Column(widget.Separator{Title: "Details"}, row), 11, 3), "── Deta… ──", "a│c", "b│")
}

func TestSparkline(t *testing.T) {
	values := []float64{99, 0, 1, 2, 3, math.NaN(), 4, 5, 6, 7}
	testkit.AssertRows(t, testkit.Render(widget.Sparkline{Values: values}, 9, 1), "▁▂▃▄ ▅▆▇█")
	testkit.AssertRows(t, testkit.Render(widget.Sparkline{Values: []float64{-5, 7, 8, 99}, Max: 15}, 5, 2), "   ▁█", " ▁███")
}

func lineOf(values ...float64) widget.LineChart {
	return widget.LineChart{Series: []widget.Series{{Values: values}}}
}

func TestLineChartJoinsPointsAndLeavesGaps(t *testing.T) {
	testkit.AssertRows(t, testkit.Render(lineOf(0, 1), 2, 1), "⡠⠊")
	testkit.AssertRows(t, testkit.Render(lineOf(1, 1, math.NaN(), math.Inf(1), 0, 0), 3, 1), "⠉ ⣀")
	spike := make([]float64, 10_000)
	spike[10] = 1
	testkit.AssertRows(t, testkit.Render(lineOf(spike...), 2, 1), "⣇⣀")
}

func TestLineChartScale(t *testing.T) {
	for _, test := range []struct {
		chart widget.LineChart
		want  string
	}{
		{lineOf(3, 97), "100 75 50 25 0"},
		{lineOf(-0.1, 0.25), "0.3 0.2 0.1 0 -0.1"},
		{lineOf(0, 1900), "2k 1.5k 1k 0.5k 0"},
		{lineOf(100001, 100004), "100004 100003 100002 100001"},
		{lineOf(4, 4), "4 3 2 1 0"},
		{lineOf(), "1 0.75 0.5 0.25 0"},
		{widget.LineChart{Max: 1, Format: func(v float64) string { return fmt.Sprint(v*100, "%") }}, "100% 75% 50% 25% 0%"},
	} {
		var labels []string
		for _, row := range testkit.Render(test.chart, 30, 10).Rows() {
			if label, _, ok := strings.Cut(row, "┤"); ok {
				labels = append(labels, strings.TrimSpace(label))
			}
		}
		assertEqual(t, fmt.Sprint("scale of ", test.chart.Series), strings.Join(labels, " "), test.want)
	}
}

func letterFill(char rune) tui.Node {
	return tui.Draw(func(c tui.Canvas) { c.Fill(c.Bounds(), char, tui.Style{}) })
}

func TestGridTracksAndSpans(t *testing.T) {
	grid := widget.Grid{
		Columns: []widget.Track{{Size: 2}, {Weight: 1}, {Weight: 2}}, ColumnGap: 1,
		Cells: []tui.Node{
			widget.Span{Rows: 2, Node: letterFill('a')}, letterFill('b'), nil, letterFill('c'),
			widget.Span{Columns: 2, Node: letterFill('d')},
			tui.Spacer(), tui.Text("e"), widget.Span{Columns: 9, Node: tui.Text("f")},
		},
	}
	testkit.AssertRows(t, testkit.Render(grid, 10, 6), "aa bb cccc", "aa bb cccc", "aa ddddddd", "aa ddddddd", "   e", "f")
}

func TestGridFitsItsCells(t *testing.T) {
	grid := widget.Grid{Columns: []widget.Track{{}, {Weight: 1}}, ColumnGap: 1, RowGap: 1, Cells: []tui.Node{
		tui.Text("a"), tui.Text("one two three").Wrap(), tui.Text("long"), tui.Text("b"),
	}}
	testkit.AssertRows(t, testkit.Render(tui.Column(grid, tui.Text("after")), 12, 6), "a    one two", "     three", "", "long b", "after")
	grid.Columns = []widget.Track{{Weight: 1, Size: 9}, {Weight: 1}}
	assertEqual(t, "a weighted track's least size", testkit.Render(grid, 13, 1).Row(0), "a         one")
}

func TestDisplaysAtEverySize(t *testing.T) {
	odd := []float64{math.MaxFloat64, -math.MaxFloat64, math.NaN(), math.Inf(-1), 0}
	chart := lineOf(1, 5, 2)
	chart.Series[0].Name, chart.XLabels = "界", []string{"a", "long label", "c"}
	for _, node := range []tui.Node{
		widget.Progress{}, widget.Progress{Label: "界界", Value: math.Inf(1)},
		widget.StatusBar{}, widget.StatusBar{Left: tui.Text("left"), Center: tui.Text("c"), Right: widget.Progress{}},
		widget.Separator{}, widget.Separator{Title: "界"}, widget.Separator{Vertical: true},
		widget.Sparkline{}, widget.Sparkline{Values: odd}, widget.Sparkline{Values: odd, Max: math.Inf(1)},
		widget.LineChart{}, chart, lineOf(odd...), lineOf(math.NaN()), lineOf(-3), lineOf(0, math.SmallestNonzeroFloat64), lineOf(1e17, 1e17+16),
		widget.Grid{}, widget.Grid{Rows: []widget.Track{{Size: -1, Weight: -1}}, RowGap: 9, Cells: []tui.Node{chart, widget.Span{Rows: 3}}},
	} {
		sweepNode(t, node)
	}
	sweep(t, widget.Spinner{ID: "s", Label: "界"})
}

func TestASpinnerLeavesTheMouseOff(t *testing.T) {
	d := testkit.NewWidget(widget.Spinner{ID: "w"}, 10, 1)
	assertEqual(t, "the mouse", d.Modes().Mouse, tui.MouseOff)
	assertEqual(t, "the timers", len(d.Subs()), 1)
}

func TestAChartOfManyValuesKeepsEachSpike(t *testing.T) {
	values := make([]float64, 6000)
	values[1500], values[1501], values[1502] = 1, 0.5, 1
	values[4500] = -1
	frame := testkit.Render(widget.LineChart{Series: []widget.Series{{Values: values}}}, 4, 2)
	testkit.AssertRows(t, frame, "⣀⣇⣀⣀", "  ⢸")
}
