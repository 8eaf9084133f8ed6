package testkit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/code"
	"github.com/flipbook/flipbook/tui/markdown"
	"github.com/flipbook/flipbook/tui/widget"
)

func numbered(prefix string, n int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprint(prefix, i+1)
	}
	return lines
}

func linesOf(n int) tui.Node { return tui.Text(strings.Join(numbered("line ", n), "\n")) }

func inline(view tui.Node) tui.Node { return tui.Root(view).Inline().Mouse(tui.MouseClicks) }

// asker is an inline app that lays out whichever of its widgets a test wants.
type asker struct {
	choice widget.Select
	field  widget.TextField
	editor widget.Editor
	feed   widget.Feed[string]
	log    widget.Log
	radio  widget.RadioGroup
	toasts widget.Toasts
	layout func(asker) tui.Node
}

func ask(t *testing.T, height int, layout func(asker) tui.Node) *testkit.TestDriver[asker] {
	return testkit.New(asker{
		choice: widget.Select{ID: "choice", Options: numbered("option ", 3)},
		field:  widget.TextField{ID: "field", Prompt: "> ", Complete: widget.CompleteFrom(numbered("word", 9)...)},
		radio:  widget.RadioGroup{ID: "radio", Options: numbered("radio ", 30)},
		editor: widget.Editor{ID: "editor"},
		feed:   widget.Feed[string]{ID: "feed", Items: widget.Items(numbered("item ", 30)...), Cursor: true},
		log:    widget.Log{ID: "log", Lines: widget.Items(numbered("entry ", 11)...)},
		toasts: widget.Toasts{ID: "toasts"},
		layout: layout,
	}, 20, height, testkit.Wire(t))
}

func (a asker) Init(tui.Ctx) (asker, tui.Cmd) { return a, nil }
func (a asker) View() tui.Node                { return inline(a.layout(a)) }

func (a asker) Update(ctx tui.Ctx, msg tui.Msg) (asker, tui.Cmd) {
	if toast, ok := msg.(widget.Toast); ok {
		a.toasts.Show(toast)
	}
	_, cmd := tui.Route(ctx, msg, &a.choice, &a.field, &a.editor, &a.feed, &a.log, &a.radio, &a.toasts)
	return a, cmd
}

func TestAnInlineViewGrowsForAPopupAndShrinksAgain(t *testing.T) {
	for name, layout := range map[string]func(asker) tui.Node{
		"alone":      func(a asker) tui.Node { return a.choice },
		"in a memo":  func(a asker) tui.Node { return tui.Memo(fmt.Sprint(a.choice), func() tui.Node { return a.choice }) },
		"in a modal": func(a asker) tui.Node { return tui.Layers(tui.Text("under"), tui.Modal(tui.Box(a.choice))) },
		"at the end": func(a asker) tui.Node { return tui.Column(linesOf(2), a.choice) },
		"tall":       func(a asker) tui.Node { return tui.Column(linesOf(20), a.choice, linesOf(20)) },
	} {
		t.Run(name, func(t *testing.T) {
			d := ask(t, 7, layout)
			height := d.Frame().Height()
			d.Send(tui.KeyEnter)
			testkit.AssertContains(t, d.Frame(), "▾", "option 1", "option 3", "╰")
			d.ClickText("option 2")
			if got := d.Model().choice.Value(); got != "option 2" || d.Frame().Height() != height {
				t.Errorf("a click chose %q and left %d rows, want option 2 and %d", got, d.Frame().Height(), height)
			}
		})
	}
}

func TestAPopupNeverCoversWhatIsTypedInline(t *testing.T) {
	for height := 1; height < 16; height++ {
		for before := range 12 {
			d := ask(t, height, func(a asker) tui.Node {
				return tui.Column(tui.If(before > 0, linesOf(before)), a.field, tui.If(before%3 == 0, linesOf(9)))
			})
			d.Send(keysim.Type("wo"))
			frame := d.Frame()
			if cursor := frame.Cursor(); !cursor.Visible || !strings.HasPrefix(frame.Row(cursor.Row), "> wo") ||
				height > 3 && !strings.Contains(frame.Text(), "word1") {
				t.Fatalf("in %d rows, after %d lines:\n%v", height, before, frame)
			}
		}
	}
}

func TestALayerNeverCoversWhatIsTypedInline(t *testing.T) {
	note := tui.Layer(tui.Box(tui.Text("saved")))
	for name, layer := range map[string]func(asker) tui.Node{
		"toast":    func(a asker) tui.Node { return a.toasts },
		"centred":  func(asker) tui.Node { return note },
		"anchored": func(asker) tui.Node { return note.Anchor(tui.AlignEnd, tui.AlignEnd) },
		"placed":   func(asker) tui.Node { return note.At(0, 0) },
		"memo":     func(asker) tui.Node { return tui.Memo("", func() tui.Node { return note }) },
	} {
		for i := range 9 * 12 {
			height, before, after := 4+i/12, []int{0, 1, 2, 15}[i%4], []int{0, 1, 15}[i%12/4]
			d := ask(t, height, func(a asker) tui.Node {
				return tui.Layers(tui.Column(tui.If(before > 0, linesOf(before)), a.field, tui.If(after > 0, linesOf(after))), layer(a))
			})
			d.Send(keysim.Type("a long answer"), widget.Toast{Text: "saved"})
			frame := d.Frame()
			if cursor := frame.Cursor(); !cursor.Visible || !strings.HasPrefix(frame.Row(cursor.Row), "> a long answer") ||
				(before+after < 2 && height > 5 || name == "toast" && height > 4) && strings.Count(frame.Text(), "saved") != 1 {
				t.Fatalf("%s, in %d rows, between %d lines and %d:\n%v", name, height, before, after, frame)
			}
		}
	}
}

func TestAToastCoversNoLineOfAnEditor(t *testing.T) {
	text := strings.Repeat("a long line\n", 3) + "x"
	d := ask(t, 10, func(a asker) tui.Node { return tui.Layers(tui.Fixed(4, a.editor), a.toasts) })
	d.Send(keysim.Paste(text), widget.Toast{Text: "saved"})
	testkit.AssertContains(t, d.Frame(), "saved")
	if got := d.Frame().Text(); !strings.HasPrefix(got, text+"\n") {
		t.Errorf("the text is covered:\n%v", d.Frame())
	}
}

func TestAToastFollowsTheWindowOnATallView(t *testing.T) {
	memo := func(a asker, node tui.Node) tui.Node {
		return tui.Memo(fmt.Sprintf("%d %T", a.toasts.Count(), node), func() tui.Node { return node })
	}
	for name, layout := range map[string]func(asker) tui.Node{
		"plain":     func(a asker) tui.Node { return tui.Layers(tui.Column(a.radio, linesOf(20)), a.toasts) },
		"in a Memo": func(a asker) tui.Node { return tui.Layers(tui.Column(a.radio, linesOf(20)), memo(a, a.toasts)) },
		"with its Layers in Memos": func(a asker) tui.Node {
			return tui.Layers(a.radio, memo(a, memo(a, tui.Layers(tui.Fixed(50, tui.Text("")), a.toasts))))
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := ask(t, 8, layout)
			d.Send(widget.Toast{Text: "saved"})
			for range 29 {
				d.Send(tui.KeyDown)
				testkit.AssertContains(t, d.Frame(), "saved")
			}
		})
	}
	d := ask(t, 8, func(a asker) tui.Node {
		a.toasts.Top = true
		return memo(a, tui.Layers(linesOf(50), a.toasts))
	})
	d.Send(widget.Toast{Text: "saved"})
	testkit.AssertContains(t, d.Frame(), "saved")
}

func TestASubmenuGrowsTheViewDownwards(t *testing.T) {
	submenu := tui.Draw(func(c tui.Canvas) { c.PopupBeside(tui.Rect{Width: 2, Height: 1}, linesOf(3)) })
	d := ask(t, 10, func(a asker) tui.Node { return tui.Column(a.field, tui.Fixed(2, submenu)) })
	d.Send(keysim.Type("an answer"))
	testkit.AssertRows(t, d.Frame(), "> an answer", "  line 1", "  line 2", "  line 3")
}

func TestAToastThatHasMadeWayCanBeClicked(t *testing.T) {
	d := ask(t, 10, func(a asker) tui.Node { return tui.Layers(tui.Box(a.field), a.toasts) })
	d.Send(keysim.Type("ab"), widget.Toast{Text: "saved"})
	d.ClickText("saved")
	testkit.AssertRows(t, d.Frame(), "╭──────────────────╮", "│> ab              │", "╰──────────────────╯")
}

func TestALayerThatReplacesThePageStaysOverItInline(t *testing.T) {
	page := tui.Layer(tui.Text("help")).Anchor(tui.AlignStretch, tui.AlignStretch)
	testkit.AssertRows(t, ask(t, 10, func(a asker) tui.Node { return tui.Layers(a.field, page) }).Frame(), "help")
}

func TestALongPopupLeavesARowForItsOwner(t *testing.T) {
	d := ask(t, 6, func(a asker) tui.Node { return tui.Column(linesOf(20), a.field, linesOf(20)) })
	d.Send(keysim.Type("wo"))
	testkit.AssertContains(t, d.Frame(), "> wo", "word3", "╰")
}

func TestPopupsOfPopupsAndLayersGrowAnInlineView(t *testing.T) {
	opens := func(text string, popup tui.Node) tui.Node {
		return tui.Box(tui.Draw(func(c tui.Canvas) {
			c.Text(0, 0, text, tui.Style{})
			c.Popup(c.Bounds(), popup)
		})).Border(tui.Border{}).Width(8).Height(1)
	}
	d := testkit.New(echo{view: inline(opens("bar", opens("menu", linesOf(3))))}, 20, 9, testkit.Wire(t))
	testkit.AssertRows(t, d.Frame(), "bar", "menu", "line 1", "line 2", "line 3")
	d.Send(show{inline(tui.Layers(tui.Text("typed"), tui.Layer(linesOf(2)).At(0, 1)))})
	testkit.AssertRows(t, d.Frame(), "typed", "line 1", "line 2")
}

func TestATallInlineViewShowsItsEnd(t *testing.T) {
	each := func(_ int, line string) tui.Node { return tui.Text(line) }
	for _, n := range []int{4, 21, 10_000} {
		for _, view := range []tui.Node{linesOf(n), tui.Column(tui.Each(numbered("line ", n), each)...), tui.Row(linesOf(n), tui.Draw(func(tui.Canvas) {}))} {
			d := testkit.New(echo{view: inline(view)}, 20, 3, testkit.Wire(t))
			testkit.AssertRows(t, d.Frame(), numbered("line ", n)[n-3:]...)
		}
	}
}

func TestAnInlineViewThatCanShrinkIsNotTall(t *testing.T) {
	d := testkit.New(echo{view: inline(tui.Column(tui.Text("head"), tui.Column(tui.Fill(linesOf(50)), tui.Text("foot"))))}, 20, 4, testkit.Wire(t))
	testkit.AssertRows(t, d.Frame(), "head", "line 1", "line 2", "foot")
}

func TestATallInlineViewFollowsTheUser(t *testing.T) {
	for _, gap := range []int{10, 9000} {
		d := ask(t, 5, func(a asker) tui.Node {
			return tui.Column(tui.Text("head"), a.field, linesOf(gap), a.radio, linesOf(9))
		})
		d.Send(keysim.Type("x"))
		testkit.AssertRows(t, d.Frame(), "head", "> x", "line 1", "line 2", "line 3")
		d.Send(tui.KeyTab)
		for range 20 {
			d.Send(tui.KeyDown)
		}
		testkit.AssertContains(t, d.Frame(), "(•) radio 20")
		above := d.Frame().Row(0)
		d.ClickText("radio 19")
		if got := d.Model().radio.Value(); got != "radio 19" || d.Frame().Row(0) != above {
			t.Errorf("a click chose %q, or moved the view:\n%v", got, d.Frame())
		}
		d.Send(tui.KeyTab)
		testkit.AssertContains(t, d.Frame(), "head", "> x")
	}
}

func TestATallInlineViewFollowsAFeedsCursorAndALogsMatch(t *testing.T) {
	d := ask(t, 5, func(a asker) tui.Node { return tui.Column(tui.Fixed(12, a.feed), tui.Fixed(12, a.log)) })
	d.Send(tui.KeyEnd, tui.KeyHome, tui.KeyDown)
	testkit.AssertContains(t, d.Frame(), "▌item 2")
	d.Send(tui.KeyTab, keysim.Type("/entry 11\n"))
	testkit.AssertContains(t, d.Frame(), " entry 11")
}

func TestPrintedKeepsLinesWhole(t *testing.T) {
	const long = "see https://example.com/a/long/path for 世界"
	d := testkit.New(echo{view: inline(tui.Text("live"))}, 10, 4, testkit.Wire(t))
	d.Send(run{tui.Println(long + "\r\n\na\tb")}, run{tui.Print(tui.Spans(tui.Text("✓ ").Bold(), tui.Text(long)))},
		run{tui.Print(tui.Column(tui.Text("between the words").Wrap()))})
	if got, want := d.Printed(), []string{long, "", "a       b", "✓ " + long, "between", "the words"}; !slices.Equal(got, want) {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func TestAPrintedLayoutKeepsAddressesAndCodeWhole(t *testing.T) {
	const address, command = "https://example.com/a/long/path?b=c", "curl  --fail --header '世界: a, b' https://example.com/a/long/path"
	for _, tt := range []struct {
		node tui.Node
		want []string
	}{
		{markdown.New("See " + address), []string{"See " + address}},
		{markdown.New("- " + address + "\n- b"), []string{"• " + address, "• b"}},
		{markdown.New("> See " + address + " now\n>\n> b"), []string{"┃ See " + address, "┃ now", "┃", "┃ b"}},
		{markdown.New("> ```\n> " + command + "\n> ```"), []string{"┃  " + command}},
		{tui.Box(tui.Text("http://a.b/cd/ef/gh").Wrap()), []string{"╭──────────────╮", "│http://a.b/cd/│", "│ef/gh         │", "╰──────────────╯"}},
		{markdown.New("```sh\n" + command + "\nls\n```"), []string{" " + command, " ls"}},
		{code.Block{Source: command + "\n" + command}, []string{command, command}},
		{tui.Column(tui.Text("a rather well-known word " + strings.Repeat("x", 30)).Wrap()), []string{"a rather well-", "known word", strings.Repeat("x", 30)}},
		{tui.Column(tui.Text("note: some plain words").Hang(6)), []string{"note: some plain", "      words"}},
		{tui.Row(tui.Fixed(9, tui.Text("http://a.b/cd").Wrap()), tui.Text("1\n2")), []string{"http://  1", "a.b/cd   2"}},
	} {
		d := testkit.New(echo{view: inline(tui.Text("live"))}, 16, 4, testkit.Wire(t))
		if d.Send(run{tui.Print(tt.node)}); !slices.Equal(d.Printed(), tt.want) {
			t.Errorf("printed %q, want %q", d.Printed(), tt.want)
		}
	}
}
