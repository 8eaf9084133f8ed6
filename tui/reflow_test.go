package tui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func TestAScrollViewKeepsTheReadersPlace(t *testing.T) {
	texts := make([]string, 100)
	for i := range texts { // the early ones are long, so a place is no fixed share of the height
		texts[i] = fmt.Sprintf("#%d:%s", i, strings.Repeat(" word", max(60-2*i, 3)))
	}
	each := func(wrap func(tui.Node) tui.Node) []tui.Node {
		return tui.Each(texts, func(_ int, text string) tui.Node { return wrap(tui.Text(text).Wrap()) })
	}
	bare := func(n tui.Node) tui.Node { return n }
	for name, content := range map[string]func(viewer) tui.Node{
		"a column": func(viewer) tui.Node { return tui.Column(each(bare)...).Gap(1) },
		"one text": func(viewer) tui.Node { return tui.ANSI(strings.Join(texts, "\n")).Wrap() },
		"a grid":   func(viewer) tui.Node { return tui.Pad(widget.Grid{Cells: each(bare)}, 1) },
		"a memo":   func(viewer) tui.Node { return tui.Memo(0, func() tui.Node { return tui.Column(each(bare)...) }) },
		"rows": func(viewer) tui.Node {
			return tui.Column(each(func(n tui.Node) tui.Node { return spy{tui.Box(tui.Row(tui.Text(">"), n)), new(calls)} })...)
		},
		"with the focus out of sight": func(v viewer) tui.Node { return tui.Column(v.stop("top"), tui.Column(each(bare)...)) },
	} {
		t.Run(name, func(t *testing.T) {
			d := watch(func(v viewer) tui.Node { return v.scroll.Around(content(v)) }, 80, 8)
			for !strings.Contains(strings.Join(d.Frame().Rows()[:3], ""), "#50:") {
				d.Send(mousesim.ScrollOnce(1, 1, mousesim.Down))
			}
			before := d.Frame().Text()
			for _, width := range []int{60, 41, 30, 120, 25, 80} {
				d.Resize(width, 8)
				if !strings.Contains(strings.Join(d.Frame().Rows()[:4], ""), "#50:") {
					t.Fatalf("at a width of %d the view is\n%v", width, d.Frame())
				}
			}
			if after := d.Frame().Text(); after != before {
				t.Errorf("back at the first width the view is\n%s\nwant\n%s", after, before)
			}
		})
	}
}

func TestAPlaceInsideAParagraphIsKept(t *testing.T) {
	var words []string
	for i := range 1000 {
		words = append(words, fmt.Sprintf("w%03d", i))
	}
	d := watch(func(v viewer) tui.Node { return v.scroll.Around(tui.Text(strings.Join(words, " ")).Wrap()) }, 51, 5)
	d.Send(keysim.PageDown, keysim.PageDown)
	d.Resize(17, 5)
	if row := d.Frame().Rows()[0]; !strings.Contains(row, "w100") {
		t.Errorf("the first row is %q, want it to have w100", row)
	}
}

func TestAPlaceIsForgottenOnceEverythingShows(t *testing.T) {
	long := "top" + strings.Repeat("\nmore", 20)
	text := long
	d := watch(func(v viewer) tui.Node { return v.scroll.Around(tui.Text(text).Wrap()) }, 20, 4)
	d.Send(mousesim.ScrollOnce(1, 1, mousesim.Down))
	for _, text = range []string{"short", long} {
		d.Send(struct{}{})
	}
	if !d.Frame().Contains("top") {
		t.Errorf("the view is back at the place in an earlier text:\n%v", d.Frame())
	}
}
