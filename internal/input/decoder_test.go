package input

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// keys parses spellings separated by spaces.
func keys(spellings string) []tui.Msg {
	var msgs []tui.Msg
	for s := range strings.FieldsSeq(spellings) {
		k, err := tui.ParseKey(s)
		if err != nil {
			panic(err)
		}
		msgs = append(msgs, k)
	}
	return msgs
}

func decodeInPieces(kind Keyboard, p []byte, size int) []tui.Msg {
	d := Decoder{Keyboard: kind}
	var msgs []tui.Msg
	for piece := range slices.Chunk(p, size) {
		msgs = d.Feed(msgs, piece)
	}
	return d.Flush(msgs)
}

func checkDecode(t *testing.T, in string, want ...tui.Msg) {
	t.Helper()
	for _, size := range []int{len(in), 1} {
		got := decodeInPieces(PC, []byte(in), size)
		for i, msg := range got {
			if moved, ok := msg.(keyboard.Moved); ok {
				got[i] = moved.Key // as with nothing bound
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q in pieces of %d: got %+v, want %+v", in, size, got, want)
		}
	}
}

var keyCases = map[string]string{
	"aZ é世👍":                       "a Z space é 世 👍",
	"\r\n\t\x7f\b\x00":             "enter ctrl+j tab backspace ctrl+h ctrl+space",
	"\x01\x1a\x1c\x1d\x1e\x1f":     `ctrl+a ctrl+z ctrl+\ ctrl+] ctrl+^ ctrl+_`,
	"\x1ba\x1bA\x1b\r\x1b\x7f":     "alt+a alt+shift+a alt+enter alt+backspace",
	"\x1b\x03\x1b ":                "ctrl+alt+c alt+space",
	"\x1b[A\x1bOB\x1b[1;5C":        "up down ctrl+right",
	"\x1b[H\x1b[1~\x1b[4~\x1b[8~":  "home home end end",
	"\x1b[Z\x1b[3;3~\x1b[1;6F":     "shift+tab alt+delete ctrl+shift+end",
	"\x1bOP\x1b[1;2R\x1bO5S":       "f1 shift+f3 ctrl+f4",
	"\x1b[15~\x1b[24~\x1b[34~":     "f5 f12 f20",
	"\x1b[[A\x1b[[E\x1bOM":         "f1 f5 enter",
	"\x1b[3$x\x1b[5^\x1b[7@":       "shift+delete x ctrl+pgup ctrl+shift+home",
	"\x1b\x1b[A":                   "alt+up",
	"\x1b[27;5;105~\x1b[27;2;13~":  "ctrl+i shift+enter",
	"\x1b[27;6;65~\x1b[27;5;65~":   "ctrl+shift+a ctrl+a",
	"\x1b[27;2;33~\x1b[27;2;65~":   "! A",
	"\x1b[27u\x1b[105;5u\x1b[9;2u": "esc ctrl+i shift+tab",
	"\x1b[97;2u\x1b[49:33;4u":      "A alt+!",
	"\x1b[97;65u\x1b[99;197u":      "A ctrl+c",
	"\x1b[1089::99;5u\x1b[97;9u":   "ctrl+c super+a",
	"\x1b[57414u\x1b[57376;5u":     "enter ctrl+f13",
	"\x1b[97;1:2u\x1b[97;1:3u":     "a",
	"\x1b[1;1:1A\x1b[1;1:3A":       "up",
	"\x1b[0;;101:769u":             "e \u0301",

	// rxvt, and modes that another program has left on.
	"\x1bOd\x1bOa\x1b[c\x1b\x1bOc":   "ctrl+left ctrl+up shift+right ctrl+alt+right",
	"\x1bOp\x1bOy\x1bOk\x1bOn\x1bOX": "0 9 + . =",
	"\x1bO2j\x1bO5m\x1bOT\x1bO[":     "* ctrl+- f5 f12",
	"\x1b[5D\x1b[>1;5D\x1b[>3;2~":    "ctrl+left ctrl+left shift+delete",
	"\u009bA\u008fP\u009b3;5~":       "up f1 ctrl+delete",

	// Caps Lock, Num Lock and the keypad.
	"\x1b[27;2;97~\x1b[27;2;1089~":            "a с",
	"\x1b[97;66u\x1b[97:65;66u\x1b[49:33;66u": "a a !",
	"\x1b[99;67u\x1b[99;68u\x1b[1089::99;69u": "alt+c alt+shift+c ctrl+c",
	"\x1b[57400;129u\x1b[57417u\x1b[1;133D":   "1 left ctrl+left",

	// Layouts: US, Russian, Greek, German, AZERTY, Dvorak, Czech, Turkish and Armenian.
	"\x1b[46:62;4u\x1b[45:95;6u\x1b[122:90;6u":          "alt+> ctrl+_ ctrl+shift+z",
	"\x1b[27;4;62~\x1b[27;6;95~\x1b[62;4u":              "alt+> ctrl+_ alt+>",
	"\x1b[1089;5u\x1b[27;5;1089~\x1b[27;6;1057~":        "ctrl+c ctrl+c ctrl+shift+c",
	"\x1b[1103:1071:122;6u\x1b[1093::91;5u":             "ctrl+shift+z ctrl+[",
	"\x1b[1092::97;3u\x1bф\x1b[1092:1060:97;4u":         "alt+ф alt+ф alt+shift+ф",
	"\x1b[1092::102;3u\x1b[1092::102;5u":                "alt+f ctrl+f", // phonetic
	"\x1b[968::99;5u\x1b[59::113;5u\x1b[962:931:119;6u": "ctrl+c ctrl+q ctrl+shift+w",
	"\x1b[122::121;5u\x1b[252::91;5u\x1b[223:63:45;4u":  "ctrl+z ctrl+ü alt+?",
	"\x1b[97::113;5u\x1b[233:50:50;6u\x1b[27;6;50~":     "ctrl+a ctrl+2 ctrl+2",
	"\x1b[106::99;5u\x1b[39::113;5u\x1b[59::122;5u":     "ctrl+j ctrl+' ctrl+;",
	"\x1b[283::50;5u\x1b[305::105;5u\x1b[105:304:39;4u": "ctrl+ě ctrl+ı alt+İ",
	"\x1b[1379::99;3u\x1b[1379::99;9u":                  "alt+c super+c",

	// Keys that start as sequences do.
	"\x1b":               "esc",
	"\x1b\x1b":           "esc esc",
	"\x1b\x1bq":          "esc esc q",
	"\x1b\x1b\x1b[A":     "esc esc up",
	"\x1b\x1b[27u":       "esc esc",
	"\x1b[":              "alt+[",
	"\x1b[hi":            "alt+[ h i",
	"\x1b[12q":           "alt+[ 1 2 q",
	"\x1b[ x":            "alt+[ space x",
	"\x1b[\r":            "alt+[ enter",
	"\x1b[é":             "alt+[ é",
	"\x1b[[x":            "alt+[ [ x",
	"\x1b[M\r":           "alt+[ M enter",
	"\x1b[\x1b[A":        "alt+[ up",
	"\x1b]":              "alt+]",
	"\x1b]q\a":           "alt+] q ctrl+g",
	"\x1b]12":            "alt+] 1 2",
	"\x1b]1\x1b[B":       "alt+] 1 down",
	"\x1bP":              "alt+shift+p",
	"\x1bPhé\r":          "alt+shift+p h é enter",
	"\x1bPa\x1b":         "alt+shift+p a esc",
	"\x1bP\x1b\\":        `alt+shift+p alt+\`,
	"\x1bO":              "alt+shift+o",
	"\x1bOh":             "alt+shift+o h",
	"\x1b_x\x1bXy\x1b^z": "alt+_ x alt+shift+x y alt+^ z",
	"\x1béx\x1bÉ":        "alt+é x alt+shift+é",
}

func TestKeys(t *testing.T) {
	for in, want := range keyCases {
		checkDecode(t, in, keys(want)...)
	}
}

var otherCases = map[string]tui.Msg{
	"\x1b[<0;11;6M":    tui.Mouse{Button: tui.LeftButton, Col: 10, Row: 5},
	"\x1b[<18;300;1m":  tui.Mouse{Action: tui.MouseRelease, Button: tui.RightButton, Mod: tui.Ctrl, Col: 299},
	"\x1b[<37;1;2M":    tui.Mouse{Action: tui.MouseDrag, Button: tui.MiddleButton, Mod: tui.Shift, Row: 1},
	"\x1b[<35;1;1M":    tui.Mouse{Action: tui.MouseMove},
	"\x1b[<72;1;1M":    tui.Mouse{Action: tui.MouseScroll, Button: tui.WheelUp, Mod: tui.Alt},
	"\x1b[<67;1;1M":    tui.Mouse{Action: tui.MouseScroll, Button: tui.WheelRight},
	"\x1b[<128;1;1M":   tui.Mouse{Button: tui.BackButton},
	"\x1b[M \xff!":     tui.Mouse{Button: tui.LeftButton, Col: 222},
	"\x1b[M#!!":        tui.Mouse{Action: tui.MouseRelease},
	"\x1b[I":           tui.WindowFocus{Focused: true},
	"\x1b[O":           tui.WindowFocus{},
	"\x1b[?63;1;4;22c": DeviceAttributes{Sixel: true},
	"\x1b[?4;6c":       DeviceAttributes{},
	"\x1b[?65;1;9c":    DeviceAttributes{VTE: true},
	"\x1b[?65;1;9;15c": DeviceAttributes{},
	"\x1b[12;40R":      CursorPosition{Col: 39, Row: 11},
	"\x1b[1;1R":        CursorPosition{},
	"\x1b[?1;2;1R":     CursorPosition{Col: 1},
	"\x1b[?2026;2$y":   Unknown{"\x1b[?2026;2$y"},
	"\x1b[?2026;0$y":   Unknown{"\x1b[?2026;0$y"},
	"\x1b[4;480;800t":  Unknown{"\x1b[4;480;800t"},
	"\x1b[6;20;10t":    CellSize{10, 20},
	"\x1b[8;24;80t":    Unknown{"\x1b[8;24;80t"},
	"\x1b[?1;0;256S":   ColorRegisters{256},
	"\x1b[?2;0;90;60S": SixelLimit{90, 60},
	"\x1b[?0u":         KittyFlags{},

	"\x1b]10;rgb:f/80/0\a":             Unknown{"\x1b]10;rgb:f/80/0"},
	"\x1b]11;rgb:1e1e/2020/ffff\x1b\\": Background{cell.Hex(0x1e20ff)},
	"\x1bP>|XTerm(379)\x1b\\":          Version{"XTerm(379)"},
	"\x1b]52;c;aGk=\a":                 Unknown{"\x1b]52;c;aGk="},
	"\x1b]l✓\x1b\\":                    Unknown{"\x1b]l✓"},
	"\x1bP1$r0m\x1b\\":                 Unknown{"\x1bP1$r0m"},
	"\x1b_Gi=1;OK\x1b\\":               KittyGraphics{OK: true},
	"\x1b_Gi=1;EINVAL:no\x1b\\":        KittyGraphics{},
	"\x1b[>41;379;0c":                  Unknown{"\x1b[>41;379;0c"},
	"\x1b[4;2$y":                       Unknown{"\x1b[4;2$y"},
	"\x1b[?1;3;0S":                     Unknown{"\x1b[?1;3;0S"},
	"\x1b[E":                           Unknown{"\x1b[E"},
	"\x1b[0n":                          Unknown{"\x1b[0n"},
	"\x1b[201~":                        Unknown{"\x1b[201~"},
	"\x1b[57441;2u":                    Unknown{"\x1b[57441;2u"},
	"\x1b[<66;1;1m":                    Unknown{"\x1b[<66;1;1m"},
	"\xff":                             Unknown{"\xff"},
	"\xe4\xb8":                         Unknown{"\xe4\xb8"},
	"\u0085":                           Unknown{"\u0085"},
	"\u009b?62c":                       DeviceAttributes{},
	"\u009d11;rgb:ff/ff/ff\u009c":      Background{cell.Hex(0xffffff)},
	"\x1b[G":                           Unknown{"\x1b[G"},
	"\x90>|XTerm(379)\x9c":             Version{"XTerm(379)"},
	"\x1bOE":                           Unknown{"\x1bOE"},
	"\x1b[1;5E":                        Unknown{"\x1b[1;5E"},
	"\x1b[299z":                        Unknown{"\x1b[299z"},
	"\x1b[32;11;6M":                    tui.Mouse{Button: tui.LeftButton, Col: 10, Row: 5},
	"\x1b[M \u00a1a":                   tui.Mouse{Button: tui.LeftButton, Col: 128, Row: 64},

	"\x1b[200~\x1b[201~":                   tui.Paste{},
	"\x1b[200~a\rb\r\nc\nd\x1b[201~":       tui.Paste{Text: "a\nb\nc\nd"},
	"\x1b[200~\x1b[A\x03\x1b[201\x1b[201~": tui.Paste{Text: "\x1b[A\x03\x1b[201"},
}

func TestOtherInputBetweenKeys(t *testing.T) {
	for in, want := range otherCases {
		checkDecode(t, "a"+in+"z", tui.Key('a'), want, tui.Key('z'))
		if in[0] == esc {
			checkDecode(t, "\x1b"+in, tui.KeyEscape, want)
			checkDecode(t, "\x1b]"+in, keys("alt+]")[0], want)
		}
	}
}

func TestCutOffRepliesAreNotKeys(t *testing.T) {
	for _, in := range []string{"\x1b[?62;4", "\x1b[<0;1", "\x1b]11;rgb:00", "\x1bP>|XT", "\x1b_Gi=1"} {
		checkDecode(t, in, Unknown{in})
	}
}

func TestCursorPositionOnlyWhenExpected(t *testing.T) {
	var d Decoder
	d.ExpectCursorPosition()
	got := d.Feed(nil, []byte("\x1b[1;5R\x1b[1;5R"))
	if want := []tui.Msg{CursorPosition{Col: 4}, tui.KeyF3.With(tui.Ctrl)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWait(t *testing.T) {
	for in, want := range map[string]time.Duration{
		"a": 0, "\x1b[A": 0, "\x1b]q": 0,
		"\x1b": EscapeWait, "\x1b\x1b": EscapeWait, "\x1b[": EscapeWait, "\x1bPabc": EscapeWait,
		"\x1b[<": SequenceWait, "\x1b]11;": SequenceWait, "\xe4": SequenceWait,
		"\x1b[[": SequenceWait, "\x1b[M": SequenceWait, "\x1b[M#!": SequenceWait, "\x1bO5": SequenceWait,
		"\x1b[200~a": PasteWait,
	} {
		var d Decoder
		if d.Feed(nil, []byte(in)); d.Wait() != want {
			t.Errorf("after %q: got %v, want %v", in, d.Wait(), want)
		}
	}
}

func TestPasteWithNoEndIsDelivered(t *testing.T) {
	checkDecode(t, "\x1b[200~ab\x1b[2", tui.Paste{Text: "ab\x1b[2"})
}

func TestPasteLimit(t *testing.T) {
	const tenMB = 10_000_000
	got := decodeInPieces(PC, []byte(pasteStart+strings.Repeat("012345678\r", tenMB/10)+pasteEnd), 4096)
	if len(got) != 1 || got[0] != (tui.Paste{Text: strings.Repeat("012345678\n", tenMB/10)}) {
		t.Errorf("a 10 MB paste gave %d messages, or other text", len(got))
	}

	var d Decoder
	got = d.Feed(nil, []byte(pasteStart))
	got = d.Feed(got, make([]byte, MaxPaste+1))
	got = d.Feed(got, []byte("rm\r"+pasteEnd+"q"))
	if want := []tui.Msg{ErrPasteTooLong, tui.Key('q')}; !slices.Equal(got, want) {
		t.Errorf("past the limit: got %.80v, want %v", got, want)
	}
}

func TestLongSequencesAreBounded(t *testing.T) {
	for start, end := range map[string]string{"\x1b[": "m", "\x1b]52;": "\a"} {
		got := decodeInPieces(PC, []byte(start+strings.Repeat("1", 2*maxString)+end+"q"), 4096)
		if u, ok := got[0].(Unknown); !ok || len(u.Bytes) > maxString || len(got) != 2 || got[1] != tui.Key('q') {
			t.Errorf("%q: got %d messages, the first a %T", start, len(got), got[0])
		}
	}
}

func TestSplittingChangesNothing(t *testing.T) {
	samples := slices.AppendSeq(slices.Collect(maps.Keys(keyCases)), maps.Keys(otherCases))
	slices.Sort(samples)
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var in []byte
		for range 6 {
			sample := pick(random, samples...)
			in = append(in, pick(random, sample, sample[:random.IntN(len(sample))])...)
		}
		if split, whole := decodeInPieces(PC, in, 1+random.IntN(8)), Decode(in); !slices.Equal(split, whole) {
			t.Fatalf("%q\nwhole: %v\nsplit: %v", in, whole, split)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for in := range keyCases {
		f.Add([]byte(in), uint8(0))
	}
	for in := range otherCases {
		f.Add([]byte(in), uint8(2))
	}
	f.Fuzz(func(t *testing.T, in []byte, size uint8) {
		d := Decoder{Keyboard: Keyboard(size) % (HP + 1)}
		whole := d.Flush(d.Feed(nil, in))
		if split := decodeInPieces(d.Keyboard, in, int(size)+1); !slices.Equal(split, whole) {
			t.Fatalf("whole: %v\nsplit: %v", whole, split)
		}
		for _, msg := range whole {
			if k, ok := msg.(tui.Key); ok {
				if back, err := tui.ParseKey(k.String()); back != k {
					t.Errorf("key %#x is spelt %q, which reads as %#x, %v", uint32(k), k, uint32(back), err)
				}
			}
		}
		if got := d.Feed(nil, []byte("q")); !slices.Equal(got, keys("q")) || d.Wait() != 0 {
			t.Errorf("after Flush, q gave %v", got)
		}
	})
}

func BenchmarkDecoder(b *testing.B) {
	for name, unit := range map[string]string{
		"text": "the quick brown fox 世界\r", "keys": "\x1b[A\x1b[105;5u", "mouse": "\x1b[<35;120;40M",
		"paste": fmt.Sprint(pasteStart, strings.Repeat("a line of text\r", 1<<16), pasteEnd),
	} {
		in := bytes.Repeat([]byte(unit), 1+4096/len(unit))
		b.Run(name, func(b *testing.B) {
			var d Decoder
			var msgs []tui.Msg
			b.SetBytes(int64(len(in)))
			for b.Loop() {
				msgs = d.Feed(msgs[:0], in)
			}
		})
	}
}
