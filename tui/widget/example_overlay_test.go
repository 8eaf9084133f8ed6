package widget_test

import (
	"fmt"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// overlayApp is a list of files with a context menu, a palette and toasts.
type overlayApp struct {
	files   widget.List[string]
	menu    widget.ContextMenu
	palette widget.Palette
	toasts  widget.Toasts
}

type (
	showMenu  struct{}
	syncFiles struct{}
)

func (a overlayApp) Init(tui.Ctx) (overlayApp, tui.Cmd) {
	a.files = widget.List[string]{ID: "files", Items: widget.Items("budget.csv", "letter.md", "notes.md", "photo.png", "report.pdf", "todo.txt")}
	a.menu = widget.ContextMenu{ID: "menu", Items: []widget.MenuItem{
		{Label: "Rename", Key: "f2"},
		{Label: "Export as", Items: []widget.MenuItem{{Label: "PDF"}, {Label: "HTML"}, {Label: "Slides", Disabled: true}}},
		{Label: "Pinned", Checked: true},
		{},
		{Label: "Delete", Key: "d"},
	}}
	a.palette = widget.Palette{ID: "palette", Commands: []widget.PaletteCommand{
		{Label: "Sync files", Note: "with the server", Msg: syncFiles{}},
		{Label: "Copy the folder's path", Msg: tui.SetClipboard("/home/zoe")},
	}}
	a.toasts = widget.Toasts{ID: "toasts"}
	return a, nil
}

func (a overlayApp) Update(ctx tui.Ctx, msg tui.Msg) (overlayApp, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &a.files, &a.menu, &a.palette, &a.toasts)
	switch msg := msg.(type) {
	case tui.Mouse:
		if msg.Action == tui.MousePress && msg.Button == tui.RightButton && a.files.IndexAt(msg.Col, msg.Row) >= 0 {
			a.menu.OpenAt(msg.Col, msg.Row)
		}
	case showMenu:
		if row, ok := a.files.CursorRect(); ok {
			a.menu.OpenBelow(row)
		}
	case widget.MenuChosen:
		file, _ := a.files.Item()
		a.toasts.Show(widget.Toast{Title: msg.Item, Text: file})
	case syncFiles:
		a.toasts.Show(widget.Toast{Kind: widget.ToastSuccess, Text: "6 files are up to date"})
	case widget.Toast:
		a.toasts.Show(msg)
	}
	return a, cmd
}

func (a overlayApp) View() tui.Node {
	page := tui.Bind(tui.Box(a.files).Title("Files"),
		tui.On(showMenu{}, "m", "shift+f10").Help("show the menu"),
		tui.On(tui.Quit(), "q").Help("quit"))
	return tui.Layers(page, a.palette, a.menu, a.toasts)
}

func ExampleContextMenu() {
	driver := testkit.New(overlayApp{}, 40, 12)
	driver.Send(mousesim.ClickPair(5, 2, mousesim.RightButton), keysim.Down, keysim.Right)
	fmt.Println(driver.Frame().Crop(tui.Rect{Row: 2, Width: 39, Height: 8}).Text())
	// Output:
	// │ letter.md
	// │ not╭────────────────╮
	// │ pho│  Rename     f2 │╭────────────╮
	// │ rep│  Export as   ▸ ││  PDF       │
	// │ tod│✓ Pinned        ││  HTML      │
	// │    │────────────────││  Slides    │
	// │    │  Delete      d │╰────────────╯
	// │    ╰────────────────╯
}

func ExamplePalette() {
	driver := testkit.New(overlayApp{}, 40, 12)
	driver.Send(keysim.Ctrl('p'), keysim.Type("qt\n"))
	fmt.Println(driver.Exited())
	// Output: true
}

func ExampleToasts() {
	driver := testkit.New(overlayApp{}, 40, 12)
	driver.Send(syncFiles{})
	fmt.Println(driver.Frame().Crop(driver.Zone("toasts")).Text())
	driver.AdvanceTime(4 * time.Second)
	fmt.Println(driver.Model().toasts.Count())
	// Output:
	// ╭──────────────────────────╮
	// │ ✓ 6 files are up to date │
	// ╰──────────────────────────╯
	// 0
}
