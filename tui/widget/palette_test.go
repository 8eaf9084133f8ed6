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

func commandsOf(labels ...string) (commands []widget.PaletteCommand) {
	for _, label := range labels {
		commands = append(commands, widget.PaletteCommand{Label: label, Msg: label})
	}
	return commands
}

func openedPalette(p widget.Palette) widget.Palette {
	p.Open(testkit.NewRuntimeCtx(40, 12))
	return p
}

// A draftApp is an editor under a menu bar, with a palette. It records the strings that it is sent.
type draftApp struct {
	bar     widget.MenuBar
	editor  widget.Editor
	palette widget.Palette
	keys    tui.KeyMap
	sent    string
}

var archiveAction = tui.NewAction("archive")

func (a draftApp) Init(tui.Ctx) (draftApp, tui.Cmd) {
	a.bar = widget.MenuBar{ID: "bar", Menus: []widget.Menu{
		{Title: "File", Items: []widget.MenuItem{{Label: "Close"}, {Label: "Off", Disabled: true}}},
		{Title: "Window", Items: []widget.MenuItem{{ID: "shut", Label: "Close"}}},
	}}
	a.editor, a.palette = widget.Editor{ID: "editor"}, widget.Palette{ID: "palette"}
	return a, nil
}

func (a draftApp) Update(ctx tui.Ctx, msg tui.Msg) (draftApp, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &a.bar, &a.editor, &a.palette)
	switch msg.(type) {
	case string, widget.MenuChosen:
		a.sent += fmt.Sprint(msg, ";")
	}
	return a, cmd
}

func (a draftApp) View() tui.Node {
	page := tui.Bind(tui.Column(a.bar, a.editor),
		tui.On("post "+a.editor.Value(), "ctrl+s").Help("post"), tui.OnAction("archived", archiveAction).Help("archive"),
		tui.On("typed", "t").Help("tag"), tui.On(nil, "u").Help("only a key"), tui.On("secret", "f9"))
	return tui.Keyed(a.keys, tui.Layers(page, a.palette))
}

func TestAPaletteListsWhatCanBeRun(t *testing.T) {
	d := testkit.New(draftApp{}, 70, 20, testkit.Wire(t))
	d.Send(keysim.Ctrl('p'))
	var rows []string
	for row := range strings.Lines(d.Frame().Crop(d.Zone("palette.list")).Text()) {
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	assertEqual(t, "rows", strings.Join(rows, "; "),
		"Post ctrl+s; Archive; Tag; Close; Window: Close; Select all alt+a; Undo ctrl+z, ctrl+_; Redo alt+z, ctrl+shift+z")
}

func TestAPaletteRunsBindingsAsTheyAreNow(t *testing.T) {
	d := testkit.New(draftApp{}, 70, 20, testkit.Wire(t))
	d.Send(keysim.Type("one two"))
	for _, query := range []string{"post", "arch", "tag", "win cl", "undo"} {
		d.Send(keysim.Ctrl('p'), keysim.Type(query+"\n"))
	}
	assertEqual(t, "sent", d.Model().sent, "post one two;archived;typed;{bar shut};")
	assertEqual(t, "text", strings.TrimSpace(d.Model().editor.Value()), "one")
	assertEqual(t, "focus", d.Layout().Focus(), "editor")
}

func TestAPaletteLeavesATypedKeyToAnEditor(t *testing.T) {
	d := testkit.New(draftApp{keys: tui.KeyMap{"palette.open": {":", "ctrl+k"}, "choice.down": {"j"}}}, 70, 20)
	d.Send(press(": ctrl+k j"))
	assertEqual(t, "text", d.Model().editor.Value(), ":")
	assertShows(t, d.Frame(), "No command matches")
}

func TestPaletteKeysAndMouse(t *testing.T) {
	commands := append(commandsOf("Reopen", "Open file", "Zoom"), widget.PaletteCommand{Label: "Exit", Note: "open door", Msg: "Exit"})
	for want, input := range map[string][]tui.Msg{
		"[Reopen]":    press("down up enter"),
		"[Open file]": press("o p e n enter"),
		"[Exit]":      press("o p e n up enter"),
		"[Zoom]":      press("ctrl+n ctrl+n ctrl+n ctrl+p enter"),
		"[]":          press("q q enter down esc"),
	} {
		d := testkit.New(newPageModel(widget.Palette{ID: "w", Commands: commands}), 40, 11, testkit.Wire(t))
		d.Send(keysim.Ctrl('p'), input)
		assertEqual(t, "events", fmt.Sprint(d.Model().events), want)
		assertEqual(t, "focus after "+want, d.Layout().Focus(), "field")
	}
	d := newPage(widget.Palette{ID: "w", Commands: commands}, 40, 20)
	d.Send(keysim.Ctrl('p'), mousesim.ClickPair(0, 19))
	assertEqual(t, "open after a click outside", d.Model().widget.IsOpen(), false)
	d.Send(keysim.Ctrl('p'), keysim.Paste("zo"))
	d.ClickText("Zoom")
	d.Send(keysim.Ctrl('p'))
	d.Send(mousesim.Move(10, d.Zone("w.list").Row+3), keysim.Enter)
	assertEqual(t, "events", fmt.Sprint(d.Model().events), "[Zoom Exit]")
}

func BenchmarkPaletteKey(b *testing.B) {
	for _, count := range []int{50, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			commands := make([]widget.PaletteCommand, count)
			for i := range commands {
				commands[i].Label = fmt.Sprintf("Open the recent file number %d", i*7919)
			}
			d := testkit.NewWidget(openedPalette(widget.Palette{ID: "w", Commands: commands}), 100, 30)
			d.Send(keysim.Type("re"))
			for b.Loop() {
				d.Send(keysim.Char('1'), keysim.Backspace)
			}
		})
	}
}
