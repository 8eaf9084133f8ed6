package markdown

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// outline writes all that decides how the blocks of a part look, a line for each.
func outline(p *part) string {
	if p == nil {
		return ""
	}
	var text strings.Builder
	for _, child := range p.children {
		text.WriteString(outline(child))
	}
	if b := p.block; b != nil {
		fmt.Fprint(&text, b.margins, b.continued, b.gap, " ")
		switch content := b.content.(type) {
		case *prose:
			fmt.Fprintf(&text, "%+v", content.spans)
		case *flow:
			fmt.Fprintf(&text, "drafted %+v", content.whole().spans)
		case heading:
			fmt.Fprintf(&text, "h%d %+v", content.level, content.text.spans)
		case *table:
			fmt.Fprint(&text, content.columns)
			for _, row := range content.rows {
				for _, cell := range row {
					fmt.Fprintf(&text, "|%+v", cell.spans)
				}
			}
		default:
			fmt.Fprintf(&text, "%#v", content)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// atOnce parses a text in one run, with nothing settled.
func atOnce(text string) string {
	var d decoder
	return outline(group(parse(excerpt{text: d.decode(text) + d.rest()}, nil, false).blocks))
}

// streamed appends a text in pieces of up to some bytes.
func streamed(text string, most int, random *rand.Rand) (d Document) {
	for text != "" {
		size := min(1+random.IntN(most), len(text))
		d.Append(text[:size])
		text = text[size:]
	}
	return d
}

type failer interface{ Fatalf(string, ...any) }

func checkSplits(t failer, text string, random *rand.Rand) {
	want := atOnce(text)
	for _, most := range []int{1 + len(text)/200, 20 + len(text)/20, len(text) + 1} {
		d := streamed(text, most, random)
		if d.End(); outline(d.root) != want {
			t.Fatalf("%q in pieces of up to %d bytes gives\n%swant\n%s", text, most, outline(d.root), want)
		}
	}
}

var (
	prefixes = []string{"", "", "", "", "- ", "- ", "* ", "1. ", "7) ", "10.  ", "> ", ">", "  ", "  ", "   ", "    ", " ", "\t", "-\t", "- [x] "}
	bodies   = []string{
		"", "", "", "", "text", "more *words* here", "**open", "shut**", "`a", "b`", "日本語 é", "===", "---", "-", "# head", "***",
		"```", "```go", "~~~", "| a | b |", "|---|:-:|", "a|b", "-|-", "[x]", "[y][x] ![z]", "[x]: /one", "[X]: http://two 'title'", "[z]:",
		"http://z.org", "'title'", "[y", "z]: /three", "<div>", "<!--", "-->", "&#27; &amp;", "end\\", "end  ", "\x1b[1m", "\xe2\x82", "\ufeff",
		strings.Repeat("l", minListing), "*b* [x]" + strings.Repeat(" longish-words", 30), "|a|b|\n|-|-|" + strings.Repeat("\n|[y]|*c* and some longer words in a cell|", 8),
	}
)

func randomText(random *rand.Rand) string {
	var text strings.Builder
	pick := func(from ...string) { text.WriteString(from[random.IntN(len(from))]) }
	pick("", "", "\ufeff")
	for range random.IntN(30) {
		for range random.IntN(3) {
			pick(prefixes...)
		}
		pick(bodies...)
		pick("\n", "\n", "\n", "\n", "\n", "\n\n", "\r\n", "\r", "")
	}
	return text.String()
}

func TestAnySplitEqualsTheWhole(t *testing.T) {
	proptest.Random(t, 2, func(t *rapid.T, random *rand.Rand) { checkSplits(t, randomText(random), random) })
}

func FuzzAnySplitEqualsTheWhole(f *testing.F) {
	for _, text := range []string{
		"[late] link\n\none\n\ntwo\n\n[late]: https://example.com\n\nend\n",
		"-\n\n  -\n\n",
		" ```\n" + strings.Repeat("x", minListing) + "\n\n ",
		"one\n\ntwo\nthree\n===\nfour\n---\nfive\n",
		"> one\nlazy\n> - two\nlazy\n> - three\n>\n> four\n\nend\n",
		"3. one\n1. two\n1. three\n\n1. loose\n   - a\n   - b\n\n   - c\n1. five\n",
		"\ufeff# one\r\n\r\ntwo  \r\nthree\r\n\r\n| a |\r\n|--|\r\n| b |\r\n",
		"1. one\n   ```go\n" + strings.Repeat("   "+strings.Repeat("x", 400)+"\n\n", 8) + "   ```\n2. two\n",
	} {
		f.Add(text, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		checkSplits(t, text, rand.New(rand.NewPCG(seed, 0)))
		testkit.Render(New(text), int(seed%50), 20)
	})
}

// longBlocks are each a start, and what is repeated after it.
var longBlocks = map[string][2]string{
	"paragraphs":          {"", "Some words.\n\n"},
	"one line":            {"Intro\n\n", "Some **bold words**, `code` and [a link](https://example.com) &amp; more. "},
	"one paragraph":       {"", "Some *words\nover* well-made lines,  \nbroken\\\ntwice.\n"},
	"a word on each line": {"", "word\n"},
	"Chinese":             {"", "终端的界面，**已经**更新。"},
	"stray delimiters":    {"A [b, <c and ", "2 * 3 is snake_case 12. "},
	"open brackets":       {"", "["},
	"open images":         {"", "!["},
	"closing brackets":    {"", "]"},
	"list":                {"", "1. an item\n"},
	"nested list":         {"- one\n", "  - an item\n"},
	"one item":            {"7. one\n1. [x] two\n", "   goes on\nlazily\n"},
	"quote":               {"", "> Some words.\n>\n"},
	"one quote":           {"", "> > Some ~~more~~ words.\n"},
	"code":                {"```go\n", "x := 1\n"},
	"code in a list":      {"1. one\n   ```\n", "   x := 1\n"},
	"indented code":       {"", "    x := 1\n"},
	"HTML":                {"<div>\n", "<p>text</p>\n"},
	"tables":              {"", "| a |\n|---|\n| b |\n\n"},
	"one table":           {"Intro\n| a | b |\n|--:|---|\n", "| 1 | some **words** that wrap |\n| | `x` |\n"},
	"a table in a quote":  {"> a | b\n> -|:-:\n", "> one | two\n"},
}

func TestOnlyAShortTailIsParsedAgain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, block := range longBlocks {
		text := block[0] + strings.Repeat(block[1], 5*maxListing/2/len(block[1]))
		var whole Document
		whole.Append(text)
		for _, d := range []Document{whole, streamed(text, 400, random)} {
			if tail, parts := len(d.stream.tail.text), len(d.stream.settled); tail > 2*maxListing || parts > 4*fanOut {
				t.Errorf("%s: %d bytes are unsettled, after %d parts", name, tail, parts)
			}
			if d.End(); outline(d.root) != atOnce(text) {
				t.Errorf("%s: it ends as\n%s", name, outline(d.root))
			}
		}
	}
}

func TestADraftLooksLikeItsTextParsedWhole(t *testing.T) {
	random, drafted := rand.New(rand.NewPCG(1, 2)), 0
	for name, block := range longBlocks {
		text := block[0] + strings.Repeat(block[1], 5*draftBytes/len(block[1])) + "\n\nThe end.\n"
		var d Document
		for at := 0; at < len(text); {
			from := at
			at = min(at+1+random.IntN(60), len(text))
			if d.Append(text[from:at]); d.stream.draft == nil {
				continue
			}
			drafted++
			var s stream
			whole := Document{root: s.show(s.append(text[:at]).blocks, 0)}
			width, top := []int{11, 24, 37, 90}[random.IntN(4)], random.Float64()
			show := func(d Document) tui.Frame { // a window on it, beside its size
				return testkit.Render(tui.Draw(func(c tui.Canvas) {
					size := tui.Space{Width: width, Height: tui.Unbounded}.Measure(d)
					c.Text(width, 0, fmt.Sprint(size.Height), tui.Style{})
					c.Draw(tui.Rect{Row: -int(top * float64(size.Height)), Width: width, Height: size.Height}, d)
				}), width+4, 30)
			}
			if testkit.Assert(t, show(d), testkit.Matches(show(whole))); t.Failed() {
				t.Fatalf("%s, after %d bytes", name, at)
			}
		}
	}
	if drafted == 0 {
		t.Error("nothing was drafted")
	}
}

func TestACopyKeepsItsState(t *testing.T) {
	proptest.Random(t, 1, func(t *rapid.T, random *rand.Rand) {
		start, one, other := randomText(random), randomText(random), randomText(random)
		d := streamed(start, 30, random)
		before, first, second := outline(d.root), d, d
		first.Append(one)
		second.End()
		second.Append(other)
		first.End()
		second.End()
		if outline(d.root) != before || outline(first.root) != atOnce(start+one) || outline(second.root) != atOnce(start+other) {
			t.Fatalf("copies of %q that were given %q and %q have met", start, one, other)
		}
	})
}
