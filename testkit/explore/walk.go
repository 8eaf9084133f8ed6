package explore

import "slices"

const (
	maxPathRuns = 4 // how many runs long the way to a place may be
	maxTrip     = 8 // steps with an effect, in a short trip
	maxHeld     = 4 // repeats of a key that has first had an effect
	maxRetreats = 5 // from steps that quit the app, in one run
)

// A walker draws the steps of one run. That is one long trip, or several short ones or sweeps, each
// with a fresh app that is first led to a place.
type walker struct {
	*session
	dice
	left     int // steps
	retreats int

	state    state
	chosen   *record          // the action behind the step that was drawn, if any
	entered  string           // the sort of its text, if any
	effect   bool             // the step before had one
	plan     []move           // for the next steps
	mix      []float64        // the weight of each move
	finished bool             // the trip has had its last wait
	failing  bool             // work may fail in this trip
	habit    float64          // the novelty of an action that has often been tried
	few      map[*record]bool // if not nil, whether each key is one of the few that the trip keeps to
}

// walk makes one run. It returns nil if no step fails.
func (e *explorer) walk(d dice) *failure {
	return e.watch(e.patience, func(p *pulse) *failure {
		w := &walker{dice: d, left: e.steps}
		short, sweeps := d.IntN(5) < 3, d.IntN(5) < 3
		for first := true; w.left > 0; first = false {
			var from *place
			if short && sweeps {
				from = e.places.drawUnswept(d)
			}
			sweep := from != nil
			if !sweep {
				from = e.places.draw(d)
			}
			if !first { // a step that is retraced costs about half as much as a new one
				if w.left -= 1 + len(from.path)/2; w.left <= 0 {
					break
				}
			}
			arrived := w.setOut(e.play(p, from.path, 0), from)
			var found *failure
			switch {
			case sweep && arrived:
				found = w.trip(maxTrip, sweeping(from))
			case short:
				found = w.trip(d.between(1, maxTrip), (*walker).anyMove)
			default:
				found = w.trip(e.steps, (*walker).anyMove)
			}
			if found != nil {
				return found
			}
		}
		return nil
	})
}

// trip takes the steps that draw gives, until that many have had an effect, and ends the session.
func (w *walker) trip(length int, draw move) *failure {
	for ; w.left > 0 && w.running(); w.left-- {
		step, ok := Step{}, false
		w.guard(func() {
			if w.left > 1 || !w.unsqueezed() {
				if step, ok = w.planned(); !ok && length > 0 {
					step, ok = w.try(draw)
				}
			}
			if !ok && !w.finished {
				w.finished = true
				step, ok = w.try((*walker).finish)
				length = 0
			}
			if !ok && w.unsqueezed() {
				step, ok = w.try((*walker).squeeze)
				length = 0
			}
		})
		if !ok {
			break
		}
		w.serial++
		step.id = w.serial
		before := len(w.taken)
		w.take(step)
		if w.effect = false; w.running() && len(w.taken) > before {
			w.guard(w.learn)
		}
		if w.chosen != nil {
			w.chosen.note(w.effect)
			// Each key that works is once held until it meets an end, such as that of a history, and so is its opposite.
			if w.effect && step.kind == press && !w.chosen.held {
				w.chosen.held = w.left > min(2*maxHeld+2, w.steps/2) // or else the run ends first
				w.turnBack(step)
				w.then(holdingOn(step))
				w.hold(step, maxHeld)
			}
		}
		if w.effect {
			length--
		}
		// An app with a key for quitting would otherwise never be seen for long.
		if w.failure == nil && !w.running() && length > maxTrip && w.retreats < maxRetreats {
			if found := w.end(); found != nil {
				return found
			}
			w.retreats++
			w.session = w.play(w.pulse, w.taken[:before], 0)
			w.redraws = 1
		}
	}
	return w.end()
}

// setOut takes stock of a session that has retraced the way to a place, and reports whether it is there.
func (w *walker) setOut(s *session, from *place) (arrived bool) {
	w.session, w.plan, w.finished, s.redraws = s, nil, false, 1
	w.drawMix()
	if !w.running() {
		return false
	}
	w.guard(func() {
		w.check()
		w.state, _ = w.look(state{})
		w.state.traits[ofEntered].value = from.entered
		arrived = from.confirm(&w.state)
		w.notePlace()
	})
	return arrived
}

// learn looks at what the last step has done.
func (w *walker) learn() {
	before := w.state
	w.state, w.effect = w.look(before)
	step := &w.taken[len(w.taken)-1]
	step.idle = !w.effect && !w.cramped() && !step.endsWork() && step.kind != send
	if w.effect && w.chosen != nil {
		w.state.traits[ofLastInput].value = uint64(w.chosen.number) + 1
	}
	if w.entered != "" {
		w.noteText(before)
		step.idle = step.idle && !before.cursor.shows
	}
	w.noteCommand(*step, before)
	w.notePlace()
}

// noteText makes the sort of text that was entered, and whether it began a word, part of the state.
func (w *walker) noteText(before state) {
	entered := hash(hash(before.traits[ofScreen].value, w.entered), before.cursor.before)
	if before.cursor.shows {
		w.state.traits[ofEntered].value = entered
	} else { // a field may hide its cursor, as one that searches a menu does
		entered = hash(entered, before.traits[ofStyles].value)
	}
	w.state.traits[ofLastInput].value = entered
	if len(w.plan) == 0 {
		w.then((*walker).retype)
	}
}

func (w *walker) notePlace() {
	if !w.lengthy {
		w.places.note(&w.state, w.taken, maxPathRuns*w.steps, w.cramped())
	}
}

func withoutIdle(steps []Step) []Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return step.idle })
}

// drawMix gives the trip its own mix of moves, which may all but lack some, and sometimes only a few
// keys: a bug that needs many steps of one sort, or none of another, is then within reach.
func (w *walker) drawMix() {
	w.mix, w.few = w.mix[:0], nil
	for _, m := range moves {
		w.mix = append(w.mix, m.weight*oneOf(w.dice, []float64{1, 1, 0.1, 3}))
	}
	w.habit = oneOf(w.dice, []float64{0.03, 0.03, 3})
	w.failing = w.oneIn(3)
	if w.oneIn(4) {
		w.few = map[*record]bool{}
	}
}

func (w *walker) anyMove() (Step, bool) {
	if w.hasNewMessage() && w.oneIn(2) {
		return w.message()
	}
	for {
		if step, ok := w.try(moves[w.weighted(w.mix)].draw); ok {
			return step, true
		}
	}
}

func (w *walker) try(draw move) (Step, bool) {
	w.chosen, w.entered = nil, ""
	return draw(w)
}

// then puts moves at the head of the plan.
func (w *walker) then(moves ...move) { w.plan = slices.Concat(moves, w.plan) }

func (w *walker) repeat(m move, times int) { w.then(slices.Repeat([]move{m}, times)...) }

// planned draws the next step of the plan that can be taken.
func (w *walker) planned() (step Step, ok bool) {
	if w.handedOver() {
		return w.try((*walker).endWork)
	}
	for !ok && len(w.plan) > 0 {
		next := w.plan[0]
		w.plan = w.plan[1:]
		step, ok = w.try(next)
	}
	return step, ok
}

// choose draws one of the choices and returns its index. If optional, it may refuse them all, as far
// as none of them seems to do anything.
func (w *walker) choose(choices []choice, optional bool) (int, bool) {
	tries, weights, yield := w.tally.triesIn(&w.state), make([]float64, len(choices)), 0.0
	for i, c := range choices {
		r := w.tally.recordOf(c.action, &w.state)
		yield = max(yield, r.yield())
		// An effect may be one that cannot be seen, so those that seem to do nothing keep a share.
		weights[i] = c.weight * r.novelty(&tries, w.habit) * max(r.promise(), 2/float64(len(choices)+1))
		if w.few != nil && c.kind == press {
			if _, drawn := w.few[r]; !drawn {
				w.few[r] = w.oneIn(5)
			}
			if !w.few[r] {
				weights[i] /= 100
			}
		}
	}
	if len(choices) == 0 || optional && w.Float64() > max(4*yield, 0.15) {
		return 0, false
	}
	i := w.weighted(weights)
	w.chosen = w.tally.recordOf(choices[i].action, &w.state)
	w.tally.count(w.chosen, &w.state)
	return i, true
}
