package code_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/docpicture"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/code"
)

const source = `// Package main greets.
package main

import "fmt"

func main() {
	for i := range 3 {
		fmt.Println("hello", i+1.5)
	}
}
`

const diff = `commit 1a2b3c
    Greet by name

diff --git a/main.go b/main.go
--- a/main.go
+++ b/main.go
@@ -8,4 +8,5 @@ import "fmt"
 func greet(name string) {
-	fmt.Println("hello", count)
+	// Be polite.
+	fmt.Println("hello", name, "again")

 }
`

func ExampleBlock() {
	block := code.Block{Source: "fmt.Println(\"hi\") // greet\n", Language: "go"}
	frame := testkit.Render(block, 30, 1)
	fmt.Println(frame.Text())
	fmt.Println(frame.Cell(20, 0).Style)
	// Output:
	// fmt.Println("hi") // greet
	// fg=#8a91a0 italic
}

func ExampleView() {
	view := code.View{ID: "file", LineNumbers: true, Selectable: true}
	view.SetSource(source, "main.go")
	driver := testkit.NewWidget(view, 30, 2)
	driver.Send(keysim.Down)
	fmt.Println(strings.TrimSpace(driver.Frame().Crop(tui.Rect{Width: 20, Height: 1}).Text()))
	// Output: 2  package main
}

type driver = testkit.TestDriver[testkit.WidgetHost[code.View, *code.View]]

func show(t *testing.T, view code.View, set func(*code.View), width, height int, options ...testkit.Option) *driver {
	view.ID = "file"
	set(&view)
	return testkit.NewWidget(view, width, height, append(options, testkit.Wire(t))...)
}

func ofSource(source, language string) func(*code.View) {
	return func(v *code.View) { v.SetSource(source, language) }
}

func ofDiff(diff string) func(*code.View) { return func(v *code.View) { v.SetDiff(diff) } }

func TestPictures(t *testing.T) {
	d := show(t, code.View{LineNumbers: true}, ofSource(source, "main.go"), 56, 11)
	d.Send(keysim.Type("/fmt\n"))
	golden.Assert(t, d.Frame(), "code")
	docpicture.Update(t, d.Frame(), "code")

	d = show(t, code.View{LineNumbers: true}, ofDiff(diff), 56, 13)
	golden.Assert(t, d.Frame(), "diff")
	docpicture.Update(t, d.Frame(), "diff")
}

var theme = tui.DarkTheme()

func TestALanguageIsFoundByItsNameOrAFiles(t *testing.T) {
	for language, highlighted := range map[string]bool{"go": true, "Go": true, "golang": true, "cmd/x/main.go": true, "": false, "no such": false, "[": false} {
		frame := testkit.Render(code.Block{Source: "func f()", Language: language}, 10, 1)
		if got := frame.Cell(0, 0).Style == theme.Series[3]; got != highlighted || frame.Text() != "func f()" {
			t.Errorf("as %q, highlighted is %v in\n%v", language, got, frame)
		}
	}
}

func TestHowAFileWasSavedMakesNoDifference(t *testing.T) {
	for text, set := range map[string]func(string) func(*code.View){source: func(s string) func(*code.View) { return ofSource(s, "go") }, diff: ofDiff} {
		want := show(t, code.View{LineNumbers: true}, set(text), 50, 15).Frame()
		for _, saved := range []string{
			strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), "\ufeff" + text, strings.TrimSuffix(text, "\n"),
			strings.ReplaceAll(text, "fmt", "\x1b[31mf\x07mt\x1b]0;title\x07"),
		} {
			testkit.Assert(t, show(t, code.View{LineNumbers: true}, set(saved), 50, 15).Frame(), testkit.Matches(want))
		}
	}
	block := func(text string) tui.Frame { return testkit.Render(code.Block{Source: text, Language: "go"}, 40, 12) }
	testkit.Assert(t, block("\ufeff"+strings.ReplaceAll(source, "\n", "\r\n")), testkit.Matches(block(source)))
}

func TestLongLinesScrollOrWrap(t *testing.T) {
	const text = "call(first, second, third)\nend"
	d := show(t, code.View{LineNumbers: true}, ofSource(text, "go"), 19, 3)
	d.Send(keysim.Right, keysim.Right)
	testkit.AssertRows(t, d.Frame(), " 1  irst, second,", " 2")
	d = show(t, code.View{LineNumbers: true, Wrap: true, Selectable: true}, ofSource(text, "go"), 19, 3)
	testkit.AssertRows(t, d.Frame(), " 1  call(first,", "    second, third)", " 2  end")
	d.Send(mousesim.Press(0, 0), mousesim.Drag(9, 2), mousesim.Release(9, 2))
	if got, want := d.Model().Events, (tui.TextSelected{ID: "file.text", Text: text}); len(got) != 1 || got[0] != want {
		t.Errorf("the events are %q, want %q", got, want)
	}
}

func TestAWrappedLineOfABlockHangs(t *testing.T) {
	const text = "call(first, second, third)\n\t\tif one && another {\n\n  end"
	d := testkit.New(still{tui.Selectable("all", code.Block{Source: text, Language: "go"})}, 20, 6)
	testkit.AssertRows(t, d.Frame(), "call(first, second,", "  third)", "        if one &&", "          another {", "", "  end")
	d.Send(mousesim.Press(2, 1), mousesim.Drag(19, 5), mousesim.Release(19, 5), keysim.Ctrl('c'))
	if got := testkit.CmdsOf[tui.ClipboardCmd](d.Cmds()); len(got) != 1 || got[0].Text != text[len("call(first, second, "):] {
		t.Errorf("copied %q", got)
	}
}

func TestALongChainBreaksBetweenItsNames(t *testing.T) {
	testkit.AssertRows(t, testkit.Render(code.Block{Source: "shell.Type(tasks.Items.At(index))"}, 20, 2), "shell.Type(tasks.", "  Items.At(index))")
}

func TestWholeLinesOfAGrowingBlockHaveTheirColours(t *testing.T) {
	for language, text := range map[string]string{
		"go":     strings.Repeat(source, 4),
		"json":   "{\n  \"all\": [\n" + strings.Repeat("    {\n      \"name\": \"one\",\n      \"size\": 1\n    },\n", 12),
		"python": "class A:\n" + strings.Repeat("    def f(self):\n        '''It is\n"+strings.Repeat("        not a class.\n", 9)+"        '''\n", 2),
		"yaml":   "steps:\n" + strings.Repeat("  - run: |\n"+strings.Repeat("      not: a key\n", 9)+"    size: 1\n", 3),
	} {
		render := func(growing bool) tui.Frame {
			return testkit.Render(code.Block{Source: text, Language: language, Growing: growing}, 40, 60)
		}
		testkit.Assert(t, render(true), testkit.Matches(render(false)))
	}
}

func TestALongTextIsHighlightedInTheBackground(t *testing.T) {
	long := "/*\n" + strings.Repeat("\nfunc inComment()\n", 1500) + "*/\nfunc last()"
	driver := show(t, code.View{}, ofSource(long, "go"), 30, 3)
	driver.Send(keysim.End)
	testkit.Assert(t, driver.Frame(), testkit.HasStyle("func last", tui.Style{}))
	driver.Source("file.highlight*").Run(t.Context())
	testkit.Assert(t, driver.Frame(), testkit.HasStyle("last", theme.Series[0]), testkit.HasStyle("inComment", tui.Style{Fg: theme.Muted.Fg, Italic: true}))
	if subs := driver.Subs(); len(subs) != 0 {
		t.Errorf("%v are left", subs)
	}
}

func TestAnotherTextHasAnotherSubscription(t *testing.T) {
	keys := map[string]bool{}
	long := strings.Repeat("line\n", 2000)
	for _, set := range []func(*code.View){ofSource(long, "go"), ofSource(long, "c"), ofSource(long+"x", "c"), ofDiff(long), ofSource(long, "")} {
		keys[show(t, code.View{}, set, 5, 1).Subs()[0].Key] = true
	}
	if len(keys) != 5 {
		t.Errorf("the keys are %v", keys)
	}
}

func TestACopyKeepsItsState(t *testing.T) {
	d := show(t, code.View{}, ofSource(strings.Repeat(source, 100), "go"), 30, 5)
	d.Send(keysim.End)
	copied, want := d.Model().Widget, d.Frame()
	d.Source("file.highlight*").Run(t.Context())
	d.Send(keysim.Type("/hello\n"))
	changed := copied
	changed.SetDiff(diff)
	testkit.Assert(t, testkit.Render(copied, 30, 5), testkit.Matches(want))
}

// marks returns the words of a diff that are marked as changed, where there are no colours to tint with.
func marks(t *testing.T, diff string) string {
	frame := show(t, code.View{}, ofDiff(diff), 60, 20, testkit.Capabilities(tui.Capabilities{Colors: tui.Colors16})).Frame()
	var rows []string
	for y := range frame.Height() {
		row := ""
		for x := range frame.Width() {
			if c := frame.Cell(x, y); c.Style.Reverse {
				row += c.Text
			}
		}
		if row != "" {
			rows = append(rows, row)
		}
	}
	return strings.Join(rows, "|")
}

func TestTheChangedWordsAreMarked(t *testing.T) {
	for hunk, want := range map[string]string{
		"@@ -1 +1 @@\n-the quick fox\n+the slow fox":                         "quick|slow",
		"@@ -1 +1 @@\n-let a = one two;\n+let a = six ten;":                  "one two|six ten",
		"@@ -1 +1,2 @@\n-total := a + b\n+// new\n+total := a - b":           "+|-",
		"@@ -1 +1 @@\n-nothing alike\n+completely different":                 "",
		"@@ -1 +1 @@\n-明日の会議\n+今日の会議":                                        "明|今",
		"@@ -1 +1 @@\n--- a list item\n+++ a list entry":                     "--item|++entry",
		"@@ -1 +1 @@\n-x = 1\n\\ No newline at end of file\n+x = 2":          "1|2",
		"@@ -1,3 +1,3 @@\n-one cat\n+one dog\n same\n-two cats\n+two dogs\n": "cat|dog|cats|dogs",
	} {
		if got := marks(t, "--- a/x\n+++ b/x\n"+hunk); got != want {
			t.Errorf("%q marks %q, want %q", hunk, got, want)
		}
	}
}

func TestADiffNumbersBothSides(t *testing.T) {
	const added = "--- /dev/null\n+++ b/new.py\t2026-01-01\n@@ -0,0 +1 @@\n+def f(): pass\n--- old.c\n+++ /dev/null\n@@ -9,2 +8,0 @@\n-return;\n--- x\n-- \nsignature"
	frame := show(t, code.View{LineNumbers: true}, ofDiff(added), 40, 11).Frame()
	testkit.AssertRows(t, frame,
		"        --- /dev/null", "        +++ b/new.py    2026-01-01", "        @@ -0,0 +1 @@", "     1  +def f(): pass",
		"        --- old.c", "        +++ /dev/null", "        @@ -9,2 +8,0 @@", "  9     -return;", " 10     --- x", "        --", "        signature")
	for _, keyword := range []string{"def", "return"} {
		if at, _ := frame.Find(keyword); frame.Cell(at.Col, at.Row).Style.Fg != theme.Series[3].Fg {
			t.Errorf("%s is not highlighted", keyword)
		}
	}
}

func TestALongBlockIsWhole(t *testing.T) {
	long := strings.Repeat(source+"\n", 300) + strings.Repeat("x := 1\n", 1500) + "end"
	for _, growing := range []bool{false, true} {
		frame := testkit.Render(tui.Root(code.Block{Source: long[len(long)/2:], Language: "go", Growing: growing}).Inline(), 50, 4096)
		if want := testkit.Render(tui.Root(tui.Text(strings.ReplaceAll(long[len(long)/2:], "\t", "    "))).Inline(), 50, 4096); frame.Text() != want.Text() {
			t.Errorf("with Growing %v, the text differs", growing)
		}
	}
	d := testkit.New(still{tui.Selectable("all", code.Block{Source: long, Language: "go"})}, 50, 5)
	d.Send(mousesim.Press(0, 0), mousesim.Drag(49, 3), mousesim.Release(49, 3), keysim.Ctrl('c'))
	if got := testkit.CmdsOf[tui.ClipboardCmd](d.Cmds()); len(got) != 1 || !strings.HasSuffix(got[0].Text, `import "fmt"`) {
		t.Errorf("copied %q", got)
	}
}

type still struct{ tui.Node }

func (s still) Init(tui.Ctx) (still, tui.Cmd)            { return s, nil }
func (s still) Update(tui.Ctx, tui.Msg) (still, tui.Cmd) { return s, nil }
func (s still) View() tui.Node                           { return s.Node }

func TestExplore(t *testing.T) {
	for _, c := range []struct {
		set  func(*code.View)
		runs int // an empty view has few states
	}{{ofSource(source+"日本語 é\xff", "go"), 100}, {ofDiff(diff), 100}, {ofSource("", "go"), 10}, {func(*code.View) {}, 10}} {
		explore.Run(t, func() testkit.WidgetHost[code.View, *code.View] {
			view := code.View{ID: "file", LineNumbers: true, Selectable: true, Empty: "Nothing"}
			c.set(&view)
			return testkit.WidgetHost[code.View, *code.View]{Widget: view}
		}, explore.Runs(c.runs))
	}
}

func FuzzDiff(f *testing.F) {
	f.Add(diff)
	f.Add("@@ -1,2 +1,2 @@\n-\n+é\n\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, set := range []func(*code.View){ofDiff(text), ofSource(text, "md")} {
			show(t, code.View{LineNumbers: true, Wrap: true}, set, 30, 20)
		}
		testkit.Render(code.Block{Source: text, Language: "go"}, 30, 20, testkit.Wire(t))
	})
}
