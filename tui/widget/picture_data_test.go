package widget_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// pictured sends input to a widget in wire mode, and holds the result to a golden and a picture.
func pictured[W any, P widgetPointer[W]](t *testing.T, name string, w W, width, height int, input ...tui.Msg) {
	t.Helper()
	d := testkit.NewWidget[W, P](w, width, height, testkit.Wire(t))
	d.Send(input...)
	assertPicture(t, d.Frame(), name)
}

func picturedNode(t *testing.T, name string, node tui.Node, width, height int) {
	t.Helper()
	assertPicture(t, testkit.Render(node, width, height, testkit.Wire(t)), name)
}

// waveOf returns whole numbers that rise and fall around middle, the same on every CPU.
func waveOf(count, period, middle, swing int) []float64 {
	values := make([]float64, count)
	for i := range values {
		phase := i % (2 * period)
		height := 4 * swing * (phase % period) * (period - phase%period) / (period * period)
		if phase >= period {
			height = -height
		}
		values[i] = float64(middle + height)
	}
	return values
}

func TestPicturesOfRows(t *testing.T) {
	cities := widget.Items("Amsterdam", "Ankara", "Bangkok", "Berlin", "Canberra", "Havana", "Lima", "Manila", "San José", "Santiago", "Tirana")
	pictured(t, "list", widget.List[string]{ID: "cities", Items: cities}, 32, 7, keysim.Type("/an"), keysim.Down)

	table := planetTable()
	table.Items = widget.Items(planet{"Mercury", 0, 2439.7}, planet{"Venus", 0, 6051.8}, planet{"Earth", 1, 6371}, planet{"Mars", 2, 3389.5},
		planet{"Jupiter", 95, 69911}, planet{"Saturn", 274, 58232}, planet{"Uranus", 28, 25362}, planet{"Neptune", 16, 24622})
	table.Columns = append(table.Columns,
		widget.Column[planet]{Title: "Radius", Text: func(p planet) string { return fmt.Sprintf("%.0f km", p.radius) }, Align: tui.AlignEnd})
	pictured(t, "table", table, 44, 7, keysim.Right, keysim.Right, keysim.Type("ss"), keysim.Home, keysim.Down)

	pictured(t, "tree", folderTree(projectFolders()...), 32, 6, keysim.Right, keysim.Right, keysim.Right, keysim.Right)

	output := widget.Log{ID: "log"}
	for i, text := range []string{"listening on :8080", "GET /health 200", "GET /orders 200", "upstream timeout", "GET /orders 200", "retry after timeout", "GET /health 200"} {
		level := "\x1b[32mINFO"
		if strings.Contains(text, "timeout") {
			level = "\x1b[33mWARN"
		}
		output.Append(fmt.Sprintf("\x1b[2m09:41:%02d\x1b[0m %s\x1b[0m %s", 7*i, level, text))
	}
	pictured(t, "log", output, 44, 7, keysim.Type("/timeout\n"))

	said := []string{"Is the build green?", "Not yet. Two tests failed on the first run, and both of them wait for the network.", "Run those again.", "All 42 have passed."}
	pictured(t, "feed", widget.Feed[string]{ID: "chat", Items: widget.Items(said...), Follow: true, Cursor: true}.Each(func(i int, text string) tui.Node {
		return tui.Box(tui.Text(text).Wrap()).Title([]string{"Ann", "Bot"}[i%2]).Padding(0, 1)
	}), 44, 11, keysim.Up)
}

func TestPicturesOfContainers(t *testing.T) {
	const prose = "A scroll view shows a window onto any node. The wheel, the bar and the keys move it, and it follows the focus " +
		"from one widget to the next, so a long form needs nothing more than this around it."
	text := func([]tui.Node) tui.Node { return tui.Pad(tui.Text(prose).Wrap(), 0, 1) }
	pictured(t, "scroll-view", scrolling(widget.ScrollView{ID: "view"}, text), 36, 4)

	pictured(t, "split", newHolder(widget.Split{ID: "split"}, func(s widget.Split, _ []tui.Node) tui.Node {
		return s.Panes(tui.Pad(tui.Text("notes.md\ntodo.md"), 0, 1), tui.Pad(tui.Text("Drag the divider to resize the panes.").Wrap(), 0, 1))
	}), 41, 4, mousesim.Press(20, 1), mousesim.Drag(13, 1))

	pictured(t, "tabs", newHolder(widget.Tabs{ID: "tabs", Titles: []string{"Inbox", "Drafts", "Sent"}}, func(t widget.Tabs, _ []tui.Node) tui.Node {
		return t.Pages(nil, tui.Pad(tui.Text("Two drafts are waiting."), 0, 2))
	}), 36, 4, keysim.Right)

	pictured(t, "scroll-bar", widget.ScrollBar{ID: "bar", Total: 100, View: 25, Horizontal: true}, 36, 1, keysim.PageDown)

	panel := func(title string) tui.Node { return tui.Box(tui.Center(tui.Text(title))) }
	picturedNode(t, "grid", widget.Grid{
		Columns: []widget.Track{{Size: 12}, {Weight: 1}, {Weight: 1}},
		Cells:   []tui.Node{widget.Span{Rows: 2, Node: panel("2 rows")}, panel("a"), panel("b"), widget.Span{Columns: 2, Node: panel("2 columns")}},
	}, 40, 6)
}

func TestPicturesOfDisplays(t *testing.T) {
	theme := tui.DarkTheme()
	picturedNode(t, "progress", tui.Column(widget.Progress{Label: "Fetch", Value: 1, Style: theme.Success}, widget.Progress{Label: "Build", Value: 0.42}), 36, 2)
	pictured(t, "spinner", widget.Spinner{ID: "busy", Label: "Connecting…"}, 36, 1)
	picturedNode(t, "status-bar", widget.StatusBar{Left: tui.Text("main.go").Bold(), Center: tui.Text("saved").Style(theme.Success), Right: tui.Text("12:4")}, 36, 1)
	picturedNode(t, "separator", widget.Separator{Title: "Details"}, 36, 1)
	picturedNode(t, "sparkline", widget.Sparkline{Values: waveOf(36, 11, 50, 40)}, 36, 2)
	picturedNode(t, "line-chart", widget.LineChart{
		Series:  []widget.Series{{Name: "reads", Values: waveOf(60, 20, 1200, 700)}, {Name: "writes", Values: waveOf(60, 13, 450, 250)}},
		XLabels: []string{"09:00", "09:30", "10:00"},
	}, 52, 12)

	var panels []tui.Node
	for i, theme := range []tui.Theme{theme, tui.LightTheme(), tui.MonoTheme()} {
		list := widget.List[string]{ID: fmt.Sprint("list", i), Items: widget.Items("Inbox", "Drafts")}
		box := tui.Box(tui.Column(list, tui.Pad(widget.Progress{Value: 0.6}, 0, 1))).Title([]string{"Dark", "Light", "Mono"}[i])
		panels = append(panels, tui.Themed(theme, tui.Pad(box, 0, 1)))
	}
	picturedNode(t, "themes", tui.Row(panels...), 63, 5)
}

func TestPictureOfASelection(t *testing.T) {
	text := tui.Text("A selection stays within its pane. Soft wraps are joined when it is copied, and borders are left out.").Wrap()
	d := testkit.NewWidget(newHolder(widget.Split{ID: "split", Ratio: 0.65}, func(s widget.Split, _ []tui.Node) tui.Node {
		return s.Panes(tui.Selectable("notes", tui.Box(text).Title("Notes").Padding(0, 1)), tui.Pad(tui.Text("Another pane,\nuntouched."), 1))
	}), 52, 6, testkit.Wire(t))
	d.Send(mousesim.Press(8, 2), mousesim.Drag(45, 3), mousesim.Release(45, 3))
	assertPicture(t, d.Frame(), "selection")
}

func TestPictureOfTheFinishedThemes(t *testing.T) {
	focus := tui.Focus{ID: "w"}
	var tiles []tui.Node
	for _, name := range []string{"dusk", "ocean", "ember", "dawn", "mist", "paper"} {
		tile := tui.Box(tui.Column(
			after(widget.List[string]{ID: "w", Items: widget.Items("Inbox", "Drafts")}, focus),
			widget.TextField{ID: "name", Placeholder: "Search"},
			tui.Row(widget.Checkbox{ID: "box", Label: "Unread", Checked: true}, widget.RadioGroup{ID: "radio", Options: []string{"Today"}, Initial: "Today"}).Gap(4),
			widget.Progress{Value: 0.6},
			tui.Row(widget.Button{ID: "ok", Label: "Send", Primary: true}, widget.Button{ID: "no", Label: "Cancel"}).Gap(2).Justify(tui.AlignEnd),
		).Gap(1)).Title(name).Padding(0, 1).Margin(0, 1)
		tiles = append(tiles, tui.Screen(testkit.Render(tui.Themed(tui.Themes()[name], tile), 33, 12)))
	}
	picturedNode(t, "finished-themes", widget.Grid{Columns: make([]widget.Track, 3), Cells: tiles}, 99, 24)

	dialog := widget.ConfirmDialog{ID: "d", Title: "Send now?", Text: "The message has no subject."}
	dialog.Open()
	page := tui.Box(after(widget.List[string]{ID: "w", Items: widget.Items("Inbox", "Drafts", "Sent", "Archive")})).Title("Folders")
	picturedNode(t, "backdrop", tui.Themed(tui.DuskTheme(), tui.Layers(page, after(dialog, tui.Focus{ID: "d.cancel"}))), 60, 13)
}

func TestASCIIGlyphsLeaveNothingElse(t *testing.T) {
	tree := widget.Tree[int]{ID: "tree", Roots: widget.Items(1, 2, 3), Children: func(int) widget.Source[int] { return widget.Items(4) }}
	tree.Expand(0)
	table := widget.Table[int]{ID: "table", Items: widget.Items(1, 2, 3), Columns: []widget.Column[int]{{Title: "A"}, {Title: "B"}}}
	table.SetSort(0, true)
	view := tui.Box(tui.Column(
		tui.Fixed(2, tree), tui.Fixed(3, table), widget.Tabs{ID: "tabs", Titles: []string{"a", "b"}}, widget.Separator{}, widget.Progress{Value: 0.52},
		widget.RadioGroup{ID: "radio", Options: []string{"a"}, Initial: "a"}, widget.Select{ID: "select", Options: []string{"a"}},
		widget.TextField{ID: "secret", Masked: true, Initial: "pin"},
	))
	frame := testkit.Render(tui.Restyled(tui.Theme{Glyphs: tui.ASCIIGlyphs()}, view), 30, 14)
	if strings.ContainsFunc(frame.Text(), func(r rune) bool { return r > '~' }) || !frame.Contains("***") {
		t.Errorf("got\n%v", frame)
	}
}

func TestPicturesOfOpenRows(t *testing.T) {
	paths := widget.Items("README.md", "cmd/flipbook/main.go", "docs/widgets.md", "tui/widget/list.go", "tui/widget/table.go", "tui/layout.go", "go.mod")
	pictured(t, "list-marks", widget.List[string]{ID: "files", Items: paths, Markable: true}, 32, 7,
		keysim.Space, keysim.Down, keysim.Down, press("shift+down"), keysim.Down, keysim.Down)
	pictured(t, "list-fuzzy", widget.List[string]{ID: "files", Items: paths, Matcher: widget.Fuzzy}, 32, 5, keysim.Type("/tlgo"))
	pictured(t, "tree-filter", openTree(), 32, 6, keysim.Type("/main\n "))
	pictured(t, "table-nodes", uploadTable(), 44, 4, keysim.Down)

	log := widget.List[string]{ID: "commits", Items: widget.Lazy(20, numbered), Paged: true}
	d := testkit.New(rowHost[widget.List[string], *widget.List[string]]{
		widget: log,
		set:    func(l *widget.List[string], items widget.Source[string]) { l.Items = items },
		more:   func() widget.Source[string] { return widget.Lazy(40, numbered) },
	}, 32, 5, testkit.Wire(t))
	d.Send(mousesim.Scroll(2, 2, mousesim.Down, 5), mousesim.ClickPair(4, 2, mousesim.RightButton))
	picturedNode(t, "list-paged", withRange(d.Model().widget), 32, 6)
}
