package keysim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
)

func Example() {
	fmt.Println(keysim.Enter, keysim.Char('q'), keysim.Ctrl('S'), keysim.F(2), keysim.Shift(keysim.Tab))
	// Output: enter q ctrl+s f2 shift+tab
}

func ExampleWith() {
	fmt.Println(keysim.With(tui.Ctrl|tui.Shift, keysim.End) == keysim.Parse("ctrl+shift+end"))
	// Output: true
}

func ExampleType() {
	fmt.Println(keysim.Type("a\tb👍\r\n"))
	// Output: [a tab b 👍 enter]
}

func ExamplePaste() {
	fmt.Printf("%q\n", keysim.Paste("one\r\ntwo").Text)
	// Output: "one\ntwo"
}

func TestEachEqualsWhatTheDecoderYields(t *testing.T) {
	for sent, want := range map[string][]tui.Msg{
		"\r\t\x7f \x1b":                {keysim.Enter, keysim.Tab, keysim.Backspace, keysim.Space, keysim.Escape},
		"\x1b[A\x1b[B\x1b[C\x1b[D":     {keysim.Up, keysim.Down, keysim.Right, keysim.Left},
		"\x1b[H\x1b[F\x1b[5~\x1b[6~":   {keysim.Home, keysim.End, keysim.PageUp, keysim.PageDown},
		"\x1b[2~\x1b[3~\x1bOQ\x1b[24~": {keysim.Insert, keysim.Delete, keysim.F(2), keysim.F(12)},
		"qQQ\x03":                      {keysim.Char('q'), keysim.Char('Q'), keysim.Shift('q'), keysim.Char(3)},
		"\x03\x03\x00":                 {keysim.Ctrl('c'), keysim.Ctrl('C'), keysim.Ctrl(keysim.Space)},
		"\x1b[Z\x1b[Z":                 {keysim.Shift(keysim.Tab), keysim.Shift('\t')},
		"\x1bp\x1bP":                   {keysim.Alt('p'), keysim.Alt('P')},
		"\x1b\x18\x1b\x18":             {keysim.Alt(keysim.Ctrl('x')), keysim.Ctrl(keysim.Alt('x'))},
		"\x1b[97;6u\x1b[97;6u":         {keysim.Ctrl(keysim.Shift('a')), keysim.Shift(keysim.Ctrl('a'))},
		"\x1b[1;6F":                    {keysim.Parse("ctrl+shift+end")},
		"\x1b[200~a\rb\x1b[201~":       {keysim.Paste("a\r\nb")},
		"a\tb\r\r\r👩‍🔬é":               keysim.Type("a\tb\n\r\r\n👩‍🔬é"),
	} {
		if got := input.Decode([]byte(sent)); !slices.Equal(got, want) {
			t.Errorf("%q decodes as %v, but keysim gives %v", sent, got, want)
		}
	}
}

func TestMisusePanics(t *testing.T) {
	for want, misuse := range map[string]func(){
		"no key F25":  func() { keysim.F(25) },
		"no key F0":   func() { keysim.F(0) },
		"U+0085":      func() { keysim.Char(0x85) },
		`"ctrl+entr"`: func() { keysim.Parse("ctrl+entr") },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %q", got)
				}
			}()
			misuse()
		})
	}
}
