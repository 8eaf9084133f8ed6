package widget_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func TestToastsKeepTheirOwnTime(t *testing.T) {
	d := testkit.New(overlayApp{}, 60, 20, testkit.Wire(t))
	assertEqual(t, "timers at first", len(d.Subs()), 0)
	d.Send(widget.Toast{Text: "again"}, widget.Toast{Text: "once"}, widget.Toast{Kind: widget.ToastError, Text: "bad"}, widget.Toast{Text: "stays", Duration: -1})
	d.AdvanceTime(3 * time.Second)
	d.Send(widget.Toast{Text: "again"})
	assertShows(t, d.Frame(), "(2)")
	var counts []int
	for range 6 {
		counts = append(counts, d.Model().toasts.Count())
		d.AdvanceTime(time.Second)
	}
	assertEqual(t, "counts from 3 s", fmt.Sprint(counts), "[4 3 3 3 2 1]")
	assertEqual(t, "timers at last", len(d.Subs()), 0)
	d.Send(keysim.Alt('x'))
	assertEqual(t, "count after alt+x", d.Model().toasts.Count(), 0)
}

func TestAnErrorOutlastsAFloodOfToasts(t *testing.T) {
	d := testkit.New(overlayApp{}, 60, 20)
	d.Send(widget.Toast{Kind: widget.ToastError, Text: "bad"})
	for i := range 150 {
		d.Send(widget.Toast{Text: numbered(i), Duration: time.Minute})
	}
	assertShows(t, d.Frame(), "row 149")
	assertShows(t, d.Frame(), "96 more")
	d.AdvanceTime(time.Minute)
	assertShows(t, d.Frame(), "bad")
	d.AdvanceTime(8 * time.Second)
	assertEqual(t, "count", d.Model().toasts.Count(), 0)
}

func TestAToastWithAnIDIsReplaced(t *testing.T) {
	toasts := widget.Toasts{ID: "w", Top: true, Left: true}
	toasts.Show(widget.Toast{ID: "save", Text: "Saving…"})
	toasts.Show(widget.Toast{})
	toasts.Show(widget.Toast{ID: "save", Kind: widget.ToastSuccess, Text: "Saved\r\n\x1b[31m" + strings.Repeat("word ", 9999)})
	testkit.AssertRows(t, testkit.Render(toasts, 18, 8), "",
		"╭────────────────╮", "│ ✓ Saved word   │", "│   word word    │", "│   word word    │", "│   word word w… │", "╰────────────────╯")
	toasts.Dismiss("save")
	assertEqual(t, "count", toasts.Count(), 0)
}

func TestToastsLieAboveAModalAndLeaveItTheFocus(t *testing.T) {
	d := testkit.New(overlayApp{}, 60, 20, testkit.Wire(t))
	d.Send(keysim.Ctrl('p'), widget.Toast{Text: "first"}, widget.Toast{Text: "second"}, keysim.Type("qu"))
	d.ClickText("first")
	assertEqual(t, "count", d.Model().toasts.Count(), 1)
	assertShows(t, d.Frame(), "second")
	assertEqual(t, "focus", d.Layout().Focus(), "palette.field")
	d.Send(tui.KeyEnter)
	assertEqual(t, "exited", d.Exited(), true)
}
