// Package secret decides what is kept out of traces, reports, the inspector and failure messages
// for the sake of masked fields.
package secret

import (
	"fmt"
	"slices"

	"github.com/flipbook/flipbook/tui"
)

// Watch is what an app's layouts have told of its secrets so far. A copy keeps its moment.
type Watch struct {
	layout          tui.Layout // the last
	wary, typing    bool
	guesses, echoes bool // see SeeEcho
}

// See takes note of a layout. It must have seen the one that input is for before it judges that input.
func (w *Watch) See(layout tui.Layout) {
	if layout == w.layout {
		return
	}
	w.layout, w.typing = layout, layout.TakesSecret()
	w.wary = w.wary || slices.ContainsFunc(layout.Zones(), func(zone tui.ZoneInfo) bool { return zone.Secret })
}

// Then returns the watch for a message that came under w and led to later: the message may have
// brought the text of a masked field that was not yet drawn.
func (w Watch) Then(later Watch) Watch { return Watch{wary: later.wary, typing: w.typing} }

// Wary reports whether a masked field has ever been drawn. Any text or value from the app may
// then hold a secret, also after the field has gone.
func (w Watch) Wary() bool { return w.wary }

// Typing reports whether a masked field takes what is typed now.
func (w Watch) Typing() bool { return w.typing }

// Hides reports whether msg is a character or a paste for a masked field.
func (w Watch) Hides(msg tui.Msg) bool { return w.typing && TextOf(msg) != "" }

// TextOf returns the text that a key or a paste would put into a field.
func TextOf(msg tui.Msg) string {
	switch m := msg.(type) {
	case tui.Key:
		return m.Text()
	case tui.Paste:
		return m.Text
	}
	return ""
}

// Describe returns msg for a person to read, without what may be secret.
func (w Watch) Describe(msg tui.Msg) string {
	if w.Hides(msg) {
		if w.guesses {
			return "typed, perhaps a secret"
		}
		return "typed in a masked field"
	}
	switch m := msg.(type) {
	case tui.Scoped:
		return m.Scope + ": " + w.Describe(m.Msg)
	case tui.Key:
		return "key " + m.String()
	case tui.Mouse:
		return "mouse " + m.String()
	case tui.Paste, tui.Resize, tui.WindowFocus, tui.Capabilities:
	default:
		if w.wary {
			return fmt.Sprintf("%T", msg)
		}
	}
	return fmt.Sprintf("%T %+[1]v", msg)
}
