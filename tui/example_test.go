package tui_test

import (
	"fmt"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
)

func ExampleRow() {
	view := tui.Row(
		tui.Fixed(9, tui.Box(tui.Text("menu"))),
		tui.Fill(tui.Box(tui.Text("The rest of the room, wrapped.").Wrap()).Title("Page")),
	)
	fmt.Println(testkit.Render(view, 30, 4).Text())
	// Output:
	// ╭───────╮╭─ Page ────────────╮
	// │menu   ││The rest of the    │
	// │       ││room, wrapped.     │
	// ╰───────╯╰───────────────────╯
}

func ExampleLayers() {
	page := tui.Draw(func(c tui.Canvas) { c.Fill(c.Bounds(), '.', tui.Style{}) })
	view := tui.Layers(page, tui.Modal(tui.Box(tui.Text("Sure?"))))
	fmt.Println(testkit.Render(view, 13, 3).Text())
	// Output:
	// ...╭─────╮...
	// ...│Sure?│...
	// ...╰─────╯...
}

// A page is a whole app, which tells its parent when it is done.
type page struct{ text string }

type next struct{}

func (p page) Init(tui.Ctx) (page, tui.Cmd)            { return p, nil }
func (p page) Update(tui.Ctx, tui.Msg) (page, tui.Cmd) { return p, nil }
func (p page) View() tui.Node                          { return tui.Bind(tui.Text(p.text), tui.On(tui.Emit(next{}), "enter")) }

type book struct{ screen tui.Child }

func (b book) Init(ctx tui.Ctx) (book, tui.Cmd) {
	screen, cmd := tui.Start(ctx, "screen", page{"first"})
	return book{screen}, cmd
}

func (b book) Update(ctx tui.Ctx, msg tui.Msg) (book, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &b.screen)
	if _, ok := msg.(next); ok {
		b.screen, cmd = tui.Start(ctx, "screen", page{"second"}) // any App, of any type
	}
	return b, cmd
}

func (b book) View() tui.Node { return b.screen }

func ExampleStart() {
	driver := testkit.New(book{}, 20, 1)
	fmt.Println(driver.Frame().Text())
	driver.Send(keysim.Enter)
	fmt.Println(driver.Frame().Text())
	// Output:
	// first
	// second
}

// A report has a table that seldom changes, above a line that changes with each key.
type report struct{ version, keys int }

func (r report) Init(tui.Ctx) (report, tui.Cmd) { return r, nil }

func (r report) Update(_ tui.Ctx, msg tui.Msg) (report, tui.Cmd) {
	if key, ok := msg.(tui.Key); ok {
		r.keys++
		if key == 'r' {
			r.version++
		}
	}
	return r, nil
}

func (r report) View() tui.Node {
	return tui.Column(tui.Memo(r.version, r.table), tui.Textf("%d keys", r.keys))
}

func (r report) table() tui.Node {
	fmt.Println("building version", r.version)
	return tui.Textf("version %d", r.version)
}

func ExampleMemo() {
	driver := testkit.New(report{}, 20, 2)
	driver.Send(keysim.Type("abrc"))
	fmt.Println(driver.Frame().Text())
	// Output:
	// building version 0
	// building version 1
	// version 1
	// 4 keys
}
