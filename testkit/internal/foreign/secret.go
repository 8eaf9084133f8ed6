package foreign

import (
	"strings"
	"sync"

	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/tui"
)

// secrets is the text that the app was given and its screen did not show.
type secrets struct {
	mu    sync.Mutex // a stuck app may come back while its failure is written
	watch secret.Watch
	typed secret.Typed
}

func (s *secrets) scrub(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.typed.Scrub(text)
}

// watchEcho is called before the app gets input. What it returns is called after, even on a panic.
func (h *Host) watchEcho(input ...tui.Msg) (after func()) {
	if h.Exploring() && h.OnStep == nil { // which makes its text up
		return func() {}
	}
	var (
		text   string
		before tui.Frame
	)
	for _, msg := range input {
		text += secret.TextOf(msg)
	}
	if text != "" {
		before = h.app.Frame()
	}
	return func() {
		s := &h.secrets
		s.mu.Lock()
		defer s.mu.Unlock()
		if text == "" {
			s.watch.Leave()
		} else {
			s.watch.SeeEcho(text, before, h.app.Frame())
		}
		for _, msg := range input {
			s.typed.Note(s.watch, msg)
		}
	}
}

// KeyFor returns what [App.AsInput] gives for a key with the given name, which types text or none.
// It is modified if a key other than Shift is held.
func KeyFor(name, text string, modified bool) []tui.Msg {
	erasesAnything := tui.KeyBackspace.With(tui.Ctrl)
	switch {
	case text != "" && modified: // one field types Alt+D, and another erases a word
		return []tui.Msg{tui.Paste{Text: text}, erasesAnything}
	case text != "":
		return []tui.Msg{tui.Paste{Text: text}}
	}
	if key, ok := plainKeys[strings.ToLower(name)]; ok {
		return []tui.Msg{key}
	}
	return []tui.Msg{erasesAnything}
}

// plainKeys are those whose effect on a field is known, by the names that every framework gives them.
var plainKeys = map[string]tui.Key{"enter": tui.KeyEnter, "tab": tui.KeyTab, "backspace": tui.KeyBackspace}
