package tui

import (
	"maps"
	"slices"

	"github.com/flipbook/flipbook/internal/stage"
)

// Keyed draws child with a key map, over any that is around it. Help and exploration follow it.
// An entry that [KeyMap.Check] would refuse brings an [Error], which fails a test.
//
// The map's other entries still apply.
func Keyed(keys KeyMap, child Node) Node { return keyedNode{keys, child} }

type keyedNode struct {
	keys  KeyMap
	child Node
}

func (n keyedNode) Measure(space Space) Size { return space.Measure(n.child) }

func (n keyedNode) Draw(c Canvas) {
	env := *c.env
	env.keys = c.surface.readKeys(n.keys, c.env)
	c.env = &env
	c.Draw(c.Bounds(), n.child)
}

// A readKeyMap is a KeyMap as it was when it was read.
type readKeyMap struct {
	source KeyMap
	scope  string
	read   *stage.KeyMap
}

const maxReadKeyMaps = 256

// readKeys returns the same pointer for as long as a key map stays the same, so that a layout does too.
func (s *surface) readKeys(keys KeyMap, e *env) *stage.KeyMap {
	for _, known := range s.keyMaps {
		if known.read.Outer == e.keys && known.scope == e.scope && maps.EqualFunc(known.source, keys, slices.Equal) {
			return known.read
		}
	}
	known := readKeyMap{source: KeyMap{}, scope: e.scope}
	for name, chords := range keys {
		known.source[name] = slices.Clone(chords)
	}
	var err error
	if known.read, err = keys.read(e.keys, e.scope); err != nil {
		s.Mistakes = append(s.Mistakes, err)
	}
	s.keyMaps = append(s.keyMaps[max(len(s.keyMaps)-maxReadKeyMaps, 0):], known)
	return known.read
}
