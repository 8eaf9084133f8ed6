package widget_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui/widget"
)

// shownItems returns a list's items in the order of its rows.
func shownItems(list widget.List[string]) (items []string) {
	for row := range list.Count() {
		items = append(items, list.Items.At(list.RowIndex(row)))
	}
	return items
}

func TestFuzzyRanking(t *testing.T) {
	for filter, want := range map[string][]string{
		"main":    {"main.go", "cmd/main.go", "cmd/tool/main.go", "domain.go", "model/animation.go"},
		"fb":      {"fooBar", "foo_bar", "fabric", "offbeat"},
		"gc":      {"Git: Commit", "magic"},
		"list":    {"last/install/list.go", "lib/internal/state.go"},
		"go test": {"test/a.go", "google/latest"},
		"été":     {"E\u0301TE\u0301", "répétés"},
	} {
		items := append(slices.Clone(want), "zzz", "ete")
		slices.Reverse(items)
		list := widget.List[string]{Items: widget.Items(items...), Matcher: widget.Fuzzy}
		list.SetFilter(filter)
		if got := shownItems(list); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", filter, got, want)
		}
	}
}

func bracketed(text string, matches []widget.ByteRange) string {
	for _, m := range slices.Backward(matches) {
		text = text[:m.Start] + "[" + text[m.Start:m.End] + "]" + text[m.End:]
	}
	return text
}

func TestFuzzyFindsTheBestPlaces(t *testing.T) {
	for _, c := range [][2]string{
		{"list", "last/install/[list].go"}, {"twl", "[t]ui/[w]idget/[l]ist.go"}, {"go ma", "cmd/[ma]in.[go]"},
		{"strasse", "[Straße]"}, {"fi", "a [ﬁ]le"}, {"fé", "ca[FE\u0301]"}, {"日語", "[日]本[語]"}, {"ab", "[Ａ]x[Ｂ]"}, {"ba", "ab"},
	} {
		text := strings.NewReplacer("[", "", "]", "").Replace(c[1])
		assertEqual(t, c[0], bracketed(text, widget.Fuzzy(c[0]).Find(text)), c[1])
	}
}

func TestFuzzyMatchesJustTheTextsWithItsLetters(t *testing.T) {
	letters := rapid.SampledFrom([]rune("abAB/_é界"))
	proptest.Check(t, func(rt *rapid.T) {
		filter, text := rapid.StringOfN(letters, 1, 4, -1).Draw(rt, "filter"), rapid.StringOf(letters).Draw(rt, "text")
		want := regexp.MustCompile("(?i)" + strings.Join(strings.Split(filter, ""), ".*")).MatchString(text)
		pattern, found := widget.Fuzzy(filter), ""
		for _, m := range pattern.Find(text) {
			found += text[m.Start:m.End]
		}
		if _, ok := pattern.Score(text); ok != want || strings.EqualFold(found, filter) != want {
			rt.Fatalf("got %v and %q, want %v", ok, found, want)
		}
	})
	_, ok := widget.Fuzzy("aaaab").Score(strings.Repeat("a", 100_000) + "b")
	assertEqual(t, "a huge line matches", ok, true)
}

func TestTypingAFuzzyFilterEndsAsSettingItDoes(t *testing.T) {
	list := numberedList(25_000)
	list.Matcher = widget.Fuzzy
	d := testkit.NewWidget(list, 20, 4, testkit.Wire(t))
	d.Send(keysim.End, keysim.Char('/'))
	for _, key := range "r 12" {
		d.Send(keysim.Char(key))
		d.AdvanceTime(time.Second)
	}
	list.SetFilter("r 12")
	assertEqual(t, "the same rows", slices.Equal(shownItems(d.Model().Widget), shownItems(list)), true)
	assertEqual(t, "the cursor is on the best", d.Model().Widget.Index(), 12)
	d.Send(keysim.Down, keysim.Escape)
	assertEqual(t, "the cursor after clearing", d.Model().Widget.Index(), 120)
}

func TestAMatcherOfTheAppsOwn(t *testing.T) {
	scores := map[string]int{"low": math.MinInt, "less": -1, "b": 0, "a": 0, "top": math.MaxInt}
	list := widget.List[string]{ID: "list", Items: widget.Items("less", "b", "low", "a", "top")}
	list.Matcher = func(filter string) widget.Pattern { // a longer filter matches more
		return widget.Pattern{
			Score: func(text string) (int, bool) { return scores[text], len(text) <= len(filter) },
			Find:  func(string) []widget.ByteRange { return []widget.ByteRange{{2, 99}, {-5, 1}, {3, 1}} },
		}
	}
	d := testkit.NewWidget(list, 20, 6, testkit.Wire(t))
	d.Send(keysim.Type("/xxxx"))
	assertEqual(t, "rows", fmt.Sprint(shownItems(d.Model().Widget)), "[top b a less low]")
	bold := func(col int) bool { return d.Frame().Cell(col, 3).Style.Bold }
	assertEqual(t, "highlights", fmt.Sprint(bold(1), bold(2), bold(3), bold(4), bold(5)), "true false true true false")
}

func TestASortedColumnComesBeforeTheRanking(t *testing.T) {
	table := widget.Table[string]{Items: widget.Items("zab", "a-b", "ab", "c"), Columns: []widget.Column[string]{{}}, Matcher: widget.Fuzzy}
	table.SetFilter("ab")
	rows := func() string {
		return fmt.Sprint(table.RowIndex(0), table.RowIndex(1), table.RowIndex(2), table.RowIndex(3))
	}
	assertEqual(t, "ranked", rows(), "2 1 0 -1")
	table.SetSort(0, true)
	assertEqual(t, "sorted", rows(), "0 2 1 -1")
}

func TestRankingReadsEachRowOnce(t *testing.T) {
	for _, count := range []int{10_000, 100_000} {
		reads := 0
		list := widget.List[string]{Items: widget.Lazy(count, func(i int) string { reads++; return numbered(i) }), Matcher: widget.Fuzzy}
		list.SetFilter("r9")
		for row := range 10 {
			list.RowIndex(row)
		}
		assertEqual(t, "reads", reads, count)
	}
}
