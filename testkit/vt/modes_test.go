package vt_test

import (
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui/cell"
)

func TestModes(t *testing.T) {
	for output, want := range map[string]vt.InputModes{
		"^[?1;1004;1006;2004h":             {AppCursorKeys: true, Focus: true, SGRMouse: true, BracketedPaste: true},
		"^[?9h":                            {Mouse: vt.TrackPresses},
		"^[?1003;1000h":                    {Mouse: vt.TrackClicks},
		"^[?1002h^[?1000l":                 {},
		"^[?1015;1006h^[?1015l":            {SGRMouse: true},
		"^[?1003h^[?1003s^[?1003l^[?1003r": {Mouse: vt.TrackMotion},
		"^[>4;2m":                          {ModifyOtherKeys: 2},
		"^[>4;2m^[>4m":                     {},
		"^[>1u^[>8u^[<u":                   {Kitty: 1},
		"^[=1u^[<u":                        {},
		"^[=3u^[=8;2u^[=1;3u":              {Kitty: 10},
		"^[?47h^[>1u^[?47l":                {},
		"^[?2004h^[>1u^c":                  {},
	} {
		if got := play(5, 2, output).Modes(); got != (vt.Modes{InputModes: want}) {
			t.Errorf("%q: got %+v, want %+v", output, got, want)
		}
	}
	if got, want := play(5, 2, "^=^[?5;1049h").Modes(), (vt.Modes{AppKeypad: true, AltScreen: true, ReverseVideo: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestReplies(t *testing.T) {
	for _, tt := range []struct {
		query, want string
		options     []vt.Option
	}{
		{query: "^[c^[>c^[>q", want: "^[?62;4;22c^[>1;10;0c^P>|flipbook^\\"},
		{query: "^[c^[?1;1;0S", want: "^[?62;22c", options: []vt.Option{vt.NoSixel()}},
		{query: "^[5n^[3;7H^[6n^[2;4r^[?6h^[B^[?6n", want: "^[0n^[3;7R^[?2;1R"},
		{query: "^[?7$p^[?2026$p^[?2027$p^[?999$p^[4$p", want: "^[?7;1$y^[?2026;2$y^[?2027;3$y^[?999;0$y^[4;2$y"},
		{query: "^[?2027$p", want: "^[?2027;4$y", options: []vt.Option{vt.CodePointWidths()}},
		{query: "^[14t^[16t^[18t", want: "^[4;80;72t^[6;16;8t^[8;5;9t", options: []vt.Option{vt.CellSize(8, 16)}},
		{query: "^[?1;1S^[?2;1S^[?2;1;0;0S", want: ""},
		{query: "^[?1;1;0S^[?2;1;S^[?2;4;0S^[?3;1;0S", want: "^[?1;0;256S^[?2;0;90;100S^[?2;0;8192;4096S^[?3;1S"},
		{query: "^]10;?;?\a", want: "^]10;rgb:e5e5/e5e5/e5e5\a^]11;rgb:0000/0000/0000\a"},
		{query: "^]10;?;?^\\", want: "^]10;rgb:0000/0000/0000^\\^]11;rgb:ffff/ffff/ffff^\\", options: []vt.Option{vt.Background(cell.BrightWhite)}},
		{query: "^]4;1;#123;1;?\a^]104;1\a^]4;1;?\a", want: "^]4;1;rgb:1010/2020/3030\a^]4;1;rgb:cdcd/0000/0000\a"},
		{query: "^[>5u^[?u^[>4;1m^[?4m", want: "^[?5u^[>4;1m"},
		{query: "^[>5u^[?u^[?4m", options: []vt.Option{vt.LegacyKeyboard()}},
		{query: "^P$qm^\\^[1;31m^P$qm^\\^P$qr^\\^P$qx^\\", want: "^P1$r0m^\\^P1$r0;1;31m^\\^P1$r1;5r^\\^P0$r^\\"},
		{query: "^P+q436f;7878;436f^\\", want: "^P1+r436f=323536^\\^P0+r^\\"},
		{query: "^]2;rm -rf\a^[21t^]52;c;?\a"},
	} {
		term := play(9, 5, tt.query, tt.options...)
		if got := string(term.TakeReplies()); got != escaped(tt.want) || term.TakeReplies() != nil {
			t.Errorf("%q: got %q, want %q once", tt.query, got, escaped(tt.want))
		}
	}
}

func TestCheckRestored(t *testing.T) {
	for _, tt := range []struct{ change, undo, want string }{
		{"^[?1049h", "^[?1049l", "alternate screen"},
		{"^[?25l", "^[?25h", "the cursor off (mode 25)"},
		{"^[?1002h", "^[?1002l", "mouse drag reporting on"},
		{"^[?2026h", "^[?2026l", "synchronized"},
		{"^[?6h", "^[?6l", "origin"},
		{"^[4h", "^[4l", "insert"},
		{"^=", "^>", "keypad"},
		{"^[>4;2m", "^[>4m", "modifyOtherKeys"},
		{"^[?1049h^[>1u^[?1049l", "^[?1049h^[<u^[?1049l", "kitty"},
		{"^[6 q", "^[0 q", "shaped as a bar"},
		{"^[2;3r", "^[r", "rows 1 to 2"},
		{"^[3g", "^[9G^H", "tab stops"},
		{"^[1;31m", "^[m", "fg=red bold"},
		{"^]8;;u\a", "^]8;;\a", "link"},
		{"^(0", "^(B", "character set"},
		{"^]11;#fff\a", "^]111\a", "colours"},
		{"^[22t^]2;x\a", "^[23t", `title "x"`},
		{"^[3", "9m", "unfinished"},
	} {
		term := play(10, 4, "text"+tt.change)
		if err := term.CheckRestored(); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%q: got %v, want %q", tt.change, err, tt.want)
		}
		term.WriteString(escaped(tt.undo))
		if err := term.CheckRestored(); err != nil {
			t.Errorf("%q then %q: %v", tt.change, tt.undo, err)
		}
	}
}
