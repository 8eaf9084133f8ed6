package foreign

import (
	"reflect"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
)

// input is Call for a method that needs a running app.
func (h *Host) input(method string, body func()) {
	h.Guard.T().Helper()
	h.Call(func() {
		if h.app.Exited() {
			h.Guard.Refuse("%s was called after the app had exited", method)
		}
		body()
	})
}

func (h *Host) send(msgs ...tui.Msg) {
	for _, msg := range msgs {
		if h.app.Exited() {
			return
		}
		switch m := msg.(type) {
		case nil:
		case []tui.Key:
			for _, key := range m {
				h.send(key)
			}
		default:
			if h.isList(reflect.TypeOf(m)) {
				for _, element := range reflect.ValueOf(m).Seq2() {
					h.send(element.Interface())
				}
				continue
			}
			h.sendOne(m)
			h.Step("", m)
			h.app.Settle()
		}
	}
}

// isList reports whether t is an unnamed slice of any messages, or of one kind of the framework's.
func (h *Host) isList(t reflect.Type) bool {
	if t.Kind() != reflect.Slice || t.Name() != "" {
		return false
	}
	element := t.Elem()
	if element.Kind() == reflect.Pointer {
		element = element.Elem()
	}
	isAny := t.Elem().Kind() == reflect.Interface && element.NumMethod() == 0
	return isAny || element.PkgPath() == h.Framework && element.Kind() != reflect.Func
}

func (h *Host) sendOne(msg tui.Msg) {
	defer h.watchEcho(h.app.AsInput(msg)...)()
	switch m := msg.(type) {
	case rune:
		h.Guard.Refuse("Send was given a rune, which is not a key; use keysim.Char")
	case tui.Cmd:
		h.Guard.Refuse("Send was given the command %T, which only a flipbook app can run", m)
	case tui.Capabilities:
		h.Guard.Refuse("Send was given a tui.Capabilities, which only a flipbook app knows; use the option testkit.Capabilities")
	case tui.Resize:
		h.SetSize(m.Width, m.Height)
		h.app.Resized()
	case tui.Key, tui.Mouse, tui.Paste, tui.WindowFocus:
		if h.CanSend(m) || !h.Exploring() {
			h.app.Input(h.encode(m))
		}
	default:
		h.app.Deliver(m)
	}
}

func (h *Host) sendBytes(bytes []byte) {
	var decoder input.Decoder
	defer h.watchEcho(decoder.Flush(decoder.Feed(nil, bytes))...)()
	h.app.Input(bytes)
}

// encode returns what the terminal sends for msg, in the modes that the app has set.
func (h *Host) encode(msg tui.Msg) []byte {
	modes := h.Terminal.Modes().InputModes
	bytes, err := input.Encode(msg, modes)
	if err != nil {
		h.Guard.Refuse("%v", err)
	}
	if h.Wired {
		if err := input.Check(msg, modes); err != nil {
			h.Guard.Problem(err)
		}
	}
	return bytes
}

// CanSend reports whether the terminal reports a key, mouse event, paste or change of focus.
func (h *Host) CanSend(msg tui.Msg) bool {
	_, err := h.Terminal.Encode(msg)
	return err == nil
}
