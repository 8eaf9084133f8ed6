package widget_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// sortedTexts returns texts in the order of a table's rows.
func sortedTexts(texts ...string) (sorted []string) {
	table := widget.Table[string]{ID: "t", Items: widget.Items(texts...), Columns: []widget.Column[string]{{}}}
	table.SetSort(0, false)
	for range texts {
		sorted = append(sorted, texts[table.Index()])
		table.Handle(testkit.NewRuntimeCtx(20, 3), keysim.Down)
	}
	return sorted
}

func TestNamesSortByUnicodesRules(t *testing.T) {
	got := sortedTexts("Zoë", "Fred", "é10", "E\u0301mile", "Łukasz", "\x1b[1mMax", "é9", "Émile", "emile", "Adam", "−3", "２", "10")
	want := []string{"−3", "２", "10", "Adam", "é9", "é10", "emile", "E\u0301mile", "Émile", "Fred", "Łukasz", "\x1b[1mMax", "Zoë"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNumbersSortHoweverTheyAreWritten(t *testing.T) {
	want := []string{"$-20.00", "-$6", "$-5.00", "1e-07", ".25", "0.3", ".5", "2e5f0a", "5", "₹85", "₹1,200", "2e+06 B", ".", "$"}
	backwards := slices.Clone(want)
	slices.Reverse(backwards)
	if got := sortedTexts(backwards...); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTextWithoutDigitsSortsAsACollatorDoes(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("aAbeEéÈñnzø_-./~яЯ界")), 0, 4, -1)
	proptest.Check(t, func(rt *rapid.T) {
		want := rapid.SliceOfN(word, 0, 12).Draw(rt, "texts")
		got := sortedTexts(want...)
		slices.SortStableFunc(want, collate.New(language.Und, collate.IgnoreCase).CompareString)
		if !slices.Equal(got, want) {
			rt.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestTextThatLooksTheSameMatchesTheSame(t *testing.T) {
	for _, c := range []struct{ label, typed, marks string }{
		{"caf\u00e9s", "fe\u0301", "  ^^"},
		{"cafe\u0301s", "F\u00c9", "  ^^"},
		{"cafe\u0301", "cafe", ""},
		{"caf\u00e9", "cafe", ""},
		{"Straße 1", "STRASSE", "^^^^^^"},
		{"a ﬁle", "fi", "  ^"},
		{"界ＡＢc", "ab", "  ^^^^"},
		{"ΟΔΟΣ", "ος", "  ^^"},
		{"İzmir", "iz", "^^"},
		{"x \u1112\u1161\u11ab", "한", "  ^^"},
		{"a\u00a0b", "a b", "^^^"},
		{"Wi\u2011Fi", "i-f", " ^^^"},
		{"a\u200bb", "ab", "^^"},
		{"\x1b[31mred", "31m", ""},
		{"\x1b[31mred", "ed", " ^^"},
	} {
		list := widget.List[string]{ID: "w", Items: widget.Items(c.label)}
		list.SetFilter(c.typed)
		assertEqual(t, c.typed+" in a list of "+c.label, marks(testkit.Render(list, 20, 2), func(s tui.Style) bool { return s.Bold }), c.marks)

		d := testkit.NewWidget(widget.Log{ID: "w", Lines: widget.Items(c.label)}, 20, 2)
		d.Send(keysim.Char('/'), keysim.Paste(c.typed))
		selected := func(s tui.Style) bool { return s.Bg == tui.DarkTheme().Selection.Bg }
		assertEqual(t, c.typed+" in a log of "+c.label, marks(d.Frame(), selected), c.marks)
	}
}

// marks returns a ^ for each marked cell of the first row, after its margin.
func marks(frame tui.Frame, marked func(tui.Style) bool) string {
	row := []byte(strings.Repeat(" ", frame.Width()))
	for col := range row {
		if marked(frame.Cell(col, 0).Style) {
			row[col] = '^'
		}
	}
	return strings.TrimRight(string(row[1:]), " ")
}

func TestAMatchIsMarkedUpToTheEllipsis(t *testing.T) {
	list := widget.List[string]{ID: "w", Items: widget.Items("abcdefghij")}
	list.SetFilter("defg")
	assertEqual(t, "marks", marks(testkit.Render(list, 8, 2), func(s tui.Style) bool { return s.Bold }), "   ^^")
}

func TestTypeAheadAndFileNamesFollowUnicodesRules(t *testing.T) {
	d := testkit.NewWidget(widget.Select{ID: "s", Options: []string{"Eve", "E\u0301mile"}}, 20, 6)
	d.Send(keysim.Type("é\n"))
	assertEqual(t, "option", d.Model().Widget.Index(), 1)

	picker := newPage(widget.FilePicker{ID: "p", FS: fstest.MapFS{"Fred": {}, "Émile": {}, "adam": {}}}, 60, 24)
	picker.Send(change[widget.FilePicker]((*widget.FilePicker).Open))
	picker.RunTasks()
	picker.Send(keysim.Down, keysim.Enter)
	assertOnly(t, picker.Model().events, widget.Confirmed{ID: "p", Value: "Émile"})
}
