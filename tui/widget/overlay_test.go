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

// A frameApp draws an overlayApp, which is its child, within a view.
type frameApp struct {
	child tui.Child
	view  func(tui.Node) tui.Node
}

func (f frameApp) Init(ctx tui.Ctx) (_ frameApp, cmd tui.Cmd) {
	f.child, cmd = tui.Start(ctx, "app", overlayApp{})
	return f, cmd
}

func (f frameApp) Update(ctx tui.Ctx, msg tui.Msg) (frameApp, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &f.child)
	if toast, ok := msg.(widget.Toast); ok {
		cmd = f.child.Send(ctx, toast)
	}
	return f, cmd
}

func (f frameApp) View() tui.Node { return f.view(f.child) }

func inTheme(theme tui.Theme) frameApp {
	return frameApp{view: func(child tui.Node) tui.Node { return tui.Themed(theme, child) }}
}

func rightClick(col, row int) []tui.Msg { return mousesim.ClickPair(col, row, mousesim.RightButton) }

var eachKindOfToast = []tui.Msg{
	widget.Toast{Text: "A new version is out"},
	widget.Toast{Kind: widget.ToastSuccess, Text: "Saved notes.md"},
	widget.Toast{Kind: widget.ToastWarning, Text: "The disk is nearly full"},
	widget.Toast{Kind: widget.ToastWarning, Text: "The disk is nearly full"},
	widget.Toast{Kind: widget.ToastError, Title: "Sync failed", Text: "The server did not answer. Your changes are kept here."},
}

func TestOverlayPictures(t *testing.T) {
	picture := func(name string, width, height int, input ...tui.Msg) {
		d := testkit.New(inTheme(tui.DuskTheme()), width, height, testkit.Wire(t))
		d.Send(input...)
		assertPicture(t, d.Frame(), name)
	}
	picture("contextmenu", 52, 12, rightClick(13, 2), press("down right"))
	picture("palette", 76, 14, press("ctrl+p t"))
	picture("toasts", 72, 17, eachKindOfToast)
}

func TestOverlaysInAChildApp(t *testing.T) {
	d := testkit.New(frameApp{view: func(child tui.Node) tui.Node { return tui.Pad(child, 3, 0, 0, 10) }}, 60, 20, testkit.Wire(t))
	d.Send(rightClick(14, 5))
	assertEqual(t, "place", d.Zone("app/menu.list"), tui.Rect{Col: 15, Row: 7, Width: 16, Height: 5})
	d.ClickText("Pinned")
	assertShows(t, d.Frame().Crop(d.Zone("app/toasts")), "letter.md")
	d.Send(press("ctrl+p m e n u enter"))
	assertEqual(t, "place by the cursor", d.Zone("app/menu.list"), tui.Rect{Col: 12, Row: 7, Width: 16, Height: 5})
	d.Send(press("esc ctrl+p s y n enter"))
	assertShows(t, d.Frame(), "up to date")
	assertEqual(t, "focus", d.Layout().Focus(), "app/files")
}

func TestAnInlineViewGrowsForOverlays(t *testing.T) {
	short := func(child tui.Node) tui.Node { return tui.Root(child).Inline() }
	for last, input := range map[string][]tui.Msg{"Slides": press("end m down right"), "Quit": press("ctrl+p"), "new version": eachKindOfToast} {
		d := testkit.New(frameApp{view: short}, 70, 24, testkit.Wire(t))
		d.Send(input)
		assertShows(t, d.Frame(), last)
	}
}

func TestOverlaysAtAnySize(t *testing.T) {
	sweep(t, openedAt(widget.ContextMenu{ID: "w", Items: nestedItems()}, 5, 3), press("right right")...)
	sweep(t, openedAt(widget.ContextMenu{ID: "w", Items: nestedItems()}, -9, 300))
	sweep(t, widget.MenuBar{ID: "w", Menus: []widget.Menu{{Title: "A", Items: nestedItems()}}}, press("f10 right right")...)
	sweep(t, widget.Palette{ID: "w"}, keysim.Ctrl('p'))
	sweep(t, widget.Palette{ID: "w", Commands: commandsOf(fruits...)}, keysim.Ctrl('p'))
	toasts := widget.Toasts{ID: "w"}
	for i := range 6 {
		toasts.Show(widget.Toast{Title: fmt.Sprint("界", i), Text: strings.Repeat("界 word ", i*20)})
	}
	sweep(t, toasts)
}
