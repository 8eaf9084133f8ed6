package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/markdown"
	"github.com/flipbook/flipbook/tui/widget"
)

// A reader shows a document in a scroll view or a feed.
type reader struct {
	text     markdown.Document
	inFeed   bool
	scroll   widget.ScrollView
	feed     widget.Feed[int]
	selected string
}

func (r reader) Init(tui.Ctx) (reader, tui.Cmd) {
	r.scroll = widget.ScrollView{ID: "scroll", Selectable: true}
	r.feed = widget.Feed[int]{ID: "feed", Items: widget.Items(0), Selectable: true}
	return r, nil
}

func (r reader) Update(ctx tui.Ctx, msg tui.Msg) (reader, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &r.scroll, &r.feed)
	if msg, ok := msg.(tui.TextSelected); ok {
		r.selected = msg.Text
	}
	return r, cmd
}

func (r reader) View() tui.Node {
	if r.inFeed {
		return r.feed.Each(func(int, int) tui.Node { return r.text })
	}
	return r.scroll.Around(r.text)
}

func inEachPane(t *testing.T, text string, width, height int, test func(*testing.T, *testkit.TestDriver[reader])) {
	for name, inFeed := range map[string]bool{"scroll view": false, "feed": true} {
		t.Run(name, func(t *testing.T) {
			test(t, testkit.New(reader{text: markdown.New(text), inFeed: inFeed}, width, height, testkit.Wire(t)))
		})
	}
}

func TestACopyIsTheTextAsWritten(t *testing.T) {
	source := strings.Repeat("func f() {\n\treturn // "+strings.Repeat("x", 300)+"\n}\n\n", 6) + "// end"
	text := "# Title\n\n> A **quote** that `--has` to be wrapped.\n\n1. one\n   - two\n\n```go\n" + source + "\n```\n\na|b\n-|-\nc|d\n\nlast"
	want := "Title\n\nA quote that --has to be wrapped.\n\n1. one\n   • two\n\n" + source + "\n\na b\n\nc d\n\nlast"
	inEachPane(t, text, 24, 8, func(t *testing.T, d *testkit.TestDriver[reader]) {
		d.Send(mousesim.Press(0, 0), mousesim.Drag(5, 1))
		for range 60 {
			d.Send(mousesim.ScrollOnce(5, 1, mousesim.Down))
		}
		d.Send(mousesim.Drag(20, 7), mousesim.Release(20, 7))
		if got := d.Model().selected; got != want {
			t.Errorf("copied %q\nwant   %q", got, want)
		}
	})
}

func TestACopyOfAParagraphThatIsStreamingHasNoSoftWraps(t *testing.T) {
	var reply markdown.Document
	for range 40 {
		reply.Append("Some **more** words. ")
	}
	d := testkit.New(reader{text: reply}, 40, 30)
	d.Send(mousesim.Press(0, 0), mousesim.Drag(30, 29), mousesim.Release(30, 29))
	if got, want := d.Model().selected, strings.TrimSpace(strings.Repeat("Some more words. ", 40)); got != want {
		t.Errorf("copied %q", got)
	}
}

func TestAResizeKeepsTheReadersPlace(t *testing.T) {
	for name, c := range map[string]struct{ start, format string }{
		"paragraphs": {"", "%s\n\n"},
		"list":       {"", "- %s\n"},
		"one text":   {"", "%s\\\n"},
		"code":       {"```go\n", "%s\n"},
		"table":      {"a|b\n-|-\n", "%s|x\n"},
	} {
		text := c.start
		for i := range 400 {
			text += fmt.Sprintf(c.format, fmt.Sprintf("<%d>", i)+strings.Repeat(" word", i%50/10*3))
		}
		t.Run(name, func(t *testing.T) {
			inEachPane(t, text, 80, 10, func(t *testing.T, d *testkit.TestDriver[reader]) {
				for i := 0; i < 40 || !strings.Contains(d.Frame().Row(0), "<"); i++ {
					d.Send(mousesim.ScrollOnce(5, 1, mousesim.Down))
				}
				top := d.Frame().Row(0)
				top = top[strings.Index(top, "<") : strings.Index(top, ">")+1]
				for _, width := range []int{24, 16, 50, 120} {
					if d.Resize(width, 10); !strings.Contains(d.Frame().Row(0), top) {
						t.Errorf("at %d columns, %s is not at the top of\n%s", width, top, d.Frame())
					}
				}
			})
		})
	}
}
