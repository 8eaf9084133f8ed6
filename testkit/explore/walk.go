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

	state   state
	chosen  *record          // the action behind the step that was drawn, if any
	entered string           // the sort of its text, if any
	last    Step             // the step before
	held    int              // how many more steps repeat that, while it has an effect, or end other work
	mix     []float64        // the weight of each move
	habit   float64          // the novelty of an action that has often been tried
	few     map[*record]bool // if not nil, whether each key is one of the few that the trip keeps to
}

// walk makes one run. It returns nil if no step fails.
func (e *explorer) walk(d dice) *failure {
	return e.watch(e.patience, func(p *pulse) *failure {
		w := &walker{dice: d, left: e.steps}
		short, sweeps := d.IntN(5) < 3, d.IntN(5) < 3
		for first := true; w.left > 0; first = false {
			var (
				path    []Step
				unswept *place
			)
			if short && sweeps {
				unswept = e.places.drawUnswept(d)
			}
			if unswept != nil {
				path = unswept.path
			} else {
				path = e.places.drawPath(d)
			}
			if !first { // a step that is retraced costs about half as much as a new one
				if w.left -= 1 + len(path)/2; w.left <= 0 {
					break
				}
			}
			w.session = e.play(p, path, 0)
			var found *failure
			switch {
			case unswept != nil:
				found = w.sweep(unswept)
			case short:
				found = w.trip(d.between(1, maxTrip), w.drawStep)
			default:
				found = w.trip(e.steps, w.drawStep)
			}
			if found != nil {
				return found
			}
		}
		return nil
	})
}

// trip takes the steps that draw gives, until that many have had an effect, and ends the session.
func (w *walker) trip(length int, draw func() (Step, bool)) *failure {
	w.drawMix()
	w.state, w.held = state{}, 0
	if w.running() {
		w.guard(w.arrive)
	}
	for ; length > 0 && w.left > 0 && w.running(); w.left-- {
		step, ok := Step{}, false
		if w.guard(func() { step, ok = draw() }); !ok {
			break
		}
		w.serial++
		step.id, w.last = w.serial, step
		before := len(w.taken)
		w.take(step)
		effect := false
		if w.running() && len(w.taken) > before {
			w.guard(func() { effect = w.learn() })
		}
		if w.chosen != nil {
			w.chosen.note(effect)
			// Each key that works is once held until it meets an end, such as that of a history. Where
			// keys are guessed, there are too many for that.
			if effect && step.kind == press && w.state.bound && !w.chosen.held {
				w.chosen.held, w.held = true, maxHeld
				length += maxHeld / 2
			}
		}
		if effect {
			length--
		} else if !step.endsWork() {
			w.held = 0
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

// arrive takes stock of the place that a trip sets out from.
func (w *walker) arrive() {
	w.redraws = 1
	w.check()
	w.state, _ = w.look(state{})
	w.notePlace()
}

// learn looks at what the last step has done, and reports whether that is anything.
func (w *walker) learn() (effect bool) {
	before := w.state
	w.state, effect = w.look(before)
	step := &w.taken[len(w.taken)-1]
	step.idle = !effect && !w.cramped() && !step.endsWork() && step.kind != send
	if w.entered != "" && before.cursor {
		w.state.traits[ofEntered].value, step.idle = hash(before.traits[ofScreen].value, w.entered), false
	}
	w.entered = ""
	if effect && w.chosen != nil {
		w.state.traits[ofLastInput].value = uint64(w.chosen.number) + 1
	}
	w.notePlace()
	return effect
}

func (w *walker) notePlace() {
	if path := withoutIdle(w.taken); len(path) <= maxPathRuns*w.steps {
		w.places.note(&w.state, path, w.cramped())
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
	if w.oneIn(4) {
		w.few = map[*record]bool{}
	}
}

func (w *walker) drawStep() (Step, bool) {
	if w.handedOver() {
		w.chosen = nil
		return w.endWork()
	}
	if w.held > 0 {
		if w.held--; !w.last.endsWork() {
			return w.last, true
		}
		if step, ok := w.endWork(); ok {
			return step, true
		}
		w.held = 0
	}
	for {
		w.chosen, w.entered = nil, ""
		if step, ok := moves[w.weighted(w.mix)].draw(w); ok {
			return step, true
		}
	}
}

// choose draws one of the choices and returns its index. If optional, it may refuse them all, as far
// as none of them seems to do anything.
func (w *walker) choose(choices []choice, optional bool) (int, bool) {
	tries, weights, promise := w.tally.triesIn(&w.state), make([]float64, len(choices)), 0.0
	for i, c := range choices {
		r := w.tally.recordOf(c.action)
		promise = max(promise, r.promise())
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
	if len(choices) == 0 || optional && w.Float64() > max(4*promise, 0.15) {
		return 0, false
	}
	i := w.weighted(weights)
	w.chosen = w.tally.recordOf(choices[i].action)
	w.tally.count(w.chosen, &w.state)
	return i, true
}
