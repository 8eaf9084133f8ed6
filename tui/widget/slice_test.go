package widget_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

const longSource = 25_000 // two slices and a half

func assertShows(t *testing.T, frame tui.Frame, text string) {
	t.Helper()
	if !frame.Contains(text) {
		t.Errorf("%q is not in\n%v", text, frame)
	}
}

func TestFilterSortAndSearchKeysReadOnlyTheRowsThatShow(t *testing.T) {
	for _, w := range sourceWidgets {
		if w.name == "FilteredList" || w.name == "SortedTable" {
			continue
		}
		reads := 0
		d := w.start(widget.Lazy(1_000_000, func(int) string { reads++; return "row" }))
		for _, key := range slices.Concat(keysim.Type("ss/xy"), []tui.Msg{keysim.Backspace, keysim.Enter, keysim.Escape}) {
			reads = 0
			if d.Send(key); reads > 12*24 {
				t.Errorf("%s: %v read %d rows", w.name, key, reads)
			}
		}
	}
}

func TestALongFilterRunsInSlicesAndTheLatestWins(t *testing.T) {
	d := testkit.NewWidget(widget.List[string]{ID: "w", Items: widget.Lazy(longSource, numbered)}, 30, 5)
	d.Send(keysim.Type("/2499"))
	d.AdvanceTime(time.Microsecond)
	assertShows(t, d.Frame(), "row 0")
	assertShows(t, d.Frame(), "…/25000")
	d.Send(keysim.Backspace, keysim.Char('8'))
	d.AdvanceTime(time.Second)
	assertShows(t, d.Frame(), "13/25000")
	assertEvents(t, d, widget.Selected{ID: "w", Index: 2498})
	if _, running := d.Clock().UntilNext(); running {
		t.Error("a timer outlives the work")
	}
}

func TestKeysTypedAheadOfALongJobActOnItsRows(t *testing.T) {
	rows := widget.Lazy(longSource, numbered)
	list := testkit.NewWidget(widget.List[string]{ID: "w", Items: rows}, 30, 5)
	list.Send(keysim.Type("/2499\nj\n"))
	assertEvents(t, list, widget.Selected{ID: "w", Index: 12499}, widget.Activated{ID: "w", Index: 12499})

	table := testkit.NewWidget(widget.Table[string]{ID: "w", Items: rows, Columns: make([]widget.Column[string], 1)}, 30, 5)
	table.Send(keysim.Type("ss"), keysim.Home)
	assertEqual(t, "the first row in descending order", table.Model().Widget.Index(), longSource-1)

	log := testkit.NewWidget(widget.Log{ID: "w", Lines: rows}, 30, 5)
	log.Send(keysim.Home, keysim.Type("/2499\nn"))
	log.AdvanceTime(time.Second)
	assertShows(t, log.Frame(), "line 12500")
}

func TestALongSortIsStable(t *testing.T) {
	value := func(i int) int { return i * 7919 % 5003 }
	want := make([]int, longSource)
	for i := range want {
		want[i] = i
	}
	slices.SortStableFunc(want, func(a, b int) int { return value(b) - value(a) })
	for _, column := range []widget.Column[int]{
		{Text: func(i int) string { return fmt.Sprint("a long prefix ", value(i)) }},
		{Compare: func(a, b int) int { return cmp.Compare(value(a), value(b)) }},
	} {
		d := testkit.NewWidget(widget.Table[int]{ID: "w", Items: widget.Lazy(longSource, func(i int) int { return i }), Columns: []widget.Column[int]{column}}, 30, 5)
		d.Send(keysim.Type("ss"))
		assertShows(t, d.Frame(), "…")
		d.AdvanceTime(time.Second)
		assertShows(t, d.Frame(), "▼")
		table, ctx := d.Model().Widget, testkit.NewRuntimeCtx(30, 2)
		table.Handle(ctx, keysim.Home)
		for row, index := range want {
			if table.Index() != index {
				t.Fatalf("row %d shows %d, want %d", row, table.Index(), index)
			}
			table.Handle(ctx, keysim.Down)
		}
	}
}

func TestANewSourceEndsTheJobOnTheOld(t *testing.T) {
	gone := false
	list := widget.List[string]{ID: "w", Items: widget.Lazy(longSource, func(i int) string {
		if gone {
			t.Fatal("the old source was read")
		}
		return numbered(i)
	})}
	ctx := testkit.NewRuntimeCtx(30, 5)
	list.Handle(ctx, keysim.Char('/'))
	cmd, _ := list.Handle(ctx, keysim.Char('7'))
	cmds := cmd.(tui.BatchCmd).Cmds
	list.Items, gone = widget.Lazy(20, numbered), true
	if cmd, _ = list.Handle(ctx, testkit.CmdsOf[tui.AfterCmd](cmds)[0].Msg); cmd != nil || list.Count() != 2 {
		t.Errorf("got the command %v and %d rows", cmd, list.Count())
	}
}

func TestALongSearchRunsInSlices(t *testing.T) {
	d := testkit.NewWidget(widget.Log{ID: "w", Lines: widget.Lazy(longSource, numbered)}, 30, 5)
	d.Send(keysim.Char('/'), keysim.Paste("row 77"))
	assertShows(t, d.Frame(), "searching…")
	d.AdvanceTime(time.Second)
	assertShows(t, d.Frame(), "line 7800")
	d.Send(keysim.Char('x'))
	d.AdvanceTime(time.Second)
	assertShows(t, d.Frame(), "no match")
}
