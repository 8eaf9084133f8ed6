package widget_test

import (
	"fmt"
	"strconv"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
	"github.com/flipbook/flipbook/tui/widget"
)

func ExampleList() {
	list := widget.List[string]{ID: "fruit", Items: widget.Items("Apple", "Banana", "Cherry", "Mango")}

	driver := testkit.NewWidget(list, 20, 4)
	driver.Send(keysim.Type("/an\n"), keysim.Down)
	fmt.Println(driver.Model().Widget.Item())
	// Output: Mango true
}

func ExampleFeed() {
	type message struct{ id, from, text string }
	messages := []message{{"1", "Ann", "Is the build green?"}, {"2", "Bot", "Yes. All 42 tests have passed."}}

	feed := widget.Feed[message]{ID: "chat", Items: widget.Items(messages...), Follow: true}
	feed.Key = func(m message) string { return m.id }
	view := feed.Each(func(_ int, m message) tui.Node {
		return tui.Box(tui.Text(m.text).Wrap()).Title(m.from)
	})

	fmt.Println(testkit.Render(view, 24, 5))
	// Output:
	// |╰─────────────────────╯│|
	// |╭─ Bot ───────────────╮┃|
	// |│Yes. All 42 tests    │┃|
	// |│have passed.         │┃|
	// |╰─────────────────────╯┃|
}

func ExampleLazy() {
	squares := widget.Lazy(1_000_000, func(i int) int { return i * i })
	list := widget.List[int]{ID: "squares", Items: squares}

	driver := testkit.NewWidget(list, 20, 4)
	driver.Send(keysim.PageDown)
	fmt.Println(driver.Model().Widget.Item())
	// Output: 16 true
}

func ExampleTable() {
	type city struct {
		name   string
		people int
	}
	table := widget.Table[city]{
		ID:    "cities",
		Items: widget.Items(city{"Oslo", 717_000}, city{"Lima", 10_100_000}),
		Columns: []widget.Column[city]{
			{Title: "City", Text: func(c city) string { return c.name }, Weight: 1},
			{Title: "People", Text: func(c city) string { return strconv.Itoa(c.people) }, Align: tui.AlignEnd},
		},
	}
	table.SetSort(1, true)

	fmt.Println(testkit.Render(table, 22, 3))
	// Output:
	// | City      │ People ▼ |
	// | Lima        10100000 |
	// | Oslo          717000 |
}

func ExampleTree() {
	type node struct {
		name     string
		children []node
	}
	tree := widget.Tree[node]{
		ID:       "files",
		Roots:    widget.Items(node{"cmd", []node{{name: "main.go"}}}, node{name: "go.mod"}),
		Children: func(n node) widget.Source[node] { return widget.Items(n.children...) },
		Label:    func(n node) string { return n.name },
	}
	tree.Expand(0)

	fmt.Println(testkit.Render(tree, 14, 3))
	// Output:
	// | ▾ cmd        |
	// | │   main.go  |
	// |   go.mod     |
}

func ExampleLog() {
	output := widget.Log{ID: "output", Limit: 10_000, Wrap: true}
	output.Append("building\n\x1b[32mok\x1b[0m  42 tests\n")

	fmt.Println(testkit.Render(output, 14, 2))
	// Output:
	// | building     |
	// | ok  42 tests |
}

func ExampleScrollView() {
	scroll := widget.ScrollView{ID: "terms"}
	view := scroll.Around(tui.Text("A text that is too long for its room.").Wrap())

	fmt.Println(testkit.Render(view, 12, 2))
	// Output:
	// |A text that┃|
	// |is too long│|
}

func ExampleSplit() {
	split := widget.Split{ID: "split", Ratio: 0.3, Min: 5}
	view := split.Panes(tui.Text("files"), tui.Text("preview"))

	fmt.Println(testkit.Render(view, 21, 1))
	// Output: |files │preview       |
}

func ExampleTabs() {
	tabs := widget.Tabs{ID: "tabs", Titles: []string{"Inbox", "Sent"}}
	view := tabs.Pages(tui.Text("No mail"), tui.Text("Nothing sent"))

	fmt.Println(testkit.Render(view, 18, 3))
	// Output:
	// |  Inbox    Sent   |
	// |─━━━━━━━──────────|
	// |No mail           |
}

func ExampleGrid() {
	grid := widget.Grid{
		Columns:   []widget.Track{{}, {Weight: 1}},
		ColumnGap: 2,
		Cells: []tui.Node{
			tui.Text("Host"), tui.Text("db-1"),
			tui.Text("Uptime"), tui.Text("12 days"),
			widget.Span{Columns: 2, Node: widget.Progress{Value: 0.5}},
		},
	}

	fmt.Println(testkit.Render(grid, 17, 3))
	// Output:
	// |Host    db-1     |
	// |Uptime  12 days  |
	// |━━━━━━──────  50%|
}

func ExampleScrollBar() {
	bar := widget.ScrollBar{ID: "timeline", Total: 100, View: 20, Horizontal: true}

	driver := testkit.NewWidget(bar, 10, 1)
	driver.Send(keysim.PageDown)
	fmt.Println(driver.Frame(), driver.Model().Widget.Offset())
	// Output: |──━━──────| 20
}

func ExampleProgress() {
	bar := widget.Progress{Label: "Upload", Value: 0.4}

	fmt.Println(testkit.Render(bar, 22, 1))
	// Output: |Upload ━━━━──────  40%|
}

func ExampleSpinner() {
	spinner := widget.Spinner{ID: "busy", Label: "Connecting"}

	driver := testkit.NewWidget(spinner, 12, 1)
	driver.AdvanceTime(200 * time.Millisecond)
	fmt.Println(driver.Frame())
	// Output: |⠹ Connecting|
}

func ExampleStatusBar() {
	bar := widget.StatusBar{Left: tui.Text("main.go").Bold(), Right: tui.Text("12:4")}

	fmt.Println(testkit.Render(bar, 20, 1))
	// Output: | main.go       12:4 |
}

func ExampleSeparator() {
	view := tui.Column(tui.Text("Ready"), widget.Separator{Title: "Details"}, tui.Text("None"))

	fmt.Println(testkit.Render(view, 16, 3))
	// Output:
	// |Ready           |
	// |── Details ─────|
	// |None            |
}

func ExampleSparkline() {
	load := widget.Sparkline{Values: []float64{1, 3, 7, 4, 2, 5}}

	fmt.Println(testkit.Render(load, 6, 1))
	// Output: |▂▄█▅▃▆|
}

func ExampleLineChart() {
	chart := widget.LineChart{
		Series:  []widget.Series{{Name: "visits", Values: []float64{0, 1500, 900, 2000}}},
		XLabels: []string{"Mon", "Thu"},
	}

	fmt.Println(testkit.Render(chart, 20, 8))
	// Output:
	// |            ● visits|
	// |2k ┤              ⡠⠊|
	// |   │    ⢠⠒⠤⣀    ⡠⠊  |
	// |1k ┤   ⡔⠁   ⠉⠒⠤⠊    |
	// |   │ ⢀⠎             |
	// | 0 ┤⡰⠁              |
	// |   └────────────────|
	// |    Mon          Thu|
}

// A counter is a widget of the app's own.
type counter struct {
	ID      string
	count   int
	focused bool
}

type counted struct{ ID string }

func (c counter) ZoneID() string { return c.ID }

func (c *counter) Handle(_ tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case tui.Focus:
		c.focused = msg.ID == c.ID
	case tui.Key:
		if msg == '+' {
			c.count++
			return tui.Send(counted{c.ID}), true
		}
	}
	return nil, false
}

func (c counter) Measure(tui.Space) tui.Size { return tui.Size{Width: 8, Height: 1} }

func (c counter) Draw(canvas tui.Canvas) {
	canvas = canvas.Bind(tui.On(nil, "+").Help("count")).FocusZone(c.ID, c.focused)
	style := canvas.Theme().Field
	if c.focused {
		style = canvas.Theme().Selection
	}
	canvas.Text(0, 0, fmt.Sprintf("%8d", c.count), style)
}

func Example_ownWidget() {
	driver := testkit.NewWidget(counter{ID: "clicks"}, 8, 1)
	driver.Send(keysim.Type("++"))
	fmt.Println(driver.Frame(), driver.Model().Events)
	// Output: |       2| [{clicks} {clicks}]
}

type fruitShop struct {
	fruit  widget.List[string]
	basket widget.Log
	help   widget.Help
}

func (s fruitShop) Init(tui.Ctx) (fruitShop, tui.Cmd) {
	s.fruit = widget.List[string]{ID: "fruit", Items: widget.Items("Apple", "Banana")}
	s.basket = widget.Log{ID: "basket", Empty: "Empty"}
	s.help = widget.Help{ID: "help"}
	return s, nil
}

func (s fruitShop) Update(ctx tui.Ctx, msg tui.Msg) (fruitShop, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &s.fruit, &s.basket, &s.help)
	if picked, ok := msg.(widget.Activated); ok {
		s.basket.Append(s.fruit.Items.At(picked.Index))
	}
	return s, cmd
}

func (s fruitShop) View() tui.Node {
	return tui.Column(tui.Row(tui.Box(s.fruit), tui.Box(s.basket)), s.help)
}

func Example_screen() {
	driver := testkit.New(fruitShop{}, 32, 5)
	driver.Send(keysim.Down, keysim.Enter)
	fmt.Println(driver.Frame())
	// Output:
	// |╭──────────────╮╭──────────────╮|
	// |│ Apple        ││ Banana       │|
	// |│ Banana       ││              │|
	// |╰──────────────╯╰──────────────╯|
	// |enter open   / filter   f1 more |
}

func Example_theme() {
	theme := tui.LightTheme()
	theme.Accent = tui.Style{Fg: cell.Hex(0xb03060)}
	view := tui.Themed(theme, widget.Progress{Value: 0.5})

	fmt.Println(testkit.Render(view, 20, 1).Cell(0, 0).Style)
	// Output: fg=#b03060 bg=#fcfcfa
}
