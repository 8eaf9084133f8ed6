package widget_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
	"github.com/flipbook/flipbook/tui/widget"
)

// after returns a widget once it has handled some messages.
func after[W any, P widgetPointer[W]](w W, msgs ...tui.Msg) tui.Node {
	ctx := testkit.NewRuntimeCtx(20, 4)
	for _, msg := range msgs {
		P(&w).Handle(ctx, msg)
	}
	return P(&w)
}

func testThemes() map[string]*tui.Theme {
	fg := func(rgb uint32) tui.Style { return tui.Style{Fg: cell.Hex(rgb)} }
	on := func(text, bg uint32) tui.Style { return tui.Style{Fg: cell.Hex(text), Bg: cell.Hex(bg)} }
	return map[string]*tui.Theme{
		"default": nil, "dark": new(tui.DarkTheme()), "light": new(tui.LightTheme()), "mono": new(tui.MonoTheme()), "zero": {},
		"dusk": new(tui.DuskTheme()), "paper": new(tui.PaperTheme()),
		"subtle": {
			Base: on(0xcccccc, 0x202020), Surface: on(0xcccccc, 0x282828), Field: on(0xcccccc, 0x222222),
			Selection: on(0xffffff, 0x303038), InactiveSelection: on(0xcccccc, 0x2a2a2a),
			Muted: fg(0x3a3a3a), Accent: fg(0x909090), Border: fg(0x707070),
		},
		"alike":      {Field: tui.Style{Reverse: true}, Selection: tui.Style{Reverse: true}, InactiveSelection: tui.Style{Reverse: true}},
		"underlined": {Selection: tui.Style{Underline: cell.UnderlineSingle}},
	}
}

// seen is a cell of a terminal as the eye takes it.
type seen struct {
	text      string
	fg, bg    tui.Color
	underline cell.Underline
	bold, dim bool
}

// onTerminal sends node through the renderer, and returns what a terminal then shows.
func onTerminal(node tui.Node, caps tui.Capabilities) (cells []seen) {
	const width, height = 20, 5
	frame, terminal := testkit.Render(node, width, height, testkit.Capabilities(caps)), vt.New(width, height)
	_, _ = terminal.Write(render.New(render.Terminal{Colors: caps.Colors}, width, height).Frame(nil, grid.Snapshot(frame).Screen(), tui.Modes{}))
	fg, bg, shown := cell.White, cell.Black, terminal.Frame()
	if caps.Background != cell.Default {
		fg, bg = cell.Black, cell.BrightWhite
	}
	for i := range width * height {
		c := shown.Cell(i%width, i/width)
		s := seen{c.Text, cmp.Or(c.Style.Fg, fg), cmp.Or(c.Style.Bg, bg), c.Style.Underline, c.Style.Bold, c.Style.Dim}
		if c.Style.Reverse {
			s.fg, s.bg = s.bg, s.fg
		}
		if s.text == " " || s.fg == s.bg {
			s = seen{bg: s.bg, underline: s.underline}
		}
		cells = append(cells, s)
	}
	return cells
}

func TestFocusSelectionAndFieldsShowInEveryTheme(t *testing.T) {
	focus := tui.Focus{ID: "w"}
	list := widget.List[string]{ID: "w", Items: widget.Items("a", "a")}
	table := widget.Table[string]{ID: "w", Items: widget.Items("a", "a"), Columns: []widget.Column[string]{{Title: "T", Text: func(s string) string { return s }}}}
	field, editor := widget.TextField{ID: "w", Initial: "text"}, widget.Editor{ID: "w", Initial: "text"}
	button, checkbox := widget.Button{ID: "w", Label: "OK"}, widget.Checkbox{ID: "w"}
	radio, choice := widget.RadioGroup{ID: "w", Options: []string{"a"}}, widget.Select{ID: "w", Options: []string{"a"}}
	primary := widget.Button{ID: "w", Label: "OK", Primary: true}
	tabs := widget.Tabs{ID: "w", Titles: []string{"a", "b"}}
	all := press("alt+a")[0]
	pairs := map[string][2]tui.Node{
		"a list's cursor":           {after(list, focus), after(list, focus, tui.KeyDown)},
		"its cursor without focus":  {after(list), after(list, tui.KeyDown)},
		"a list's focus":            {after(list), after(list, focus)},
		"a table's cursor":          {after(table, focus), after(table, focus, tui.KeyDown)},
		"a table's focus":           {after(table), after(table, focus)},
		"an empty field":            {nil, widget.TextField{ID: "w"}},
		"an empty editor":           {nil, widget.Editor{ID: "w"}},
		"a placeholder":             {widget.TextField{ID: "w"}, widget.TextField{ID: "w", Placeholder: "hint"}},
		"a selection in a field":    {after(field, focus), after(field, focus, all)},
		"a selection in an editor":  {after(editor, focus), after(editor, focus, all)},
		"a button's focus":          {button, after(button, focus)},
		"a primary button's focus":  {primary, after(primary, focus)},
		"a checkbox's focus":        {checkbox, after(checkbox, focus)},
		"a radio group's focus":     {radio, after(radio, focus)},
		"a select's focus":          {choice, after(choice, focus)},
		"the focus on tabs":         {tabs, after(tabs, focus)},
		"the focus inside of a box": {tui.Box(field), tui.Box(after(field, focus))},
	}
	for what, lines := range map[string][]string{"an empty": nil, "a short": {"a"}, "a long": slices.Repeat([]string{"a"}, 9)} {
		items := widget.Items(lines...)
		feed, picking := widget.Feed[string]{ID: "w", Items: items}, widget.Feed[string]{ID: "w", Items: items, Cursor: true}
		log, tree := widget.Log{ID: "w", Lines: items}, widget.Tree[string]{ID: "w", Roots: items}
		list.Items, table.Items, tabs.Titles = items, items, lines
		scroll, content := widget.ScrollView{ID: "w"}, tui.Text(strings.ReplaceAll(strings.Join(lines, "\n"), "a", strings.Repeat("界", 10)))
		for kind, pair := range map[string][2]tui.Node{
			"feed":               {feed, after(feed, focus)},
			"feed with a cursor": {picking, after(picking, focus)},
			"log":                {log, after(log, focus)},
			"list":               {list, after(list, focus)},
			"table":              {table, after(table, focus)},
			"tree":               {tree, after(tree, focus)},
			"strip of tabs":      {tabs, after(tabs, focus)},
			"scroll view":        {scroll.Around(content), after(scroll, focus).(*widget.ScrollView).Around(content)},
		} {
			pairs["the focus on "+what+" "+kind] = pair
		}
	}
	for name, theme := range testThemes() {
		for depth := tui.NoColor; depth <= tui.TrueColor; depth++ {
			for _, background := range []tui.Color{cell.Default, cell.Hex(0xffffff)} {
				for _, raised := range []bool{false, true} { // as in a dialog
					look := func(node tui.Node) []seen {
						view := node
						if raised {
							view = tui.Draw(func(c tui.Canvas) { c.Draw(c.Bounds(), tui.Styled(c.Theme().Surface, node)) })
						}
						if theme != nil {
							view = tui.Themed(*theme, view)
						}
						return onTerminal(view, tui.Capabilities{Colors: depth, Background: background})
					}
					for what, pair := range pairs {
						if slices.Equal(look(pair[0]), look(pair[1])) {
							t.Errorf("%s does not show in the %s theme at depth %d (background %v, raised %v)", what, name, depth, background, raised)
						}
					}
				}
			}
		}
	}
}

// markedLog returns a log of two lines in an SGR style, and a driver that has it in a theme.
func markedLog(sgr string, theme *tui.Theme, caps tui.Capabilities) *testkit.TestDriver[themedLog] {
	line := "\x1b[" + sgr + "mword\x1b[0m"
	log := widget.Log{ID: "w", Lines: widget.Items(line, line), Selectable: true}
	return testkit.New(themedLog{log, theme}, 20, 5, testkit.Capabilities(caps))
}

type themedLog struct {
	log   widget.Log
	theme *tui.Theme
}

func (a themedLog) Init(tui.Ctx) (themedLog, tui.Cmd) { return a, nil }

func (a themedLog) Update(ctx tui.Ctx, msg tui.Msg) (themedLog, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &a.log)
	return a, cmd
}

func (a themedLog) View() tui.Node {
	if a.theme == nil {
		return a.log
	}
	return tui.Themed(*a.theme, a.log)
}

func TestSelectedTextAndMatchesDifferFromWhatIsUnderThem(t *testing.T) {
	for name, theme := range testThemes() {
		for depth := tui.NoColor; depth <= tui.TrueColor; depth++ {
			for _, sgr := range []string{"0", "7", "4", "1;4", "1;4;7", "7;32", "44;97"} {
				caps := tui.Capabilities{Colors: depth}
				d := markedLog(sgr, theme, caps)
				look := func(row int) seen { return onTerminal(tui.Screen(d.Frame()), caps)[20*row+1] }
				check := func(what string, a, b seen) {
					if a == b {
						t.Errorf("%s does not show on SGR %s in the %s theme at depth %d", what, sgr, name, depth)
					}
				}
				plain := look(0)
				d.Send(mousesim.DragGesture(1, 0, 4, 0))
				check("a selection", look(0), plain)
				d.Send(mousesim.ClickPair(10, 3), keysim.Type("/word\n"))
				check("the current match", look(0), plain)
				check("another match", look(1), plain)
			}
		}
	}
}

func TestASelectionOnReversedText(t *testing.T) {
	for theme, want := range map[*tui.Theme]tui.Style{
		new(tui.MonoTheme()): {Bold: true, Underline: cell.UnderlineSingle},
		new(tui.DarkTheme()): tui.DarkTheme().Selection,
	} {
		d := markedLog("7", theme, testkit.DefaultCapabilities())
		d.Send(mousesim.DragGesture(1, 0, 4, 0))
		assertEqual(t, "style", d.Frame().Cell(1, 0).Style, want)
	}
}

func TestAShortLogMarksTheFocusOnlyIfThatCanMove(t *testing.T) {
	log := widget.Log{ID: "w", Lines: widget.Items("a")}
	lit := func(frame tui.Frame) bool { return frame.Cell(19, 0).Style.Reverse }
	assertEqual(t, "alone", lit(testkit.NewWidget(log, 20, 6).Frame()), false)
	d := newPage(log, 20, 6)
	assertEqual(t, "without the focus", lit(d.Frame()), false)
	d.Send(keysim.Tab, keysim.Tab)
	assertEqual(t, "with it", lit(d.Frame()), true)
	d.Send(keysim.Tab)
	assertEqual(t, "after it", lit(d.Frame()), false)
}

func TestAMarkThatIsOnTakesTheThemesStyle(t *testing.T) {
	theme := tui.DuskTheme()
	frame := testkit.Render(tui.Themed(theme, tui.Column(
		widget.Checkbox{ID: "on", Checked: true}, widget.Checkbox{ID: "off"}, widget.Checkbox{ID: "disabled", Checked: true, Disabled: true},
		widget.RadioGroup{ID: "radio", Options: []string{"on", "off"}, Initial: "on"},
	)), 8, 5)
	for row, want := range []tui.Style{theme.Indicator, theme.Base, theme.Muted, theme.Indicator, theme.Base} {
		assertEqual(t, frame.Row(row), frame.Cell(1, row).Style.Fg, want.Fg)
	}
}

func TestTheStockThemesNeedNoHelpWithManyColours(t *testing.T) {
	for name, theme := range tui.Themes() {
		for _, depth := range []tui.ColorDepth{tui.Colors256, tui.TrueColor} {
			var got tui.Theme
			view := tui.Themed(theme, tui.Draw(func(c tui.Canvas) { got = *c.Theme() }))
			testkit.Render(view, 1, 1, testkit.Capabilities(tui.Capabilities{Colors: depth}))
			if theme.Backdrop == 0 { // a plain one leaves these to fall back on others
				got.Popup, got.Button, got.PrimaryButton = tui.Style{}, tui.Style{}, tui.Style{}
			}
			got.Glyphs = theme.Glyphs
			assertEqual(t, name, got, theme)
		}
	}
}
