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
	trait
	entered uint64 // the value of ofEntered there, which a screen does not show
	path    []Step
	whole   []Step // the path with its idle steps
	subtle  bool   // one of those has turned out to matter
	swept   bool
	visits  int // steps that were taken there, and starts
}

// note takes note of the steps that led to a state. On a screen that is cramped, the cells say more
// about its size than about the app.
func (p *places) note(s *state, steps []Step, maxSteps int, cramped bool) {
	brief := withoutIdle(steps)
	if len(brief) > maxSteps || len(steps) > 2*maxSteps {
		return
	}
	for _, t := range s.traits[:ofLastInput] {
		known := p.index[t]
		if cramped && t.aspect != ofWidth && t.aspect != ofHeight || known == nil && len(p.of[t.aspect]) == maxPlaces {
			continue
		}
		path := brief
		if known == nil {
			known = &place{trait: t}
			p.index[t], p.of[t.aspect] = known, append(p.of[t.aspect], known)
		} else if known.subtle {
			path = steps
		}
		if known.visits++; known.visits == 1 || len(path) < len(known.path) {
			known.path, known.whole, known.entered = slices.Clone(path), slices.Clone(steps), s.traits[ofEntered].value
		}
	}
}

// confirm reports whether the path has led to the place. If not, a step that seemed idle has changed
// something that showed only later, as when a cursor moves in a list that is filtered to nothing.
func (p *place) confirm(s *state) bool {
	if s.traits[p.aspect] == p.trait {
		return true
	}
	p.swept = p.swept || p.subtle // no known path leads there
	p.path, p.subtle = p.whole, true
	return false
}

// draw returns where to set out from: the start, or a place, most often one that the walks have seen
// little of.
func (p *places) draw(d dice) *place {
	all := p.of[d.weighted(startWeights[:])]
	if len(all) < 2 {
		all = p.of[d.weighted(startWeights[:])]
	}
	if len(all) == 0 || d.oneIn(5) {
		return &place{}
	}
	weights := make([]float64, len(all))
	for i, place := range all {
		weights[i] = 1 / float64(4+place.visits)
	}
	chosen := all[d.weighted(weights)]
	chosen.visits += 1 + len(chosen.path) // which also retires a path that no longer leads there
	return chosen
}
