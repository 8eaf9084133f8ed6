package widget

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// Toasts is a stack of short notices in a corner, which go by themselves on the app's clock, or for a
// click or Alt+X. They never take the focus. Put it last in tui.Layers, so that it lies above any
// dialog. With nothing to show it draws nothing and runs no timer.
//
// Those beyond Max show as a count. Past 100, the oldest are dropped, warnings and errors last. The
// last frame of an inline view stays in the terminal, so call Clear before quitting one.
type Toasts struct {
	ID        string
	Top, Left bool // the corner; by default the bottom right
	Max       int  // how many of the newest show at once; by default 4

	toasts []liveToast // oldest first. Copies share it, so it is never changed in place
	serial int         // counts the calls of Show
}

// A Toast is a notice for [Toasts.Show].
type Toast struct {
	ID          string // optional. A later toast with the same ID takes its place
	Kind        ToastKind
	Title, Text string
	// Duration is by default 4 seconds, or 8 for a warning or an error. With a negative one the toast
	// stays until it is dismissed.
	Duration time.Duration
}

// A ToastKind gives a [Toast] its colour and its mark.
type ToastKind uint8

// The kinds of toast.
const (
	ToastInfo ToastKind = iota
	ToastSuccess
	ToastWarning
	ToastError
)

type liveToast struct {
	Toast
	serial  int
	repeats int
	hidden  bool // there is no room for it
}

// toastOver is the message that ends the toast with a serial, or all of them for 0.
type toastOver struct {
	id     string
	serial int
}

const (
	maxToasts    = 100  // that are kept
	maxToastText = 1000 // columns; more than a toast can show
)

func (t liveToast) isGrave() bool { return t.Kind >= ToastWarning }

// Show adds a toast. One that repeats another starts its time again, and shows a count.
func (t *Toasts) Show(toast Toast) {
	toast.Title = cell.Truncate(singleLine(toast.Title), maxToastText, "…")
	toast.Text = cell.Truncate(singleLine(toast.Text), maxToastText, "…")
	if toast.Title == "" && toast.Text == "" {
		return
	}
	t.serial++
	live := liveToast{Toast: toast, serial: t.serial}
	t.remove(func(old liveToast) bool {
		if old.Toast == toast {
			live.repeats = old.repeats + 1
		}
		return old.Toast == toast || toast.ID != "" && old.ID == toast.ID
	})
	if len(t.toasts) == maxToasts {
		least := max(slices.IndexFunc(t.toasts, func(old liveToast) bool { return !old.isGrave() }), 0)
		t.toasts = slices.Delete(t.toasts, least, least+1)
	}
	t.toasts = append(t.toasts, live)
}

// Dismiss takes away the toast with an ID.
func (t *Toasts) Dismiss(id string) {
	t.remove(func(old liveToast) bool { return id != "" && old.ID == id })
}

// Clear takes away every toast.
func (t *Toasts) Clear() { t.toasts = nil }

// Count returns how many toasts there are, with those that have no room to show.
func (t Toasts) Count() int { return len(t.toasts) }

// remove also gives t a slice of its own.
func (t *Toasts) remove(goes func(liveToast) bool) {
	t.toasts = slices.DeleteFunc(slices.Clone(t.toasts), goes)
}

// zoneOf names the zone and the timer of a toast.
func (t *Toasts) zoneOf(toast liveToast) string { return fmt.Sprintf("%s.%d", t.ID, toast.serial) }

// ZoneID implements tui.Widget.
func (t Toasts) ZoneID() string { return t.ID }

// Subscriptions implements tui.Subscriber. A warning or an error that is crowded out waits to be seen.
func (t Toasts) Subscriptions() []tui.Sub {
	var subs []tui.Sub
	for _, toast := range t.toasts {
		usual := 4 * time.Second
		if toast.isGrave() {
			usual *= 2
		}
		if waits := toast.hidden && toast.isGrave(); !waits && toast.Duration >= 0 {
			subs = append(subs, tui.Every(t.zoneOf(toast), cmp.Or(toast.Duration, usual), toastOver{t.ID, toast.serial}))
		}
	}
	return subs
}

// Handle implements tui.Widget.
func (t *Toasts) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case toastOver:
		if msg.id == t.ID {
			t.remove(func(toast liveToast) bool { return msg.serial == 0 || msg.serial == toast.serial })
		}
		return nil, msg.id == t.ID
	case tui.Layout:
		t.toasts = slices.Clone(t.toasts)
		for i, toast := range t.toasts {
			zone, _ := msg.Zone(t.zoneOf(toast))
			t.toasts[i].hidden = zone.Visible.Empty()
		}
	case tui.Mouse:
		if isClick(msg) {
			t.remove(func(toast liveToast) bool { return t.zoneOf(toast) == msg.Zone })
		}
		return nil, true
	}
	return nil, false
}
