package widget_test

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

var progressOutputs = map[string]string{
	"10%\r55%\r100%\n":                   "100%",
	"a \x1b710%\x1b8100%\n":              "a 100%",
	"a \x1b[s10%\x1b[u100%\n":            "a 100%",
	"a\x1b]52;c;QUFB\r\nQkJC\nQw==\ab\n": "ab",
	"a\x1bP0;1q#0~~-\n~~\x1b\\b\n":       "ab",
	"10%\r100%\r\r\n":                    "100%",
	"working\rok\n":                      "okrking",
	"working\r\x1b[Kok\n":                "ok",
	"working\rok\x1b[0K\n":               "ok",
	"working\x1b[2K\x1b[1Gok\n":          "ok",
	"working\x1b[3D\x1b[1K\n":            "     ng",
	"wait |\b/\b-\b \bdone\n":            "wait done",
	"a 10%\x1b[3D99\x1b[2Cb\n":           "a 99% b",
	"界界\rx\n":                            "x 界",
	"界界\bx\n":                            "界 x",
	"e\u0301e\u0301\bx\n":                "e\u0301x",
	"\x1b[?25l1/2\r2/2\x1b[?25h\n":       "2/2",
}

func TestLogShowsProgressAsATerminalDoes(t *testing.T) {
	for output, want := range progressOutputs {
		var appended, set, written widget.Log
		appended.Append(output)
		set.SetText(output)
		for i := range len(output) {
			_, _ = written.Write([]byte{output[i]})
		}
		for way, log := range []widget.Log{appended, set, written, {Lines: widget.Items(output), Wrap: true}} {
			log.ID = "log"
			assertEqual(t, fmt.Sprintf("%q, way %d", output, way), testkit.Render(log, 20, 2).Row(0), " "+want)
			assertEqual(t, "lines", log.Lines.Len(), 1)
		}
	}
}

func TestASequenceThatIsCutShortHidesNoSentence(t *testing.T) {
	log := widget.Log{ID: "log"}
	log.Append("a\x1bPq~~\n~~\nit broke\nend")
	assertLines(t, testkit.Render(log, 10, 3), "a", "it broke", "end")
}

func TestOverprintedTextKeepsItsStylesAndIsNotFound(t *testing.T) {
	d := testkit.New(logApp{widget.Log{ID: "log"}}, 30, 2)
	d.Send("\x1b[31mwait red\r\x1b[32mdone")
	testkit.Assert(t, d.Frame(), testkit.HasStyle("done", tui.Style{Fg: tui.Green}), testkit.HasStyle("red", tui.Style{Fg: tui.Red}))
	d.Send(keysim.Type("/wait"))
	testkit.AssertContains(t, d.Frame(), "no match")
}

func TestAProgressReportDoesNotGrow(t *testing.T) {
	log := widget.Log{ID: "log", Limit: 2}
	log.Append("a\nb")
	for i := range 1000 {
		_, _ = fmt.Fprintf(&log, "\r%d", i)
	}
	assertEqual(t, "last line", log.Lines.At(1), "998\r999")
	log.Append("c")
	assertLines(t, testkit.Render(log, 10, 2), "999", "c")
}

func TestTheNextMatchFollowsOneThatLimitDropped(t *testing.T) {
	d := testkit.New(logApp{widget.Log{ID: "log", Limit: 4}}, 30, 3)
	d.Send("x1\nx2\na\nx3", keysim.Home, keysim.Type("/x\n"), keysim.End, "b")
	testkit.Assert(t, d.Frame(), testkit.Lacks("no match"))
	d.Send(keysim.Char('n'))
	testkit.AssertContains(t, d.Frame(), "x2", "line 1")
}

func FuzzLogOutput(f *testing.F) {
	for output := range progressOutputs {
		f.Add(output, "é")
	}
	f.Fuzz(func(_ *testing.T, output, search string) {
		log := widget.Log{ID: "log"}
		_, _ = log.Write([]byte(output))
		testkit.NewWidget(log, 12, 3).Send(keysim.Char('/'), keysim.Paste(search))
	})
}

func TestALineThatComesInPiecesIsNotCopiedForEach(t *testing.T) {
	cost := func(pieces int) uint64 {
		var log widget.Log
		return allocated(func() {
			for range pieces {
				_, _ = log.Write([]byte("a piece "))
			}
		})
	}
	if few, many := cost(1000), cost(10_000); many > 15*few {
		t.Errorf("ten times the pieces take %d bytes for %d", many, few)
	}
}
