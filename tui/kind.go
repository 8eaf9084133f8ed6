package tui

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/flipbook/flipbook/internal/stage"
)

// contents is what is known of a subtree without drawing it. One that has neither of the first two marks leaves
// nothing but cells, so it need not be drawn while it is out of sight.
type contents uint8

const (
	registers contents = 1 << iota // it adds zones, bindings, layers or modes, or may
	unproven                       // it has nodes of other packages, whose kinds have never added any
	stretches                      // the size of a node in it depends on the room's height
	foreign                        // it has nodes of other packages
)

// settledIn reports whether what was measured in a room of this height has the same size in any lower
// room that holds it. A node of another package may go by the room that there is, unless that had no end.
func (found contents) settledIn(height int) bool {
	return found&stretches == 0 && (found&foreign == 0 || height >= Unbounded)
}

// A kind is what is known of the nodes of one type, or of one function that is a node.
type kind struct {
	id       unsafe.Pointer // the type's table, or the function's code
	contents contents       // of the node itself; this package's nodes declare theirs when they are measured
	foreign  bool           // its code is not this package's
	widget   bool
	watched  bool // it has been drawn, and what it added has been noted
	byCode   bool // it is a function, each of which is a kind of its own
	recalled bool // the size of one has been worth remembering
}

// identity returns the two words of an interface value: its type's table, and the address of its
// value. Nodes that agree in both are the same node.
func identity(node Node) (table, value unsafe.Pointer) {
	words := (*[2]unsafe.Pointer)(unsafe.Pointer(&node))
	return words[0], words[1]
}

// kinds is all that a surface has learned.
type kinds struct {
	all    map[unsafe.Pointer]*kind
	recent [64]*kind // by some bits of the ID; every node that is measured or drawn is looked up
}

func (known *kinds) of(node Node) *kind {
	table, _ := identity(node)
	recent := &known.recent[uintptr(table)/32%64]
	if k := *recent; k != nil && k.id == table {
		return k
	}
	k := known.all[table]
	if k == nil {
		k = newKind(node)
		k.id, known.all[table] = table, k
	}
	if !k.byCode {
		*recent = k
		return k
	}
	code := reflect.ValueOf(node).UnsafePointer()
	if known.all[code] == nil {
		known.all[code] = &kind{id: code, contents: registers, foreign: true, widget: k.widget}
	}
	return known.all[code]
}

func newKind(node Node) *kind {
	t := reflect.TypeOf(node)
	k := &kind{byCode: t.Kind() == reflect.Func}
	_, k.widget = node.(stage.Widget)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if k.foreign = t.PkgPath() != reflect.TypeFor[Space]().PkgPath(); k.foreign {
		k.contents = registers
	}
	return k
}

// trustQuietKinds ends a frame: a kind that was drawn in it and added nothing is taken to add nothing.
func (s *surface) trustQuietKinds() {
	for _, k := range s.onTrial {
		if !k.watched {
			k.watched, k.contents = true, unproven
		}
	}
	s.onTrial = s.onTrial[:0]
}

// drawForeign draws a node of another package, and learns whether its kind adds more than cells.
func (s *surface) drawForeign(c Canvas, node Node, k *kind) {
	if k.contents == unproven && c.clip.Empty() && !c.rect.Empty() && s.skips(unproven|s.sizes.contentsOf(node)) {
		return
	}
	if !k.watched && !slices.Contains(s.onTrial, k) {
		s.onTrial = append(s.onTrial, k)
	}
	nodes, marks, modes := len(s.Tree), s.marks, s.Modes
	node.Draw(c)
	if k.widget || len(s.Tree) != nodes || s.marks != marks || s.Modes != modes {
		s.misjudged = s.misjudged || k.contents == unproven
		k.watched, k.contents = true, registers
	}
}

// skips reports whether a subtree that is out of sight can be left undrawn.
func (s *surface) skips(found contents) bool {
	if found&registers != 0 || s.parts != nil || s.pane != nil || s.order.Care == stage.Uncached {
		return false
	}
	if found&unproven != 0 {
		if s.order.Care != stage.Usual || s.memos.drawing != nil {
			return false
		}
		s.Guessed = true
	}
	return true
}
