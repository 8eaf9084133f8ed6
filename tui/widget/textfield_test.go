package widget_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// press returns the keys with the given spellings, which have spaces between them.
func press(spellings string) []tui.Msg {
	var keys []tui.Msg
	for spelling := range strings.FieldsSeq(spellings) {
		keys = append(keys, keysim.Parse(spelling))
	}
	return keys
}

const family = "👨‍👩‍👧"

func TestTextFieldKeys(t *testing.T) {
	// A bar is typed at the end, to show where the cursor is and what was selected.
	for _, test := range []struct{ initial, keys, want string }{
		{"one two", "", "one two|"},
		{"one two", "ctrl+a ctrl+f right ctrl+b", "o|ne two"},
		{"one two", "home left ctrl+e right", "one two|"},
		{"one, two  ", "alt+b", "one, |two  "},
		{"one, two", "home alt+f alt+f", "one, two|"},
		{"a b/c", "ctrl+w", "a |"},
		{"a b/c", "alt+backspace", "a b/|"},
		{"one two", "home alt+d", "| two"},
		{"one two", "alt+b ctrl+u", "|two"},
		{"one two", "alt+b ctrl+k home ctrl+y", "two|one "},
		{"a b c", "ctrl+w ctrl+w home ctrl+y", "b c|a "},
		{"a b c", "home alt+d alt+d end ctrl+y", " ca b|"},
		{"abc", "ctrl+t", "acb|"},
		{"a界c", "home right ctrl+t", "界a|c"},
		{"a", "ctrl+t home ctrl+t", "|a"},
		{"abc", "home ctrl+d delete backspace", "|c"},
		{"abc", "shift+left shift+left", "a|"},
		{"abc", "shift+left shift+left right", "abc|"},
		{"abc", "home shift+right shift+right left", "|abc"},
		{"one two", "ctrl+shift+left backspace", "one |"},
		{"abc", "alt+a", "|"},
		{"abc", "shift+left ctrl+x home ctrl+y", "c|ab"},
		{"", "a b space c d ctrl+z", "ab |"},
		{"", "a b space c d ctrl+z ctrl+z ctrl+z alt+z", "ab |"},
		{"", "a ctrl+z b alt+z", "b|"},
		{"abcd", "backspace backspace ctrl+z", "abcd|"},
		{"abcd", "home delete delete ctrl+z", "|abcd"},
		{"abcd", "shift+left x y ctrl+z", "abc|"},
		{"ae\u0301", "backspace", "a|"},
		{"a" + family + "b", "left left", "a|" + family + "b"},
		{family + "b", "home delete", "|b"},
		{"🇩🇪🇫🇷🇯🇵", "left backspace", "🇩🇪|🇯🇵"},
		{"🇫🇷", "home 🇩 🇪", "🇩🇪|🇫🇷"},
		{"क्षि", "backspace", "क्ष|"},
		{"क्षि", "home delete", "|"},
		{"ไม่", "backspace", "ไม|"},
		{"น้ำ", "backspace backspace ctrl+z", "น้ำ|"},
		{"بَ", "backspace", "ب|"},
		{"か\u3099\u1112\u1161\u11ab", "backspace backspace", "|"},
		{"a" + family + "👍🏽1️⃣ℹ️", "backspace backspace backspace backspace", "a|"},
		{"明日の会議はzoom", "alt+backspace", "明日の会議は|"},
		{"zoomで会議", "home alt+d", "|で会議"},
		{"新しいコンピューター", "alt+b", "新しい|コンピューター"},
		{"pi isn't 3.14", "alt+b alt+b", "pi |isn't 3.14"},
		{"ok🇩🇪🇫🇷" + family, "alt+backspace alt+backspace", "ok🇩🇪|"},
		{"x " + strings.Repeat("a.", 200) + "b!", "alt+backspace", "x |"},
		{"\x1b[1;31mred\x1b[0m", "", "red|"},
	} {
		d := testkit.NewWidget(widget.TextField{ID: "f", Initial: test.initial}, 20, 1)
		d.Send(press(test.keys), keysim.Char('|'))
		assertEqual(t, test.initial+" after "+test.keys, d.Model().Widget.Value(), test.want)
	}
}

func TestTextFieldCursorFollowsWideText(t *testing.T) {
	for text, col := range map[string]int{"ab": 4, "日本": 6, family: 4, "e\u0301": 3, "🇯🇵x": 5, "❤️": 4, "👍🏽": 4} {
		d := testkit.NewWidget(widget.TextField{ID: "f", Prompt: "> "}, 20, 1)
		d.Send(keysim.Type(text))
		testkit.Assert(t, d.Frame(), testkit.HasRows("> "+text), testkit.CursorAt(col, 0))
	}
}

func TestTextFieldScrolls(t *testing.T) {
	d := testkit.NewWidget(widget.TextField{ID: "f", Initial: "abcdef日本語"}, 6, 1)
	for _, step := range []struct {
		keys, row string
		col       int
	}{
		{"", "本語", 4},
		{"left left", "本語", 0},
		{"left left", "f日本", 0},
		{"home", "abcdef", 0},
		{"right right right right right right", "cdef日", 4},
		{"ctrl+k", "bcdef", 5},
	} {
		d.Send(press(step.keys))
		testkit.Assert(t, d.Frame(), testkit.HasRows(step.row), testkit.CursorAt(step.col, 0))
	}
}

func TestTextFieldPasteIsOneLineAndOneUndo(t *testing.T) {
	d := testkit.NewWidget(widget.TextField{ID: "f"}, 20, 1)
	d.Send(keysim.Char('x'), tui.Paste{Text: "\uFEFFa\r\nb\tc\x1b\x07\r\n"})
	assertEqual(t, "pasted", d.Model().Widget.Value(), "xa b c")
	assertEvents(t, d, widget.Changed{ID: "f"}, widget.Changed{ID: "f"})
	d.Send(keysim.Ctrl('z'))
	assertEqual(t, "undone", d.Model().Widget.Value(), "x")
}

func TestTextFieldMouse(t *testing.T) {
	d := testkit.NewWidget(widget.TextField{ID: "f", Prompt: "> ", Initial: "日本 one two"}, 20, 1)
	d.Send(mousesim.ClickPair(5, 0))
	testkit.Assert(t, d.Frame(), testkit.CursorAt(4, 0))
	d.Send(mousesim.DragGesture(7, 0, 10, 0))
	testkit.Assert(t, d.Frame(), testkit.HasStyle("one", tui.DarkTheme().Selection))
	d.Send(mousesim.ClickPair(12, 0), mousesim.ClickPair(12, 0), keysim.Char('2'))
	assertEqual(t, "after a double click", d.Model().Widget.Value(), "日本 one 2")
	d.Send(mousesim.ClickPair(8, 0))
	d.AdvanceTime(time.Second)
	d.Send(mousesim.ClickPair(8, 0), keysim.Char('-'))
	assertEqual(t, "after two slow clicks", d.Model().Widget.Value(), "日本 o-ne 2")
}

func TestCtrlCCopiesASelectionAndThenQuits(t *testing.T) {
	d := testkit.NewWidget(widget.TextField{ID: "f", Initial: "one two"}, 20, 1)
	d.Send(press("ctrl+shift+left ctrl+c"))
	if got := testkit.CmdsOf[tui.ClipboardCmd](d.Cmds()); len(got) != 1 || got[0].Text != "two" || d.Exited() {
		t.Fatalf("copied %q, exited %v", got, d.Exited())
	}
	d.Send(keysim.Ctrl('c'))
	assertEqual(t, "exited", d.Exited(), true)
}

func TestMaskedTextFieldGivesNothingAway(t *testing.T) {
	d := testkit.NewWidget(widget.TextField{ID: "f", Masked: true, Remember: true, Complete: widget.CompleteFrom("a b界 c")}, 20, 5)
	d.Send(keysim.Type("a b界"))
	testkit.Assert(t, d.Frame(), testkit.HasRows("••••"), testkit.CursorAt(4, 0))
	d.Send(keysim.Alt('b'))
	testkit.Assert(t, d.Frame(), testkit.CursorAt(0, 0))
	d.Send(press("alt+a ctrl+x enter"))
	zone, _ := d.Layout().Zone("f")
	assertEqual(t, "secret", zone.Secret, true)
	assertEqual(t, "value", d.Model().Widget.Value(), "a b界")
	assertEqual(t, "copies", len(testkit.CmdsOf[tui.ClipboardCmd](d.Cmds())), 0)
	assertEqual(t, "history", len(d.Model().Widget.History), 0)
}

func needsAt(text string) error {
	if !strings.Contains(text, "@") {
		return errors.New("needs an @")
	}
	return nil
}

func TestTextFieldValidation(t *testing.T) {
	d := testkit.NewWidget(widget.TextField{ID: "f", Validate: needsAt}, 20, 2)
	d.Send(keysim.Char('a'))
	testkit.AssertRows(t, d.Frame(), "a")
	d.Send(keysim.Enter)
	testkit.AssertRows(t, d.Frame(), "a", "✗ needs an @")
	d.Send(keysim.Char('@'))
	testkit.AssertRows(t, d.Frame(), "a@")
	d.Send(keysim.Enter)
	assertEvents(t, d, widget.Changed{ID: "f"}, widget.Changed{ID: "f"}, widget.Submitted{ID: "f"})
}

func TestTextFieldLimit(t *testing.T) {
	for _, test := range []struct {
		initial string
		input   []tui.Msg
		want    string
	}{
		{"", keysim.Type("a" + family + "界d"), "a" + family + "界"},
		{"ab", []tui.Msg{keysim.Left, keysim.Paste("界yz")}, "a界b"},
		{"abc", []tui.Msg{keysim.Paste("x")}, "abc"},
		{"abc", []tui.Msg{keysim.Alt('a'), keysim.Paste("wxyz")}, "wxy"},
		{"abcde", press("x ctrl+t backspace"), "abce"},
		{"abcde", press("backspace ctrl+z"), "abcde"},
	} {
		d := testkit.NewWidget(widget.TextField{ID: "f", Initial: test.initial, Limit: 3}, 20, 1)
		d.Send(test.input)
		assertEqual(t, "value", d.Model().Widget.Value(), test.want)
	}
}

func TestTextFieldHistory(t *testing.T) {
	d := testkit.NewWidget(widget.TextField{ID: "f", History: []string{"old"}, Remember: true}, 20, 1)
	d.Send(keysim.Type("new\n\n"), keysim.Ctrl('u'), keysim.Type("draft"))
	for _, step := range [][2]string{{"up", "new"}, {"up", "old"}, {"up", "old"}, {"ctrl+n", "new"}, {"down", "draft"}, {"down", "draft"}} {
		d.Send(press(step[0]))
		testkit.AssertRows(t, d.Frame(), step[1])
	}
}

func cityField() widget.TextField {
	return widget.TextField{ID: "f", Prompt: "City ", Complete: widget.CompleteFrom("Lisbon", "London", "Los Angeles", "Oslo")}
}

func TestTextFieldCompletion(t *testing.T) {
	for _, test := range []struct {
		keys, want string
		submitted  bool
	}{
		{"l tab", "Lisbon", false},
		{"l down down enter", "London", false},
		{"l o down down tab enter", "Los Angeles", true},
		{"l enter", "l", true},
		{"l esc down tab", "l", false},
		{"l x tab", "lx", false},
	} {
		d := testkit.NewWidget(cityField(), 24, 8)
		d.Send(press(test.keys))
		testkit.AssertRows(t, d.Frame(), "City "+test.want)
		events := d.Model().Events
		assertEqual(t, test.keys+" submitted", events[len(events)-1] == widget.Submitted{ID: "f"}, test.submitted)
	}
	d := testkit.NewWidget(cityField(), 24, 8)
	d.Send(keysim.Char('l'))
	d.ClickText("London")
	testkit.AssertRows(t, d.Frame(), "City London")
}

func TestACopyOfATextFieldIsIndependent(t *testing.T) {
	d := testkit.NewWidget(widget.TextField{ID: "f"}, 20, 1)
	d.Send(keysim.Type("one two"))
	kept := d.Model().Widget
	d.Send(press("s ctrl+z ctrl+z x"))
	again := testkit.NewWidget(kept, 20, 1)
	testkit.AssertRows(t, again.Frame(), "one two")
	again.Send(keysim.Ctrl('z'))
	assertEqual(t, "the copy, undone", again.Model().Widget.Value(), "one ")
}

func TestTextFieldAtAnySize(t *testing.T) {
	sweep(t, widget.TextField{ID: "f"})
	sweep(t, widget.TextField{ID: "f", Masked: true, Initial: "日本語", Validate: needsAt, Limit: 4})
	sweep(t, cityField(), keysim.Char('l'))
}

func TestMaskingAFieldHidesItsSuggestions(t *testing.T) {
	d := testkit.NewWidget(widget.TextField{ID: "w", Complete: widget.CompleteFrom("secret")}, 20, 5)
	d.Send(keysim.Type("se"))
	assertShows(t, d.Frame(), "secret")
	field := d.Model().Widget
	field.Masked = true
	testkit.AssertRows(t, testkit.Render(field, 20, 5), "••")
}
