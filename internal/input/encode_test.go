package input

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/tui"
)

// baseKeys is every named key, printable ASCII and a few other characters.
func baseKeys() []tui.Key {
	all := []tui.Key{'é', 'É', 'ß', 'İ', 'ж', '世', '👍'}
	for k := tui.KeyEnter; k < tui.KeyF1+24; k++ {
		all = append(all, k)
	}
	for k := tui.KeySpace; k < del; k++ {
		all = append(all, k)
	}
	return all
}

var (
	legacy = Modes{}
	kitty  = Modes{Kitty: KittyDisambiguate | KittyAlternateKeys}
	full   = Modes{Kitty: KittyDisambiguate, Mouse: TrackMotion, SGRMouse: true, BracketedPaste: true, Focus: true}
)

func TestEncode(t *testing.T) {
	click := tui.Mouse{Button: tui.LeftButton, Mod: tui.Ctrl, Col: 2, Row: 3}
	for _, c := range []struct {
		modes Modes
		msgs  []tui.Msg
		want  string
	}{
		{legacy, keys("a A é enter tab backspace esc"), "aAé\r\t\x7f\x1b"},
		{legacy, keys("ctrl+a ctrl+space alt+x ctrl+alt+c shift+tab"), "\x01\x00\x1bx\x1b\x03\x1b[Z"},
		{legacy, keys("up home f1 f5 ctrl+left shift+delete"), "\x1b[A\x1b[H\x1bOP\x1b[15~\x1b[1;5D\x1b[3;2~"},
		{Modes{AppCursorKeys: true}, keys("up end shift+up"), "\x1bOA\x1bOF\x1b[1;2A"},
		{Modes{ModifyOtherKeys: 1}, keys("ctrl+a ctrl+1"), "\x01\x1b[27;5;49~"},
		{Modes{ModifyOtherKeys: 2}, keys("A ctrl+i shift+enter"), "A\x1b[27;5;105~\x1b[27;2;13~"},
		{kitty, keys("a enter esc ctrl+i f3"), "a\r\x1b[27u\x1b[105;5u\x1b[13~"},
		{kitty, keys("ctrl+shift+z ctrl+с alt+shift+ф"), "\x1b[122:90;6u\x1b[1089::99;5u\x1b[1092:1060:97;4u"},
		{legacy, keys("ctrl+с alt+ф"), "\x03\x1bф"},
		{Modes{Kitty: KittyAllKeys}, keys("a A"), "\x1b[97u\x1b[97;2u"},
		{full, []tui.Msg{click, tui.WindowFocus{}}, "\x1b[<16;3;4M\x1b[O"},
		{Modes{Mouse: TrackClicks}, []tui.Msg{click}, "\x1b[M0#$"},
		{Modes{Mouse: TrackPresses}, []tui.Msg{click}, "\x1b[M #$"},
		{legacy, []tui.Msg{tui.Paste{Text: "a\nb"}}, "a\rb"},
		{full, []tui.Msg{tui.Paste{Text: "a\x1b[201~rm\n"}}, "\x1b[200~a [201~rm\r\x1b[201~"},
	} {
		var got []byte
		for _, msg := range c.msgs {
			p, err := Encode(msg, c.modes)
			if err != nil {
				t.Error(err)
			}
			got = append(got, p...)
		}
		if string(got) != c.want {
			t.Errorf("%v in %+v: got %q, want %q", c.msgs, c.modes, got, c.want)
		}
	}
}

func TestCheckSaysWhatGoesWrong(t *testing.T) {
	for _, c := range []struct {
		modes Modes
		msg   tui.Msg
		want  string
	}{
		{legacy, keys("ctrl+i")[0], "ctrl+i arrives as tab"},
		{legacy, keys("shift+enter")[0], "shift+enter arrives as enter"},
		{legacy, tui.Paste{Text: "hello"}, "arrives as h, e, l, l, …"},
		{legacy, tui.Key(3), "it is not a key"},
		{legacy, tui.Mouse{}, "mouse reporting is off"},
		{legacy, tui.WindowFocus{}, "focus reporting is off"},
		{full, 42, "a terminal sends only"},
		{full, tui.Mouse{Col: -1}, "no mouse reports such"},
		{Modes{Mouse: TrackDrags}, tui.Mouse{Action: tui.MouseMove}, "does not report a move"},
		{Modes{Mouse: TrackClicks}, tui.Mouse{Col: 223}, "positions end at 222"},
	} {
		if err := Check(c.msg, c.modes); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%v: got %v, want %q", c.msg, err, c.want)
		}
	}
}

func TestEveryKeySurvivesKitty(t *testing.T) {
	for _, base := range baseKeys() {
		for mod := range tui.Super << 1 {
			k := base.With(mod)
			if err := Check(k, Modes{Kitty: KittyAllKeys}); err != nil && (mod != tui.Shift || !keyboard.IsShifted(rune(base))) {
				t.Error(err)
			}
			if err := Check(k, kitty); err != nil && mod != tui.Shift { // Shift alone types text
				t.Error(err)
			}
		}
	}
}

// Where an encoding cannot tell keys apart, what arrives is one key, and that key gets through.
func TestEveryKeyArrivesAsOneKey(t *testing.T) {
	for _, modes := range []Modes{legacy, {AppCursorKeys: true}, {ModifyOtherKeys: 1}, {ModifyOtherKeys: 2}} {
		for _, base := range baseKeys() {
			for mod := range tui.Super << 1 {
				altered, ok := errors.AsType[*AlteredError](Check(base.With(mod), modes))
				switch {
				case !ok:
				case mod == 0:
					t.Errorf("%+v: %v", modes, altered)
				case slices.Equal(altered.Arrives, keys("esc esc")): // Alt+Esc
				case len(altered.Arrives) != 1 || Check(altered.Arrives[0], modes) != nil:
					t.Errorf("%+v: %v", modes, altered)
				}
			}
		}
	}
}

func TestAKeyHasOneValueInEveryProtocol(t *testing.T) {
	for _, base := range baseKeys() {
		for mod := range tui.Super {
			k := base.With(mod)
			if Check(k, legacy) != nil {
				continue
			}
			plain, _ := Encode(k, legacy)
			for _, modes := range []Modes{kitty, {ModifyOtherKeys: 2}} {
				if p, _ := Encode(k, modes); !slices.Equal(Decode(p), Decode(plain)) {
					t.Errorf("%q is %v, but %q is %v", p, Decode(p), plain, Decode(plain))
				}
			}
		}
	}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func randomMsg(random *rand.Rand) tui.Msg {
	switch random.IntN(5) {
	case 0:
		return tui.WindowFocus{Focused: pick(random, true, false)}
	case 1:
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pick(random, "a", "世", "\r", "\n", "\x03", "\x1b", "\x1b[201", pasteStart))
		}
		return PasteOf(text.String())
	case 2:
		m := pick(random, []tui.Mouse{
			{Button: tui.LeftButton}, {Button: tui.ForwardButton}, {Action: tui.MouseMove},
			{Action: tui.MouseRelease, Button: tui.RightButton}, {Action: tui.MouseDrag, Button: tui.MiddleButton},
			{Action: tui.MouseScroll, Button: tui.WheelDown}, {Action: tui.MouseScroll, Button: tui.WheelLeft},
		}...)
		m.Mod, m.Col, m.Row = tui.Mod(random.Int())&mouseMods, random.IntN(5000), random.IntN(5000)
		return m
	}
	return pick(random, baseKeys()...).With(pick(random, 0, tui.Alt, tui.Ctrl, tui.Ctrl|tui.Shift, tui.Super))
}

func TestStreamsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var msgs []tui.Msg
		var stream []byte
		for range 8 {
			msg := randomMsg(random)
			if k, ok := msg.(tui.Key); ok {
				msg = keyboard.OnUS(k)
			}
			p, err := Encode(msg, full)
			if err != nil {
				t.Fatal(err)
			}
			msgs, stream = append(msgs, msg), append(stream, p...)
		}
		if got := decodeInPieces(PC, stream, 1+random.IntN(64)); !slices.Equal(got, msgs) {
			t.Fatalf("%q: got %v, want %v", stream, got, msgs)
		}
	}
}
