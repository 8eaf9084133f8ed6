package explore

import "github.com/flipbook/flipbook/tui"

// An action is what the search counts as one thing to try: a key, a message, a sort of text or of size,
// or one use of the mouse in a kind of zone.
type action struct {
	kind kind
	name string
	key  tui.Key
}

// A choice is an action that can be tried now, and how much it is favoured before anything is learnt.
type choice struct {
	action
	weight float64
}

// A tally is what the walks have learnt of an app's actions. Without one, they would spend their steps
// on keys that do nothing, and on the same few keys in the commonest state.
type tally struct {
	records map[use]*record
	tries   map[trait][]int32 // by the number of a record
}

// A use is an action at a cursor or away from one. Most keys work in only one of those cases.
type use struct {
	action
	atCursor bool
}

type record struct {
	number  int
	tries   int
	effects int  // that could be seen
	held    bool // it is a key that has been pressed again and again
}

func (r *record) note(effect bool) {
	if r.tries++; effect {
		r.effects++
	}
}

// promise is how likely the action is to do something in some state.
func (r *record) promise() float64 {
	if r.effects > 0 {
		return 1
	}
	return r.yield()
}

// yield is how likely it is to do something at any one try.
func (r *record) yield() float64 { return float64(1+r.effects) / float64(1+r.tries) }

func (y *tally) recordOf(in action, s *state) *record {
	u := use{in, s.cursor.shows}
	if y.records[u] == nil {
		y.records[u] = &record{number: len(y.records)}
	}
	return y.records[u]
}

// novelty is greatest for an action that has not been tried in a state like this one, and at least habit.
func (r *record) novelty(tries *[aspects][]int32, habit float64) float64 {
	novelty := habit
	for _, counts := range tries {
		n := 1.0
		if r.number < len(counts) {
			n += float64(counts[r.number])
		}
		novelty += 1 / (n * n * n)
	}
	return novelty
}

// triesIn returns how often each action has been tried with each trait of a state.
func (y *tally) triesIn(s *state) (tries [aspects][]int32) {
	for a, t := range s.traits {
		tries[a] = y.tries[t]
	}
	return tries
}

func (y *tally) count(r *record, s *state) {
	for _, t := range s.traits {
		counts := y.tries[t]
		counts = append(counts, make([]int32, max(r.number+1-len(counts), 0))...)
		counts[r.number]++
		y.tries[t] = counts
	}
}
