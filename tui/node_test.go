package tui_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// ink fills its rectangle with one character.
func ink(char rune) tui.Node {
	return tui.Draw(func(c tui.Canvas) { c.Fill(c.Bounds(), char, tui.Style{}) })
}

func TestNodes(t *testing.T) {
	text, a, b, c := tui.Text, ink('a'), ink('b'), ink('c')
	// Each screen is as large as its picture, in which | ends a row.
	for name, tt := range map[string]struct {
		node    tui.Node
		picture string
	}{
		"lines":              {text("one\r\ntwo"), "one |two |"},
		"cut":                {text("abc世界"), "abc |"},
		"tabs":               {tui.Pad(text("a\tb"), 0, 1), " a       b |"},
		"escapes stay out":   {text("a\x1b[31m\a\u009b0mb"), "ab |"},
		"wrap":               {text("the quick-witted fox").Wrap(), "the    |quick- |witted |fox    |"},
		"wrap a long word":   {text("abcdefg").Wrap(), "abc|def|g  |"},
		"wrap CJK":           {text("世界你好。").Wrap(), "世界你  |好。    |"},
		"ellipsis":           {text("abcdef").Ellipsis(), "abc…|"},
		"ellipsis, wide":     {text("世界你").Ellipsis(), "世… |"},
		"ellipsis below":     {text("one two six").Wrap().Ellipsis(), "one  |two… |"},
		"centred text":       {text("a\nabc").Align(tui.AlignCenter), "  a  | abc |"},
		"spans wrap as one":  {tui.Spans(text("ab").Bold(), text("c de")).Wrap(), "abc |de  |"},
		"ANSI":               {tui.ANSI("\x1b[1ma\x1b[2J\x1b]0;title\ab\x1b[m"), "ab |"},
		"row":                {tui.Row(text("ab"), nil, text("c")).Gap(1), "ab c |"},
		"fixed and percent":  {tui.Row(tui.Fixed(2, a), tui.Percent(50, b), c), "aabbbbbccc|"},
		"weights":            {tui.Row(tui.Fill(a), tui.Fill(b).Weight(3)), "aabbbbbb|"},
		"no cell left over":  {tui.Row(a, b, c), "aaabbcc|"},
		"min and max":        {tui.Row(tui.Fill(a).Max(1), tui.Fill(b).Min(5), c), "abbbbbcc|"},
		"too little room":    {tui.Row(tui.Fixed(3, a), tui.Fixed(3, b), c), "aaab|"},
		"spacer":             {tui.Row(text("l"), tui.Spacer(), text("r")), "l   r|"},
		"justify":            {tui.Row(text("ab")).Justify(tui.AlignEnd), "   ab|"},
		"align":              {tui.Column(text("a"), text("abc")).Align(tui.AlignEnd), "   a| abc|"},
		"fill is passed on":  {tui.Column(text("top"), tui.Row(a, b), text("end")), "top |aabb|aabb|end |"},
		"wrapping in a row":  {tui.Column(tui.Row(text("- "), tui.Fill(text("ab cd").Wrap())), text("end")), "- ab |  cd |end  |"},
		"box":                {tui.Box(text("hi")).Padding(0, 1), "╭────╮|│ hi │|╰────╯|"},
		"title":              {tui.Box(nil).Title("a long one").Border(tui.ASCIIBorder), "+- a lo… -+|+---------+|"},
		"margin and width":   {tui.Box(nil).Margin(0, 1).Width(3), " ╭─╮  | ╰─╯  |"},
		"one side":           {tui.Box(a).Border(tui.Border{Left: '>'}), ">aa|>aa|"},
		"center":             {tui.Center(text("x")), "   | x |   |"},
		"opaque layer":       {tui.Layers(a, tui.Layer(text("x\nyy"))), "aaaa|ax a|ayya|aaaa|"},
		"transparent layer":  {tui.Layers(a, tui.Layer(text("x\nyy")).Transparent().At(1, 0)), "axaa|ayya|"},
		"layer is kept in":   {tui.Layers(a, tui.Layer(text("xy")).At(9, 9)), "aaa|axy|"},
		"layer splits wide":  {tui.Layers(text("世界你"), tui.Layer(text("xx")).At(1, 0)), " xx 你|"},
		"sized":              {tui.Pad(tui.Sized(func(w, h int) tui.Node { return tui.Textf("%dx%d", w, h) }), 0, 1), " 3x1 |"},
		"each":               {tui.Row(tui.Each([]int{7, 8}, func(i, n int) tui.Node { return tui.Textf("%d%d", i, n) })...), "0718|"},
		"a frame as a node":  {tui.Pad(tui.Screen(testkit.Render(text("a世界"), 5, 1)), 0, 1), " a世  |"},
		"popup is unclipped": {tui.Column(tui.Fixed(1, popup(text("x\ny"))), a), "  |xa|ya|aa|"},
		"popup goes above":   {tui.Column(a, tui.Fixed(1, popup(text("x\ny")))), "aa|xa|ya|  |"},
	} {
		t.Run(name, func(t *testing.T) {
			rows := strings.Split(strings.TrimSuffix(tt.picture, "|"), "|")
			testkit.AssertRows(t, testkit.Render(tt.node, cell.Width(rows[0]), len(rows)), rows...)
		})
	}
}

func popup(node tui.Node) tui.Node {
	return tui.Draw(func(c tui.Canvas) { c.Popup(c.Bounds(), node) })
}

func TestStylesAreInherited(t *testing.T) {
	row := tui.Row(tui.Text("red").Fg(tui.Red), tui.ANSI("\x1b[3mansi\x1b[0mreset"), tui.Text("link").Link("https://a.example/\x1b\a"))
	frame := testkit.Render(row.Style(tui.Style{Bg: tui.Blue, Bold: true}), 20, 1)
	testkit.Assert(t, frame,
		testkit.HasStyle("red", tui.Style{Fg: tui.Red, Bg: tui.Blue, Bold: true}),
		testkit.HasStyle("ansi", tui.Style{Bg: tui.Blue, Bold: true, Italic: true}),
		testkit.HasStyle("reset", tui.Style{Bg: tui.Blue, Bold: true}),
		testkit.HasStyle("link", tui.Style{Bg: tui.Blue, Bold: true, Link: "https://a.example/"}),
		testkit.HasStyle("    ", tui.Style{Bg: tui.Blue}))
}

func TestEveryAttributeReachesTheFrame(t *testing.T) {
	style := tui.Style{
		Fg: cell.Palette(200), Bg: cell.Hex(0x102030), UnderlineColor: tui.Green, Underline: cell.UnderlineCurly,
		Bold: true, Dim: true, Italic: true, Reverse: true, Strike: true, Blink: true, Hidden: true, Link: "https://a.example",
	}
	testkit.Assert(t, testkit.Render(tui.Text("a世").Style(style), 3, 1), testkit.HasStyle("a世", style))

	for field, value := range reflect.ValueOf(style).Fields() {
		var alone tui.Style
		reflect.ValueOf(&alone).Elem().FieldByName(field.Name).Set(value)
		if got := testkit.Render(tui.Text("a").Style(alone), 1, 1).Cell(0, 0).Style; got != alone {
			t.Errorf("%s alone gives %+v", field.Name, got)
		}
	}
}

func TestLipglossKeepsItsStyleWithoutATerminal(t *testing.T) {
	rendered := lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Color("#ff0000")).Render("hot")
	testkit.Assert(t, testkit.Render(tui.ANSI(rendered), 3, 1), testkit.HasStyle("hot", tui.Style{Fg: cell.Hex(0xff0000), Bold: true}))
}

func TestCursor(t *testing.T) {
	field := tui.Pad(tui.Cursor(1, 0, cell.CursorBar, tui.Text("ab")), 1)
	if got, want := testkit.Render(field, 5, 3).Cursor(), (cell.Cursor{Col: 2, Row: 1, Visible: true, Shape: cell.CursorBar}); got != want {
		t.Errorf("cursor = %+v, want %+v", got, want)
	}
	for name, node := range map[string]tui.Node{
		"clipped": tui.Row(tui.Fixed(3, field)),
		"covered": tui.Layers(field, tui.Layer(tui.Text("x"))),
		"blocked": tui.Layers(field, tui.Modal(tui.Text("x")).At(0, 0)),
	} {
		if testkit.Render(node, 5, 3).Cursor().Visible {
			t.Errorf("a cursor that is %s shows", name)
		}
	}
}

func TestModes(t *testing.T) {
	zone := tui.Zone("z", tui.Text("a\nb"))
	for name, tt := range map[string]struct {
		view   tui.Node
		want   tui.Modes
		height int
	}{
		"plain":     {tui.Text("a"), tui.Modes{}, 9},
		"zones":     {zone, tui.Modes{Mouse: tui.MouseClicks}, 9},
		"mouse off": {tui.Root(zone).Mouse(tui.MouseOff).Title("a\x1b\ab"), tui.Modes{Title: "ab"}, 9},
		"inline":    {tui.Root(zone).Inline(), tui.Modes{Inline: true}, 2},
	} {
		d, _ := start(func(bench) tui.Node { return tt.view })
		if d.Modes() != tt.want || d.Frame().Height() != tt.height || d.Frame().Title() != tt.want.Title {
			t.Errorf("%s: modes %+v with %d rows, want %+v with %d", name, d.Modes(), d.Frame().Height(), tt.want, tt.height)
		}
	}
}

func TestThemeSuitsTheTerminal(t *testing.T) {
	for caps, theme := range map[tui.Capabilities]tui.Theme{
		{Colors: tui.TrueColor}:                                 tui.DarkTheme(),
		{Colors: tui.Colors256, Background: cell.Hex(0xfdf6e3)}: tui.LightTheme(),
		{Colors: tui.NoColor}:                                   tui.MonoTheme(),
	} {
		testkit.Assert(t, testkit.Render(tui.Box(nil), 2, 2, testkit.Capabilities(caps)), testkit.HasStyle("╭", theme.Border))
	}
}

// drawNode makes a random view.
func drawNode(t *rapid.T, depth int) tui.Node {
	number := func() int { return rapid.IntRange(-2, 12).Draw(t, "number") }
	align := func() tui.Align { return tui.Align(rapid.IntRange(0, 3).Draw(t, "align")) }
	words := func() string {
		pieces := rapid.SampledFrom([]string{"word", " ", "\n", "\t", "世界", "👩‍👩‍👧", "e\u0301", "\x1b[41m", "\xff", "-"})
		return strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "text"), "")
	}
	child := func() tui.Node { return drawNode(t, depth-1) }
	kinds := 5
	if depth > 0 {
		kinds = 11
	}
	switch rapid.IntRange(0, kinds-1).Draw(t, "kind") {
	case 0:
		return tui.Text(words()).Bg(tui.Red).Align(align()).Ellipsis()
	case 1:
		return tui.ANSI(words()).Wrap().Align(align())
	case 2:
		return tui.Spans(tui.Text(words()).Bold(), tui.Text(words())).Wrap().Ellipsis()
	case 3:
		area, text := tui.Rect{Col: number(), Row: number(), Width: number(), Height: number()}, words()
		return tui.Draw(func(c tui.Canvas) {
			c.Fill(area, 'f', tui.Style{})
			c.Text(area.Col, area.Row, text, tui.Style{})
			c.Set(area.Width, area.Height, '世', tui.Style{})
			c.Sub(area).Restyle(c.Bounds(), tui.Style{Reverse: true})
		})
	case 5:
		return tui.Row(tui.Fixed(number(), child()), child(), tui.Fill(child()).Min(number())).Gap(number()).Align(align())
	case 6:
		return tui.Column(tui.Percent(10*number(), child()), tui.Fit(child()).Max(number()), tui.Fill(child()).Weight(number())).Justify(align())
	case 7:
		return tui.Box(child()).Title(words()).Padding(number()/4).Margin(number()/4).Align(align(), align())
	case 8:
		return tui.Styled(tui.Style{Bg: tui.Blue}, child()).Width(number()).Height(number())
	case 9:
		return tui.Layers(child(), tui.Layer(child()).Anchor(align(), align()).Offset(number(), number()))
	case 10:
		return tui.Cursor(number(), number(), cell.CursorBar, child())
	}
	return nil
}

func TestNothingDrawsOutsideItsRectangle(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		node := drawNode(t, 3)
		area := tui.Rect{Col: 2, Row: 1, Width: rapid.IntRange(0, 20).Draw(t, "width"), Height: rapid.IntRange(0, 8).Draw(t, "height")}
		frame := testkit.Render(tui.Layers(ink('#'), tui.Draw(func(c tui.Canvas) { c.Draw(area, node) })), 24, 10)
		for i := range 24 * 10 {
			if col, row := i%24, i/24; !area.Contains(col, row) && frame.Cell(col, row) != (cell.Cell{Text: "#", Width: 1}) {
				t.Fatalf("col %d, row %d is outside %v, but was drawn on:\n%v", col, row, area, frame)
			}
		}
		if c := frame.Cursor(); c.Visible && !area.Contains(c.Col, c.Row) {
			t.Fatalf("the cursor %+v is outside %v", c, area)
		}
		testkit.Render(node, area.Width, area.Height)
	})
}

func TestALongANSIStringShowsAsItsTextDoes(t *testing.T) {
	styled := strings.Repeat("\x1b[1m"+strings.Repeat("word ", 400)+"\x1b[m\n\x1b[1mend\x1b[m\n", 20)
	for height := range 45 {
		view := func(text tui.TextNode) string { return testkit.Render(tui.Column(text.Ellipsis()), 12, height).Text() }
		if got, want := view(tui.ANSI(styled)), view(tui.Text(tui.StripANSI(styled))); got != want {
			t.Errorf("at a height of %d got\n%s\nwant\n%s", height, got, want)
		}
	}
}
