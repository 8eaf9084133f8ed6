package tui

import (
	"fmt"

	"github.com/flipbook/flipbook/internal/stage"
)

// A Layout is the zones and bindings of a drawn view. It is also the message that Update
// receives when they have changed. It is brought up to date before each input message and each
// paint, never during an Update. Its IDs are relative to the scope of the app that holds it.
type Layout struct {
	drawn *stage.Layout // nil in the zero Layout
	focus string
	scope string
	typed *[]stage.Key // a pointer, so that Layouts can be compared
}

// ZoneInfo describes a drawn zone.
type ZoneInfo struct {
	ID      string
	Parent  string // the zone around it, or ""
	Rect    Rect   // on the screen, with any part that is clipped or scrolled off
	Visible Rect   // the part of Rect that is not

	Focusable bool
	Focused   bool
	Blocked   bool // by a modal
	TextInput bool // see Canvas.MarkTextInput
	Secret    bool // see Canvas.MarkSecret
}

func (l Layout) nodes() stage.Tree {
	if l.drawn == nil {
		return nil
	}
	return l.drawn.Tree
}

// Zone returns the zone with the given ID. That of a child app's zone follows the child's own and a
// slash, as in "screen/save".
func (l Layout) Zone(id string) (ZoneInfo, bool) {
	if l.drawn != nil {
		if i := l.drawn.Find(stage.Path(l.scope, id)); i >= 0 {
			return l.info(i), true
		}
	}
	return ZoneInfo{}, false
}

// Zones returns the zones in drawing order, which is also the tab order.
func (l Layout) Zones() []ZoneInfo {
	var zones []ZoneInfo
	for i, n := range l.nodes() {
		if id, _ := stage.Relative(l.scope, n.ID); id != "" {
			zones = append(zones, l.info(i))
		}
	}
	return zones
}

// ZoneAt returns the innermost zone that shows at a cell of the screen.
func (l Layout) ZoneAt(col, row int) (ZoneInfo, bool) {
	t := l.nodes()
	if i := t.ZoneAround(t.Hit(col, row)); i >= 0 {
		info := l.info(i)
		return info, info.ID != ""
	}
	return ZoneInfo{}, false
}

// Focus returns the ID of the zone that has the focus, or "".
func (l Layout) Focus() string {
	id, _ := stage.Relative(l.scope, l.focus)
	return id
}

// TakesSecret reports whether what is typed now is for a zone that is marked secret: the focus is
// in one, or nothing has the focus and one is drawn.
func (l Layout) TakesSecret() bool {
	t := l.nodes()
	focus := t.Find(l.focus)
	for i := range t {
		if t[i].Secret && (focus < 0 || t.Inside(focus, i)) {
			return true
		}
	}
	return false
}

// Bindings returns the bindings that are active, in their order of precedence.
func (l Layout) Bindings() []Binding {
	t := l.nodes()
	var active []Binding
	for n, b := range t.ActiveBindings(t.Find(l.focus)) {
		active = append(active, Binding{*b, n.Scope})
	}
	return active
}

// Chord returns the keys that have been typed of a chord which waits for more, or nil.
func (l Layout) Chord() []Key {
	if l.typed == nil {
		return nil
	}
	return keysOf(*l.typed)
}

// String gives the number of zones and the focus.
func (l Layout) String() string {
	return fmt.Sprintf("layout of %d zones, focus on %q", len(l.Zones()), l.Focus())
}

func (l Layout) info(i int) ZoneInfo {
	n := &l.drawn.Tree[i]
	info := ZoneInfo{Rect: n.Rect, Visible: n.Visible, Focusable: n.Focusable, Focused: n.ID == l.focus, Blocked: n.Blocked}
	info.TextInput, info.Secret = n.TextInput, n.Secret
	info.ID, _ = stage.Relative(l.scope, n.ID)
	if parent := l.drawn.ZoneAround(n.Parent); parent >= 0 {
		info.Parent, _ = stage.Relative(l.scope, l.drawn.Tree[parent].ID)
	}
	return info
}
