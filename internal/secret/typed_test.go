package secret_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// enter gives a masked field the keys, and returns its text and a note of them.
func enter(keys []tui.Msg) (value string, typed secret.Typed) {
	d := testkit.NewWidget(widget.TextField{ID: "f", Masked: true}, 20, 1)
	var watch secret.Watch
	watch.See(d.Layout())
	for _, key := range keys {
		d.Send(key)
		typed.Note(watch, key)
	}
	return d.Model().Widget.Value(), typed
}

func TestASecretIsScrubbedHoweverItWasCorrected(t *testing.T) {
	edits := []tui.Msg{keysim.Left, keysim.Left, keysim.Right, keysim.Home, keysim.End, keysim.Backspace, keysim.Delete, keysim.Ctrl('t')}
	for _, name := range strings.Fields("ctrl+w alt+d ctrl+k ctrl+u shift+left shift+home") {
		edits = append(edits, keysim.Left, keysim.Parse(name))
	}
	proptest.Random(t, 2, func(t *rapid.T, r *rand.Rand) {
		var keys []tui.Msg
		if r.IntN(3) == 0 {
			keys = append(keysim.Type("FIRSTTRY"), keysim.Ctrl('u'))
		}
		for range 8 + r.IntN(24) {
			keys = append(keys, keysim.Char([]rune(`QWZX0159é"\`)[r.IntN(11)]))
			for r.IntN(4) == 0 {
				keys = append(keys, edits[r.IntN(len(edits))])
			}
		}
		value, typed := enter(append(keys, keysim.Enter))
		if len([]rune(value)) < 4 {
			return
		}
		got := typed.Scrub(fmt.Sprintf("bad login: %s, or %[1]q", value))
		if strings.ContainsAny(got, "QWZX0159é") || !strings.HasPrefix(got, "bad login: •") {
			t.Fatalf("%v give %q, which is scrubbed to %s", keys, value, got)
		}
	})
}

func TestWordsThatShareASecretsLettersAreLeft(t *testing.T) {
	_, typed := enter(append(keysim.Type("huntr2"), keysim.Left, keysim.Left, keysim.Char('e')))
	if got, want := typed.Scrub("the return then hurt hunter2"), "the return then hurt •••••••"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
