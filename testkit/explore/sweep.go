package explore

import (
	"math"
	"slices"

	"github.com/flipbook/flipbook/tui"
)

// sweepWeights is how often a sweep is of each aspect.
var sweepWeights = [ofLastInput]float64{ofCursor: 6, ofStyles: 5, ofLook: 1, ofText: 3, ofEntered: 2, ofWidth: 0.5, ofHeight: 1}

// sweeping presses keys and clicks zones that have not been tried with the trait of a place, and with the
// traits that those lead to, until it comes to one that has none left. Chance would take far longer to
// try every key with the cursor on the last letter, or in a list that is empty.
func sweeping(from *place) move {
	first := true
	return func(w *walker) (step Step, ok bool) {
		keys := w.ownKeys()
		if !w.state.bound {
			keys = slices.Concat(keys, navigationKeys, editingKeys)
		}
		keys = slices.DeleteFunc(keys, func(chord []tui.Key) bool { return w.tried(pressing(chord), from.aspect) })
		clicks := slices.DeleteFunc(w.pointings(click), func(p pointing) bool { return w.tried(p.action(), from.aspect) })
		if len(clicks) > 0 && w.IntN(len(keys)+len(clicks)) >= len(keys) {
			step, ok = w.point(clicks, false)
		} else {
			step, ok = w.pressOneOf(keys, false)
		}
		from.swept, first = from.swept || first && !ok, false
		return step, ok
	}
}

// tried reports whether an action has been tried with the state's value of an aspect. What a key does
// depends on the cursor above all, so elsewhere one that has never done anything counts as tried.
func (w *walker) tried(in action, a aspect) bool {
	r := w.tally.recordOf(in, &w.state)
	return w.triesOf(in, a) > 0 || a != ofCursor && r.effects == 0 && r.tries > 1
}

// triesOf returns how often an action has been tried with the state's value of an aspect.
func (w *walker) triesOf(in action, a aspect) int {
	if r, tries := w.tally.recordOf(in, &w.state), w.tally.tries[w.state.traits[a]]; r.number < len(tries) {
		return int(tries[r.number])
	}
	return 0
}

// leastTried returns those of the chords that have been tried least with the state's value of an aspect.
func (w *walker) leastTried(chords [][]tui.Key, a aspect) [][]tui.Key {
	least := math.MaxInt
	for _, chord := range chords {
		least = min(least, w.triesOf(pressing(chord), a))
	}
	return slices.DeleteFunc(slices.Clone(chords), func(chord []tui.Key) bool { return w.triesOf(pressing(chord), a) > least })
}

// drawUnswept returns a place that may have keys left to try, most often a near one, or nil.
func (p *places) drawUnswept(d dice) *place {
	all := slices.DeleteFunc(slices.Clone(p.of[d.weighted(sweepWeights[:])]), func(p *place) bool { return p.swept })
	if len(all) == 0 {
		return nil
	}
	weights := make([]float64, len(all))
	for i, place := range all {
		weights[i] = 1 / float64((1+len(place.path))*(1+len(place.path)))
		if place.subtle { // the app is in a state that it does not show, which its author may not know of
			weights[i] = 1
		}
	}
	return all[d.weighted(weights)]
}
