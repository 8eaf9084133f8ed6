package explore

import "slices"

const maxPlaces = 500 // of each aspect

// startWeights is how often a walk sets out from a place of each aspect.
var startWeights = [ofLastInput]float64{ofScreen: 5, ofStyles: 2, ofText: 1, ofCursor: 2, ofLook: 3, ofEntered: 1.5, ofWidth: 1, ofHeight: 0.5}

// places has the shortest known way to each trait. Chance alone would seldom pass the first page of
// a wizard twice, or find a list empty again.
type places struct {
	of    [ofLastInput][]*place
	index map[trait]*place
}

type place struct {
	aspect aspect
	swept  bool
	path   []Step
	visits int // steps that were taken there, and starts
}

// note takes note of the steps that led to a state. On a screen that is cramped, the cells say more
// about its size than about the app.
func (p *places) note(s *state, path []Step, cramped bool) {
	for _, t := range s.traits[:ofLastInput] {
		switch known := p.index[t]; {
		case cramped && t.aspect != ofWidth && t.aspect != ofHeight:
		case known != nil:
			if known.visits++; len(path) < len(known.path) {
				known.path = slices.Clone(path)
			}
		case len(p.of[t.aspect]) < maxPlaces:
			p.index[t] = &place{aspect: t.aspect, path: slices.Clone(path)}
			p.of[t.aspect] = append(p.of[t.aspect], p.index[t])
		}
	}
}

// drawPath returns the steps to set out with: none, or the way to a place, most often one that the
// walks have seen little of.
func (p *places) drawPath(d dice) []Step {
	all := p.of[d.weighted(startWeights[:])]
	if len(all) < 2 {
		all = p.of[d.weighted(startWeights[:])]
	}
	if len(all) == 0 || d.oneIn(5) {
		return nil
	}
	weights := make([]float64, len(all))
	for i, place := range all {
		weights[i] = 1 / float64(4+place.visits)
	}
	chosen := all[d.weighted(weights)]
	chosen.visits += 1 + len(chosen.path) // which also retires a path that no longer leads there
	return chosen.path
}
