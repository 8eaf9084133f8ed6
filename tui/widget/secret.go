package widget

import (
	"encoding/json"
	"fmt"
)

// A hidden holds a value that never changes, out of fmt's sight. Methods such as Format are not
// called on unexported fields, and a wrong verb makes fmt follow one pointer, but never two.
type hidden[T any] struct{ to **T }

func hide[T any](value T) hidden[T] { return hidden[T]{new(&value)} }

func (h hidden[T]) isSet() bool { return h.to != nil }

func (h hidden[T]) get() (value T) {
	if h.isSet() {
		value = **h.to
	}
	return value
}

// maskedText is printed in place of a secret.
const maskedText = "‹masked›"

// hideInitial keeps a masked field's Initial text out of the exported field.
func (f *TextField) hideInitial() {
	switch {
	case !f.Masked:
		f.Initial = f.revealed(f.Initial)
	case f.Initial != "" && f.Initial != maskedText:
		f.initial, f.Initial = hide(f.Initial), maskedText
	}
}

// revealed returns text, or the Initial text if it is what stands for that.
func (f *TextField) revealed(text string) string {
	if text == maskedText && f.initial.isSet() {
		return f.initial.get()
	}
	return text
}

// Format implements fmt.Formatter, to leave out a masked field's Initial text.
func (f TextField) Format(state fmt.State, verb rune) {
	type TextField fieldWithoutMethods
	f.hideInitial()
	_, _ = fmt.Fprintf(state, fmt.FormatString(state, verb), TextField(f))
}

type fieldWithoutMethods TextField

// printable returns what of c may be shown.
func (c Confirmed) printable() any {
	type Confirmed struct{ ID, Value string }
	if c.masked {
		return Confirmed{c.ID, maskedText}
	}
	return Confirmed{c.ID, c.Value}
}

// Format implements fmt.Formatter, to leave out the text of a masked field.
func (c Confirmed) Format(state fmt.State, verb rune) {
	_, _ = fmt.Fprintf(state, fmt.FormatString(state, verb), c.printable())
}

// MarshalJSON implements json.Marshaler, to leave out the text of a masked field.
func (c Confirmed) MarshalJSON() ([]byte, error) { return json.Marshal(c.printable()) }
