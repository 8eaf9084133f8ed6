package wincon

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
)

const (
	vkShift, vkCtrl, vkCapsLock, vkWindows = 0x10, 0x11, 0x14, 0x5b
	vkPlus, vkMinus, vkPeriod, vkBracket   = 0xbb, 0xbd, 0xbe, 0xdb

	capsLockOn State = 0x80
)

func down(virtual, char uint16, state State) []Record {
	return []Record{{Kind: KeyEvent, Down: 1, Repeat: 1, Virtual: virtual, Scan: 1, Char: char, State: state}}
}

func up(virtual, char uint16, state State) []Record {
	records := down(virtual, char, state)
	records[0].Down = 0
	return records
}

func tap(virtual, char uint16, state State) []Record {
	return join(down(virtual, char, state), up(virtual, char, state))
}

func held(repeat uint16, records []Record) []Record {
	records[0].Repeat = repeat
	return records
}

// spelt returns text as a console passes on a sequence.
func spelt(text string) (records []Record) {
	for _, unit := range utf16.Encode([]rune(text)) {
		records = append(records, Record{Kind: KeyEvent, Down: 1, Repeat: 1, Char: unit})
	}
	return records
}

// byNumber returns a character as it comes from Alt and the keypad.
func byNumber(char uint16) []Record {
	return join(down(vkAlt, 0, LeftAlt), tap(vkNumpad0+6, 0, LeftAlt), tap(vkNumpad0+3, 0, LeftAlt), up(vkAlt, char, 0))
}

func join(records ...[]Record) []Record { return slices.Concat(records...) }

func translate(records []Record) (p []byte) {
	var t Translator
	for _, r := range records {
		p = t.Append(p, r)
	}
	return p
}

func TestRecordsArriveAsMessages(t *testing.T) {
	for _, test := range []struct {
		name    string
		records []Record
		want    string
	}{
		{"releases and Shift", join(tap('A', 'a', 0), down(vkShift, 0, Shift), tap('B', 'B', Shift), up(vkShift, 0, 0)), "a B"},
		{"Windows 10 spells a press and leaves its release", join(spelt("a"), up('A', 'a', 0), spelt("\x1b[A"), up(vkUp, 0, 0)), "a up"},
		{"keys that type nothing", join(tap(vkCtrl, 0, LeftCtrl), tap(vkAlt, 0, LeftAlt), tap(vkCapsLock, 0, capsLockOn), tap(vkWindows, 0, 0), tap(0, 0, 0)), ""},
		{"other records", []Record{{Kind: ResizeEvent, Down: 80}, {Kind: 2, Down: 1, Char: 'x'}, {Kind: 16, Down: 1}}, ""},
		{"repeats", join(held(3, tap('X', 'x', 0)), held(2, tap(vkLeft, 0, 0)), held(0, tap('Y', 'y', 0))), "x x x left left y"},
		{"a surrogate pair", spelt("😀"), "😀"},
		{"a pair with releases", join(tap(0, 0xd83d, 0), tap(0, 0xde00, 0)), "😀"},
		{"a pair by number", join(byNumber(0xd83d), byNumber(0xde00)), "😀"},
		{"halves of pairs", join(tap(0, 0xd83d, 0), spelt("a"), tap(0, 0xde00, 0)), "a \ufffd"},
		{"Alt and the keypad", byNumber('é'), "é"},
		{"the keypad alone", tap(vkNumpad0+7, '7', 0), "7"},
		{"AltGr", join(tap(vkCtrl, 0, LeftCtrl), tap(vkAlt, 0, altGr), tap('Q', '@', altGr), tap('A', 'Ą', altGr|Shift), tap(vkSpace, ' ', altGr)), "@ Ą space"},
		{"Ctrl+Alt for AltGr", tap('E', '€', LeftCtrl|LeftAlt), "€"},
		{"AltGr where it types nothing", tap('K', 0, altGr), ""},
		{"a dead key", join(down(vkPlus, 0, 0), up(vkPlus, '´', 0), tap('E', 'é', 0)), "é"},
		{"a dead key on AltGr+2, and Space", join(tap('2', 0, altGr), tap(vkSpace, '~', 0)), "~"},
		{"Ctrl+Space", join(down(vkCtrl, 0, LeftCtrl), tap(vkSpace, ' ', LeftCtrl)), "ctrl+space"},
		{"Ctrl+Space as consoles spell it", join(spelt("\x00"), down('2', 0, LeftCtrl), down('2', 0, LeftCtrl|Shift)), "ctrl+space ctrl+space ctrl+space"},
		{"Shift+Space", tap(vkSpace, ' ', Shift), "space"},
		{"Ctrl", join(tap('C', 3, RightCtrl), tap('A', 1, LeftCtrl|capsLockOn), tap('1', 0, LeftCtrl), tap(vkMinus, 0x1f, LeftCtrl|Shift)), "ctrl+c ctrl+a ctrl+1 ctrl+_"},
		{"Ctrl with more", join(tap('A', 1, LeftCtrl|Shift), tap('X', 0, LeftCtrl|LeftAlt), tap(vkSpace, ' ', LeftCtrl|LeftAlt)), "ctrl+shift+a ctrl+alt+x ctrl+alt+space"},
		{"Alt", join(tap('B', 'b', LeftAlt), tap('B', 'B', RightAlt|Shift), tap(vkPeriod, '>', LeftAlt|Shift), tap('B', 'и', LeftAlt)), "alt+b alt+shift+b alt+> alt+и"},
		{"a sequence taken for Alt and a key", join(tap(vkBracket, '[', LeftAlt), tap('A', 'A', Shift)), "up"},
		{"named keys", join(tap(vkEnter, '\r', 0), tap(vkTab, '\t', 0), tap(vkBackspace, '\b', 0), tap(vkHome, 0, 0), tap(vkEnd, 0, 0), tap(vkPageUp, 0, 0), tap(vkPageDown, 0, 0),
			tap(vkInsert, 0, 0), tap(vkDelete, 0, 0), tap(vkDown, 0, 0), tap(vkF1, 0, 0), tap(vkF24, 0, 0), tap(vkEscape, 0x1b, 0)),
			"enter tab backspace home end pgup pgdown insert delete down f1 f24 esc"},
		{"named keys with modifiers", join(tap(vkRight, 0, LeftCtrl|Shift), tap(vkTab, '\t', Shift), tap(vkEnter, '\r', Shift), tap(vkBackspace, 0x7f, LeftCtrl), tap(vkF1+4, 0, LeftAlt)),
			"ctrl+shift+right shift+tab shift+enter ctrl+backspace alt+f5"},
		{"a sequence spelt in real keys", join(tap(vkEscape, 0x1b, 0), tap(vkBracket, '[', 0), down(vkShift, 0, Shift), tap('A', 'A', Shift)), "up"},
		{"the mouse", spelt("\x1b[<0;3;2M"), "press left at col 2, row 1"},
		{"a paste", join(spelt("\x1b[200~"), tap('A', 'A', Shift), tap(vkTab, '\t', 0), tap(vkEnter, '\r', 0), tap(vkEnter, '\n', LeftCtrl), tap('Q', '@', altGr), byNumber('™'), spelt("😀\x1b[201~")),
			`"A\t\n@™😀"`},
	} {
		var got []string
		for _, msg := range input.Decode(translate(test.records)) {
			if paste, ok := msg.(tui.Paste); ok {
				msg = fmt.Sprintf("%q", paste.Text)
			}
			got = append(got, fmt.Sprint(msg))
		}
		if got := strings.Join(got, " "); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestRecordIsLaidOutAsInWindows(t *testing.T) {
	var r Record
	got := []uintptr{unsafe.Offsetof(r.Down), unsafe.Offsetof(r.Virtual), unsafe.Offsetof(r.Char), unsafe.Offsetof(r.State), unsafe.Sizeof(r)}
	if want := []uintptr{4, 10, 14, 16, 20}; !slices.Equal(got, want) {
		t.Errorf("offsets and size are %v, want %v", got, want)
	}
}

func FuzzAPressIsAtMostOneKey(f *testing.F) {
	f.Add(uint16('A'), uint16('a'), uint32(0))
	f.Add(uint16(vkF24), uint16(0xdc00), uint32(LeftAlt))
	f.Add(uint16(vkBracket), uint16(0x1b), uint32(LeftAlt))
	f.Fuzz(func(t *testing.T, virtual, char uint16, state uint32) {
		if p := translate(down(virtual, char, State(state))); !utf8.Valid(p) || len(input.Decode(p)) > 1 {
			t.Errorf("got %q", p)
		}
	})
}
