// Each walk stays on one goroutine, so the race detector would only slow it down.
//go:build !race

package widget_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A booth shows one widget between two buttons. The first opens it, if it is a dialog.
type booth[W any, P widgetPointer[W]] struct {
	widget      W
	first, last widget.Button
}

func (b booth[W, P]) Init(tui.Ctx) (booth[W, P], tui.Cmd) {
	b.first, b.last = widget.Button{ID: "first", Label: "Open"}, widget.Button{ID: "last", Label: "Last"}
	return b, nil
}

func (b booth[W, P]) Update(ctx tui.Ctx, msg tui.Msg) (booth[W, P], tui.Cmd) {
	if c, ok := msg.(tweak); ok { // the widget is then drawn, or changed again, before it handles a message
		c.apply(&b.widget)
		return b, nil
	}
	msg, cmd := tui.Route(ctx, msg, P(&b.widget), &b.first, &b.last)
	if msg == (widget.Pressed{ID: "first"}) {
		switch dialog := any(&b.widget).(type) {
		case interface{ Open() }:
			dialog.Open()
		case interface{ Open() tui.Cmd }:
			cmd = tui.Batch(cmd, dialog.Open())
		}
	}
	return b, cmd
}

func (b booth[W, P]) View() tui.Node {
	if _, isDialog := any(b.widget).(interface{ IsOpen() bool }); isDialog && P(&b.widget).ZoneID() == "dialog" {
		return tui.Layers(tui.Column(b.first, b.last), P(&b.widget))
	}
	return tui.Column(P(&b.widget), tui.Row(b.first, b.last))
}

// exploreAlone explores a widget, with what must hold of any.
func exploreAlone[W any, P widgetPointer[W]](t *testing.T, name string, w W, options ...explore.Option) {
	type driver = *testkit.TestDriver[booth[W, P]]
	const width, height = 30, 10
	var (
		earlier       booth[W, P]
		looked, shown string
		questions     = callsOn(w)
	)
	newApp := func() booth[W, P] {
		looked, shown = "", ""
		return booth[W, P]{widget: w}
	}
	look := func(b booth[W, P]) string { return testkit.Render(b.View(), width, height).Text() }
	options = append(append([]explore.Option{explore.Runs(50)}, options...), explore.Size(width, height), explore.Allow("dialog"),
		explore.Messages(tweaksOf(&w)...),
		explore.Invariant("an earlier model is unchanged", func(d driver) error {
			// Looking is costly, and the earlier model is kept until the screen changes.
			before := shown
			if shown = d.Frame().Text(); shown == before {
				return nil
			}
			if looked != "" && look(earlier) != looked {
				return fmt.Errorf("it showed\n%s\nand now shows\n%s", looked, look(earlier))
			}
			if earlier, looked = d.Model(), shown; d.Frame().Bounds() != (tui.Rect{Width: width, Height: height}) {
				looked = look(earlier)
			}
			return nil
		}),
		explore.Invariant("the app can ask the widget anything", func(d driver) error {
			for _, question := range questions {
				question.apply(d.Model().widget)
			}
			return nil
		}),
		explore.Invariant("something can take keys", func(d driver) error {
			if zone, ok := d.Layout().Zone(d.Layout().Focus()); ok && zone.Blocked {
				return fmt.Errorf("the focus is on %q, behind a modal", zone.ID)
			}
			return nil
		}),
		explore.Invariant("the only errors are those of tasks", func(d driver) error {
			for _, err := range d.ObservedErrors() {
				if !errors.Is(err, explore.ErrInjected) {
					return err
				}
			}
			return nil
		}),
	)
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		for _, change := range tweaksOf(&w) { // as in Init, before any message
			early := w
			change.(tweak).apply(&early)
			testkit.New(booth[W, P]{widget: early}, width, height, testkit.Test(t))
		}
		explore.Run(t, newApp, options...)
	})
}

func TestExploreInputWidgets(t *testing.T) {
	t.Parallel()
	options := strings.Fields("alpha beta 界界 delta epsilon zeta eta theta iota kappa lambda")
	refuseDigits := func(text string) error {
		if strings.ContainsAny(text, "0123456789") {
			return errors.New("no digits")
		}
		return nil
	}
	complete := func(text string) []string { return options[:len(text)%len(options)/2] }

	few := explore.Runs(4) // for a widget with next to no states

	exploreAlone(t, "text field", widget.TextField{ID: "w", Prompt: "> ", Validate: refuseDigits, History: options[:2], Remember: true}, explore.Runs(130))
	exploreAlone(t, "completing field", widget.TextField{ID: "w", Width: 8, Complete: complete})
	exploreAlone(t, "masked field", widget.TextField{ID: "w", Masked: true, Limit: 5})
	exploreAlone(t, "editor", widget.Editor{ID: "w", Initial: "one two three four five six seven eight\n\t界界\n", LineNumbers: true}, explore.Runs(130))
	exploreAlone(t, "unwrapped editor", widget.Editor{ID: "w", NoWrap: true, TypesTabs: true, Rows: 1, MaxRows: 4})
	exploreAlone(t, "low editor", widget.Editor{ID: "w", Initial: strings.Repeat("many words ", 12), Rows: 2}, explore.Runs(30))
	exploreAlone(t, "styled text", widget.Editor{ID: "w", Initial: "a\x1b[31mb\x1b]8;;a b\x1b\\ c\x1b[m"}, explore.Runs(10))
	exploreAlone(t, "huge line", widget.Editor{ID: "w", Initial: strings.Repeat("界", 11_000)}, explore.Runs(2))
	exploreAlone(t, "many lines", widget.Editor{ID: "w", Initial: strings.Repeat("a\n", 2100)}, explore.Runs(20))
	exploreAlone(t, "checkbox", widget.Checkbox{ID: "w", Label: "Check"}, few)
	exploreAlone(t, "radio group", widget.RadioGroup{ID: "w", Options: options[:4]})
	exploreAlone(t, "radio row", widget.RadioGroup{ID: "w", Options: options, Horizontal: true})
	exploreAlone(t, "select", widget.Select{ID: "w", Options: options})
	exploreAlone(t, "tabs", widget.Tabs{ID: "w", Titles: options[:5]}, explore.Runs(20))
	exploreAlone(t, "toasts", widget.Toasts{ID: "w"}, explore.Runs(20))
	exploreAlone(t, "scroll bar", widget.ScrollBar{ID: "w", Total: 100, View: 7})
	exploreAlone(t, "spinner", widget.Spinner{ID: "w", Label: "busy"}, few)
	exploreAlone(t, "help", widget.Help{ID: "w"}, few)
	exploreAlone(t, "menu bar", widget.MenuBar{ID: "w", Menus: []widget.Menu{
		{Title: "File", Items: []widget.MenuItem{{Label: "New", Key: "ctrl+n"}, {}, {Label: "Old", Disabled: true}, {}}},
		{Title: "Empty"}, {Title: "Off", Items: []widget.MenuItem{{Label: "None", Disabled: true}}},
	}})
	exploreAlone(t, "submenus", widget.MenuBar{ID: "w", Menus: []widget.Menu{{Title: "File", Items: nestedItems()}, {Title: "Empty"}}})
	exploreAlone(t, "context menu", openedAt(widget.ContextMenu{ID: "dialog", Items: nestedItems()}, 20, 5))
	exploreAlone(t, "palette", widget.Palette{ID: "dialog", Commands: commandsOf(options...)})
	exploreAlone(t, "form", widget.Form{ID: "w", CancelLabel: "Back", Fields: []widget.Field{
		{Label: "Name", Required: true, Hint: "Yours", Input: &widget.TextField{ID: "name", Validate: refuseDigits, Complete: complete}},
		{Label: "Notes", Input: &widget.Editor{ID: "notes", Rows: 4}},
		{Label: "Kind", Required: true, Input: &widget.Select{ID: "kind", Options: options}},
		{Label: "Size", Input: &widget.RadioGroup{ID: "size", Options: options[:3]}},
		{Required: true, Input: &widget.Checkbox{ID: "agree", Label: "Agree"}},
	}})

	text := strings.Repeat("A long text. ", 30)
	exploreAlone(t, "message", widget.MessageDialog{ID: "dialog", Title: "Title", Text: text})
	exploreAlone(t, "confirm", widget.ConfirmDialog{ID: "dialog", Text: "Sure?", Dangerous: true}, few)
	exploreAlone(t, "input", widget.InputDialog{ID: "dialog", Text: "Name", Field: widget.TextField{Validate: refuseDigits, Complete: complete}})
	exploreAlone(t, "choice", widget.ChoiceDialog{ID: "dialog", Options: options})
	exploreAlone(t, "wait", widget.WaitDialog{ID: "dialog", Text: "Wait", CancelLabel: "Cancel"}, few)
	files := fstest.MapFS{"a/b/c.txt": {}, "a/.hidden": {}, "界/d.txt": {}, "e.txt": {}}
	exploreAlone(t, "file picker", widget.FilePicker{ID: "dialog", FS: files})
	exploreAlone(t, "folder picker", widget.FilePicker{ID: "dialog", FS: files, Folders: true})
}

func TestExploreOverlaysTogether(t *testing.T) {
	t.Parallel()
	explore.Run(t, func() overlayApp { return overlayApp{} }, explore.Runs(30), explore.Size(40, 12),
		explore.Invariant("no toast has the focus, and one thing is open at most", func(d *testkit.TestDriver[overlayApp]) error {
			if m := d.Model(); strings.HasPrefix(d.Layout().Focus(), "toasts") || m.menu.IsOpen() && m.palette.IsOpen() {
				return fmt.Errorf("the focus is on %q", d.Layout().Focus())
			}
			return nil
		}))
}

func TestExploreAnOpenApp(t *testing.T) {
	t.Parallel()
	pageOf := map[string]int{"inbox": 0, "text": 1, "reply.ok": 1}
	newApp := func() mailApp { return mailApp{Keys: vim, Theme: tui.DuskTheme()} }
	explore.Run(t, newApp, explore.Runs(30), explore.Size(40, 12),
		explore.Invariant("the focus is in the page that shows, and never on what is disabled", func(d *testkit.TestDriver[mailApp]) error {
			focus, tab := d.Layout().Focus(), d.Model().tabs.Index()
			if page, inPage := pageOf[focus]; inPage && page != tab || focus == "sign" {
				return fmt.Errorf("the focus is on %q in tab %d", focus, tab)
			}
			return nil
		}))
}
