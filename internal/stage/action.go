package stage

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// An Action is the content of a tui.Action. It never changes.
type Action struct {
	Name   string
	Chords [][]Key // by default
}

// Group returns the part of the name before its last dot.
func (a *Action) Group() string { return a.Name[:max(strings.LastIndexByte(a.Name, '.'), 0)] }

// defined is every action of the program, so that a key map can be checked when it is loaded.
var defined = struct {
	sync.Mutex
	actions  map[string]*Action
	overlaps map[[2]string]bool
}{actions: map[string]*Action{}, overlaps: map[[2]string]bool{}}

// Define returns the action of a name. It panics if that has been defined with other keys.
func Define(name string, chords [][]Key) *Action {
	defined.Lock()
	defer defined.Unlock()
	a := defined.actions[name]
	if a == nil {
		a = &Action{name, chords}
		defined.actions[name] = a
	} else if !slices.EqualFunc(a.Chords, chords, slices.Equal) {
		panic(fmt.Sprintf("tui: the action %q is defined twice, with different keys", name))
	}
	return a
}

// Actions returns those that are defined, in the order of their names.
func Actions() []*Action {
	defined.Lock()
	defer defined.Unlock()
	return slices.SortedFunc(maps.Values(defined.actions), func(a, b *Action) int { return strings.Compare(a.Name, b.Name) })
}

// Overlap declares that the widgets with the actions of each particular group have those of a common one too.
func Overlap(common string, particular ...string) {
	defined.Lock()
	defer defined.Unlock()
	for _, group := range particular {
		defined.overlaps[[2]string{group, common}] = true
	}
}

// Implies reports whether a widget that has the action a also has another action b.
func Implies(a, b *Action) bool {
	defined.Lock()
	defer defined.Unlock()
	return a != b && (a.Group() == b.Group() || defined.overlaps[[2]string{a.Group(), b.Group()}])
}

// A KeyMap is a tui.KeyMap that has been read, with those around it. A nil one changes no key.
type KeyMap struct {
	Outer   *KeyMap
	Entries map[Target][][]Key // a nil chord stands for the keys that there would be otherwise
}

// A Target is an action, of the widget with a path or of all.
type Target struct {
	Widget string
	Action *Action
}

// Chords returns the keys of an action for the widget with a path.
func (m *KeyMap) Chords(widget string, a *Action) [][]Key {
	if m == nil {
		return a.Chords
	}
	chords := m.apply(Target{"", a}, m.Outer.Chords(widget, a))
	if widget != "" {
		chords = m.apply(Target{widget, a}, chords)
	}
	return chords
}

func (m *KeyMap) apply(target Target, otherwise [][]Key) [][]Key {
	entry, ok := m.Entries[target]
	if !ok {
		return otherwise
	}
	var chords [][]Key
	for _, chord := range entry {
		if chord == nil {
			chords = append(chords, otherwise...)
		} else {
			chords = append(chords, chord)
		}
	}
	return chords
}
