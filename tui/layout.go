package tui

import "fmt"

// A Layout is the zones and bindings of a drawn view. It is also the message that Update
// receives when they have changed. It is brought up to date before each input message and each
// paint, never during an Update. Its IDs are relative to the scope of the app that holds it.
type Layout struct {
	*published
	focus string
	scope string
}

// published is a copy of a tree that never changes.
type published struct {
	tree  tree
	index map[string]int
}

func publish(t tree) *published {
	p := &published{tree: append(tree(nil), t...), index: make(map[string]int, len(t))}
	for i := range t {
		if id := t[i].id; id != "" {
			if _, taken := p.index[id]; taken {
				panic(fmt.Sprintf("tui: two zones in the view have the ID %q", id))
			}
			p.index[id] = i
		}
	}
	return p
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

func (l Layout) nodes() tree {
	if l.published == nil {
		return nil
	}
	return l.tree
}

// Zone returns the zone with the given ID. A child app's zones are found by their [Path].
func (l Layout) Zone(id string) (ZoneInfo, bool) {
	if l.published != nil {
		if i, ok := l.index[Path(l.scope, id)]; ok {
			return l.info(i), true
		}
	}
	return ZoneInfo{}, false
}

// Zones returns the zones in drawing order, which is also the tab order.
func (l Layout) Zones() []ZoneInfo {
	var zones []ZoneInfo
	for i, n := range l.nodes() {
		if id, _ := relative(l.scope, n.id); id != "" {
			zones = append(zones, l.info(i))
		}
	}
	return zones
}

// ZoneAt returns the innermost zone that shows at a cell of the screen.
func (l Layout) ZoneAt(col, row int) (ZoneInfo, bool) {
	t := l.nodes()
	if i := t.zoneAround(t.hit(col, row)); i >= 0 {
		info := l.info(i)
		return info, info.ID != ""
	}
	return ZoneInfo{}, false
}

// Focus returns the ID of the zone that has the focus, or "".
func (l Layout) Focus() string {
	id, _ := relative(l.scope, l.focus)
	return id
}

// TakesSecret reports whether what is typed now is for a zone that is marked secret: the focus is
// in one, or nothing has the focus and one is drawn.
func (l Layout) TakesSecret() bool {
	t := l.nodes()
	focus := t.find(l.focus)
	for i := range t {
		if t[i].secret && (focus < 0 || t.inside(focus, i)) {
			return true
		}
	}
	return false
}

// Bindings returns the bindings that are active, in their order of precedence.
func (l Layout) Bindings() []Binding {
	t := l.nodes()
	var active []Binding
	for n, all := range t.activeBindings(t.find(l.focus)) {
		for _, b := range n.bindings {
			if all || b.global {
				active = append(active, b)
			}
		}
	}
	return active
}

// String gives the number of zones and the focus.
func (l Layout) String() string {
	return fmt.Sprintf("layout of %d zones, focus on %q", len(l.Zones()), l.Focus())
}

func (l Layout) info(i int) ZoneInfo {
	n := &l.tree[i]
	info := ZoneInfo{Rect: n.rect, Visible: n.visible, Focusable: n.focusable, Focused: n.id == l.focus, Blocked: n.blocked}
	info.TextInput, info.Secret = n.textInput, n.secret
	info.ID, _ = relative(l.scope, n.id)
	if parent := l.tree.zoneAround(n.parent); parent >= 0 {
		info.Parent, _ = relative(l.scope, l.tree[parent].id)
	}
	return info
}
