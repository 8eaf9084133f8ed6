package emulator

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/iotest"
)

// everything leaves a 12×5 terminal with something in every part of its state.
// testdata/v1.state was saved from it by the first release, and must never change.
const everything = "gone\x1bPq\"1;1;10;20#2~\x1b\\\r\na line that wraps\r\n\x1b[1;4:3;31;48;2;1;2;3;58:5:9m世\x1b[m👩‍🚀e\u0301\r\n" +
	"\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x1b\\\r\n\r\nprompt\x1b[=1u\x1b[?1049h" +
	"\x1b[44m\x1b[2J\x1b[H\x1bP0;1q\"1;1;30;40#1;2;100;0;0!30~----!30~\x1b\\\x1b[m\x1b[1;2Hx\x1b[5;1H\x1b(0lqk\x1b7\x1b(B\x1b)A\x1b[>5u" +
	"\x1b[3g\x1b[4G\x1bH\x1b]2;old\a\x1b[22t\x1b]2;new\a\x1b]4;1;#102030\a\x1b[>4;2m\x1b[?1;1002;1006;2004h\x1b[?1s\x1b[?25l\x1b[5 q" +
	"\x1b[?2026h\x1b[?69h\x1b[2;4r\x1b[7;9s\x1b[?6h\x1b[32mend\x1b[3"

func TestVersion1AlwaysLoads(t *testing.T) {
	file, err := os.ReadFile("testdata/v1.state")
	if err != nil {
		t.Fatal(err)
	}
	want := New(12, 5)
	want.WriteString(everything)
	saved := string(file)
	for name, variant := range map[string]string{
		"as saved":        saved,
		"CRLF":            strings.ReplaceAll(saved, "\n", "\r\n"),
		"BOM":             "\ufeff" + saved,
		"last newline":    saved + "\r\n",
		"blank last line": saved + "\n  \n",
	} {
		got, err := Load(strings.NewReader(variant))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got, want := describe(got), describe(want); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
		played, err := Replay(iotest.OneByteReader(strings.NewReader(variant)))
		if err == nil {
			err = Compare(played, got)
		}
		if err != nil {
			t.Errorf("%s, played: %v", name, err)
		}
	}
	if _, err := Load(strings.NewReader(strings.ReplaceAll(saved, "\n", "\r"))); err == nil || !strings.Contains(err.Error(), "CR alone") {
		t.Errorf("with CR for LF, got %v", err)
	}
	for _, end := range []string{" \n", "\n\n", "\n\t", "\n" + strings.Repeat(" ", 12)} {
		if _, err := Load(strings.NewReader(strings.Replace(saved, "\n", end, 1))); err == nil {
			t.Errorf("a line that ends in %q loads without an error", end)
		}
	}
	for size := range len(file) {
		if _, err := Load(bytes.NewReader(file[:size])); err == nil {
			t.Fatalf("the first %d bytes of %d load without an error", size, len(file))
		}
	}
}

func TestVersion1RefusesSpacesThatItNeverWrote(t *testing.T) {
	const saved = "\x1bc\x1b[8;3;4t\x1b]7342;state;1;1000;0;0;0;0\x1b\\\x1b[Hfull\x1b[G\n\x1b[G\n\x1b[3;1H\x1b]7342;end;0;0\x1b\\"
	if _, err := Load(strings.NewReader(saved)); err != nil {
		t.Fatal(err)
	}
	for _, before := range []string{"\x1b[Hfull", "full", "\x1b[G\n\x1b[G", "\x1b[G\n\x1b[3", "\x1b[3;1H", "\x1b]7342;end"} {
		if _, err := Load(strings.NewReader(strings.Replace(saved, before, " "+before, 1))); err == nil {
			t.Errorf("a space before %q loads without an error", before)
		}
	}
}

func TestABlankLineIsOutputOnlyInACapture(t *testing.T) {
	term := New(4, 3)
	term.WriteString("a")
	state, saved := string(term.State()), New(4, 3)
	saved.WriteString("a")
	var recording bytes.Buffer
	stop := term.Record(&recording)
	term.WriteString("\r\n")
	if err := stop(); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]*Terminal{state + "\r\n": saved, recording.String(): term, state + "\r\n\x1b[m": term} {
		got, err := Replay(strings.NewReader(file))
		if err == nil {
			err = Compare(got, want)
		}
		if err != nil {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func TestLoadErrors(t *testing.T) {
	term := New(4, 2)
	term.WriteString("\x1bPq#1~\x1b\\")
	state := string(term.State())
	for _, tt := range []struct{ old, new, want string }{
		{state, "hello", "not a saved state"},
		{"state;2;", "state;3;new;", "version 3, and this release reads up to 2"},
		{"state;2;1000", "state;2;x", "damaged"},
		{"7342;end", "7342", "damaged"},
		{"tiles;0", "tiles;1", "damaged"},
		{"tiles;0;0;0;1", "tiles;0;0;0;2", "damaged"},
		{"image;10", "image;0", "damaged"},
		{"#1~", "", "damaged at image 0"},
		{"8;2;4t", "8;2;5000t", "5000x2 is not between"},
		{state, state + "more", "output follows"},
		{state, state[:50], "cut short"},
	} {
		_, err := Load(strings.NewReader(strings.Replace(state, tt.old, tt.new, 1)))
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("with %q: got %v, want %q", tt.new, err, tt.want)
		}
	}
}

// A live terminal knows no directives, so it sees a state as any other terminal does.
func TestStateShowsInOtherTerminals(t *testing.T) {
	term, other := New(12, 5), New(12, 5)
	term.WriteString(everything)
	other.Write(term.State())
	got, want := other.PartialFrame(), term.PartialFrame()
	if got.Cursor() != want.Cursor() || got.Title() != want.Title() || other.Modes() != term.Modes() {
		t.Errorf("got %v %q %+v", got.Cursor(), got.Title(), other.Modes())
	}
	for row := range 5 {
		for col := range 12 {
			if got.Cell(col, row) != want.Cell(col, row) {
				t.Errorf("col %d, row %d: got %v, want %v", col, row, got.Cell(col, row), want.Cell(col, row))
			}
		}
	}
	if got, want := other.Scrollback().Text(), term.Scrollback().Text(); got != want {
		t.Errorf("got the scrollback %q, want %q", got, want)
	}
}

func TestCompareNamesTheDifference(t *testing.T) {
	for output, want := range map[string]string{
		"\x1b[2Hx\x1b[H":        "row 1 of the main screen",
		"\x1b[C":                "the cursor",
		"\x1b[?2004h":           "the modes",
		"\x1b]2;t\a":            "the title",
		"\x1b[S":                "has line 0 of the scrollback where",
		"\x1b[?1049h":           "the alternate screen",
		"\x1b[C\x1b7\r":         "the saved cursor of the main screen",
		"\x1b[1;2r":             "the margins",
		"\x1b[":                 "the end of the output",
		"\x1b[?2026h":           "unfinished update",
		"\x1b]11;#123456\x1b\\": "the colours",
	} {
		got := New(5, 3)
		got.WriteString(output)
		if err := Compare(got, New(5, 3)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", output, err, want)
		}
	}
}

// Whatever happens to a saved state, it reads as it was or is refused, whole or in pieces.
func TestDamageIsRefused(t *testing.T) {
	want := New(12, 5)
	want.WriteString(everything + "m\x1b]2;unfinished ")
	saved := string(want.State())
	damaged := []string{strings.TrimRight(saved, " ") + "\n", strings.ReplaceAll(saved, "\n", "\n\n")}
	for i := range len(saved) {
		before, after := saved[:i], saved[i+1:]
		damaged = append(damaged, before, before+after, before+string([]byte{saved[i] ^ 1})+after, before+"\r"+saved[i:], before+" "+saved[i:])
	}
	for _, file := range damaged {
		if got, err := Load(strings.NewReader(file)); err == nil && Compare(got, want) != nil {
			t.Fatalf("Load misreads %q: %v", file, Compare(got, want))
		}
		// Without its first directive or with output after it, a file is just a capture.
		if stateStart.MatchString(file) {
			if got, err := Replay(strings.NewReader(file)); err == nil && Compare(got, want) != nil {
				t.Fatalf("Replay misreads %q: %v", file, Compare(got, want))
			}
		}
	}
	for _, file := range []string{saved, "\ufeff" + saved, strings.ReplaceAll(saved, "\n", "\r\n")} {
		got, err := Replay(iotest.OneByteReader(strings.NewReader(file)))
		if err == nil {
			err = Compare(got, want)
		}
		if err != nil {
			t.Errorf("%.20q: %v", file, err)
		}
	}
}

func TestVersion1WrapsBeforeAWideGlyph(t *testing.T) {
	const saved = "\x1bc\x1b[8;2;5t\x1b[4;40;50t\x1b]7342;state;1;1000;0;0;0;0\x1b\\\x1b[Habcd\x1b]7342;wrapped\x1b\\\x1b[G\n世\x1b[2;3H\x1b]7342;end;1;0\x1b\\"
	want := New(5, 2)
	want.WriteString("abcd世")
	got, err := Load(strings.NewReader(saved))
	if err == nil {
		err = Compare(got, want)
	}
	if err != nil {
		t.Error(err)
	}
}
