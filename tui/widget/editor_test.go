package widget_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func numberedLines(count int) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = numbered(i)
	}
	return strings.Join(lines, "\n")
}

func TestEditorKeys(t *testing.T) {
	// The editor wraps at 10 columns. A bar is typed at the end, to show the cursor and the selection.
	for _, test := range []struct{ initial, keys, want string }{
		{"ab", "right enter", "a\n|b"},
		{"a\nb", "down backspace", "a|b"},
		{"a\nb", "end delete", "a|b"},
		{"a\nb", "end right", "a\n|b"},
		{"a\nb\nc", "ctrl+k ctrl+k ctrl+k ctrl+end ctrl+y", "\nca\nb|"},
		{"abcd\nx\nabcd", "end down down", "abcd\nx\nabcd|"},
		{"abcd\nx\nabcd", "end down left down", "abcd\nx\n|abcd"},
		{"abc\n日本語", "end ctrl+n", "abc\n日|本語"},
		{"ab\ncd", "right up", "|ab\ncd"},
		{"ab\ncd", "down down", "ab\ncd|"},
		{"one two three four", "right down", "one two t|hree four"},
		{"one two three four", "end up", "one two| three four"},
		{"ab\ncd\nef", "right shift+down shift+down", "a|f"},
		{"ab\ncd", "right shift+down delete ctrl+z left", "a|b\ncd"},
		{"one\ntwo", "down ctrl+left ctrl+left", "|one\ntwo"},
		{"", "a tab", "a|"},
		{"a\tb\n0123456789", "right right down", "a\tb\n01234567|89"},
	} {
		d := testkit.NewWidget(widget.Editor{ID: "e", Initial: test.initial}, 12, 4)
		d.Send(press(test.keys), keysim.Char('|'))
		assertEqual(t, fmt.Sprintf("%q after %s", test.initial, test.keys), d.Model().Widget.Value(), test.want)
	}
}

func TestEditorWrapsAndRewraps(t *testing.T) {
	d := testkit.NewWidget(widget.Editor{ID: "e", Initial: "one two three\n日本語の文章です", LineNumbers: true}, 16, 5)
	d.Send(keysim.Ctrl(keysim.End))
	testkit.Assert(t, d.Frame(), testkit.HasRows("  1 one two", "    three", "  2 日本語の文", "    章です"), testkit.CursorAt(10, 3))
	d.Resize(30, 5)
	testkit.Assert(t, d.Frame(), testkit.HasRows("  1 one two three", "  2 日本語の文章です"), testkit.CursorAt(20, 1))
}

func TestEditorWrapsAHugeLineAtTheEdge(t *testing.T) {
	d := testkit.NewWidget(widget.Editor{ID: "e", Initial: strings.Repeat("one two 界", 4000) + " end"}, 12, 2)
	d.Send(keysim.End)
	testkit.Assert(t, d.Frame(), testkit.HasRows("one two 界 │", " end       ┃"), testkit.CursorAt(4, 1))
	d.Resize(3, 2)
	testkit.Assert(t, d.Frame(), testkit.CursorAt(1, 1))
}

func TestEditorScrollsSideways(t *testing.T) {
	d := testkit.NewWidget(widget.Editor{ID: "e", Initial: "0123456789\nabcdefg", NoWrap: true}, 6, 2)
	d.Send(keysim.End)
	testkit.Assert(t, d.Frame(), testkit.HasRows("6789", "g"), testkit.CursorAt(4, 0))
	d.Send(mousesim.ClickPair(0, 1), keysim.Char('|'), keysim.Home)
	testkit.AssertRows(t, d.Frame(), "01234", "abcde")
	assertEqual(t, "value", d.Model().Widget.Value(), "0123456789\nabcdef|g")
}

func TestEditorScrolls(t *testing.T) {
	d := testkit.NewWidget(widget.Editor{ID: "e", Initial: numberedLines(5000)}, 12, 4)
	top := func(want string) {
		t.Helper()
		assertEqual(t, "top row", strings.TrimRight(d.Frame().Row(0), " │┃"), want)
	}
	d.Send(keysim.PageDown)
	top("row 4")
	d.Send(mousesim.Scroll(1, 1, mousesim.Down, 2))
	top("row 10")
	assertEqual(t, "cursor shows", d.Frame().Cursor().Visible, false)
	d.Send(keysim.Right)
	top("row 4")
	d.Send(mousesim.DragGesture(11, 1, 11, 9))
	top("row 4996")
	d.Send(mousesim.DragGesture(11, 3, 11, 0))
	top("row 0")
	d.Send(press("ctrl+end shift+pgup shift+pgup delete"))
	top("row 4988")
}

func TestEditorSelectsWithTheMouse(t *testing.T) {
	d := testkit.NewWidget(widget.Editor{ID: "e", Initial: "one\ntwo\nthree", LineNumbers: true}, 20, 4)
	d.Send(mousesim.DragGesture(5, 0, 6, 2))
	assertEqual(t, "selection", d.Model().Widget.Selection(), "ne\ntwo\nth")
	for _, text := range []string{"ne ", "two ", "th"} {
		testkit.Assert(t, d.Frame(), testkit.HasStyle(text, tui.DarkTheme().Selection))
	}
	testkit.Assert(t, d.Frame(), testkit.HasStyle("ree", tui.DarkTheme().Field))
}

func TestEditorKeepsHowAFileWasSaved(t *testing.T) {
	for saved, want := range map[string]string{
		"a\nb\n":            "a\n\nb\n",
		"a\r\nb\r\n":        "a\r\n\r\nb\r\n",
		"\uFEFFa\r\nb":      "\uFEFFa\r\n\r\nb",
		"a\r\nb\n\r\n":      "a\r\n\r\nb\r\n\r\n",
		"a\nb\x1b\x00\f\r ": "a\n\nb\x1b\x00\f\r ",
	} {
		d := testkit.NewWidget(widget.Editor{ID: "e", Initial: saved}, 20, 5)
		testkit.AssertRows(t, d.Frame(), "a", "b")
		d.Send(keysim.Right, keysim.Enter)
		assertEqual(t, fmt.Sprintf("%q", saved), d.Model().Widget.Value(), want)
	}
}

func TestReadOnlyEditor(t *testing.T) {
	d := testkit.NewWidget(widget.Editor{ID: "e", Initial: "one two", ReadOnly: true, TypesTabs: true}, 20, 2)
	d.Send(press("x enter tab delete ctrl+k ctrl+y ctrl+t alt+a ctrl+x"), keysim.Paste("y"))
	assertEqual(t, "value", d.Model().Widget.Value(), "one two")
	assertEqual(t, "copied", testkit.CmdsOf[tui.ClipboardCmd](d.Cmds())[0].Text, "one two")
	assertEvents(t, d)
}

func TestEditorForAChat(t *testing.T) {
	d := testkit.NewWidget(widget.Editor{ID: "e", SubmitOnEnter: true, TypesTabs: true, Rows: 1, MaxRows: 3}, 20, 9)
	for i, keys := range []string{"tab", "alt+enter", "ctrl+j", "shift+enter"} {
		d.Send(press(keys))
		assertEqual(t, "height", tui.Space{Width: 20, Height: 9}.Measure(d.Model().Widget).Height, min(i+1, 3))
	}
	d.Send(keysim.Enter)
	assertEqual(t, "value", d.Model().Widget.Value(), "\t\n\n\n")
	assertEqual(t, "last event", d.Model().Events[4], tui.Msg(widget.Submitted{ID: "e"}))
}

func TestEditorFromCode(t *testing.T) {
	e := widget.Editor{ID: "e", Initial: "one\n" + family + "界x"}
	e.SetCursor(2, 9)
	e.Insert("a\r\nb")
	col, line := e.Cursor()
	assertEqual(t, "state", fmt.Sprint(e.Value(), " ", col, line, e.LineCount()), "one\n"+family+"界a\nbx 1 2 3")
}

func TestAnyEditingKeepsTheCursorInSightAndCanBeUndone(t *testing.T) {
	input := append(press(`a b space space enter tab 界 🇩 🇪 👨 left right up down home end pgup pgdown backspace backspace delete
		alt+b alt+f alt+d ctrl+w ctrl+u ctrl+k ctrl+y ctrl+t shift+left shift+up shift+down shift+end ctrl+x ctrl+z alt+z`),
		tui.Key('\u200d'), tui.Key('\u0301'), keysim.Paste("pasted words\n\nand a-longer-one"))
	const initial = "one two three four\n日本語の文章 " + family + "\n\n\tend"
	for seed := range uint64(15) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := testkit.NewWidget(widget.Editor{ID: "e", Initial: initial, TypesTabs: true, NoWrap: seed%3 == 0}, 4+random.IntN(12), 1+random.IntN(5))
		const steps = 100
		for range steps {
			msg := input[random.IntN(len(input))]
			if d.Send(msg); !d.Frame().Cursor().Visible {
				t.Fatalf("seed %d: no cursor after %v in %q\n%v", seed, msg, d.Model().Widget.Value(), d.Frame())
			}
		}
		d.Send(keysim.Char('.'))
		final := d.Model().Widget.Value()
		d.Send(press(strings.Repeat("ctrl+z ", steps+1)))
		assertEqual(t, "undone", d.Model().Widget.Value(), initial)
		d.Send(press(strings.Repeat("alt+z ", steps+1)))
		assertEqual(t, "redone", d.Model().Widget.Value(), final)
	}
}

func TestEditorAtAnySize(t *testing.T) {
	sweep(t, widget.Editor{ID: "e", Placeholder: "empty"})
	sweep(t, widget.Editor{ID: "e", Initial: "日本語 one\ttwo\n" + numberedLines(20), LineNumbers: true, MaxRows: 3}, keysim.Alt('a'))
	sweep(t, widget.Editor{ID: "e", Initial: "日本語 one\ttwo\n\n", NoWrap: true})
}

// A step is a key and the frame after it.
func BenchmarkEditorKey(b *testing.B) {
	for _, text := range []struct{ name, text string }{
		{"100 lines", numberedLines(100)},
		{"1M lines", numberedLines(1_000_000)},
		{"1 MB line", strings.Repeat("lorem ipsum dolor ", 1<<20/18)},
		{"1 MB CJK line", strings.Repeat("日本語の文章です。", 1<<20/27)},
	} {
		b.Run(text.name, func(b *testing.B) {
			e := widget.Editor{ID: "e", Initial: text.text, LineNumbers: true}
			e.SetCursor(100_000, e.LineCount()/2)
			d := testkit.NewWidget(e, 80, 24)
			keys := press("a backspace down up")
			for i := 0; b.Loop(); i++ {
				d.Send(keys[i%len(keys)])
				d.Frame()
			}
		})
	}
}

func TestEditorLeavesPageKeysWhileItsTextFits(t *testing.T) {
	ctx := testkit.NewRuntimeCtx(10, 3)
	for text, want := range map[string]bool{"": false, "a\nb\nc": false, "a\nb\nc\nd": true, strings.Repeat("word ", 8): true} {
		editor := widget.Editor{ID: "w", Initial: text}
		for _, key := range []tui.Key{tui.KeyPageDown, tui.KeyPageDown, tui.KeyPageUp} {
			if _, consumed := editor.Handle(ctx, key); consumed != want {
				t.Errorf("%v in %q: consumed is %v", key, text, consumed)
			}
		}
	}
}
