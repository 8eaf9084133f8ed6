package widget_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

const secret = "hunter2"

// assertPrintsNoSecret prints value, and pointers and exported fields that hold it, in every way.
func assertPrintsNoSecret[T any](t *testing.T, value T, holders ...any) {
	t.Helper()
	for _, held := range append(holders, value, &value, struct{ V T }{value}) {
		var out strings.Builder
		for _, verb := range strings.Fields("%v %+v %#v %s %q %d %x %X %c %t %e") {
			fmt.Fprintf(&out, verb+"\n", held)
		}
		_ = json.NewEncoder(&out).Encode(held) // it refuses what holds a func
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "held", held)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "held", held)
		if text := strings.ToLower(out.String()); strings.Contains(text, secret) || strings.Contains(text, fmt.Sprintf("%x", secret)) {
			t.Errorf("a %T prints the secret", held)
		}
	}
}

// assertHoldsNoSecret adds unexported fields, on which fmt calls no methods.
func assertHoldsNoSecret[T any](t *testing.T, value T) {
	t.Helper()
	assertPrintsNoSecret(t, value, struct{ v T }{value}, &struct{ v *T }{&value}, struct{ v any }{&value}, []*T{&value})
}

func TestASecretIsNeverPrinted(t *testing.T) {
	field := widget.TextField{ID: "f", Masked: true, Initial: secret}
	assertPrintsNoSecret(t, field)
	// These leave it in the text, the kill buffer, and both histories.
	edits := []tui.Msg{keysim.Ctrl('u'), keysim.Type(secret), keysim.Paste(secret), keysim.Ctrl('z'), keysim.Enter}

	alone := testkit.NewWidget(field, 40, 12)
	assertHoldsNoSecret(t, alone.Model())
	alone.Send(edits)
	assertHoldsNoSecret(t, alone.Model())
	assertEqual(t, "value", alone.Model().Widget.Value(), secret)

	form := testkit.NewWidget(widget.Form{ID: "form", Fields: []widget.Field{{Input: new(field)}}}, 40, 12)
	form.Send(edits)
	assertHoldsNoSecret(t, form.Model())

	dialog := widget.InputDialog{ID: "d", Field: field}
	dialog.Open()
	asked := testkit.NewWidget(dialog, 40, 12)
	asked.Send(edits)
	assertHoldsNoSecret(t, asked.Model().Widget)
	assertPrintsNoSecret(t, asked.Model())
	assertPrintsNoSecret(t, asked.Cmds())
	assertEqual(t, "confirmed", asked.Model().Events[0].(widget.Confirmed).Value, secret)
}

func TestAMaskedFieldKeepsItsInitialText(t *testing.T) {
	dialog := widget.InputDialog{ID: "d", Field: widget.TextField{Masked: true, Initial: secret}}
	dialog.Open()
	dialog.Field.SetValue("other")
	dialog.Open()
	assertEqual(t, "opened again", dialog.Field.Value(), secret)
	dialog.Field.Initial = ""
	dialog.Open()
	assertEqual(t, "opened without one", dialog.Field.Value(), "")
}

func TestAnOpenAnswerIsPrinted(t *testing.T) {
	assertEqual(t, "printed", fmt.Sprintf("%#v", widget.Confirmed{ID: "d", Value: "v"}), `widget.Confirmed{ID:"d", Value:"v"}`)
}
