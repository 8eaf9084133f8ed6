package widget_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func TestMessagesWrapWhereThereIsRoom(t *testing.T) {
	const message = "the name must start with a letter and hold only letters, digits or hyphens"
	field := widget.TextField{ID: "f", Validate: func(string) error { return errors.New(message) }}
	_ = field.Check()
	narrow := field
	narrow.Width = 6
	dialog := widget.InputDialog{ID: "d", Field: field}
	dialog.Open()
	_ = dialog.Field.Check()
	form := widget.Form{ID: "form", Fields: []widget.Field{{Label: "Name", Input: &narrow}}}
	for name, node := range map[string]tui.Node{
		"field":       tui.Column(field, tui.Text("below")),
		"in a row":    tui.Column(tui.Row(tui.Text("Name "), field), tui.Text("below")),
		"narrow":      tui.Column(tui.Row(tui.Text("Name "), narrow), tui.Text("below")),
		"centred":     tui.Center(field),
		"dialog":      dialog,
		"form":        tui.Center(form),
		"hint":        widget.Form{ID: "form", Fields: []widget.Field{{Hint: message, Input: &widget.Checkbox{ID: "c"}}}},
		"placeholder": widget.Editor{ID: "e", Placeholder: message},
		"empty list":  widget.List[string]{ID: "l", Empty: message},
	} {
		for _, width := range []int{40, 70, 100} {
			frame := testkit.Render(node, width, 16)
			if words := strings.Fields(strings.ReplaceAll(frame.Text(), "│", "")); !strings.Contains(strings.Join(words, " "), message) {
				t.Errorf("%s is cut:\n%v", name, frame)
			}
		}
	}
	testkit.AssertRows(t, testkit.Render(field, 20, 3), "", "✗ the name must", "  start with a lett…")
}

func TestWidgetsDropEscapeSequences(t *testing.T) {
	views := func(s string) []tui.Node {
		return []tui.Node{
			widget.TextField{ID: "w", Prompt: s, Placeholder: s},
			widget.TextField{ID: "w", Initial: s},
			widget.Editor{ID: "w", Initial: s},
			widget.Editor{ID: "w", Placeholder: s},
			widget.Button{ID: "w", Label: s},
			widget.Checkbox{ID: "w", Label: s},
			widget.RadioGroup{ID: "w", Options: []string{s, "b"}, Horizontal: true},
			widget.Select{ID: "w", Options: []string{s}, Initial: s},
			widget.Tabs{ID: "w", Titles: []string{s, "b"}},
			widget.MenuBar{ID: "w", Menus: []widget.Menu{{Title: s}, {Title: "b"}}},
			widget.Separator{Title: s},
			widget.Progress{Label: s},
			widget.Spinner{ID: "w", Label: s},
			widget.List[string]{ID: "w", Items: widget.Items(s)},
			widget.Form{ID: "w", SubmitLabel: s, Fields: []widget.Field{{Label: s, Hint: s, Required: true, Input: &widget.TextField{ID: "f"}}}},
		}
	}
	plain := views("red")
	for _, text := range []string{"\x1b[1;31mred\x1b[0m", "\x1b]8;;http://x\x1b\\red\u009b0m", "red\x1b[3", "red\x1b]0;cut"} {
		for i, node := range views(text) {
			if got, want := testkit.Render(node, 30, 4), testkit.Render(plain[i], 30, 4); got.Text() != want.Text() {
				t.Errorf("%T with %q:\n%v\nwant\n%v", node, text, got, want)
			}
		}
		d := testkit.NewWidget(widget.Editor{ID: "e", Initial: text}, 20, 2)
		d.Send(keysim.Paste(text))
		assertEqual(t, "value", d.Model().Widget.Value(), "red"+text)
	}
}

func TestCompletionMatchesTextThatLooksTheSame(t *testing.T) {
	for typed, option := range map[string]string{"e\u0301m": "Émile", "ém": "E\u0301mile", "re": "\x1b[1mred"} {
		d := testkit.NewWidget(widget.TextField{ID: "f", Complete: widget.CompleteFrom(option)}, 20, 5)
		d.Send(keysim.Type(typed), keysim.Tab)
		assertEqual(t, "completed", d.Model().Widget.Value(), tui.StripANSI(option))
	}
	d := testkit.NewWidget(widget.TextField{ID: "f", Complete: widget.CompleteFrom("e\u0301")}, 20, 5)
	d.Send(keysim.Type("é"))
	testkit.AssertRows(t, d.Frame(), "é")
}

func TestAnEditorTakesAnEscapeSequenceAsOneCharacter(t *testing.T) {
	const red, reset = "\x1b[1;31m", "\x1b]8;;a b\x1b\\"
	const file = "a" + red + "bc" + reset + " d"
	for keys, want := range map[string]string{
		"right right":                     "a" + red + "|bc" + reset + " d",
		"end left left left":              "a" + red + "bc|" + reset + " d",
		"right delete":                    "a|bc" + reset + " d",
		"right right backspace":           "a|bc" + reset + " d",
		"right delete ctrl+z":             "a|" + red + "bc" + reset + " d",
		"right shift+right ctrl+x ctrl+y": "a" + red + "|bc" + reset + " d",
		"right right ctrl+t":              "ab" + red + "|c" + reset + " d",
		"end alt+b alt+b":                 "a" + red + "|bc" + reset + " d",
		"end ctrl+w ctrl+w":               "|",
	} {
		d := testkit.NewWidget(widget.Editor{ID: "e", Initial: file}, 20, 2)
		testkit.AssertRows(t, d.Frame(), "abc d")
		assertEqual(t, "value", d.Model().Widget.Value(), file)
		d.Send(press(keys), keysim.Char('|'))
		assertEqual(t, keys, d.Model().Widget.Value(), want)
	}
	d := testkit.NewWidget(widget.Editor{ID: "e", Initial: red + "one " + reset + "two"}, 6, 3)
	d.Send(mousesim.ClickPair(1, 1), keysim.Char('|'))
	testkit.Assert(t, d.Frame(), testkit.HasRows("one", "t|wo"), testkit.CursorAt(2, 1))
	col, _ := d.Model().Widget.Cursor()
	assertEqual(t, "column", col, 8)
}

func TestNoKeySplitsAnEscapeSequence(t *testing.T) {
	const link = "\x1b]8;;x y\x1b\\"
	r := rand.New(rand.NewPCG(1, 2))
	keys := strings.Fields(`left right up down home end backspace delete alt+b alt+f alt+d alt+backspace ctrl+w ctrl+t ctrl+y ctrl+z
		shift+left shift+right shift+down ctrl+shift+left enter a space`)
	for range 100 {
		d := testkit.NewWidget(widget.Editor{ID: "e", Initial: strings.Repeat(link+"世a "+link+link+"\u0301b", 3), NoWrap: r.IntN(3) == 0}, 3+r.IntN(6), 4)
		for range 30 {
			if r.IntN(5) == 0 {
				d.Send(mousesim.ClickPair(r.IntN(3), r.IntN(4)))
			}
			key := keys[r.IntN(len(keys))]
			d.Send(keysim.Parse(key))
			if value := d.Model().Widget.Value(); strings.ContainsAny(strings.ReplaceAll(value, link, "")+d.Frame().Text(), "\x1b]8;xy\\") {
				t.Fatalf("after %s the text is %q, and shows as\n%v", key, value, d.Frame())
			}
		}
	}
}

func TestTypingAfterALoneEscapeShows(t *testing.T) {
	d := testkit.NewWidget(widget.Editor{ID: "e", Initial: "a\x1b"}, 8, 2)
	d.Send(keysim.End, keysim.Type("[1m 世界"))
	testkit.Assert(t, d.Frame(), testkit.HasRows("a[1m", "世界"), testkit.CursorAt(4, 1))
}

func TestADoubleClickSelectsAUnicodeWord(t *testing.T) {
	for col, want := range map[int]string{5: "zoom", 9: "で", 13: "isn't", 16: "isn't", 19: family} {
		d := testkit.NewWidget(widget.Editor{ID: "e", Initial: "会議zoomで isn't  " + family + "🇯🇵"}, 30, 1)
		d.Send(mousesim.ClickPair(col, 0), mousesim.ClickPair(col, 0))
		assertEqual(t, "selected", d.Model().Widget.Selection(), want)
	}
}
