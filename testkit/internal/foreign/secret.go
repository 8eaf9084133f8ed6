package foreign

import (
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

// KeyFor returns what [App.AsInput] gives for a key that types text, or none.
func KeyFor(text string) tui.Msg {
	if text == "" {
		return tui.KeyEnter
	}
	return tui.Paste{Text: text}
}
