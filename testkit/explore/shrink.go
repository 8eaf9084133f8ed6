package explore

import (
	"iter"
	"slices"
	"strings"
	"time"
)

// maxShrinkSteps bounds the steps that shrinking replays. It is a count, not a time, so that a
// failure shrinks alike on every machine.
const maxShrinkSteps = 100_000

// A shrinker looks for fewer and simpler steps that fail with the same cause.
type shrinker struct {
	best   *failure
	play   func([]Step) *failure
	budget int
}

func (e *explorer) shrink(found *failure) *failure {
	if found.cause == endless {
		return e.shrinkEndless(found)
	}
	redraws := 1
	if found.cause == unrepeatable {
		redraws = manyRedraws
	}
	s := shrinker{best: found, budget: maxShrinkSteps / redraws}
	s.play = func(steps []Step) *failure { return e.attempt(steps, redraws, e.patience) }
	if !s.try(found.steps) {
		found.flaky = true
		return found
	}
	for s.removeRuns() || s.simplify() || s.removePairs() || s.joinTyping() {
	}
	return s.best
}

func (e *explorer) attempt(steps []Step, redraws int, patience time.Duration) *failure {
	return e.watch(patience, func(p *pulse) *failure { return e.play(p, steps, redraws).end() })
}

// maxEndlessSteps is maxShrinkSteps for a process that has lost a core to the app.
const maxEndlessSteps = 3000

// shrinkEndless shrinks a failure that costs a wait and a goroutine each time that it is met. So it
// tries the shortest candidates first, which are cheap as long as they pass, and stops at one that fails.
func (e *explorer) shrinkEndless(found *failure) *failure {
	if found.urgent || len(found.steps) < 2 {
		return found
	}
	last := len(found.steps) - 1
	before := withoutIdle(found.steps[:last])
	var candidates [][]Step
	for _, from := range [][]Step{before, found.steps[:last]} { // an effect may be one that cannot be seen
		for n, budget := 0, maxEndlessSteps/2; n < len(from) && budget > 0; n++ {
			for steps := range subsequences(from, n) {
				if budget -= n + 1; budget <= 0 {
					break
				}
				candidates = append(candidates, steps)
			}
		}
	}
	for n := 4; n < len(before); n *= 2 {
		candidates = append(candidates, before[len(before)-n:])
	}
	if len(before) < last {
		candidates = append(candidates, before)
	}
	slices.SortStableFunc(candidates, func(a, b []Step) int { return len(a) - len(b) })
	for _, steps := range candidates {
		if again := e.attempt(append(slices.Clip(steps), found.steps[last]), 0, e.patience/3); again != nil && again.cause == endless {
			again.message, again.stack = found.message, found.stack // of the longer wait
			return again
		}
	}
	return found
}

// subsequences yields each way to keep n of the steps, those with the later ones first.
func subsequences(steps []Step, n int) iter.Seq[[]Step] {
	return func(yield func([]Step) bool) {
		if n == 0 {
			yield(nil)
			return
		}
		for i := len(steps) - 1; i >= n-1; i-- {
			for rest := range subsequences(steps[:i], n-1) {
				if !yield(append(rest, steps[i])) {
					return
				}
			}
		}
	}
}

// try keeps steps if they fail as the best do.
func (s *shrinker) try(steps []Step) bool {
	if s.budget <= 0 {
		return false
	}
	s.budget -= len(steps) + 1
	found := s.play(steps)
	if found != nil && found.cause == endless { // another bug, which is too costly to meet again
		s.budget = 0
	}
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

// joinTyping makes one step of two neighbours that type.
func (s *shrinker) joinTyping() (shrunk bool) {
	for i := 1; i < len(s.best.steps); i++ {
		if first, second := s.best.steps[i-1], s.best.steps[i]; first.kind == typeText && second.kind == typeText {
			steps := without(s.best.steps, i, i+1)
			steps[i-1].text += second.text
			if s.try(steps) {
				shrunk = true
				i--
			}
		}
	}
	return shrunk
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
	case drag, rightClick, shiftClick, ctrlClick:
		steps = append(steps, Step{kind: click, text: step.text, args: [4]int{step.args[0], step.args[1]}, id: step.id})
		fallthrough
	case click, hover, scroll:
		for i, n := range step.args {
			if n != 0 {
				withArg(i, 0)
				withArg(i, n/2)
			}
		}
	}
	return steps
}
