package input

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/tui"
)

// fromTcell converts by way of the key's name, so that it shares no table with the decoder.
func fromTcell(event *tcell.EventKey) (tui.Key, error) {
	var mod tui.Mod
	for theirs, ours := range map[tcell.ModMask]tui.Mod{tcell.ModShift: tui.Shift, tcell.ModAlt: tui.Alt, tcell.ModCtrl: tui.Ctrl} {
		if event.Modifiers()&theirs != 0 {
			mod |= ours
		}
	}
	if event.Key() == tcell.KeyRune {
		return tui.Key(event.Rune()).With(mod), nil
	}
	k, err := tui.ParseKey(strings.NewReplacer("Ctrl-", "ctrl+", "Backtab", "shift+tab", "PgDn", "pgdown").Replace(tcell.KeyNames[event.Key()]))
	return k.With(mod), err
}

func TestOrdinaryKeysAgreeWithTcell(t *testing.T) {
	ordinary := keys("enter tab shift+tab backspace ctrl+space é 世 👍")
	for k := tui.KeySpace; k < del; k++ {
		ordinary = append(ordinary, k)
	}
	for k := tui.Key('a'); k <= 'z'; k++ {
		ordinary = append(ordinary, k.With(tui.Alt))
		if k != 'h' && k != 'i' && k != 'm' { // these share bytes with named keys, and tcell chooses otherwise
			ordinary = append(ordinary, k.With(tui.Ctrl), k.With(tui.Ctrl|tui.Alt))
		}
	}
	for k := tui.KeyUp; k <= tui.KeyF12; k++ {
		for mod := range tui.Super {
			ordinary = append(ordinary, k.With(mod))
		}
	}
	for _, modes := range []Modes{legacy, {AppCursorKeys: true}, {ModifyOtherKeys: 2}, kitty} {
		for _, k := range ordinary {
			p, err := Encode(k, modes)
			if err != nil {
				t.Fatal(err)
			}
			events := make(chan tcell.Event, len(p))
			tcell.NewInputProcessor(events).ScanUTF8(p)
			ours := Decode(p)
			if len(events) != 1 || len(ours) != 1 {
				t.Errorf("%q: we decode %v, and tcell %d events", p, ours, len(events))
			} else if theirs, err := fromTcell((<-events).(*tcell.EventKey)); ours[0] != theirs {
				t.Errorf("%q: we decode %v, and tcell %v (%v)", p, ours[0], theirs, err)
			}
		}
	}
}
