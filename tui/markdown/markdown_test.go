package markdown_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/docpicture"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/markdown"
	"github.com/flipbook/flipbook/tui/widget"
)

const tour = "# Release notes\n\n" +
	"Version 2 is **faster**, *smaller* and ~~harder~~ easier. Call `Open`, or read [the guide](https://example.com/guide).\n\n" +
	"> Back up first.\n\n" +
	"1. Install it\n   - from a package\n   - or from source\n2. Run it:\n   ```go\n   db, err := Open(\"notes.db\") // or a URL\n   ```\n\n" +
	"- [x] Search\n- [ ] Sync\n\n" +
	"| Call | Time | Notes |\n|---|--:|---|\n| `Open` | 2 ms | reads only the index |\n| `Find` | 40 µs | by prefix |\n"

func TestEveryKindOfBlock(t *testing.T) {
	pane := func(theme tui.Theme) tui.Node { return tui.Themed(theme, tui.Pad(markdown.New(tour), 1, 2)) }
	frame := testkit.Render(tui.Row(tui.Fixed(56, pane(tui.DuskTheme())), tui.Fixed(30, pane(tui.DawnTheme()))), 86, 34)
	golden.Assert(t, frame, "tour")
	docpicture.Update(t, frame, "markdown")
}

func show(node tui.Node, width int) string { return testkit.Render(node, width, 60).Text() }

func TestLayout(t *testing.T) {
	const table = "| Key | Does |\n|---|---|\n| a | adds another row |\n| b | |"
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{
		{"one\ntwo  \nthree\\\nfour", 20, "one two\nthree\nfour"},
		{"9. one\n1. two words\n\n1. three", 12, "9. one\n10. two\n    words\n\n11. three"},
		{"> one\n>\n> > two\n\nthree", 20, "┃ one\n┃\n┃ ┃ two\n\nthree"},
		{"-\n- > one\n  > two", 20, "•\n• ┃ one two"},
		{"one\n\n***", 5, "one\n\n─────"},
		{"- - - - - - - - deep", 12, "• • • deep"},
		{"\\*a\\* &amp;lt; \\&amp; `&amp;` &#x41;", 40, "*a* &lt; &amp; &amp; A"},
		{"a|b\n-|-:\n`x\\|y`|1", 20, "a   │ b\n────┼──\nx|y │ 1"},
		{table, 30, "Key │ Does\n────┼─────────────────\na   │ adds another row\nb   │"},
		{table, 18, "Key │ Does\n────┼─────────────\na   │ adds another\n    │ row\n────┼─────────────\nb   │"},
		{table, 12, "────────────\nKey: a\nDoes: adds\n  another\n  row\n────────────\nKey: b\n────────────"},
	} {
		if got := show(markdown.New(c.text), c.width); got != c.want {
			t.Errorf("%q at %d columns shows\n%s\nwant\n%s", c.text, c.width, got, c.want)
		}
	}
}

func TestAnOptionOrAPathKeepsItsMarks(t *testing.T) {
	for _, word := range []string{"--force", "-f=long", "./samples", "../up/x", "/usr/bin", "(--force)"} {
		for _, format := range []string{"abcdefghi `%s`", "```\nabcdefghi %s\n```"} {
			for width := 14; width < 20; width++ {
				if got := show(markdown.New(fmt.Sprintf(format, word)), width); !strings.Contains(got, word[:3+strings.Count(word[:3], "/")]) {
					t.Errorf("%s at %d columns is\n%s", word, width, got)
				}
			}
		}
	}
}

func TestASCIIGlyphsAreAllThatIsDrawn(t *testing.T) {
	got := show(tui.Restyled(tui.Theme{Glyphs: tui.ASCIIGlyphs()}, markdown.New(strings.ReplaceAll(tour, "µ", "u"))), 60)
	if strings.ContainsFunc(got, func(char rune) bool { return char > '~' }) {
		t.Errorf("it shows\n%s", got)
	}
}

func TestEscapesAndHTMLStayText(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[31mred\x1b]52;c;eA==\a end":     "␛[31mred␛]52;c;eA==␇ end",
		"&#27;[2J &#x9b;1m &#10;&#13;&#0;":    "␛[2J \ufffd1m  ␍\ufffd",
		"```\n\x1b[2J\u009b\n```":             " ␛[2J\ufffd",
		"a <b>bold</b> <!-- note -->":         "a <b>bold</b> <!-- note -->",
		"<script>\nalert(1)\n</script>\nnext": "<script>\nalert(1)\n</script>\n\nnext",
		"![&#27;c\x1b[2J]](x) cut \xe2\x82":   "[␛c␛[2J]] cut \ufffd\ufffd",
	} {
		if got := show(markdown.New(text), 40); got != want {
			t.Errorf("%q shows %q, want %q", text, got, want)
		}
	}
}

func TestOnlySafeLinksAreLive(t *testing.T) {
	for text, want := range map[string]string{
		"[a](https://example.com/?x=1&amp;y=é)": "https://example.com/?x=1&y=%C3%A9",
		"[a]\n\n[A]: HTTP://example.com":        "HTTP://example.com",
		"[![a](b.png)](http://example.com)":     "http://example.com",
		"www.example.com/a.":                    "http://www.example.com/a",
		"<mailto:me@example.com>":               "mailto:me@example.com",
		"me@example.com":                        "mailto:me@example.com",
		"[a](http://x/&#27;\x07)":               "http://x/%E2%90%9B%E2%90%87",
		"[a](javascript:alert(1))":              "",
		"[a](java&#115;cript:x)":                "",
		"<file:///etc/passwd>":                  "",
		"[a](ssh://host)":                       "",
		"[a](docs/page.md)":                     "",
	} {
		if got := testkit.Render(markdown.New(text), 40, 2).Cell(0, 0).Style.Link; got != want {
			t.Errorf("%q links to %q, want %q", text, got, want)
		}
	}
}

func TestImagesAreTheAppsToSupply(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 40, 60))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	d := markdown.New("- before ![a *cat*][cat] after ![](dog.png)\n\nend\n\n[cat]: my%20cat.png")
	loaded := map[string]image.Image{}
	view := d.Images(func(address string) image.Image { return loaded[address] })
	testkit.AssertRows(t, testkit.Render(view, 40, 3), "• before [a cat] after [image]", "", "end")

	loaded["my%20cat.png"] = picture
	frame := testkit.Render(view, 40, 10, testkit.CellSize(10, 20))
	testkit.AssertRows(t, frame, "• before", "", "", "", "  after [image]", "", "end")
	golden.Assert(t, frame, "image")
	testkit.AssertRows(t, testkit.Render(d, 40, 3), "• before [a cat] after [image]", "", "end")
}

func TestHalfWrittenMarkupDoesNotShow(t *testing.T) {
	const more = "\n---\n\n***both*** __bold__ &copy; <https://example.com> [![logo](a.png)](https://example.com/a_(b)) " +
		"``a`` line\\\nbreak *over\nlines* 日本語\n\n[unused]: https://example.com\n\n~~~\ncode\n~~~\n"
	text := tour + more
	// What is left without the lines, which move as a table grows, may only be added to.
	read := func(d markdown.Document) string {
		return strings.Map(func(char rune) rune {
			if strings.ContainsRune(" \n─━│┼┃", char) {
				return -1
			}
			return char
		}, show(d, 80))
	}
	var d markdown.Document
	whole, before := read(markdown.New(text)), ""
	for i := range len(text) {
		d.Append(text[i : i+1])
		now := read(d)
		if !strings.HasPrefix(now, before) || !strings.HasPrefix(whole, now) {
			t.Fatalf("after %q it shows\n%s", text[max(i-30, 0):i+1], show(d, 80))
		}
		before = now
	}
	if before != whole {
		t.Errorf("at the end it shows\n%s", show(d, 80))
	}
}

func TestOpenMarkupHasItsStyleUntilTheEnd(t *testing.T) {
	var d markdown.Document
	d.Append("2*3, *.go and a_b are **bol")
	testkit.Assert(t, testkit.Render(d, 40, 1), testkit.HasRows("2*3, *.go and a_b are bol"), testkit.HasStyle("bol", tui.Style{Bold: true}))
	d.End()
	testkit.AssertRows(t, testkit.Render(d, 40, 1), "2*3, *.go and a_b are **bol")
}

func TestMarkupPastTheLimitsIsText(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat(">", 100_000):        "┃ >>>",
		strings.Repeat("- ", 100_000) + "a": "• - - -",
		strings.Repeat("[a](", 10_000):      "[a]([a](",
		strings.Repeat("*a* ", 1001):        "a\n*a*",
		strings.Repeat("[a]: b\n", 5001):    "[a]: b",
		strings.Repeat("|a", 200) + "\n" + strings.Repeat("|-", 200) + strings.Repeat("\nx", 200): "|a|a",
	} {
		if got := show(markdown.New(text), 80); !strings.Contains(got, want) {
			t.Errorf("%.20q… shows\n%s", text, got)
		}
	}
}

func TestTheManualLosesNothingWhenNarrow(t *testing.T) {
	names, _ := filepath.Glob("../../docs/*.md")
	for _, name := range append(names, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		count := func(width int) map[rune]int {
			counts := map[rune]int{}
			for _, char := range testkit.Render(markdown.New(string(text)), width, 2000).Text() {
				counts[char]++
			}
			return counts
		}
		narrow := count(40)
		for char, wide := range count(120) {
			if narrow[char] < wide && !slices.Contains([]rune(" ─━│┼"), char) {
				t.Errorf("%s shows %q %d times at 120 columns, and %d at 40", name, char, wide, narrow[char])
			}
		}
	}
}

func ExampleDocument() {
	var reply markdown.Document
	reply.Append("Steps:\n1. Read the **man") // in Update, as each piece comes
	reply.Append("ual**\n2. Run `make`")
	reply.End()
	fmt.Println(testkit.Render(reply, 20, 4).Text())
	// Output:
	// Steps:
	//
	// 1. Read the manual
	// 2. Run make
}

func ExampleDocument_Images() {
	pictures := map[string]image.Image{}
	page := markdown.New("![A chart](chart.png)")
	view := page.Images(func(address string) image.Image { return pictures[address] })
	fmt.Println(testkit.Render(view, 20, 1).Text())
	// Output: [A chart]
}

func ExampleNew() {
	scroll := widget.ScrollView{ID: "page", Selectable: true}
	page := markdown.New("# Notes\n\nBack up **first**.") // once, not in View
	view := scroll.Around(page)
	fmt.Println(testkit.Render(view, 20, 4).Text())
	// Output:
	// Notes
	// ━━━━━
	//
	// Back up first.
}
