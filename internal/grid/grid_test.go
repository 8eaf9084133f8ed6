package grid

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
)

func TestPenFieldsAreIndependent(t *testing.T) {
	type fields struct {
		fg, bg, ul Color
		attrs      Attrs
		underline  Underline
		link       LinkID
	}
	white := RGB(255, 255, 255)
	for _, want := range []fields{
		{fg: white}, {bg: white}, {ul: white}, {attrs: attrsMask}, {underline: 5}, {link: maxLinks},
		{Palette(0), Palette(255), RGB(0, 0, 0), Bold | Hidden, 3, 4097},
	} {
		p := Pen{}.WithFg(want.fg).WithBg(want.bg).WithUnderlineColor(want.ul).
			WithAttrs(want.attrs).WithUnderline(want.underline).WithLink(want.link)
		p = p.Wide(utf8.MaxRune).Pen()
		if got := (fields{p.Fg(), p.Bg(), p.UnderlineColor(), p.Attrs(), p.Underline(), p.Link()}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestPrint(t *testing.T) {
	for _, tt := range []struct {
		name, under, text string
		lo, hi, col       int
		want              string
	}{
		{"cut on the right", "......", "abcdef", 0, 4, 1, ".abc.."},
		{"cut on the left", "......", "abcdef", 2, 6, -1, "..def."},
		{"half of a wide glyph on the right", "......", "a世界", 0, 4, 0, "a世 .."},
		{"half of a wide glyph on the left", "......", "世界", 1, 6, 0, ". 界.."},
		{"over the tail of a wide glyph", "世界..", "x", 0, 6, 1, " x界.."},
		{"over the head of a wide glyph", "世界..", "x", 0, 6, 2, "世x .."},
		{"a mark stays with its letter at the edge", "...", "abe\u0301z", 0, 3, 0, "abe\u0301"},
		{"tab", "..........", "a\tb", 0, 10, 0, "a       b."},
		{"controls", "....", "a\x1b\x00\u009bb", 0, 4, 0, "ab.."},
		{"bad UTF-8", "....", "a\xffb", 0, 4, 0, "a\ufffdb."},
	} {
		table := NewTable()
		_, width := Fit(tt.under, 0, 100)
		row := make([]Cell, width)
		table.Print(row, 0, width, 0, 0, tt.under, Pen{})
		table.Print(row, tt.lo, tt.hi, 0, tt.col, tt.text, Pen{})
		if got := string(table.AppendText(nil, row...)); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

var pieces = []string{
	"a", "hello world", " ", "\t", "\x1b", "世", "é", "\u0301", "\u200d", "\ufe0f", "👍", "🏽", "🇯", "🇵", "1", "\u20e3",
	"ก", "ำ", "क", "्", "ᄀ", "ᅡ", "\u0600", "\u200b",
}

func drawText(t *rapid.T) string {
	return strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), "")
}

func TestShortcutsAgreeWithTheSegmenter(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text, total := strings.ReplaceAll(drawText(t), "\t", ""), 0
		for rest := text; rest != ""; {
			want, wantWidth := segment(rest)
			if got, width := NextCluster(rest); got != want || width != wantWidth {
				t.Fatalf("NextCluster(%+q) = %+q, %d, want %+q, %d", rest, got, width, want, wantWidth)
			}
			rest, total = rest[len(want):], total+wantWidth
		}
		if size, width := Fit(text, 0, total); size != len(text) || width != total {
			t.Fatalf("Fit(%+q) = %d, %d, want %d, %d", text, size, width, len(text), total)
		}
	})
}

func TestPrintKeepsWideGlyphsWhole(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		table, row := NewTable(), make([]Cell, 12)
		for range 3 {
			lo := rapid.IntRange(0, 11).Draw(t, "lo")
			hi := rapid.IntRange(lo+1, 12).Draw(t, "hi")
			before := slices.Clone(row)
			table.Print(row, lo, hi, 0, rapid.IntRange(-5, 13).Draw(t, "col"), drawText(t), Pen{})
			for i, c := range row {
				if c.IsWide() != (i+1 < len(row) && row[i+1].IsTail()) || row[0].IsTail() {
					t.Fatalf("half a wide glyph at %d", i)
				}
				if (i < lo || i >= hi) && c != before[i] && before[i].Width() == 1 {
					t.Fatalf("col %d changed, outside %d to %d", i, lo, hi)
				}
			}
		}
	})
}

func TestTableLimits(t *testing.T) {
	table := NewTable()
	if got := table.URL(table.Link("https://a\x1b\\b\u009c")); got != `https://a\b` {
		t.Errorf("a link with controls = %q", got)
	}
	if id := table.Link(strings.Repeat("x", MaxLinkBytes+1)); id != 0 {
		t.Errorf("a link over the limit has the ID %d", id)
	}
	text := table.Text(table.Glyph("e"+strings.Repeat("\u0301", 1000), false, Pen{}))
	if len(text) > MaxClusterBytes || !utf8.ValidString(text) {
		t.Errorf("a long cluster became %+q", text)
	}
	for i := 0; !table.Crowded(); i++ {
		if table.Link(fmt.Sprint("link", i)) == 0 {
			t.Fatal("the links ran out before the table was crowded")
		}
	}
}

func TestSnapshotSharesUnchangedRows(t *testing.T) {
	s := Screen{Width: 2, Height: 2, Rows: NewRows(2, 2)}
	first := s.Snapshot(Snapshot{})
	s.Rows[1][0] = Pen{}.Narrow('x')
	a, b := first.Screen().Rows, s.Snapshot(first).Screen().Rows
	if &a[0][0] != &b[0][0] || !a[1][0].IsBlank() || b[1][0].IsBlank() {
		t.Error("want row 0 shared, and row 1 changed only in the second snapshot")
	}
}

func TestLinesAreNarrow(t *testing.T) {
	for r := range rune(utf8.MaxRune) {
		if IsLine(r) && PlainWidth(r) != 1 {
			t.Errorf("%U has width %d", r, PlainWidth(r))
		}
	}
}
