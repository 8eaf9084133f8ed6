package explore

import (
	"slices"
	"strconv"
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
	used  tally[int] // as the start of a walk
}

// kindOfZone makes one of zones whose IDs differ only in a number, such as the rows of a list.
func kindOfZone(id string) string { return strings.TrimRightFunc(id, unicode.IsDigit) }

// note takes note of the steps that led to a layout. Screens differ in the zones that are in use,
// the focus, and the keys that are bound.
func (s *screens) note(layout tui.Layout, path []Step) {
	parts := []string{kindOfZone(layout.Focus())}
	for _, zone := range layout.Zones() {
		if !zone.Blocked {
			parts = append(parts, kindOfZone(zone.ID))
		}
	}
	parts = append(slices.Compact(parts), strconv.Itoa(len(layout.Bindings())))
	name := strings.Join(parts, "\n")
	switch i, known := s.index[name]; {
	case known && len(path) < len(s.paths[i]):
		s.paths[i] = slices.Clone(path)
	case !known && len(s.paths) < maxScreens:
		s.index[name], s.paths = len(s.paths), append(s.paths, slices.Clone(path))
	}
}

// drawPath returns the steps that a walk starts with: often none, or else the way to a screen,
// most often one that few walks have started from.
func (s *screens) drawPath(t *rapid.T) []Step {
	if len(s.paths) < 2 || oneIn(t, 4) {
		return nil
	}
	newestFirst := make([]int, len(s.paths))
	for i := range newestFirst {
		newestFirst[i] = len(s.paths) - 1 - i
	}
	return s.paths[newestFirst[s.used.draw(t, newestFirst)]]
}
