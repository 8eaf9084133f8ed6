package explore

import (
	"slices"
	"strings"
	"unicode"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/tui"
)

const maxScreens = 1000

// screens is those that walks have reached, each with the shortest way there. Chance alone would
// seldom pass the first page of a wizard twice.
type screens struct {
	paths [][]Step // in the order that they were found
	index map[string]int
}

// note takes note of the steps that led to a layout. Screens differ in the zones that are in use,
// numbers aside.
func (s *screens) note(layout tui.Layout, path []Step) {
	var ids []string
	for _, zone := range layout.Zones() {
		if !zone.Blocked {
			ids = append(ids, strings.TrimRightFunc(zone.ID, unicode.IsDigit))
		}
	}
	name := strings.Join(slices.Compact(ids), "\n")
	switch i, known := s.index[name]; {
	case known && len(path) < len(s.paths[i]):
		s.paths[i] = slices.Clone(path)
	case !known && len(s.paths) < maxScreens:
		s.index[name], s.paths = len(s.paths), append(s.paths, slices.Clone(path))
	}
}

// drawPath returns the steps that a walk starts with: often none, or the way to a recent find.
func (s *screens) drawPath(t *rapid.T) []Step {
	if len(s.paths) < 2 || oneIn(t, 3) {
		return nil
	}
	return s.paths[len(s.paths)-1-between(t, 0, len(s.paths)-1)]
}
