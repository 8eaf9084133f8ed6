package explore

import (
	"slices"
	"strings"
)

// maxShrinkSteps bounds the steps that shrinking replays. It is a count, not a time, so that a
// failure shrinks alike on every machine.
const maxShrinkSteps = 100_000

// A shrinker looks for fewer and simpler steps that fail with the same cause.
//
// It works on the steps that were taken rather than on the draws behind them, as rapid's own would:
// a draw picks among what is on the screen, and means something else once an earlier one is gone.
type shrinker struct {
	best   *failure
	play   func([]Step) *failure
	budget int
}

func (e *explorer) shrink(found *failure) *failure {
	redraws := 1
	if found.cause == unrepeatable {
		redraws = manyRedraws
	}
	s := shrinker{found, func(steps []Step) *failure { return e.play(steps, redraws).end() }, maxShrinkSteps / redraws}
	if !s.try(found.steps) {
		found.flaky = true
		return found
	}
	for s.removeRuns() || s.simplify() || s.removePairs() {
	}
	return s.best
}

// try keeps steps if they fail as the best do.
func (s *shrinker) try(steps []Step) bool {
	if s.budget <= 0 {
		return false
	}
	s.budget -= len(steps) + 1
	found := s.play(steps)
	if found == nil || found.cause != s.best.cause {
		return false
	}
	s.best = found
	return true
}

func without(steps []Step, from, to int) []Step { return slices.Concat(steps[:from], steps[to:]) }

// removeRuns leaves out neighbouring steps, many and then few.
func (s *shrinker) removeRuns() (shrunk bool) {
	for n := (len(s.best.steps) + 1) / 2; n > 0; n /= 2 {
		for i := 0; i+n <= len(s.best.steps); {
			if s.try(without(s.best.steps, i, i+n)) {
				shrunk = true
			} else {
				i += n
			}
		}
	}
	return shrunk
}

// removePairs leaves out two steps that undo each other, such as opening and closing a dialog.
func (s *shrinker) removePairs() bool {
	steps := s.best.steps
	for gap := 1; gap < len(steps); gap++ {
		for i := 0; i+gap < len(steps); i++ {
			if s.try(without(without(steps, i+gap, i+gap+1), i, i+1)) {
				return true
			}
		}
	}
	return false
}

func (s *shrinker) simplify() (shrunk bool) {
	for i := 0; i < len(s.best.steps); i++ {
		for _, step := range simpler(s.best.steps[i]) {
			steps := slices.Clone(s.best.steps)
			if steps[i] = step; s.try(steps) {
				shrunk = true
				i--
				break
			}
		}
	}
	return shrunk
}

// simpler returns steps like step, each of which is smaller in some way and larger in none.
func simpler(step Step) []Step {
	var steps []Step
	withText := func(k kind, text string) { steps = append(steps, Step{kind: k, text: text, id: step.id}) }
	withArg := func(i, n int) {
		steps = append(steps, step)
		steps[len(steps)-1].args[i] = n
	}
	switch step.kind {
	case press:
		if _, rest, ok := strings.Cut(step.text, " "); ok {
			withText(press, rest)
		}
	case typeText, paste:
		text := []rune(step.text)
		for n := len(text) / 2; n > 0; n /= 2 {
			withText(step.kind, string(text[:len(text)-n]))
			withText(step.kind, string(text[n:]))
		}
		if plain := strings.Repeat("a", len(text)); plain != step.text {
			withText(step.kind, plain)
		}
	case resolve:
		if step.args[1] > 0 {
			withArg(1, 0)
		}
	case drag:
		steps = append(steps, Step{kind: click, text: step.text, args: [4]int{step.args[0], step.args[1]}, id: step.id})
		fallthrough
	case click, rightClick, hover, scroll:
		for i, n := range step.args {
			if n != 0 {
				withArg(i, 0)
				withArg(i, n/2)
			}
		}
	}
	return steps
}
